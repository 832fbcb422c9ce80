import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from potshot.catalog import NAMES, game_named
from potshot.core.errors import UsageError
from potshot.core.options import Choice, Flag, Real, Whole
from potshot.core.plan import Plan
from potshot.core.text import MAX_NAME_LENGTH, clean_name

FLAG = Flag("walls", "Walls", "", True)
PERCENT = Whole("crumble", "Crumble", "", 50, 0, 100, unit="%")
OCTAL = Whole("LIFE", "Life", "", 128, 0, 128, octal=True)
REAL = Real("GG", "Gravity", "", 32.0)
CHOICE = Choice("rebound", "Rebound", "", "no", ("yes", "no", "random"))


@pytest.mark.parametrize(
    ("option", "typed", "value"),
    [
        (FLAG, " OFF ", False),
        (FLAG, "True", True),
        (PERCENT, "75 %", 75),
        (PERCENT, 75, 75),
        (OCTAL, "140", 96),
        (OCTAL, "0o140", 96),
        (OCTAL, 96, 96),
        (REAL, "4e1", 40.0),
        (CHOICE, "on", "yes"),
        (CHOICE, "RANDOM", "random"),
        (CHOICE, False, "no"),
        (OCTAL, "0x60", 96),
        (PERCENT, "0b11", 3),
        (REAL, "0o40", 32.0),
        (PERCENT, np.int64(4), 4),
        (PERCENT, np.array(4, np.uint8), 4),
        (REAL, np.float32(0.5), 0.5),
        (REAL, np.int32(40), 40.0),
        (FLAG, np.True_, True),
        (CHOICE, np.False_, "no"),
        (CHOICE, np.str_("random"), "random"),
    ],
)
def test_a_value_is_read_however_it_is_spelled(option, typed, value):
    assert option.parse(typed) == value
    assert type(option.parse(typed)) is type(value)


@pytest.mark.parametrize(
    ("option", "typed"),
    [
        (FLAG, "maybe"),
        (PERCENT, "101"),
        (PERCENT, "7.5"),
        (PERCENT, True),
        (PERCENT, np.True_),
        (PERCENT, np.float64(7.5)),
        (PERCENT, np.array([4, 5])),
        (REAL, np.float32("nan")),
        (REAL, "0x" + "f" * 400),
        (OCTAL, "9"),
        (REAL, "nan"),
        (REAL, "1e10"),
        (CHOICE, ""),
    ],
)
def test_a_wrong_value_is_named_with_what_is_allowed(option, typed):
    with pytest.raises(UsageError) as refusal:
        option.parse(typed)
    assert option.name in str(refusal.value)
    assert option.allowed in str(refusal.value)


@given(
    st.sampled_from([option for name in NAMES for option in game_named(name).options]),
    st.text() | st.floats() | st.integers(),
)
def test_anything_is_either_refused_or_read_as_a_value_that_reads_back(option, given):
    try:
        value = option.parse(given)
    except UsageError:
        return
    assert option.parse(option.typed(value)) == value


@given(st.text())
def test_any_name_becomes_short_printable_and_visible(text):
    name = clean_name(text, "Player 1")
    assert 0 < len(name) <= MAX_NAME_LENGTH
    assert not any(letter in name for letter in "\0\n\x1b\u200b\u202e")


def test_options_that_were_not_chosen_follow_the_number_of_seats():
    plan = Plan.of(game_named("spacewar"), ["human", "cadet"], [("mines", 2)])
    plan.resize(3)
    assert (plan.values["killer_score"], plan.values["mines"]) == (True, 2)


def test_a_choice_that_no_longer_fits_is_dropped_and_the_rest_stay():
    plan = Plan.of(game_named("spacewar"), ["human"] * 4, [("team_scores", "yes"), ("mines", 2)])
    plan.resize(3)
    assert (plan.values["team_scores"], plan.values["mines"]) == (False, 2)


@pytest.mark.parametrize("name", NAMES)
def test_a_plan_knows_each_preset_once_it_is_applied(name):
    plan = Plan.of(game_named(name))
    for preset in plan.game.options.presets:
        plan.apply(preset)
        assert plan.preset is preset
