"""One suite that all three games pass.

Each game has a kit, tests/conformance/kit_GAME.py, with:

- SETUPS: short matches of bots that between them use most of the rules;
- illegal_commands(match): mappings of seat to command that the rules must refuse now;
- orders(match): orders that are legal now and do not end the match;
- with_other_secrets(match, seat): change, in place, all that `seat` (None: the public) may not know;
- leaks(match, event, seat): whether this perceived event tells `seat` a secret.
"""

import os
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

from potshot.catalog import NAMES, game_named
from potshot.core import codec
from potshot.core.bot_runner import BotRunner, play_out
from potshot.core.errors import IllegalCommand
from potshot.core.match import Match
from potshot.core.rules import Over, event_type

pytestmark = pytest.mark.parametrize("name", NAMES)


def kit(name):
    return import_module(f"tests.conformance.kit_{name}")


def restored(match):
    copy = Match(match.game, match.setup)
    copy.restore(match.snapshot(), match.steps)
    return copy


@cache
def finished(name):
    return [play_out(Match(game_named(name), setup)) for setup in kit(name).SETUPS]


def moments(name, count=30):
    """Yield (match, bots, events since the last moment) at `count` even steps of each of the kit's matches."""
    for whole in finished(name):
        match = Match(whole.game, whole.setup)
        bots, events = BotRunner(match), []
        while not isinstance(match.due(), Over):
            if match.steps % max(1, whole.steps // count) == 0:
                yield match, bots, events
                events = []
            events.extend(bots.step())
        yield match, bots, events


def viewpoints(match):
    return [None, *range(len(match.setup.players))]


def is_frozen(value):
    if isinstance(value, msgspec.Struct):
        return value.__struct_config__.frozen and all(map(is_frozen, msgspec.structs.astuple(value)))
    if isinstance(value, tuple):
        return all(map(is_frozen, value))
    return value is None or isinstance(value, int | float | str | bytes) or hasattr(value, "_value_")


def test_bots_play_a_match_to_its_end_without_a_forfeit(name):
    for match in finished(name):
        assert match.forfeit is None
        assert match.standings().rounds >= 1
        assert len(match.standings().scores) == len(match.standings().round_wins) == len(match.setup.players)


def test_the_same_seed_gives_the_same_checksums_in_another_process_with_another_hash_seed(name):
    script = f"from {__name__} import finished; print(*(match.checksum() for match in finished({name!r})))"
    environment = {**os.environ, "PYTHONHASHSEED": "4242"}
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root, text=True)
    assert printed.split() == [match.checksum() for match in finished(name)]


def test_another_seed_gives_another_match(name):
    match = finished(name)[0]
    other = Match(match.game, msgspec.structs.replace(match.setup, seed=match.setup.seed + 1))
    assert play_out(other).checksum() != match.checksum()


def test_a_match_restored_at_every_step_ends_as_the_unbroken_one(name):
    for whole in finished(name):
        match = Match(whole.game, whole.setup)
        bots = BotRunner(match)
        while not isinstance(match.due(), Over):
            bots.step()
            match.restore(match.snapshot(), match.steps)
            bots.restore_memories(bots.memories())
        assert (match.steps, match.checksum()) == (whole.steps, whole.checksum())


def test_a_snapshot_taken_up_by_new_rules_and_bots_goes_on_identically(name):
    endings = {whole.checksum() for whole in finished(name)}
    for match, bots, _ in moments(name, count=2):
        copy = restored(match)
        new_bots = BotRunner(copy)
        new_bots.restore_memories(bots.memories())
        while not isinstance(copy.due(), Over):
            new_bots.step()
        assert copy.checksum() in endings


def test_a_state_survives_encoding_and_decoding_unchanged(name):
    for match, _, _ in moments(name):
        copy = restored(match)
        assert copy.state == match.state
        assert copy.snapshot() == match.snapshot()


def test_the_journal_with_its_orders_replays_through_the_codec_to_the_same_state(name):
    types = game_named(name).types
    match = Match(game_named(name), kit(name).SETUPS[0])
    match.journal = []
    bots = BotRunner(match)
    while not isinstance(match.due(), Over) and match.steps < 600:
        if match.steps == 5:
            for order in kit(name).orders(match):
                match.apply_order(order)
        bots.step()
    again = Match(match.game, match.setup)
    for entry in codec.decode(codec.encode(match.journal), list[dict[int, types.command] | tuple[types.order]]):
        again.apply(entry)
    assert again.checksum() == match.checksum()


def test_an_illegal_command_changes_nothing(name):
    refused = 0
    for match, _, _ in moments(name):
        before = match.snapshot(), match.steps
        for commands in [{99: None}, *kit(name).illegal_commands(match)]:
            with pytest.raises(IllegalCommand):
                match.advance(commands)
            assert (match.snapshot(), match.steps) == before
            refused += 99 not in commands
    assert refused


def test_no_view_holds_another_seats_secret(name):
    for match, _, _ in moments(name):
        for seat in viewpoints(match):
            other = restored(match)
            kit(name).with_other_secrets(other, seat)
            assert other.snapshot() != match.snapshot()
            assert codec.encode(other.view(seat)) == codec.encode(match.view(seat))


def test_no_event_holds_another_seats_secret(name):
    for whole in finished(name):
        match = Match(whole.game, whole.setup)
        bots = BotRunner(match)
        while not isinstance(match.due(), Over):
            events = bots.step()
            for seat in viewpoints(match):
                assert not [seen for seen in match.perceived(events, seat) if kit(name).leaks(match, seen, seat)]


def test_views_and_events_are_frozen_and_cross_the_wire_unchanged(name):
    types = game_named(name).types
    kinds = set()
    for match, _, events in moments(name):
        for view in map(match.view, viewpoints(match)):
            assert is_frozen(view)
            assert codec.decode(codec.encode(view), types.view) == view
        for event in events:
            assert is_frozen(event)
            assert codec.decode(codec.encode(event), types.event) == event
            kinds.add(event_type(event))
    assert "round_start" in kinds


def test_every_option_reads_back_what_it_writes_and_has_help(name):
    for option in game_named(name).options:
        assert option.parse(option.typed(option.default)) == option.default
        assert option.label and option.help
