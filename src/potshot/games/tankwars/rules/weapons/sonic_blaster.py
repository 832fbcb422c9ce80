"""The Sonic Blaster: all loose earth falls, whatever the Crumble option says."""

from potshot.games.tankwars.rules.appearance import BLUE, INK, Painter, Pen, SoundRecipe, Tone, polar
from potshot.games.tankwars.rules.ballistics import bounce_off_tank
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.item_specs import Demo, Group, Weapon
from potshot.games.tankwars.rules.tank import Column, Row
from potshot.games.tankwars.rules.terrain import settled
from potshot.games.tankwars.rules.view import View

WAVE_TICKS = 24
WAVE_CELLS = 60
WAVE_COLOUR = (170, 240, 255)


class SoundWaves(Effect, frozen=True, tag="whine"):
    visible = True

    x: Column
    y: Row

    def advance(self, battle: Battle) -> Effect | None:
        return self.next_tick() if self.tick + 1 < WAVE_TICKS else None

    def draw(self, painter: Painter, tick: float) -> None:
        for wave in range(4):
            spread = tick / WAVE_TICKS * 1.5 - wave * 0.17
            if 0 < spread < 1:
                painter.ring(WAVE_COLOUR, self.x, self.y, spread * WAVE_CELLS, 0.6 * (1.2 - spread), spread * spread)


def on_impact(impact: Impact, battle: Battle) -> None:
    battle.state.crumble_chance = 100
    battle.blame_for_falls(settled(battle.columns()))
    battle.add(SoundWaves(impact.x, impact.y))


def icon(pen: Pen) -> None:
    pen.outlined_polygon(BLUE, [(5, 13), (9, 13), (14, 8), (14, 24), (9, 19), (5, 19)])
    for radius in (7, 11, 15):
        pen.line(INK, [polar(part / 40, radius, 12, 16) for part in range(-4, 5)], 1.8)


def _has_spread(view: View) -> bool:
    return any(effect.tick >= 14 for effect in view.effects)


ITEMS = (
    Weapon(
        "sonic_blaster",
        "Sonic Blaster",
        price=4500,
        bundle=10,
        help="Brings down all loose earth, everywhere, and any tank that was standing on it.",
        icon=icon,
        group=Group.DIGGING,
        meaning="A noise that starts a landslide",
        demo=Demo(Fire(55, 150), _has_spread, cave=True),
        impact_sound=SoundRecipe(
            (Tone(1500, 0.9, to=2300), Tone(1512, 0.9, to=2330)), peak=0.16, decay=1.5, attack_seconds=0.1
        ),
        on_touch=bounce_off_tank,
        on_impact=on_impact,
    ),
)
