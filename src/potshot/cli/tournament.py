"""potshot tournament"""

import sys
from contextlib import redirect_stdout

import click
import msgspec

from potshot.arena.tournaments import Record, fixtures, play_fixtures
from potshot.cli import flags, output
from potshot.core.game import Game
from potshot.core.rng import fresh_seed

_HEADINGS = ("Won", "Lost", "Drawn", "Forfeits", "Win rate", "95% interval")


def _figures(record: Record) -> list[str]:
    rate = "-" if record.win_rate is None else f"{record.win_rate:.1%}"
    counts = (record.wins, record.losses, record.draws, record.forfeits)
    return [*map(str, counts), rate, f"{record.low:.1%} to {record.high:.1%}"]


@click.command()
@flags.game_argument
@flags.players_option
@flags.set_option
@flags.seed_option
@click.option(
    "--matches", type=click.IntRange(1, 100_000), default=20, metavar="N", help="For each pair; 20 unless given."
)
@flags.jobs_option
@flags.json_option
def tournament(
    game: Game,
    entries: list[str] | None,
    assignments: list[tuple[str, object]],
    seed: int | None,
    matches: int,
    jobs: int,
    as_json: bool,
) -> None:
    """Play everyone against everyone, and print their win rates.

    Each pair duels with the seats swapped in turn. With no --players, all the game's computers take part.
    """
    entries = entries or [opponent.name for opponent in game.bot_specs]
    with redirect_stdout(sys.stderr):  # a bot's prints must not spoil the result
        setups = fixtures(game.name, entries, assignments, matches, fresh_seed() if seed is None else seed)
        with output.progress(len(setups)) as on_result, output.workers(jobs) as executor:
            table = play_fixtures(setups, executor, on_result)
    if as_json:
        flags.print_json(msgspec.to_builtins(table))
        return
    output.print_table(("Player", *_HEADINGS), [[record.player, *_figures(record)] for record in table.ranking])
    if len(table.pairings) > 1:
        click.echo()
        rows = [[record.player, record.rival or "", *_figures(record)] for record in table.pairings]
        output.print_table(("Player", "Against", *_HEADINGS), rows, left=2)
    click.echo(f"\nRounds, over {table.matches:,} matches with seed {table.seed}. Win rates leave out draws.")
