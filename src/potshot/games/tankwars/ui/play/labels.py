"""Labels and marks over the field: names, hull bars, the aim, and banners."""

import math
from collections.abc import Sequence
from functools import lru_cache

from potshot.games.tankwars.rules.tank import FULL_HULL, Tank
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.badges import draw_team_flag, plate
from potshot.games.tankwars.ui.drawing.projection import FIELD, Projection
from potshot.games.tankwars.ui.drawing.tanks import INK, WHITE, along, seat_colour
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.outline import Element
from potshot.shell.recording import recorded
from potshot.shell.theme import Colour

TAG_HEIGHT = 25
TAG_WIDTHS = (32, 190)
SMALL_TAG_WIDTH = 26
NAMED_TAG_WIDTH = 64
"""With less room than this, or on a small field, a name that does not fit leaves the number to stand alone."""
ROOM_BELOW = 22
"""The height from which a tag fits between a tank and the row of keys."""
MOST_HEIGHTS = 2
HANDLE_START, HANDLE_PER_POWER = 44.0, 0.4
"""How far from the tank the aim's handle is, at no power and for each unit."""


def mark_scale(field: Projection) -> float:
    """Of the marks round a tank. They shrink with the field, but only so far."""
    return max(0.55, field.cell / FIELD.cell)


def numbered(seat: int, name: str) -> str:
    """The number that calls up a player's card, and the name, unless that ends in the same number."""
    return (
        name if name.endswith(f" {seat + 1}") and len(name) < 12 else f"{seat + 1} {name.removesuffix(f' {seat + 1}')}"
    )


@lru_cache(maxsize=32)
def _room(field: Rect, places: tuple[float, ...], own: int) -> tuple[float, float]:
    """How far left and right a tank's tag may reach: half way to each neighbour, or to the wall."""
    x = places[own]
    halfway = [(x + other) / 2 for other in places[:own] + places[own + 1 :]]
    left = max([field.left, *(middle + 2 for middle in halfway if middle <= x)])
    return left, min([field.right, *(middle - 2 for middle in halfway if middle > x)])


def _tag_area(field: Projection, pivot: Point, width: float, room: tuple[float, float], *, under: bool) -> Rect:
    """Over the tank, or under it where that is off the top or in the way of the aim."""
    area = Rect(0, 0, width, TAG_HEIGHT)
    x, y = pivot
    x = max(room[0] + width / 2, min(room[1] - width / 2, x))
    area = area.move_to(midbottom=(x, y - 38 * mark_scale(field)))
    if area.y < field.y + 52 * mark_scale(field) or under:
        area = area.move_to(y=y + 19 + 11 * field.cell / FIELD.cell)
    return area.clamp(field.area)


def draw_tags(
    canvas: Canvas, field: Projection, view: View, names: Sequence[str], marked: int | None, seconds: float
) -> None:
    """A number, name and hull bar for each living tank, and a marker on the one whose turn it is."""
    tags = [
        (tank.seat, None if tank.passive else names[tank.seat], tank.hull, field.pivot(tank), tank.y >= ROOM_BELOW)
        for tank in view.tanks
        if tank.alive
    ]
    for (seat, name, _, pivot, _), area in zip(tags, _draw_tags(canvas, field, tuple(tags), marked), strict=True):
        if view.together and view.aiming and seat not in view.aiming and name is not None:
            _draw_tick(canvas, (area.right - 3, area.y - 3))
        if seat == marked:
            x, y = pivot
            down = 1 if area.y < y else -1
            y = area.y - (6 if down > 0 else 13) + 1.5 * math.sin(seconds * 4)
            canvas.polygon(INK, [(x - 10, y - 11 * down), (x + 10, y - 11 * down), (x, y + 2 * down)])
            canvas.polygon(WHITE, [(x - 7, y - 9 * down), (x + 7, y - 9 * down), (x, y)])


@recorded
def _draw_tags(
    canvas: Canvas, field: Projection, tags: tuple[tuple[int, str | None, int, Point, bool], ...], marked: int | None
) -> list[Rect]:
    places, areas = tuple([tag[3][0] for tag in tags]), []
    for own, (seat, name, hull, pivot, fits_below) in enumerate(tags):
        room, turn = _room(field.area, places, own), seat == marked
        areas.append(_draw_tag(canvas, field, seat, name, hull, pivot, room, marked=turn, under=turn and fits_below))
    return areas


