"""As a guest: the wait in the host's lobby, and the match."""

from collections.abc import Sequence

from potshot.arena.report import Report
from potshot.core.game import Game
from potshot.core.players import REMOTE
from potshot.core.rules import Over
from potshot.net.guest import GuestClient
from potshot.net.guest_session import GuestSession
from potshot.net.messages import RoomState
from potshot.screens.game_ui import help_pages, ui_of
from potshot.screens.play.match import MatchScene
from potshot.screens.play.scene import Seating
from potshot.screens.program import Program
from potshot.screens.setup.rows import changed_options, draw_seat
from potshot.screens.setup.scene import LEFT, RIGHT, START
from potshot.shell import hints, theme
from potshot.shell.app import HelpPage
from potshot.shell.canvas import Canvas
from potshot.shell.controls import AUTO, Controls
from potshot.shell.geometry import Rect
from potshot.shell.menu import Dialog, Menu, MenuItem
from potshot.shell.widgets import Button

ABOUT = (
    "The host's screen shows an address and a code. Type them here, or paste the host's invitation with Ctrl-V.\n\n"
    "Join takes a seat; Watch only looks on. If your connection drops, Potshot gets it back by itself, and your seat "
    "is kept for you. After a restart, just join again.\n\nTraffic is not encrypted unless the address starts wss://."
)


class GuestMatchScene(MatchScene):
    session: GuestSession

    def replay(self) -> bytes | None:
        return self.session.replay

    def leave_item(self) -> MenuItem:
        return MenuItem("Leave", "Your seat is kept for you until the match ends.", self.app.go_home)


class GuestLobbyScene(Menu):
    """The host's lobby as a guest sees it. It stays beneath each match, and keeps the connection going."""

    app: Program
    title = "Joining…"
    about = ABOUT
    keys = (hints.CHOOSE, hints.BACK, hints.HELP)

    def __init__(self, app: Program, client: GuestClient) -> None:
        super().__init__(app)
        self.client = client
        client.on_refusal = app.toast
        self._room: RoomState | None = None
        self._report: Report | None = None
        self._match: GuestMatchScene | None = None
        self.show([Button(START, "Leave", self._ask_to_leave, "The host starts the match. F1 has the rules.")])

    def _ask_to_leave(self) -> None:
        items = [MenuItem("Stay", "", lambda: None), MenuItem("Leave", "", lambda: self.app.pop(self))]
        self.app.push(Dialog(self.app, "Leave this game?", "", items))

    def _controls(self, game: Game) -> Controls:
        return Controls(ui_of(game).scheme, self.app.profile.bindings(game.name), {0: AUTO}, self.app.devices)

    def help(self) -> Sequence[HelpPage]:
        game = self.client.game
        return help_pages(game, self._controls(game), {0: "you"}) if game else super().help()

    def update(self, seconds: float) -> None:
        client, app = self.client, self.app
        client.update()
        if client.report and client.report is not self._report:
            self._report = client.report
            app.on_report(client.report)
        if client.room is not self._room and client.game:
            self._room, self.title, self.subtitle = client.room, client.game.title, "Waiting for the host to start"
            app.redraw()
        session, match = client.session, self._match
        if session and (match is None or match.session is not session):
            app.pop_to(self)
            back = MenuItem("Lobby", "", lambda: app.pop_to(self))
            self._match = GuestMatchScene(app, session, Seating(to_setup=self._leave_match), [back])
            app.push(self._match)
        elif match and match in app.scenes and (client.report or isinstance(match.session.due, Over)):
            return  # the result and the replay may be looked at in peace, even if the host has gone
        elif client.end_reason:
            app.pop(self)
            if client.report:
                app.toast(client.end_reason)
            else:
                app.explain("Not joined" if self._room is None else "The visit is over", client.end_reason)
        elif match and match in app.scenes and self._room and self._room.match is None:
            app.pop_to(self)

    update_beneath = update

    def _leave_match(self) -> None:
        """To walk out in mid-match is to hang up, so that the others are not kept waiting."""
        over = self.client.session is not None and isinstance(self.client.session.due, Over)
        self.app.pop_to(self) if over else self.app.pop(self)

    def draw_content(self, canvas: Canvas) -> None:
        room, game = self._room, self.client.game
        if not room or not game:
            canvas.text("Calling the host…", (theme.WIDTH / 2, 320), theme.HEADING, theme.MUTED, "center")
            return
        for heading, area in (("WHO PLAYS", LEFT), ("THE GAME", RIGHT)):
            canvas.text(heading, (area.x + 2, area.y + 24), theme.SMALL_BOLD, theme.MUTED, "bottomleft")
        for seat, player in enumerate(room.players):
            role = "Guest" if player.remote else "At the host's screen" if player.is_human else "Computer"
            remark = ("You", theme.ACCENT) if seat == room.seat else (role, theme.MUTED)
            draw_seat(canvas, LEFT, seat, "Waiting for a guest…" if player.kind == REMOTE else player.name, *remark)
        changed = changed_options(game, room.options, len(room.players))
        lines = [f"{option.label}: {option.shown(room.options[option.name])}" for option in changed] or [
            "The standard game"
        ]
        controls = self._controls(game)
        keys = [f"{label}: {controls.label(0, name)}" for name, label in controls.scheme.controls.items()]
        lines += ["", "You are watching."] if room.seat is None else ["", "Your keys", *keys[:7]]
        card = Rect(RIGHT.x, RIGHT.y + 32, RIGHT.width, START.y - RIGHT.y - 44)
        canvas.box(card)
        canvas.paragraph("\n".join(lines), card.inflate(-40, -32))

    def close(self) -> None:
        self.client.close()
