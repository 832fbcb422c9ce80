"""The panel above the field: the gun's settings, the wind, and a box for each weapon and guidance system."""

from collections.abc import Iterator

from msgspec.structs import astuple

from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.tank import MAX_POWER, Tank
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.rules.weapons.fuel import FUEL
from potshot.games.tankwars.ui.drawing.badges import YELLOW, draw_badge
from potshot.games.tankwars.ui.drawing.icons import BoxState, draw_box
from potshot.games.tankwars.ui.drawing.projection import FIELD
from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.games.tankwars.ui.play.aim import Aim, elevation
from potshot.games.tankwars.ui.play.outline import aim_in_words, conditions
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.outline import Element
from potshot.shell.panel_cache import PanelCache
from potshot.shell.recording import recorded
from potshot.shell.theme import Colour, Style

NUMBER = Style(22, "B612Mono-Regular")

_TOP, _HEIGHT = 6, 34
AREA = Rect(0, 0, theme.WIDTH, FIELD.y - 2)
NAME = Rect(42, _TOP, 216, _HEIGHT)
POWER_LABEL = Rect(264, _TOP, 76, _HEIGHT)
POWER = Rect(340, _TOP, 74, _HEIGHT)
ANGLE = Rect(420, _TOP, 126, _HEIGHT)
DIRECTION = Rect(552, _TOP, 146, _HEIGHT)
MEN = Rect(704, _TOP, 98, _HEIGHT)
WIND = Rect(808, _TOP, 176, _HEIGHT)
ROUND = Rect(990, _TOP, 140, _HEIGHT)
FIRE = Rect(1136, _TOP, 102, _HEIGHT)
BOX_GAP = 3
STRIP = Rect(42, 45, 737, 34)
"""Twenty boxes fill it. More are drawn smaller."""


def box_areas(arsenal: str = "classic") -> dict[Item, Rect]:
    on_sale = CATALOGUE.on_sale(arsenal)
    items = [item for item in (*CATALOGUE.weapons, *CATALOGUE.guidance, FUEL) if item in on_sale]
    pitch = min(STRIP.height + BOX_GAP, (STRIP.width + BOX_GAP) / len(items))
    side = pitch - BOX_GAP
    return {item: Rect(STRIP.x + pitch * at, STRIP.centery - side / 2, side, side) for at, item in enumerate(items)}


def box_at(point: Point, arsenal: str) -> Item | None:
    if not STRIP.inflate(BOX_GAP, 0).contains(point):
        return None
    return next((item for item, area in box_areas(arsenal).items() if area.inflate(BOX_GAP, 0).contains(point)), None)


@recorded
def draw_arrow(canvas: Canvas, centre: Point, length: float, colour: Colour) -> None:
    """It points right, or left for a negative length."""
    x, y = centre
    tip, neck = x + length / 2, x + length / 2 - (9 if length > 0 else -9)
    canvas.fill(colour, (min(x - length / 2, neck), y - 2, abs(neck - x + length / 2), 4))
    canvas.polygon(colour, [(tip, y), (neck, y - 7), (neck, y + 6.5)])


@recorded
def draw_gauge(canvas: Canvas, area: Rect, label: str, value: str = "", colour: Colour = YELLOW) -> None:
    canvas.box(area, theme.PANEL, radius=7)
    canvas.text(label, (area.x + 12, area.centery), theme.SMALL_BOLD, theme.MUTED)
    if value:
        canvas.text(value, (area.right - 12, area.centery), NUMBER, colour, "midright")


def draw_panel(canvas: Canvas, cache: PanelCache, view: View, name: str, aim: Aim, pointer: Point | None) -> None:
    """For the tank whose turn it is. `pointer` is None unless that tank is being aimed at this screen."""
    tank, pointed_at = view.tanks[view.turn], box_at(pointer, view.arsenal) if pointer else None
    own = tank.seat, tank.men, tank.inventory, tank.last_shot and (tank.last_shot.power, tank.last_shot.angle)
    shown = (own, name, astuple(aim), view.wind, view.round, view.rounds, bool(pointer), pointed_at)

    def paint() -> None:
        with canvas.describing_all(_elements(view, name, aim, aiming=bool(pointer))):
            _draw_contents(canvas, view, name, aim, pointer)

    cache.draw(canvas, AREA, shown, paint)


def _elements(view: View, name: str, aim: Aim, *, aiming: bool) -> Iterator[Element]:
    tank = view.tanks[view.turn]
    yield Element("text", f"{name}, with {tank.men} men. {aim_in_words(aim)}", NAME)
    yield Element("text", conditions(view), WIND)
    yield Element("text", f"Round {view.round} of {view.rounds}", ROUND)
    if not aiming:
        return
    yield Element("button", "Lower the power by 100", POWER_LABEL, description="A right click raises it.")
    yield Element("button", "Lower the power by 1", POWER, description="A right click raises it.")
    yield Element("button", "Tilt left", ANGLE, description="A right click tilts right.")
    yield Element("button", "Turn round", DIRECTION)
    yield Element("button", "Fire", FIRE)
    for item, area in box_areas(view.arsenal).items():
        about = "Armed. " * aim.is_armed(item) + f"You have {tank.count(item)}."
        yield Element("button", item.label, area, description=about, disabled=not _owns(tank, item))


