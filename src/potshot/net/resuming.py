"""What is saved with a network match, and hosting it again for the same guests."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.core.jobs import Jobs
from potshot.core.plan import Plan
from potshot.net.addresses import MAX_CODE_LENGTH
from potshot.net.host import Host
from potshot.net.room import Room
from potshot.storage.recording import Recording
from potshot.storage.resuming import resume_match


class SavedHosting(Struct, frozen=True):
    """Saved with a match, so that the same guests can come back to it."""

    code: Annotated[str, Meta(min_length=1, max_length=MAX_CODE_LENGTH)]
    port: Annotated[int, Meta(ge=1, le=65535)]
    claims: dict[int, str]
    """For each seat, a digest of its guest's token. The file may be passed round, so never the token itself."""


def saved_hosting(host: Host) -> bytes:
    """For `ResumeData.hosting`."""
    return codec.encode(SavedHosting(host.room.code, host.listener.port, host.room.claims))


class SavedRoom:
    """A saved network match, loaded and checked before anything listens."""

    def __init__(self, recording: Recording, entries: Sequence[str] | None) -> None:
        self._bots, resume_data = resume_match(recording, entries)
        try:
            self.hosting: SavedHosting = codec.decode(resume_data.hosting or b"", SavedHosting)
        except msgspec.DecodeError:
            raise PotshotError(f"{recording.name} was not saved by a host, so it has no guests to wait for.") from None
        self.plan = Plan.like(recording.game, self._bots.match.setup, entries)

    def open(self, jobs: Jobs, code: str | None = None) -> Room:
        """With the old code unless another is given. The room's session has not been started."""
        room = Room(self.plan, code or self.hosting.code, jobs)
        # Guests keep their tokens under the code, so a new code opens the seats.
        claims = self.hosting.claims if room.code == self.hosting.code else {}
        room.open_match(self._bots, {seat: claim for seat, claim in claims.items() if seat in room.empty_seats})
        return room
