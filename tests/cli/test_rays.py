import json

import pytest
from click.testing import CliRunner

from potshot.cli.rays import rays
from potshot.core.errors import UsageError
from potshot.games.shadowbox.rules.puzzle_id import write_id
from potshot.games.shadowbox.rules.scenario import Puzzle
from tests.games.shadowbox.boxes import BALLS_ID


def run(*arguments, piped=None):
    return CliRunner().invoke(rays, arguments, input=piped, catch_exceptions=False).stdout


def test_json_gives_the_balls_and_every_ray():
    puzzle = json.loads(run("--json", BALLS_ID))
    results = puzzle.pop("rays")
    assert puzzle == {"id": BALLS_ID, "width": 8, "height": 8, "balls": [[2, 2], [2, 8], [5, 8], [4, 8]]}
    assert (len(results), results["T1"], results["T2"], results["R1"]) == (32, "L1", "A", "R")


def test_the_picture_is_plain_ascii_with_a_number_for_each_pair():
    printed = run(write_id(Puzzle(4, 2, ((2, 1),))))
    assert printed.isascii()
    assert printed.splitlines()[1:7] == [
        "      A  1  2  3",
        "   +--------------+",
        " R |  .  .  .  .  | 1",
        " A |  O  .  .  .  | A",
        "   +--------------+",
        "      A  R  2  3",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dash_reads_ids_from_standard_input_whatever_wrote_them(encoding):
    printed = run("--json", "-", piped=f"{BALLS_ID}\r\n\r\n  {BALLS_ID} \n".encode(encoding))
    assert [json.loads(line)["id"] for line in printed.splitlines()] == [BALLS_ID] * 2


@pytest.mark.parametrize(("piped", "reason"), [(f"{BALLS_ID}\n\xff".encode("latin-1"), "Line 2"), (b"", "no IDs")])
def test_bad_input_is_named(piped, reason):
    with pytest.raises(UsageError, match=reason):
        run("-", piped=piped)


def test_a_closed_standard_input_holds_no_ids(potshot, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    status, _, error = potshot("rays", "-")
    assert (status, "no IDs" in error) == (2, True)
