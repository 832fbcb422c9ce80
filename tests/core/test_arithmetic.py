import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potshot.core import trig
from potshot.core.rng import MAX_SEED, Rng, derive_seed


def test_the_generator_gives_splitmix64s_published_sequence():
    rng = Rng(1234567)
    assert [rng.bits() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


@pytest.mark.parametrize("state", [0, 1234567, MAX_SEED])
@pytest.mark.parametrize("count", [0, 1, 127, 128, 129, 700])
def test_numbers_drawn_in_batches_are_the_same_and_leave_the_same_state(state, count):
    plain, other = Rng(state), Rng(state)
    with other.in_batches() as batched:
        assert [batched.bits() for _ in range(count)] == [plain.bits() for _ in range(count)]
    assert other == plain


def test_between_reaches_both_ends_about_equally_often():
    rng = Rng.seeded(1)
    counts = Counter(rng.between(3, 6) for _ in range(4000))
    assert sorted(counts) == [3, 4, 5, 6]
    assert min(counts.values()) > 900


def test_a_shuffle_can_give_every_order():
    rng = Rng.seeded(1)
    assert len({tuple(rng.shuffled("abcd")) for _ in range(500)}) == 24


def test_each_purpose_has_a_stream_of_its_own():
    assert len({derive_seed(1, "seat 0"), derive_seed(1, "seat 1"), derive_seed(2, "seat 0"), 1}) == 4


@pytest.mark.parametrize("steps", [128, 360])
def test_the_tables_agree_with_the_c_library_and_are_exactly_symmetrical(steps):
    sines, cosines = trig.sines(steps), trig.cosines(steps)
    for step in range(steps):
        assert sines[step] == pytest.approx(math.sin(math.tau * step / steps), abs=1e-14)
        assert cosines[step] == pytest.approx(math.cos(math.tau * step / steps), abs=1e-14)
        assert sines[step] == -sines[-step]


@given(st.integers(-2000, 2000), st.integers(-2000, 2000))
def test_turns_agrees_with_atan2(y, x):
    assert trig.turns(y, x) == pytest.approx(math.atan2(y, x) / math.tau, abs=1e-10)
