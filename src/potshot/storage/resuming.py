"""Picking up an unfinished match where its file ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from potshot.core.errors import InvalidState, PotshotError, UsageError
from potshot.core.match import Setup
from potshot.core.minds import Minds
from potshot.storage.format import Extras
from potshot.storage.recording import Recording, UnreadableMatch


def _with_bots_named(recording: Recording, entries: Sequence[str] | None) -> Setup:
    """No file makes us load code: a bot's file is taken from `entries`, which the player typed."""
    setup = recording.setup
    players = list(setup.players)
    for seat, player in enumerate(players):
        if player.is_from_file and not player.remote:
            if entries is None:
                example = ",".join("FILE.py:Class" if each.is_from_file else each.kind for each in players)
                raise PotshotError(
                    f"Seat {seat + 1} was played by a bot file, and a match file never makes Potshot load code. "
                    f"Name it again: potshot open FILE --players {example}"
                )
            if len(entries) != len(players):
                raise UsageError(f"This match has {len(players)} seats, but --players names {len(entries)}.")
            named = recording.game.player(entries[seat], seat)
            if not named.is_from_file:
                raise UsageError(f"Seat {seat + 1} was played by a bot file, so it needs FILE.py:Class.")
            players[seat] = replace(player, kind=named.kind)
    return replace(setup, players=tuple(players))


def resume_match(recording: Recording, entries: Sequence[str] | None = None) -> tuple[Minds, Extras]:
    """The match (as `minds.match`) with its computers as they were, and what else was saved with it."""
    match = recording.new_match(_with_bots_named(recording, entries))
    recording.take_up(match, -1)
    minds, extras = Minds(match), recording.extras()
    try:
        minds.recall(extras.memories)
    except InvalidState as error:
        if not recording.is_older(-1):  # an older computer's memory may have another shape: it starts afresh
            raise UnreadableMatch(recording.name, f"holds something impossible: {error}") from None
    return minds, extras
