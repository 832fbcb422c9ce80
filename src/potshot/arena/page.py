"""A tournament's standings as one web page, with no script and nothing to fetch."""

from html import escape

from potshot.arena.matches import Played
from potshot.arena.tournaments import HEADINGS, Record, Table, figures, rank, record_of
from potshot.catalog import game_named
from potshot.core.text import printable

_STYLE = """
:root { color-scheme: light dark; --line: #8884; --mark: #2f7fd8; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin: 2rem 0 0; } p { margin: .4rem 0 .8rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .7rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
.name { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 8rem; max-width: 18rem; }
.bar { position: relative; width: 11rem; height: .8rem; background: #8882; }
.bar span { position: absolute; height: 100%; background: #2f7fd866; }
.bar .rate { width: 3px; margin-left: -1.5px; background: var(--mark); }
.pairings td, .pairings thead th { text-align: center; border: 1px solid var(--line); }
.pairings thead .name { min-width: 5rem; }
small { display: block; }
.ahead { background: #2f7fd833; } .behind { background: #e0782833; }
* { print-color-adjust: exact; }
"""


def _name(name: str, scope: str) -> str:
    return f'<th class="name" scope="{scope}"><bdi>{escape(printable(name))}</bdi></th>'


def _standing(record: Record, table: Table) -> str:
    place = 1 + sum(rank(other) < rank(record) for other in table.ranking)
    bar = f'<span style="left:{record.low:.1%};width:{record.high - record.low:.1%}"></span>'
    if record.win_rate is not None:
        bar += f'<span class="rate" style="left:{record.win_rate:.1%}"></span>'
    cells = "".join(f"<td>{figure}</td>" for figure in figures(record))
    picture = f'<td aria-hidden="true"><div class="bar">{bar}</div></td>'
    return f"<tr><td>{place}</td>{_name(record.player, 'row')}{cells}{picture}</tr>"


def _pairing(player: str, rival: str, played: Played) -> str:
    record = record_of(player, rival, played if player != rival else ())
    if not record.wins + record.losses + record.draws:
        return "<td></td>"
    shade = "ahead" if record.wins > record.losses else "behind" if record.wins < record.losses else "level"
    drawn = f"<small>{record.draws} drawn</small>" if record.draws else ""
    interval = f"<small>{record.low:.0%} to {record.high:.0%}</small>"
    return f'<td class="{shade}">{record.wins}&ndash;{record.losses}{interval}{drawn}</td>'


def _pairings(table: Table, played: Played) -> str:
    names = [record.player for record in table.ranking]
    rows = []
    for name in names:
        own = [each for each in played if name in each[0].labels]
        rows.append(f"<tr>{_name(name, 'row')}{''.join(_pairing(name, rival, own) for rival in names)}</tr>")
    head = "".join(_name(name, "col") for name in names)
    return f"<thead><tr><td></td>{head}</tr></thead>\n<tbody>{''.join(rows)}</tbody>"


def page(table: Table, played: Played, planned: int, settings: str) -> str:
    """`planned` is how many matches a whole run has."""
    title = escape(f"{game_named(table.game).title} tournament")
    count = f"{table.matches:,}" if table.matches == planned else f"Stopped after {table.matches:,} of {planned:,}"
    headings = "".join(f'<th scope="col">{heading}</th>' for heading in HEADINGS)
    standings = "\n".join(_standing(record, table) for record in table.ranking)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{_STYLE}</style>
<h1>{title}</h1>
<p>{count} matches with seed {table.seed}. {escape(printable(settings))}</p>
<h2>Standings</h2>
<p>Won, lost and drawn count rounds, and win rates leave out draws. A forfeit loses every round left in its match.
Where two intervals overlap, more matches might change the order.</p>
<div class="scroll" tabindex="0"><table>
<thead><tr><th scope="col">Place</th><th class="name" scope="col">Player</th>{headings}
<td aria-hidden="true"></td></tr></thead>
<tbody>{standings}</tbody>
</table></div>
<h2>Pairings</h2>
<p>The rounds that each row's player won and lost against each column's, with the 95% interval of its win rate.</p>
<div class="scroll" tabindex="0"><table class="pairings">{_pairings(table, played)}</table></div>
</html>
"""
