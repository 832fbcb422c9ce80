"""Damage, and the money that it earned, rising from the tank that took it."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default

from potshot.games.tankwars.rules.events import Hurt
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.field import SHIELD
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.games.tankwars.ui.drawing.tanks import INK, WHITE, seat_colour
from potshot.games.tankwars.ui.play.labels import mark_scale
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect

FLOAT_SECONDS = 1.6
ADDING_SECONDS = 0.6
"""Hits that come within this time of the first are added to it."""
DAMAGE_HEIGHT, MONEY_HEIGHT = 30, 19


@dataclass
class _DamageNumber:
    seat: int
    hull: int = 0
    shield: int = 0
    words: str = ""
    earned: str = ""
    earner: int | None = None
    """Whoever earned or lost most."""
    age: float = 0.0
    money: dict[int, int] = default(default_factory=dict)
    """What each seat has earned by it."""


def _beneath(area: Rect, taken: Sequence[Rect]) -> Rect:
    """`area`, moved down until it covers none of `taken`."""
    x, y, width, height = area
    for top, down in sorted(
        [(top, down) for left, top, across, down in taken if left < x + width and x < left + across]
    ):
        if top < y + height and y < top + down:
            y = top + down
    return Rect(x, y, width, height)


class DamageNumbers:
    def __init__(self) -> None:
        self._numbers: list[_DamageNumber] = []

    @property
    def busy(self) -> bool:
        return bool(self._numbers)

    def add(self, hurt: Hurt) -> None:
        number = next((each for each in self._numbers if each.seat == hurt.seat and each.age < ADDING_SECONDS), None)
        if number is None:
            self._numbers.append(number := _DamageNumber(hurt.seat))
        number.hull += hurt.hull
        number.shield += hurt.shield
        if hurt.money and hurt.by is not None:
            number.money[hurt.by] = number.money.get(hurt.by, 0) + hurt.money
            by = number.earner = max(number.money, key=lambda seat: abs(number.money[seat]))
            number.earned = f"{'+' if number.money[by] > 0 else '−'}${abs(number.money[by]):,}"
        dud = hurt.cause == "dud"  # a dud flies on, and may burst just behind the tank
        number.words = "Dud! " * dud + (f"−{number.hull}" if number.hull else f"Shield −{number.shield}")

    def update(self, seconds: float) -> None:
        for number in self._numbers:
            number.age += seconds
        self._numbers = [number for number in self._numbers if number.age < FLOAT_SECONDS]

    def draw(self, canvas: Canvas, field: Projection, view: View, names: Sequence[str], taken: Sequence[Rect]) -> None:
        """They keep clear of each other and of `taken`, where other words are."""
        whole, rise, taken = field.area, mark_scale(field), list(taken)
        for number in self._numbers:
            words, earned, by = number.words, number.earned, number.earner
            width = max(canvas.text_width(words, theme.HEADING), canvas.text_width(earned, theme.BOLD))
            x, y = field.pivot(view.tanks[number.seat])
            top = y - 60 - (55 + 30 * number.age) * rise
            area = Rect(x - width / 2, top, width, DAMAGE_HEIGHT + MONEY_HEIGHT * bool(earned))
            area = _beneath(area.clamp(whole), taken).clamp(whole)
            taken.append(area)
            alpha = round(255 * min(1.0, 3 * (FLOAT_SECONDS - number.age)))
            at, colour = (area.centerx, area.y + DAMAGE_HEIGHT / 2), WHITE if number.hull else SHIELD
            canvas.text(words, at, theme.HEADING, colour, "center", alpha=alpha, outline=INK)
            if by is not None:
                at = area.centerx, area.bottom - 12
                canvas.text(earned, at, theme.BOLD, seat_colour(by), "center", alpha=alpha, outline=INK)
            if number.age >= ADDING_SECONDS:
                loss = f"{number.hull} hull" if number.hull else f"{number.shield} shield"
                canvas.announce(f"{names[number.seat]} loses {loss}.", area)
