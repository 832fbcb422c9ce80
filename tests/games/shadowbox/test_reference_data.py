"""Answers from other programs (GNU Emacs's blackbox and Simon Tatham's Black Box). See data/README.md."""

import json
from pathlib import Path

from potshot.games.shadowbox import Reveal
from potshot.games.shadowbox.rules.puzzle_id import read_id, write_id
from potshot.games.shadowbox.rules.rays import all_rays
from tests.games.shadowbox.boxes import match_with

DATA = Path(__file__).parent / "data"


def rows(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def layout(balls):
    return tuple(map(tuple, balls))


def test_all_1280_rays_agree():
    boards = rows("rays")
    assert sum(len(board["rays"]) for board in boards) == 1280
    for board in boards:
        assert all_rays(layout(board["balls"]), 8, 8) == board["rays"]


def test_all_27_ids_are_read_and_written_digit_for_digit():
    puzzles = rows("ids")
    assert len(puzzles) == 27
    for row in puzzles:
        puzzle = read_id(row["id"])
        assert (puzzle.width, puzzle.height, puzzle.balls) == (row["width"], row["height"], layout(row["balls"]))
        assert write_id(puzzle).partition(":")[2] == row["id"].partition(":")[2]


def test_all_25_sets_of_twins_count_for_each_other():
    families = rows("twins")
    assert len(families) == 25
    for family in families:
        hidden, *others = map(layout, family["layouts"])
        for other in others:
            (revealed, _) = match_with(hidden).advance({0: Reveal(other)})[1:]
            assert revealed.wrong == 0
