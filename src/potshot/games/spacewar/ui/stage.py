"""Spacewar in play: buttons in, picture and sound out."""

from collections.abc import Sequence

from pygame import FRect

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.events import Destroyed, Event, Restarted
from potshot.games.spacewar.rules.orders import Restart
from potshot.games.spacewar.rules.state import COUNTDOWN_TICKS
from potshot.games.spacewar.rules.view import View
from potshot.games.spacewar.ui import sounds
from potshot.games.spacewar.ui.captions import countdown_number
from potshot.games.spacewar.ui.console_scene import ConsoleScene
from potshot.games.spacewar.ui.display import Display
from potshot.games.spacewar.ui.layout import RIGHT
from potshot.games.spacewar.ui.scheme import buttons_of
from potshot.shell import hints
from potshot.shell.canvas import Canvas
from potshot.shell.hints import Hint
from potshot.shell.inputs import KEYBOARD, Input, Press
from potshot.shell.scene import Door
from potshot.shell.stage import Context, PhoneLayout, Stage
from potshot.shell.windows import SecondWindow

FAST_FORWARD = 4.0
MOURNING_SECONDS = 1.5
"""How long an explosion is watched before a round that no person is left in hurries to its end."""
_CHORD_OVERHANG_TICKS = 8
"""A phone holds its formula chord this far into the countdown, so that letting go selects nothing else."""


class SpacewarStage(Stage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.display = Display(context)
        self.console = ConsoleScene(self.app, self.session)
        self.second_window: SecondWindow | None = None
        self._second_console_asked = False
        self._since_death = 0.0
        self._announced: tuple[str, int] | None = None

    @property
    def _view(self) -> View:
        view: View = self.session.view
        return view

    @property
    def _may_order(self) -> bool:
        return self.session.in_charge and self.context.purpose == "play" and self._view.phase != "over"

    @property
    def speed(self) -> float:
        devices = self.app.devices
        held = devices.is_held(KEYBOARD, "tab") or any(devices.is_held(pad, "rb") for pad in devices.pads.connected())
        return FAST_FORWARD if (held and self._view.phase != "options") or self._nobody_can_return() else 1.0

    def _nobody_can_return(self) -> bool:
        """Whether the round is closing with every person dead, and no torpedo of theirs still flying."""
        view, players = self._view, self.session.players
        people = [seat for seat in self.session.seats if players[seat].is_human or not view.ships[seat].drone]
        if not people or view.closing is None or self._since_death < MOURNING_SECONDS:
            return False
        hopeful = any(ship.status != "dead" for ship in view.ships) and any(
            torpedo.owner in people for torpedo in view.torpedoes
        )
        return not hopeful and all(view.ships[seat].status == "dead" for seat in people)

    @property
    def notice_area(self) -> FRect:
        return FRect(RIGHT.x, 16, RIGHT.width, 560) if self.context.purpose == "challenge" else super().notice_area

    @property
    def phone_layout(self) -> PhoneLayout:
        view = self._view
        if not view.variant.formula:
            return "ship"
        just_begun = view.phase == "countdown" and view.wait > COUNTDOWN_TICKS - _CHORD_OVERHANG_TICKS
        return "ship-opt" if view.phase == "options" or just_begun else "ship-formula"

    def handle(self, given: Input) -> bool:
        if not isinstance(given, Press):
            return False
        if any(self.controls.control_of(given, seat) for seat in self.session.seats):
            return True
        if given.means("/") and not given.repeat and self._may_order:
            self.app.push(self.console)
            return True
        return False

    def command(self, seat: Seat) -> int | None:
        buttons = buttons_of(self.controls.take(seat))
        return None if self.console in self.app.scenes else buttons or None

    def on_event(self, event: Event) -> None:
        self.display.on_event(event)
        sounds.play_event(self.app.audio, event)
        if isinstance(event, Destroyed):
            self._since_death = 0.0
        elif isinstance(event, Restarted):
            self.display.field.clear()

    def update(self, seconds: float) -> None:
        view, display = self._view, self.display
        self._since_death += seconds
        display.field.follow(view)
        display.news.update(seconds)
        if not self.app.preferences["reduced_motion"]:
            display.field.clock += seconds
        for seat in self.session.seats:
            own, typing = self.session.view_of(seat), self.console in self.app.scenes
            if own.seat == seat:
                buttons = 0 if typing else buttons_of(self.controls.held(seat))
                display.helm.steer(own, self.session.blend, buttons, seconds)
        sounds.hum_engines(self.app.audio, view)
        self._announce(view)
        if view.second_console != self._second_console_asked and self._may_order:
            self._second_console_asked = view.second_console
            self._open_second_console() if view.second_console else self._close_second_console()

    def _announce(self, view: View) -> None:
        """Sound "OPT!" and each number of the countdown."""
        moment = view.phase, countdown_number(view) if view.phase == "countdown" else 0
        if moment != self._announced and view.phase in ("options", "countdown"):
            self.app.audio.play(sounds.OPTIONS if view.phase == "options" else sounds.COUNT)
        self._announced = moment

    def jumped(self) -> None:
        self.display.clear()

    def draw(self, canvas: Canvas) -> None:
        self.display.draw(canvas)
        if self.context.purpose == "replay":
            return
        rows = [[hints.PAUSE, hints.HELP]]
        if not self.session.networked:
            rows.append([Hint("Hold to hurry", "tab", "rb")])
        if self._may_order:
            rows.append([Hint("Parameters", "/")])
        for place, row in enumerate(rows):
            self.app.show_hints(canvas, row, (RIGHT.x, RIGHT.bottom - 16 - 32 * place))

    def pause_doors(self) -> Sequence[Door]:
        doors = []
        if self._may_order:
            doors += [
                Door("Parameters", "Change gravity, thrust and the rest.", lambda: self.app.push(self.console)),
                Door("Restart", "Back to round 1, with the scores at zero and the parameters kept.", self._restart),
            ]
        if self._second_console_is_open:
            doors.append(Door("Close the second console", "The match goes on here.", self._close_second_console))
        elif self.context.purpose == "play":
            doors.append(Door("Second console", "Show this game in another window too.", self._open_second_console))
        return doors

    def _restart(self) -> None:
        if self._may_order:  # a network match may have ended behind the menu
            self.session.order(Restart())

    @property
    def _second_console_is_open(self) -> bool:
        return self.second_window is not None and not self.second_window.closed

    def _open_second_console(self) -> None:
        if not self._second_console_is_open:
            self.second_window = self.app.open_window("Spacewar: second console", self.display.draw)

    def _close_second_console(self) -> None:
        if self.second_window:
            self.second_window.close()

    def close(self) -> None:
        self._close_second_console()
