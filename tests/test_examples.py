import ast
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
BOTS = {"spacewar": "Hunter", "tankwars": "Gunner", "shadowbox": "Sleuth"}


def sim(game, rivals, *flags):
    players = ",".join([f"{game}_bot.py:{BOTS[game]}", *rivals])
    words = [sys.executable, "-m", "potshot", "sim", game, "--players", players, "--seed", "1", "--json", *flags]
    result = subprocess.run(words, cwd=EXAMPLES, capture_output=True, text=True, check=True)
    report = json.loads(result.stdout)
    assert report["players"][0]["forfeits"] == 0, result.stderr
    return report["players"]


def test_the_hunter_beats_a_drone():
    hunter, drone = sim("spacewar", ["drone"], "--matches", "6")
    assert hunter["round_wins"] > drone["round_wins"]


def test_the_gunner_beats_mr_stupid():
    gunner, stupid = sim("tankwars", ["stupid"], "--set", "rounds=6")
    assert gunner["round_wins"] > stupid["round_wins"]


def test_the_sleuth_hides_searches_and_finds_most_of_the_balls():
    sleuth, _ = sim("shadowbox", ["novice"], "--set", "setup=human", "--set", "rounds=4")
    assert sleuth["mean_score"] < 4 * 27  # twelve rays and four blind guesses cost about 35


@pytest.mark.parametrize("game", BOTS)
def test_an_example_uses_only_the_public_names(game):
    tree = ast.parse((EXAMPLES / f"{game}_bot.py").read_text(encoding="utf-8"))
    (ours,) = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and "potshot" in node.module]
    assert ours.module == f"potshot.games.{game}"
    assert {name.name for name in ours.names} <= set(import_module(ours.module).__all__)