@recorded
def _draw_tag(
    canvas: Canvas,
    field: Projection,
    seat: int,
    name: str | None,
    hull: int,
    pivot: Point,
    room: tuple[float, float],
    *,
    marked: bool,
    under: bool,
) -> Rect:
    """A tank with no name is a target."""
    colour, (left, right) = seat_colour(seat), room
    words = "Target" if name is None else numbered(seat, name)
    if canvas.text_width(words, theme.SMALL_BOLD) > min(TAG_WIDTHS[1], right - left) - 8:
        words = " ".join(words.split()[:2])  # the number and the first name
    width = min(max(56, canvas.text_width(words, theme.SMALL_BOLD) + 14), TAG_WIDTHS[1], right - left)
    if (width < NAMED_TAG_WIDTH or field != FIELD) and canvas.text_width(words, theme.SMALL_BOLD) > width - 8:
        words = str(seat + 1)
        least = TAG_WIDTHS[0] if field == FIELD else SMALL_TAG_WIDTH
        width = max(least, canvas.text_width(words, theme.SMALL_BOLD) + 8)
    area = _tag_area(field, pivot, width, room, under=under)
    plate(canvas, area, colour if marked else None)
    canvas.text(words, (area.centerx, area.y + 10), theme.SMALL_BOLD, colour, "center", room=area.width - 8)
    draw_hull_bar(canvas, Rect(area.x + 6, area.bottom - 6, area.width - 12, 3), hull)
    return area


def _draw_tick(canvas: Canvas, at: Point) -> None:
    x, y = at
    canvas.circle(theme.GOOD, at, 7)
    canvas.lines(INK, [(x - 4, y), (x - 1, y + 3), (x + 4, y - 3)], 2)


def draw_team_flags(canvas: Canvas, field: Projection, view: View) -> None:
    for tank in view.tanks:
        if tank.alive and tank.team is not None:
            x, y = field.pivot(tank)
            side = -1 if tank.x > 12 else 1
            draw_team_flag(canvas, tank.team, (x + side * (6 * field.cell + 9), y + field.cell))


@recorded
def draw_label(canvas: Canvas, field: Projection, words: str, colour: Colour, anchor: str, at: Point) -> Rect:
    """A few small words on a plate, kept inside the field."""
    width = min(field.area.width - 8, canvas.text_width(words, theme.SMALL_BOLD) + 18)
    area = Rect(0, 0, width, 24).move_to(**{anchor: at}).clamp(field.area)
    plate(canvas, area)
    canvas.text(words, area.center, theme.SMALL_BOLD, colour, "center", room=width - 8)
    return area


def draw_corner_label(canvas: Canvas, field: Projection, view: View, words: str, colour: Colour) -> None:
    """In a bottom corner that no tank or tag is in, if there is one."""
    inside, size = field.area.inflate(-24, -6), Rect(0, 0, canvas.text_width(words, theme.SMALL_BOLD) + 18, 24)
    for area in (size.move_to(bottomleft=inside.bottomleft), size.move_to(bottomright=inside.bottomright)):
        if not any(area.inflate(90, 100).contains(field.pivot(tank)) for tank in view.tanks if tank.alive):
            draw_label(canvas, field, words, colour, "center", area.center)
            return


def draw_remark(canvas: Canvas, field: Projection, tank: Tank, words: str) -> None:
    x, y = field.pivot(tank)
    area = Rect(0, 0, canvas.text_width(words, theme.SMALL_BOLD) + 18, 24)
    area = area.move_to(midtop=(x, y + 16 + 2 * field.cell)).clamp(field.area)
    canvas.polygon(WHITE, [(x - 6, area.y + 1), (x + 6, area.y + 1), (x, area.y - 8)])
    canvas.box(area, WHITE, radius=10)
    canvas.text(words, area.center, theme.SMALL_BOLD, INK, "center")


def draw_hull_bar(canvas: Canvas, area: Rect, hull: int) -> None:
    canvas.fill(theme.EDGE, area)
    if hull:
        colour = theme.GOOD if hull > 60 else theme.ACCENT if hull > 30 else theme.BAD
        canvas.fill(colour, (area.x, area.y, max(1.5, area.width * hull / FULL_HULL), area.height))


