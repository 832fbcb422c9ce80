"""Picking up an unfinished match where its file ends."""

from collections.abc import Sequence

from potshot.core.bot_runner import BotRunner
from potshot.core.errors import InvalidState, PotshotError, UsageError
from potshot.core.players import is_bot_file
from potshot.core.rules import Seat
from potshot.storage.format import ResumeData
from potshot.storage.recording import Recording, UnreadableMatch


def _bot_files(recording: Recording, entries: Sequence[str] | None) -> dict[Seat, str]:
    """No file makes us load code: each bot's file is taken from `entries`, which the player typed."""
    players = recording.setup.players
    seats = [seat for seat, player in enumerate(players) if player.is_from_file and not player.remote]
    if not seats:
        return {}
    if entries is None:
        example = ",".join("FILE.py:Class" if each.is_from_file else each.kind for each in players)
        raise PotshotError(
            f"Seat {seats[0] + 1} was played by a bot file, and a match file never makes Potshot load code. "
            f'Name it again: potshot open "{recording.name}" --players {example}'
        )
    if len(entries) != len(players):
        raise UsageError(f"This match has {len(players)} seats, but --players names {len(entries)}.")
    for seat in seats:
        if not is_bot_file(entries[seat]):
            raise UsageError(f"Seat {seat + 1} was played by a bot file, so it needs FILE.py:Class.")
    return {seat: entries[seat] for seat in seats}


def resume_match(recording: Recording, entries: Sequence[str] | None = None) -> tuple[BotRunner, ResumeData]:
    """The match (as `bots.match`) with its bots as they were, and what else was saved with it."""
    match = recording.new_match()
    recording.load_chunk(match, -1)
    bots, resume_data = BotRunner(match, _bot_files(recording, entries)), recording.resume_data()
    try:
        bots.restore_memories(resume_data.memories)
    except InvalidState as error:
        if not recording.may_differ(-1):  # where play has changed, a bot may start afresh
            raise UnreadableMatch(recording.name, f"holds something impossible: {error}") from None
    return bots, resume_data
