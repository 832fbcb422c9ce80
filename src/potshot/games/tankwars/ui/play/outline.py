"""The play screen in words, for a screen reader: what can be clicked, and whose turn it is."""

from collections.abc import Iterator, Sequence

from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.games.tankwars.ui.drawing.walls import LOOKS
from potshot.games.tankwars.ui.play.aim import Aim, elevation
from potshot.shell.geometry import Rect
from potshot.shell.outline import Element

_TANK = Rect(0, 0, 36, 36)


def conditions(view: View) -> str:
    wind = f"Wind {abs(view.wind)} mph to the {'right' if view.wind > 0 else 'left'}" if view.wind else "No wind"
    return f"{wind}  ·  {LOOKS[view.walls].words}"


def aim_in_words(aim: Aim) -> str:
    armed = ", ".join(item.label for item in (aim.weapon, *filter(aim.is_armed, CATALOGUE.guidance)))
    return f"Power {aim.power}, angle {elevation(aim.angle)} to the {'left' if aim.leftward else 'right'}, {armed}."


def tank_elements(
    field: Projection, view: View, names: Sequence[str], *, targeting: bool, clickable: bool
) -> Iterator[Element]:
    for tank in view.tanks:
        area, name = _TANK.move_to(center=field.pivot(tank)), names[tank.seat]
        if not tank.alive:
            yield Element("status", f"{name} is destroyed.", area)
            continue
        about = "Fires at this tank." if targeting and tank.seat != view.turn else "Shows its card."
        if clickable:
            yield Element("button", f"Tank {tank.seat + 1}, {name}", area, description=f"Hull {tank.hull}. {about}")
        else:
            yield Element("text", f"Tank {tank.seat + 1}, {name}, hull {tank.hull}", area)
        if tank.seat == view.turn and isinstance(view.phase, phases.Aiming):
            yield Element("status", f"{name} to fire.", area)
