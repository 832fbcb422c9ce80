"""The public API takes NumPy's scalars wherever it takes Python's."""

import msgspec
import numpy as np
import pytest

import potshot


@pytest.mark.parametrize("play", [potshot.simulate, potshot.tournament])
def test_numpy_arguments_give_the_same_result_which_holds_only_plain_values(play):
    players = ["novice", "solver"]
    usual = play("shadowbox", players, options={"balls": 2, "width": 4, "setup": "computer"}, matches=2, seed=7)
    options = {np.str_("balls"): np.int64(2), "width": np.uint8(4), "setup": np.str_("computer")}
    found = play(np.str_("shadowbox"), np.array(players), options=options, matches=np.int8(2), seed=np.uint64(7))
    assert msgspec.json.encode(found) == msgspec.json.encode(usual)
