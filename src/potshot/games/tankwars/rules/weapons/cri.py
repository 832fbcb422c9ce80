"""The five Chain Reaction Inducers: walkers that eat their way through the earth at random."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated

from msgspec import Meta

from potshot.core.rng import Rng
from potshot.games.tankwars.rules.appearance import GREEN, INK, WHITE, Hum, Painter, Pen, polar
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.item_specs import Demo, Group, Weapon
from potshot.games.tankwars.rules.tank import Column, Row
from potshot.games.tankwars.rules.view import View

GLOW = (150, 200, 110)
_BORDER = 4
"""Empty cells round the field, so that a walker needs no test for the edge."""


def steps_in_tick(tick: int) -> int:
    """A reaction speeds up, so that even the longest is over in a few seconds."""
    return min(14, 2 + tick // 5)


@cache
def _moves(diagonal: bool) -> tuple[tuple[tuple[int, int], ...], ...]:
    """The moves open to a walker, for each pattern of earth in the 3 x 3 cells round it."""
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    allowed = [(bit, (dx, dy)) for bit, (dx, dy) in enumerate(around) if (dx or dy) and (diagonal or not (dx and dy))]
    return tuple(tuple(move for bit, move in allowed if pattern >> bit & 1) for pattern in range(512))


def _walk(columns: list[int], walkers: list[tuple[int, int]], diagonal: bool, rng: Rng) -> list[tuple[int, int]]:
    """One step of every walker. None are left when all are stuck.

    A stuck D walker joins any living one, and an ND walker joins the first, which keeps its reaction compact.
    """
    moves = _moves(diagonal)
    living = []
    for x, y in walkers:
        low = y - 1
        choices = moves[columns[x - 1] >> low & 7 | (columns[x] >> low & 7) << 3 | (columns[x + 1] >> low & 7) << 6]
        if choices:
            dx, dy = choices[0] if len(choices) == 1 else rng.choice(choices)
            columns[x + dx] ^= 1 << (y + dy)
            living.append((x + dx, y + dy))
    stuck = len(walkers) - len(living) if living else 0
    return living + ([rng.choice(living) for _ in range(stuck)] if diagonal else living[:1] * stuck)


class ChainReaction(Effect, frozen=True, tag="chain"):
    visible = True
    burns = "lasting"

    walkers: Annotated[tuple[tuple[Column, Row], ...], Meta(min_length=1, max_length=20)]
    diagonal: bool

    def advance(self, battle: Battle) -> Effect | None:
        edge = [0] * _BORDER
        columns = edge + [column << _BORDER for column in battle.columns()] + edge
        walkers = [(x + _BORDER, y + _BORDER) for x, y in self.walkers]
        with battle.rng.in_batches() as rng:
            for _ in range(steps_in_tick(self.tick)):
                walkers = _walk(columns, walkers, self.diagonal, rng)
        battle.set_columns([column >> _BORDER for column in columns[_BORDER:-_BORDER]])
        return self.next_tick(walkers=tuple((x - _BORDER, y - _BORDER) for x, y in walkers)) if walkers else None

    def draw(self, painter: Painter, tick: float) -> None:
        for x, y in set(self.walkers):
            painter.glow(GLOW, x, y, 6)
            painter.cell(WHITE, x, y)

    def hum(self) -> Hum:
        return Hum("sizzle", self.walkers[0][0], min(1.0, 0.3 + self.tick / 30))


@dataclass(frozen=True)
class StartReaction:
    walkers: int
    diagonal: bool
    most_damage: int
    """To a tank that it hits, which starts no reaction."""

    def __call__(self, impact: Impact, battle: Battle) -> None:
        if impact.hit is None:
            battle.add(ChainReaction(((impact.x, impact.y),) * self.walkers, self.diagonal))
        else:
            battle.hurt(impact.hit, battle.rng.between(1, self.most_damage), "cri")


def _draw_branches(ways: Sequence[float], forks: Sequence[float], pen: Pen) -> None:
    for way in ways:
        joint = polar(way / 8, 8 if forks else 10)
        tips = [polar((way + fork) / 8, 4.5, *joint) for fork in forks] or [joint]
        pen.line(INK, [(16, 16), joint], 1.8)
        for tip in tips:
            pen.line(INK, [joint, tip], 1.6)
            pen.outlined_circle(GREEN, *tip, 1.0 if forks else 1.9)
    pen.outlined_circle(GREEN, 16, 16, 2.6)


def branches(ways: Sequence[float], forks: Sequence[float] = ()) -> Callable[[Pen], None]:
    """An icon with branches along `ways` (in eighths of a turn), each of which may fork."""
    return partial(_draw_branches, ways, forks)


def _has_spread(view: View) -> bool:
    return any(isinstance(effect, ChainReaction) and effect.tick >= 34 for effect in view.effects)


def _cri(reaction: StartReaction, share: str, icon: Callable[[Pen], None], *, price: int, bundle: int) -> Weapon:
    kind = "D" if reaction.diagonal else "ND"
    spread = "spread far (D: diagonal)" if reaction.diagonal else "stay close (ND: not diagonal)"
    return Weapon(
        f"cri_{reaction.walkers}_{kind.lower()}",
        f"CRI {reaction.walkers}/{kind}",
        price=price,
        bundle=bundle,
        help=f"Removes about {share} of the ground, so that tanks fall. A direct hit does little.",
        icon=icon,
        group=Group.DIGGING,
        meaning=f"Chain Reaction Inducer: {reaction.walkers} sparks eat the ground and {spread}",
        demo=Demo(Fire(60, 146), _has_spread),
        impact_sound="pop",
        can_be_dud=True,
        on_impact=reaction,
    )


ITEMS = (
    _cri(StartReaction(4, True, 36), "a fifth", branches((1, 3, 5, 7)), price=5000, bundle=5),
    _cri(StartReaction(8, False, 42), "a fifth", branches((0, 2, 4, 6)), price=5000, bundle=10),
    _cri(StartReaction(8, True, 48), "two fifths", branches(range(8)), price=10000, bundle=3),
    _cri(StartReaction(20, False, 54), "a third", branches((0, 2, 4, 6), (-2, 0, 2)), price=10000, bundle=3),
    _cri(StartReaction(20, True, 60), "two thirds", branches(range(8), (-0.7, 0.7)), price=15000, bundle=1),
)
