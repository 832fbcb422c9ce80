"""What follows a nuke's fireball: a thin shock wave, and a dim cloud that rises and fades. Neither flashes."""

from dataclasses import dataclass
from functools import cache

from potshot.games.tankwars.rules import events
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.ui.drawing.pixels import grain_at, pixel_of
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.image import Image

RADII = {Item.NUKE_20K: 30, Item.NUKE_5M: 60}
WAVE_SECONDS, WAVE_REACH = 0.9, 4.5
"""The wave's reach is in radii."""
WAVE_GAP_SECONDS = 2.0
"""Waves that came closer together would flash."""
CLOUD_START_SECONDS, CLOUD_SECONDS = 0.6, 4.5
RUMBLE_SECONDS = 2.2
MOST_NUKES = 4
WAVE, SMOKE, LIT_SMOKE, EMBER = (255, 232, 196), (74, 62, 66), (150, 130, 124), (206, 104, 52)


@dataclass
class _Nuke:
    x: int
    y: int
    radius: int
    has_wave: bool
    age: float = 0.0


@cache
def _cloud(radius: int) -> Image:
    """Puffs: a stem, and a cap that glows beneath."""

    def paint(canvas: Canvas) -> None:
        puffs = [(1 + 0.12 * (grain_at(n, 1) - 0.5), 1.85 - 0.13 * n, 0.15 + 0.03 * grain_at(n, 2)) for n in range(9)]
        puffs += [(1 + 0.2 * n, 0.66 - 0.01 * n * n, 0.21) for n in (-3, 3, -2, 2, -1, 1, 0)]
        puffs += [(1 + 0.22 * n, 0.33 + 0.025 * n * n, 0.25) for n in (-2, 2, -1, 1, 0)]
        for x, y, size in puffs:
            canvas.circle(EMBER, (x * radius, (y + 0.04) * radius), size * radius)
        for x, y, size in puffs:
            canvas.circle(SMOKE, (x * radius, y * radius), size * radius)
            light = theme.mix(LIT_SMOKE, SMOKE, y / 2.4)
            canvas.circle(light, ((x - size / 5) * radius, (y - size / 4) * radius), size * radius * 0.68)

    return drawn_image((2 * radius, round(2.1 * radius)), paint, ground=SMOKE)


class Nukes:
    def __init__(self) -> None:
        self._nukes: list[_Nuke] = []

    @property
    def busy(self) -> bool:
        return bool(self._nukes)

    @property
    def rumble(self) -> float:
        """How far the ground shakes, in cells."""
        return max((nuke.radius / 20 * max(0.0, 1 - nuke.age / RUMBLE_SECONDS) for nuke in self._nukes), default=0.0)

    def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Impact) and event.weapon in RADII:
            has_wave = not any(nuke.has_wave and nuke.age < WAVE_GAP_SECONDS for nuke in self._nukes)
            if len(self._nukes) < MOST_NUKES:
                self._nukes.append(_Nuke(event.x, event.y, RADII[event.weapon], has_wave))
        elif isinstance(event, events.RoundStart):
            self._nukes = []

    def update(self, seconds: float) -> None:
        for nuke in self._nukes:
            nuke.age += seconds
        self._nukes = [nuke for nuke in self._nukes if nuke.age < CLOUD_START_SECONDS + CLOUD_SECONDS]

    def draw_clouds(self, layer: Canvas, *, moving: bool) -> None:
        for nuke in self._nukes:
            if (share := (nuke.age - CLOUD_START_SECONDS) / CLOUD_SECONDS) > 0:
                cloud, rise = _cloud(nuke.radius), (1 - (1 - share) ** 3 if moving else 0.8)
                x, y = pixel_of(nuke.x - nuke.radius, nuke.y + nuke.radius * (0.7 + 0.8 * rise))
                layer.image(cloud, (x, y, *cloud.size), alpha=round(235 * min(1.0, 6 * share, 2 * (1 - share))))

    def draw_waves(self, canvas: Canvas, projection: Projection) -> None:
        for nuke in self._nukes:
            if nuke.has_wave and (share := nuke.age / WAVE_SECONDS) < 1:
                reach = nuke.radius * WAVE_REACH * (1 - (1 - share) ** 1.5)
                colour, cell = theme.mix(WAVE, LIT_SMOKE, share), projection.cell
                canvas.circle(colour, projection.point(nuke.x, nuke.y), reach * cell, cell * 0.6)