def _owns(tank: Tank, item: Item) -> bool:
    return tank.can_fire(item) if item in CATALOGUE.weapons else tank.count(item) > 0


def _draw_contents(canvas: Canvas, view: View, name: str, aim: Aim, pointer: Point | None) -> None:
    tank = view.tanks[view.turn]
    draw_name(canvas, NAME, tank.seat, name)
    power = POWER_LABEL.union(POWER)
    draw_gauge(canvas, power, "POWER", str(aim.power))
    for colour, level in ((theme.EDGE, tank.max_power), (YELLOW, min(aim.power, tank.max_power))):
        if level:
            canvas.fill(colour, (power.x + 12, power.bottom - 4, (power.width - 24) * level / MAX_POWER, 2))
    draw_gauge(canvas, ANGLE, "ANGLE", str(elevation(aim.angle)))
    draw_gauge(canvas, DIRECTION, "DIRECTION")
    draw_arrow(canvas, (DIRECTION.right - 26, DIRECTION.centery), -26 if aim.leftward else 26, YELLOW)
    draw_men(canvas, MEN, tank)
    draw_wind(canvas, WIND, view.wind)
    canvas.text(f"Round {view.round} of {view.rounds}", ROUND.center, theme.SMALL, theme.MUTED, "center")
    canvas.box(FIRE, theme.ACCENT if pointer else theme.PANEL, radius=7)
    canvas.text(
        "STOP" if aim.driving else "FIRE",
        FIRE.center,
        theme.BOLD,
        theme.BACKGROUND if pointer else theme.MUTED,
        "center",
    )
    _draw_equipment(canvas, view, tank, aim, box_at(pointer, view.arsenal) if pointer else None)


@recorded
def draw_name(canvas: Canvas, area: Rect, seat: int, name: str) -> None:
    canvas.box(area, theme.PANEL, seat_colour(seat), radius=7)
    draw_badge(canvas, seat, (area.x + 18, area.centery))
    canvas.label(name, area.move_to(x=area.x + 38, width=area.width - 40), theme.BOLD, anchor="midleft")


def draw_men(canvas: Canvas, area: Rect, tank: Tank) -> None:
    draw_gauge(canvas, area, "MEN", str(tank.men), theme.TEXT if tank.men > 3 else theme.BAD)


def draw_wind(canvas: Canvas, area: Rect, wind: int) -> None:
    colour = theme.BAD if abs(wind) >= 150 else theme.TEXT
    draw_gauge(canvas, area, "WIND", str(abs(wind)), colour)
    if wind:
        length = 16 + min(30, area.width - 146, abs(wind) / 4)
        draw_arrow(canvas, (area.centerx, area.centery), length if wind > 0 else -length, colour)


@recorded
def _draw_boxes(canvas: Canvas, boxes: tuple[tuple[Item, Rect, BoxState], ...]) -> None:
    for item, area, state in boxes:
        draw_box(canvas, item, area, state)
        if state is BoxState.ARMED:
            canvas.polygon(
                theme.TEXT, [(area.centerx - 5, area.y - 4), (area.centerx + 5, area.y - 4), area.move(0, 2).midtop]
            )


def _draw_equipment(canvas: Canvas, view: View, tank: Tank, aim: Aim, pointed_at: Item | None) -> None:
    owned = {item for item, _ in tank.inventory if _owns(tank, item)}
    boxes = [
        (item, area, BoxState.ARMED if aim.is_armed(item) else BoxState.OWNED if item in owned else BoxState.MISSING)
        for item, area in box_areas(view.arsenal).items()
    ]
    _draw_boxes(canvas, tuple(boxes))
    item, y = pointed_at or (FUEL if aim.driving else aim.weapon), STRIP.centery
    label = canvas.text(item.label, (STRIP.right + 12, y), theme.SMALL_BOLD, theme.MUTED if pointed_at else theme.TEXT)
    canvas.text(f"× {tank.count(item)}", (label.right + 7, y), theme.SMALL_BOLD, YELLOW)
    right = FIELD.area.right
    defences = [defence for defence in CATALOGUE.defences if tank.count(defence)]
    if (shot := tank.last_shot) and len(defences) < 3:
        words = f"Last {shot.power} at {elevation(shot.angle)}°"
        right = canvas.text(words, (right, y), theme.SMALL, theme.MUTED, "midright").x - 10
    for defence in reversed(defences):
        right = canvas.text(str(tank.count(defence)), (right, y), theme.SMALL, anchor="midright").x - 24
        draw_box(canvas, defence, Rect(right, y - 10, 20, 20))
        right -= 7
