"""Hosting a saved network match again: it stands still while its guests come back."""

from collections.abc import Sequence
from pathlib import PurePath

from potshot.core.errors import PotshotError
from potshot.net.addresses import default_bind
from potshot.net.host import Host
from potshot.net.hosted_session import HostedSession
from potshot.net.resuming import SavedRoom
from potshot.screens.online.lobby import HostMenu, LobbyScene
from potshot.screens.play.start import restore_devices
from potshot.screens.program import Program
from potshot.screens.setup.rows import draw_seat
from potshot.screens.setup.scene import LEFT, START
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.menu import Dialog, MenuItem
from potshot.shell.widgets import Button
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording


class ResumeLobbyScene(HostMenu):
    title = "Host again"
    keys = tuple(hint for hint in HostMenu.keys if hint is not hints.CHANGE)

    def __init__(self, lobby: LobbyScene, session: HostedSession, recorder: Recorder, memory: bytes | None) -> None:
        super().__init__(lobby.app, lobby.host)
        self.subtitle = session.game.title
        self._lobby, self._session, self._recorder = lobby, session, recorder
        self._resumed = False

        def resume() -> None:
            self._resumed = True
            self.app.pop(self)
            lobby.play(session, recorder, memory)

        def release() -> None:
            for seat in self.room.empty_seats:
                self.room.release(seat)

        start = Button(START, "Resume", resume, "Anyone who is not back can join later.", primary=True)
        help = "For a guest who has changed machines. Anyone with the code may then take an empty seat."
        self.show([Button(START.move(0, -56).move_to(height=44), "Open the empty seats", release, help), start], start)

    def draw_content(self, canvas: Canvas) -> None:
        super().draw_content(canvas)
        for seat, player in enumerate(self._session.players):
            if seat in self.room.empty_seats:
                draw_seat(canvas, LEFT, seat, player.name, "Not back yet" if seat in self.room.claims else "Open")
            else:
                draw_seat(canvas, LEFT, seat, player.name, "✓ Here", theme.GOOD)

    def leave(self) -> None:
        self.app.pop(self._lobby)

    def close(self) -> None:
        if not self._resumed:
            self._recorder.close(save=False)
            self.room.to_lobby()


def open_resume_lobby(app: Program, path: PurePath, recording: Recording, host: Host) -> None:
    """For a host whose room holds the saved match."""
    session = host.room.session
    assert session
    resume_data, lobby = recording.resume_data(), LobbyScene(app, host)
    restore_devices(host.room.plan, resume_data)
    app.push(lobby)
    app.push(
        ResumeLobbyScene(
            lobby, session, Recorder(app.store, path, session.match, app.profile.warn, recording), resume_data.screen
        )
    )


def offer_to_host_again(app: Program, path: PurePath, recording: Recording, entries: Sequence[str] | None) -> None:
    """Asked first, because no file may make us listen."""

    def host() -> None:
        try:
            saved = SavedRoom(recording, entries)
            room = saved.open(app.jobs)
            listener = app.network.listen(default_bind(), saved.hosting.port, any_port=True)
            open_resume_lobby(app, path, recording, Host(room, listener, app.network.now))
        except PotshotError as error:
            app.go_home()
            app.explain("That match cannot be hosted", error)

    text = "Its guests can join with the same code, and each gets their own seat back."
    app.push(
        Dialog(
            app,
            "This is a network match",
            text,
            [MenuItem("Host it again", "", host), MenuItem("Not now", "", lambda: None)],
        )
    )
