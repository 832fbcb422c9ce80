"""What the rays so far say, and what to do next: fire the port that tells most for each point, or stop."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2

from msgspec import Struct

from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.courtesy import give_way
from potshot.games.shadowbox.bots.estimate import likely_layouts
from potshot.games.shadowbox.bots.exact import exact_field
from potshot.games.shadowbox.bots.grid import STOPPED, Layout, bits, grid_of
from potshot.games.shadowbox.rules.rays import Cell, Port, Ray, filled_ports
from potshot.games.shadowbox.rules.scores import WRONG_GUESS_POINTS
from potshot.games.shadowbox.rules.view import View

SAMPLE_SIZE = 300


class Clues(Struct, frozen=True):
    """All that a seeker knows."""

    width: int
    height: int
    ball_count: int
    twins: bool
    rays: tuple[Ray, ...]

    @classmethod
    def of(cls, view: View, rays: Iterable[Ray]) -> "Clues":
        return cls(view.width, view.height, view.ball_count, view.twins, tuple(rays))


@dataclass(frozen=True)
class Prospect:
    """What to expect of firing into one port."""

    port: Port
    information: float
    """In bits: how many times it should halve the layouts that fit."""
    cost: float

    @property
    def worth(self) -> float:
        """Bits for each point. Rounded, so that a platform's logarithm cannot break a tie."""
        return round(self.information / self.cost, 9)


class Analysis:
    """The same clues, generator and hunch always give the same analysis. The hunch matters only to an estimate."""

    def __init__(self, clues: Clues, rng: Rng, hunch: Iterable[Cell] = ()) -> None:
        self._clues = clues
        self._grid = grid = grid_of(clues.width, clues.height)
        rays = [grid.numbered(ray) for ray in clues.rays]
        filled = filled_ports(clues.rays)
        self._open = [number for number, port in enumerate(grid.ports) if port not in filled]
        self._field = exact_field(grid, clues.ball_count, rays)
        self._layouts: Sequence[Layout] = self._field.sample(SAMPLE_SIZE, rng) if self._field else ()
        self.explains_all = True
        """Whether a layout was found that fits every ray."""
        if not self._layouts:
            self._field = None
            self._layouts, self.explains_all = likely_layouts(grid, clues.ball_count, rays, grid.layout(hunch), rng)

    @property
    def count(self) -> int | None:
        """How many layouts fit, or None if the box is too big to say, and all else here is an estimate."""
        return self._field.count if self._field else None

    def certainties(self) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
        """The cells that must hold a ball, and those that cannot. An estimate claims neither."""
        balls, empty = self._field.certainties() if self._field else (0, 0)
        return self._grid.cells(balls), self._grid.cells(empty)

    @cached_property
    def _fates(self) -> list[dict[int, int]]:
        fates = []
        for layout in self._layouts:
            give_way()
            fates.append(self._grid.fates(layout, self._open))
        return fates

    @cached_property
    def prospects(self) -> list[Prospect]:
        """One for each open port, the best first."""
        return sorted(map(self._prospect, self._open), key=lambda prospect: -prospect.worth)

    def _prospect(self, port: int) -> Prospect:
        give_way()
        total = len(self._layouts)
        tally = Counter([fates[port] for fates in self._fates])
        information = sum(count * log2(total / count) for count in tally.values()) / total
        cost = 2 - (tally[STOPPED] + tally[port]) / total
        return Prospect(self._grid.ports[port], information, cost)

    @cached_property
    def _best_guess(self) -> tuple[float, Layout]:
        """The least penalty to be expected, and the guesses that earn it."""
        tally = Counter(bit for layout in self._layouts for bit in bits(layout))
        likeliest = sum(bit for bit, _ in tally.most_common(self._clues.ball_count))
        choices = [(self._penalty(likeliest, ()), likeliest)]
        if self._clues.twins and self.count == len(self._layouts):
            families: dict[tuple[int, ...], list[Layout]] = {}
            for layout, fates in zip(self._layouts, self._fates, strict=True):
                families.setdefault(tuple(fates[port] for port in self._open), []).append(layout)
            twins = max(families.values(), key=len)
            choices.insert(0, (self._penalty(twins[0], twins), twins[0]))
        return min(choices, key=lambda choice: choice[0])

    def _penalty(self, guess: Layout, forgiven: Sequence[Layout]) -> float:
        wrong = sum((layout & ~guess).bit_count() for layout in self._layouts if layout not in forgiven)
        return WRONG_GUESS_POINTS * wrong / len(self._layouts)

    @property
    def guesses(self) -> tuple[Cell, ...]:
        return self._grid.cells(self._best_guess[1])

    @property
    def penalty(self) -> float:
        """The points that revealing `guesses` now should cost."""
        return self._best_guess[0]

    @property
    def example(self) -> tuple[Cell, ...]:
        """One layout that fits, as far as any was found to."""
        return self._grid.cells(self._layouts[-1])

    @property
    def advice(self) -> Prospect | None:
        """The port to fire, or None if it is time to reveal."""
        if not self.prospects:
            return None
        best = self.prospects[0]
        if not self.explains_all:
            return best
        return best if best.information > 0 and self.penalty > best.cost else None
