"""What follows from one ray at a time, in steps that a person can check.

Every route that a ray could have taken is tried, given what earlier steps proved and the number of balls. What all
those routes agree on is certain. A ray with many routes proves nothing simple.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

from potshot.core.jobs import Work
from potshot.games.shadowbox.bots.analysis import Clues
from potshot.games.shadowbox.bots.grid import STOPPED, Grid, Layout, grid_of
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Cell, Ray, follow

Kind: TypeAlias = Literal[
    "turn", "straight", "absorbed", "edge", "turns", "bounce", "last", "either", "ports", "leftover", "together"
]
"""The first six are a ray's only route; "edge" is a reflection at its port, and "bounce" one inside.

"last": it needs all the balls that are left. "either": several routes agree. "ports": nothing stopped it at its ports.
"leftover": only as many cells are left as balls. "together": the solver finds that the other rays leave it one route.
"""
KINDS: tuple[Kind, ...] = get_args(Kind)

_MOST_ROUTES = 12
_MOST_RUNS = 3000
_RUNS_PER_SLICE = 150


@dataclass(frozen=True)
class Deduction:
    kind: Kind
    ray: Ray | None
    balls: tuple[Cell, ...]
    empty: tuple[Cell, ...]
    """Both without what was known before."""
    routes: tuple[frozenset[Cell], ...] = ()
    """For each way that the ray may have gone, balls that would send it so."""


class _Known(NamedTuple):
    balls: Layout
    empty: Layout


def _routes(grid: Grid, ray: Ray, known: _Known, ball_count: int) -> Work[list[_Known]]:
    """What each possible route needs. Nothing, if there are too many."""
    port, result = grid.numbered(ray)
    found: list[_Known] = []
    waiting = deque([(port, *known)])
    for tried in range(_MOST_RUNS):
        if not waiting or len(found) > _MOST_ROUTES:
            break
        if not tried % _RUNS_PER_SLICE:
            yield
        for run, ending, balls, empty in _branches(grid, port, *waiting.popleft()):
            if balls.bit_count() <= ball_count and not balls & empty:
                if run is not None:
                    waiting.append((run, balls, empty))
                elif ending == result:
                    found.append(_Known(balls, empty))
    return [] if waiting or len(found) > _MOST_ROUTES else found


def _branches(
    grid: Grid, port: int, run: int, balls: Layout, empty: Layout
) -> Iterator[tuple[int | None, int | None, Layout, Layout]]:
    """All that may happen along one straight run: the next run or else the ray's result, and what that needs."""
    steps, way_out = grid.runs[run]
    for seen, ahead, left, right, after_left, after_right in steps:
        if seen & ~empty:
            yield None, STOPPED, balls | ahead, empty
            if left:
                yield after_left, None, balls | left, empty | ahead | right
            if right:
                yield after_right, None, balls | right, empty | ahead | left
            if left and right:
                yield None, port, balls | left | right, empty | ahead
            if seen & balls:
                return
            empty |= seen
    yield None, way_out, balls, empty


def _kind_of_route(ray: Ray, path: tuple[Cell, ...]) -> Kind:
    if ray.result == ABSORBED:
        return "absorbed"
    if ray.result == REFLECTED:
        return "edge" if len(path) == 1 else "bounce"
    turns = sum(before[0] != after[0] and before[1] != after[1] for before, after in zip(path, path[2:], strict=False))
    return "straight" if not turns else "turn" if turns == 1 else "turns"


def _from_routes(grid: Grid, clues: Clues, ray: Ray, known: _Known, routes: list[_Known]) -> Iterator[Deduction]:
    balls = empty = unused = grid.everywhere
    for route in routes:
        balls, empty = balls & route.balls, empty & route.empty
        unused &= ~route.balls if route.balls.bit_count() == clues.ball_count else route.empty
    layouts = (frozenset(grid.cells(route.balls)) for route in routes)
    paths = {follow(layout, ray.port, clues.width, clues.height)[1]: layout for layout in layouts}
    kind = _kind_of_route(ray, next(iter(paths))) if len(paths) == 1 else "either"
    drawn = tuple(paths.values())
    yield Deduction(kind, ray, grid.cells(balls & ~known.balls), grid.cells(empty & ~known.empty), drawn)
    if unused != empty and balls == known.balls:
        yield Deduction("last", ray, (), grid.cells(unused & ~known.empty), drawn)


def _from_ports(grid: Grid, ray: Ray, known: _Known) -> Deduction:
    """A ball straight ahead of a port would have absorbed the ray, and one beside that cell would have reflected it."""
    steps = [grid.runs[grid.ports.index(port)][0][0] for port in ray.ports]
    empty = {ABSORBED: 0, REFLECTED: steps[0][1]}.get(ray.result, steps[0][0] | steps[-1][0])
    return Deduction("ports", ray, (), grid.cells(empty & ~known.empty))


def _next(grid: Grid, clues: Clues, known: _Known, kinds: Collection[Kind]) -> Work[Deduction | None]:
    found = []
    unknown = grid.everywhere & ~(known.balls | known.empty)
    if (known.balls | unknown).bit_count() == clues.ball_count:
        found.append(Deduction("leftover", None, grid.cells(unknown), ()))
    for ray in clues.rays:
        at_ports = _from_ports(grid, ray, known)
        found.append(at_ports)
        if routes := (yield from _routes(grid, ray, known, clues.ball_count)):
            steps = _from_routes(grid, clues, ray, known, routes)
            found += (each for each in steps if each.kind != "either" or each.balls or each.empty != at_ports.empty)
    useful = (each for each in found if each.kind in kinds and (each.balls or each.empty))
    return min(useful, key=lambda each: (not each.balls, KINDS.index(each.kind), -len(each.empty)), default=None)


def deduce(
    clues: Clues, kinds: Collection[Kind] = KINDS, until: Callable[[Deduction], bool] = lambda step: False
) -> Work[list[Deduction]]:
    """Each step builds on those before it. They end when every ball is found, nothing follows, or `until` says so."""
    grid = yield from grid_of(clues.width, clues.height)
    known, steps = _Known(0, 0), []
    while known.balls.bit_count() < clues.ball_count and (step := (yield from _next(grid, clues, known, kinds))):
        steps.append(step)
        if until(step):
            break
        known = _Known(known.balls | grid.layout(step.balls), known.empty | grid.layout(step.empty))
    return steps
