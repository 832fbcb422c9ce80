"""potshot rays: Shadow Box puzzles with all their rays."""

import json
import sys
from collections.abc import Iterator

import click

from potshot.core.errors import UsageError
from potshot.games.shadowbox.rules.puzzle_id import EXAMPLE_ID, bare_id, read_id
from potshot.games.shadowbox.rules.rays import all_rays
from potshot.games.shadowbox.rules.scenario import Puzzle

LEGEND = "O ball   A absorbed   R reflected   a number marks both ends of one ray"


@click.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle instead of a picture.")
def rays(ids: tuple[str, ...], as_json: bool) -> None:
    """Print each Shadow Box puzzle with all its rays.

    An ID looks like w8h8m4M4:584c662785636096e685. A lone - reads IDs from standard input, one a line.
    """
    puzzles = [entry for given in ids for entry in (_piped() if given == "-" else [(given, read_id(given))])]
    if not puzzles:
        raise UsageError(f"Standard input held no IDs. Give one a line, like {EXAMPLE_ID}.")
    for text, puzzle in puzzles:
        name = bare_id(text)
        click.echo(_as_json(name, puzzle) if as_json else f"{name}\n{_picture(puzzle)}\n")
    if not as_json:
        click.echo(LEGEND)


def _piped() -> Iterator[tuple[str, Puzzle]]:
    data = sys.stdin.buffer.read() if sys.stdin else b""
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    for number, line in enumerate(data.decode(encoding, "replace").splitlines(), 1):
        if bare_id(line):
            try:
                yield line, read_id(line)
            except UsageError as error:
                raise UsageError(f"Line {number}: {error}") from None


def _as_json(name: str, puzzle: Puzzle) -> str:
    results = all_rays(puzzle.balls, puzzle.width, puzzle.height)
    return json.dumps(
        {"id": name, "width": puzzle.width, "height": puzzle.height, "balls": puzzle.balls, "rays": results}
    )


def _picture(puzzle: Puzzle) -> str:
    results = all_rays(puzzle.balls, puzzle.width, puzzle.height)
    marks: dict[str, str] = {}
    pairs = 0
    for port, result in results.items():
        if result not in results:
            marks[port] = result
        elif port not in marks:
            pairs += 1
            marks[port] = marks[result] = str(pairs)
    columns = range(1, puzzle.width + 1)

    def line(left: str, middle: Iterator[str], right: str = "") -> str:
        return f"{left:>4}{''.join(f'{mark:>3}' for mark in middle)}  {right}".rstrip()

    wall = f"   +{'-' * (3 * puzzle.width + 2)}+"
    inside = (
        line(
            f"{marks[f'L{row}']} |",
            ("O" if (row, column) in puzzle.balls else "." for column in columns),
            f"| {marks[f'R{row}']}",
        )
        for row in range(1, puzzle.height + 1)
    )
    top, bottom = (line("", (marks[f"{side}{column}"] for column in columns)) for side in "TB")
    return "\n".join((top, wall, *inside, wall, bottom))
