"""Hosting a saved network match again, for the same guests."""

from collections.abc import Sequence

import msgspec

from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.core.plan import Plan
from potshot.net.room import Host
from potshot.net.room import SavedHosting
from potshot.net.hosted_session import HostedSession
from potshot.storage.recording import Recording
from potshot.storage.resuming import resume_match


def host_again(
    recording: Recording,
    entries: Sequence[str] | None,
    bind: str,
    port: int | None = None,
    code: str | None = None,
    *,
    any_port: bool = False,
) -> HostedSession:
    """On the old port and with the old code unless others are given. The session has not been started."""
    bots, extras = resume_match(recording, entries)
    try:
        hosting: SavedHosting = codec.decode(extras.hosting or b"", SavedHosting)
    except msgspec.DecodeError:
        raise PotshotError(f"{recording.name} was not saved by a host, so it has no guests to wait for.") from None
    setup = bots.match.setup
    plan = Plan.like(recording.game, setup, entries)
    host = Host(plan, bind, hosting.port if port is None else port, code or hosting.code, any_port=any_port)
    if host.code == hosting.code:  # guests keep their tokens under the code, so a new code opens the seats
        host.claims = {seat: claim for seat, claim in hosting.claims.items() if seat in host.empty_seats}
    return HostedSession(host, bots)
