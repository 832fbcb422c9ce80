"""The Bouncer: it skips off the ground three times, unless it meets a tank first."""

from math import sqrt

from msgspec.structs import replace

from potshot.games.tankwars.rules.appearance import BROWN, GREEN, INK, Pen, SoundRecipe, Tone
from potshot.games.tankwars.rules.ballistics import Arena, cell
from potshot.games.tankwars.rules.blast import Explode
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.item_specs import Demo, Weapon
from potshot.games.tankwars.rules.shells import Shell
from potshot.games.tankwars.rules.terrain import WIDTH

BOUNCES = 3
SPEED_KEPT = 0.8
_AROUND = [(dx, dy) for dx in range(-3, 4) for dy in range(-3, 4) if dx * dx + dy * dy <= 10]


def bounce(shell: Shell, hit: int | None, arena: Arena) -> Shell | None:
    if hit is not None or shell.counter >= BOUNCES:
        return None
    x, y = cell(shell.x), cell(shell.y)
    earth = [(dx, dy) for dx, dy in _AROUND if y + dy < 0 or arena.terrain.is_earth(x + dx, y + dy)]
    out_x, out_y = -sum(dx for dx, _ in earth), -sum(dy for _, dy in earth)
    if not (length := sqrt(out_x * out_x + out_y * out_y)):
        return None
    across, up = out_x / length, out_y / length
    inward = min(0.0, shell.vx * across + shell.vy * up)
    vx, vy = SPEED_KEPT * (shell.vx - 2 * inward * across), SPEED_KEPT * (shell.vy - 2 * inward * up)
    for cells in (1, 2, 3):
        to_x, to_y = shell.x + cells * across, shell.y + cells * up
        if 0 <= cell(to_x) < WIDTH and to_y >= 0 and not arena.obstacles[cell(to_x)] >> cell(to_y) & 1:
            return replace(shell.child(shell.weapon), x=to_x, y=to_y, vx=vx, vy=vy, counter=shell.counter + 1)
    return None


def icon(pen: Pen) -> None:
    pen.line(BROWN, [(3, 27), (29, 27)], 2.5)
    pen.line(INK, [(4, 7), (7, 13), (9, 25), (11, 16), (14, 13), (17, 17), (18.5, 25), (21, 16), (24, 12)], 1.5)
    pen.outlined_circle(GREEN, 24.5, 10.5, 3.6)


ITEMS = (
    Weapon(
        "bouncer",
        "Bouncer",
        price=3000,
        bundle=4,
        help="Skips off the ground three times, to get under a roof or beyond your range. A blast of radius 20.",
        icon=icon,
        extended=True,
        demo=Demo(Fire(55, 100), hills=((0, 40), (84, 36), (210, 36), (298, 56))),
        fire_sound=SoundRecipe((Tone(170, 0.35, to=680, overtones=(0.3,)),), peak=0.26),
        on_touch=bounce,
        on_impact=Explode(radius=20),
    ),
)
