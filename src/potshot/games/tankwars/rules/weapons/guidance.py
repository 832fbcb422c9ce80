"""The two guidance systems. With both armed, V steers first and overrides H."""

from msgspec.structs import replace

from potshot.games.tankwars.rules.appearance import BLUE, INK, Pen
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.item_specs import Demo, Guidance
from potshot.games.tankwars.rules.shells import Shell
from potshot.games.tankwars.rules.tank import TANK_HEIGHT, Tank

LOCK_ON_CELLS = 2
"""How near a shell comes to its target's height or column before guidance takes over."""


def steer_level(shell: Shell, target: Tank) -> Shell:
    if shell.steering == "h":
        speed = abs(shell.vx) * 1.01
    elif not shell.steering and abs(shell.y - (target.y + TANK_HEIGHT // 2)) <= LOCK_ON_CELLS:
        speed = abs(shell.vx)
    else:
        return shell
    speed = max(1.0, min(20.0, speed))
    return replace(shell, vx=speed if target.x > shell.x else -speed, vy=0.0, steering="h")


def steer_down(shell: Shell, target: Tank) -> Shell:
    if shell.steering != "v" and abs(shell.x - target.x) <= LOCK_ON_CELLS:
        return replace(shell, vx=0.0, steering="v")
    return shell


def h_icon(pen: Pen) -> None:
    for stroke in ([(10, 5), (10, 18)], [(21, 5), (21, 18)], [(10, 11.5), (21, 11.5)]):
        pen.line(INK, stroke, 3.2)
    pen.line(INK, [(6, 25), (22, 25)], 2)
    pen.outlined_polygon(BLUE, [(21, 22.5), (27, 25), (21, 27.5)])


def v_icon(pen: Pen) -> None:
    pen.line(INK, [(5.5, 9), (11.5, 23), (17.5, 9)], 3.2)
    pen.line(INK, [(25, 6), (25, 22)], 2)
    pen.outlined_polygon(BLUE, [(22.5, 21), (25, 27), (27.5, 21)])


ITEMS = (
    Guidance(
        "h_guidance",
        "H Guidance",
        price=20000,
        bundle=5,
        unit="shot",
        help="At its target's height the shell levels out and flies at it. It does not avoid hills.",
        icon=h_icon,
        meaning="Horizontal homing, for any shell",
        demo=Demo(Fire(68, 155, h_guidance=True, target=1), hills=((0, 40), (84, 30), (150, 26), (204, 48), (298, 56))),
        steer=steer_level,
    ),
    Guidance(
        "v_guidance",
        "V Guidance",
        price=20000,
        bundle=5,
        unit="shot",
        help="Over its target the shell stops and drops straight down. Just be sure to overshoot.",
        icon=v_icon,
        meaning="Vertical homing, for any shell",
        demo=Demo(Fire(45, 215, v_guidance=True, target=1)),
        steer=steer_down,
    ),
)