def handle_of(tank: Tank, angle: int, power: int, field: Projection = FIELD) -> Point:
    return along(field.pivot(tank), angle, (HANDLE_START + HANDLE_PER_POWER * power) * mark_scale(field))


def draw_aim(canvas: Canvas, field: Projection, tank: Tank, angle: int, power: int) -> None:
    """A dotted line as long as the power is great, with a handle to drag."""
    pivot = field.pivot(tank)
    handle = handle_of(tank, angle, power, field)
    for distance in range(round(HANDLE_START * mark_scale(field)) - 6, round(math.dist(pivot, handle)) - 9, 10):
        canvas.circle(INK, along(pivot, angle, distance), 2.6)
        canvas.circle(WHITE, along(pivot, angle, distance), 1.4)
    canvas.circle(INK, handle, 8, 4)
    canvas.circle(WHITE, handle, 7, 2)


def draw_crosshair(canvas: Canvas, field: Projection, tank: Tank) -> None:
    x, y = field.pivot(tank)
    inner, ring, outer = (radius * mark_scale(field) for radius in (21, 27, 36))
    for colour, width in ((INK, 5), (theme.BAD, 2)):
        canvas.circle(colour, (x, y), ring + width / 2, width)
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            canvas.lines(
                colour, [(x + inner * across, y + inner * down), (x + outer * across, y + outer * down)], width
            )


def draw_shell_pointers(canvas: Canvas, field: Projection, shells: Sequence[tuple[int, Point]]) -> None:
    """For each owner's first shell that is out of sight. In a crowd, the heights are left out."""
    away = {owner: (x, y) for owner, (x, y) in reversed(shells) if not (0 <= x < WIDTH and y < HEIGHT)}
    for owner, place in away.items():
        _draw_shell_pointer(canvas, field, place, seat_colour(owner), with_height=len(away) <= MOST_HEIGHTS)


def _draw_shell_pointer(canvas: Canvas, field: Projection, shell: Point, colour: Colour, *, with_height: bool) -> None:
    """An arrow on the edge for a shell that is out of sight, with its height above the top."""
    x, y = field.point(*shell)
    if (whole := field.area).contains((x, y)):
        return
    left, top, width, height = whole
    at_x, at_y = max(left + 14, min(x, left + width - 14)), max(top + 14, min(y, top + height - 14))
    across, down = (0, -1) if y < top else (1, 0) if x > at_x else (-1, 0)
    for ink, size in ((INK, 12), (colour, 9)):
        canvas.polygon(ink, [(at_x + dx, at_y + dy) for dx, dy in _arrow(across, down, size)])
    if down and with_height:
        plate_x = max(left, min(at_x - 24, left + width - 48))
        plate(canvas, Rect(plate_x, at_y + 10, 48, 20))
        canvas.text(str(round(shell[1]) - HEIGHT + 1), (plate_x + 24, at_y + 20), theme.SMALL, anchor="center")


@lru_cache(maxsize=8)
def _arrow(across: int, down: int, size: int) -> list[Point]:
    corners = ((across, down), (-down - across / 2, across - down / 2), (down - across / 2, -across - down / 2))
    return [(size * dx * 0.9, size * dy * 0.9) for dx, dy in corners]


@recorded
def draw_banner(
    canvas: Canvas, field: Projection, title: str, line: str, colour: Colour, y: float | None = None
) -> Rect:
    width = min(900, field.area.width - 16, max(canvas.text_width(title, theme.TITLE), canvas.text_width(line)) + 80)
    area = Rect(0, 0, width, 104).move_to(center=(field.area.centerx, y or field.y + max(60, 41.5 * field.cell)))
    plate(canvas, area, theme.EDGE, 14)
    with canvas.describing(Element("status", f"{title}. {line}.", area)):
        words = area.inflate(-24, 0).move_to(height=44)
        canvas.label(title, words.move_to(centery=area.y + 38), theme.TITLE, colour)
        canvas.label(line, words.move_to(centery=area.y + 78))
    return area


@recorded
def draw_notice(canvas: Canvas, field: Projection, words: str, y: float) -> Rect:
    width, room = canvas.text_width(words) + 36, field.area.width - 12
    area = Rect(0, 0, min(width, room), 34 if width <= room else 44).move_to(center=(field.area.centerx, y))
    plate(canvas, area, theme.ACCENT, 8)
    with canvas.describing(Element("status", words, area)):
        canvas.label(words, area.inflate(-12, 0))
    return area
