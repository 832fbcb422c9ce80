"""A match that guests take part in, on the host's screen."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from potshot.net.host import Host
from potshot.net.hosted_session import HostedSession
from potshot.net.resuming import saved_hosting
from potshot.screens.play.match import LocalMatchScene
from potshot.screens.play.scene import Seating
from potshot.screens.program import Program
from potshot.shell.menu import MenuItem
from potshot.storage.recorder import Recorder
from potshot.storage.store import cause


class HostedMatchScene(LocalMatchScene):
    session: HostedSession
    copy_to: PurePath | None = None
    """From --record. The match itself is saved in the library, where Continue finds it."""

    def __init__(
        self,
        app: Program,
        host: Host,
        session: HostedSession,
        seating: Seating,
        next_steps: Sequence[MenuItem],
        recorder: Recorder,
    ) -> None:
        """The lobby beneath it keeps `host` updated."""
        self.host = host
        super().__init__(app, session, seating, next_steps, recorder)

    def hosting(self) -> bytes:
        return saved_hosting(self.host)

    def ended(self) -> None:
        super().ended()
        self.host.room.share_replay(self.replay())
        self.app.on_report(self.session.report())

    def pause_items(self) -> Sequence[MenuItem]:
        session, room = self.session, self.host.room
        names = [player.name for player in session.players]
        items = [
            MenuItem(
                f"Hand {names[seat]} to a computer",
                "Joining again takes the seat back.",
                partial(room.hand_to_bot, seat),
            )
            for seat in session.blocking_seats
        ]
        items += [
            MenuItem(
                f"Open {names[seat]}'s seat", "Anyone with the code may then take it.", partial(room.release, seat)
            )
            for seat in room.empty_seats
            if seat in room.claims
        ]
        where = f"Address {self.host.listener.addresses[0]}, code {room.code}."
        return [
            *items,
            MenuItem("Invite someone to watch", where, lambda: self.app.toast(where)),
            *super().pause_items(),
        ]

    def leave_item(self) -> MenuItem:
        return MenuItem("Save and leave", "The guests are sent home. Continue hosts it again.", self.app.go_home)

    def close(self) -> None:
        super().close()
        if self.host.room.session is self.session:
            self.host.room.to_lobby()
        if self.copy_to:
            try:
                self.app.store.replace(self.copy_to, self.replay())
            except OSError as error:
                self.app.profile.warn(f"{self.copy_to} cannot be written: {cause(error)}.")
