"""A match that guests take part in, on the host's screen."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from potshot.net.hosted_session import HostedSession
from potshot.screens.play.match import LocalMatchScene
from potshot.shell.menu import MenuItem
from potshot.storage.store import cause


class HostedMatchScene(LocalMatchScene):
    session: HostedSession
    copy_to: PurePath | None = None
    """From --record. The match itself is saved in the library, where Continue finds it."""

    def hosting(self) -> bytes:
        return self.session.host.hosting()

    def ended(self) -> None:
        super().ended()
        self.session.share(self.replay())
        self.app.on_report(self.session.report())

    def pause_items(self) -> Sequence[MenuItem]:
        session, host = self.session, self.session.host
        names = [player.name for player in session.players]
        items = [
            MenuItem(
                f"Hand {names[seat]} to a computer",
                "Joining again takes the seat back.",
                partial(session.hand_to_bot, seat),
            )
            for seat in session.blocking_seats
        ]
        items += [
            MenuItem(
                f"Open {names[seat]}'s seat", "Anyone with the code may then take it.", partial(host.release, seat)
            )
            for seat in host.empty_seats
            if seat in host.claims
        ]
        where = f"Address {host.server.addresses[0]}, code {host.code}."
        return [
            *items,
            MenuItem("Invite someone to watch", where, lambda: self.app.toast(where)),
            *super().pause_items(),
        ]

    def leave_item(self) -> MenuItem:
        return MenuItem("Save and leave", "The guests are sent home. Continue hosts it again.", self.app.go_home)

    def close(self) -> None:
        super().close()
        if self.copy_to:
            try:
                self.app.store.replace(self.copy_to, self.replay())
            except OSError as error:
                self.app.profile.warn(f"{self.copy_to} cannot be written: {cause(error)}.")
