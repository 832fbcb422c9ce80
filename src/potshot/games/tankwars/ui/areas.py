"""Where the field and the controls go, in a window of any shape."""

from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import field as default

from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing.projection import FIELD, Projection
from potshot.shell import hints
from potshot.shell.geometry import Rect
from potshot.shell.layout import CONTROL, Layout, columns, rows

GAP = 6
FIRE_GAP = 18
"""Between Fire and the next button, so that a thumb that misses one does not land on the other."""
GAUGES_HEIGHT = 34
SIDE_WIDTH = 94
ONE_ROW_WIDTH = 880
"""From this width the buttons fit in one row, and from two thirds of it in two."""
ROSTER_PITCH = 26
_GAUGES = {"name": 210, "wind": 156, "men": 92, "armed": 158, "round": 116}
"""Each one's least width. The last are left out where there is no room."""
_NONE = Rect()


@dataclass(frozen=True)
class Areas:
    field: Projection = FIELD
    buttons: Mapping[str, Rect] = default(default_factory=dict)
    """For each control. With none, the original's panel is shown, which needs a mouse."""
    gauges: Mapping[str, Rect] = default(default_factory=dict)
    spare: Rect = _NONE
    """What a tall window has left beneath the field."""
    keys: Rect = _NONE
    """For the row of keys, where that has a place of its own."""

    def roster_and_rest(self, tanks: int) -> list[Rect]:
        """`spare` cut in two: for the tanks' names in two columns, if they fit, and for all else."""
        height = ROSTER_PITCH * -(-tanks // 2) + GAP
        return rows(self.spare, height if height <= self.spare.height else 0, None)


def needs_buttons(layout: Layout) -> bool:
    return layout.compact or layout.touch


def areas_for(layout: Layout, *, playing: bool) -> Areas:
    """Whichever arrangement gives the largest field. Unless `playing`, no room is kept for buttons."""
    if not needs_buttons(layout):
        return Areas()
    keys_height = hints.CAP_HEIGHT + 2 * GAP if playing and hints.row_room(layout) else 0
    area, keys = rows(layout.area, None, keys_height)
    if not playing:
        return _watching(area)
    choices = [_below(area, keys), *([] if layout.tall else [_beside(area, keys)])]
    return max(choices, key=lambda areas: areas.field.cell)


def _field_in(room: Rect) -> Projection:
    cell = max(0.1, min(room.width / WIDTH, room.height / HEIGHT))
    return Projection(room.centerx - WIDTH * cell / 2, room.y, cell)


def _gauge_row(row: Rect, *names: str) -> dict[str, Rect]:
    """The first gets the width that is over."""
    shown = list(names)
    while len(shown) > 1 and sum(_GAUGES[name] + GAP for name in shown) - GAP > row.width:
        shown.pop()
    return dict(zip(shown, columns(row, None, *(_GAUGES[name] for name in shown[1:]), gap=GAP), strict=True))


def _top(area: Rect, button: float) -> tuple[dict[str, Rect], Rect]:
    """The gauges, in one row or two, to the right of a corner of `button` units. Also what is left of `area`."""
    inside = area.inflate(-2 * GAP, -2 * GAP)
    first = inside.move_to(height=max(button, GAUGES_HEIGHT))
    second = first.move(0, first.height + GAP).move_to(height=GAUGES_HEIGHT)
    if button:
        first = columns(first, button, None, gap=GAP)[1]
    if area.width >= ONE_ROW_WIDTH * 2 / 3:
        names = [name for name in _GAUGES if not (button and name == "armed")]  # the Weapons button names it
        gauges, bottom = _gauge_row(first, *names), first.bottom
    else:
        gauges, bottom = {"name": first, **_gauge_row(second, "wind", "men", "round")}, second.bottom
    return gauges, rows(area, bottom + GAP - area.y, None)[1]


def _under(field: Projection, room: Rect) -> Rect:
    spare = rows(room, field.area.height, None)[1].inflate(-2 * GAP, -2 * GAP)
    return spare if spare.height >= CONTROL else _NONE


def _watching(area: Rect) -> Areas:
    gauges, room = _top(area, 0)
    field = _field_in(room)
    return Areas(field, {}, gauges, _under(field, room))


def _below(area: Rect, keys: Rect) -> Areas:
    gauges, room = _top(area, CONTROL)
    inside = area.inflate(-2 * GAP, -2 * GAP)
    count = 1 if area.width >= ONE_ROW_WIDTH else 2 if area.width >= ONE_ROW_WIDTH * 2 / 3 else 3
    spare = room.height - area.width * HEIGHT / WIDTH - FIRE_GAP - GAP
    height = max(CONTROL + 4, min(72, spare / count - GAP))
    block = inside.move_to(height=count * (height + GAP) - GAP + (FIRE_GAP - GAP) * (count > 1), bottom=inside.bottom)
    if count == 1:
        angle, power, last = columns(block, None, None, block.width * 0.38, gap=FIRE_GAP)
    else:
        steps, last = rows(block, None, height, gap=FIRE_GAP)
        angle, power = columns(steps, None, None, gap=FIRE_GAP) if count == 2 else rows(steps, None, None, gap=GAP)
    buttons = {"pause": inside.move_to(width=CONTROL, height=CONTROL)}
    side = max(CONTROL, angle.width * 0.26)
    buttons["left"], gauges["angle"], buttons["right"] = columns(angle, side, None, side, gap=GAP)
    buttons["down"], gauges["power"], buttons["up"] = columns(power, side, None, side, gap=GAP)
    buttons["weapons"], buttons["fire"] = columns(last, None, last.width * 0.36, gap=FIRE_GAP)
    room = room.move_to(height=block.y - GAP - room.y)
    field = _field_in(room)
    return Areas(field, buttons, gauges, _under(field, room), keys)


def _beside(area: Rect, keys: Rect) -> Areas:
    """A column for each thumb."""
    side = max(SIDE_WIDTH, (area.width - (area.height - GAUGES_HEIGHT - GAP) * WIDTH / HEIGHT) / 2)
    left, middle, right = columns(area, side, None, side)
    strip, room = rows(middle, GAUGES_HEIGHT + GAP, None)
    gauges = _gauge_row(strip.inflate(0, -GAP), *_GAUGES)
    buttons = {}
    left, right = (each.inflate(-2 * GAP, -GAP) for each in (left, right))
    buttons["pause"], buttons["weapons"], gauges["angle"], buttons["left"], buttons["right"] = rows(
        left, CONTROL, None, CONTROL + 6, None, None, gap=GAP
    )
    gauges["power"], buttons["up"], buttons["down"], _, buttons["fire"] = rows(
        right, CONTROL + 6, None, None, FIRE_GAP - 2 * GAP, None, gap=GAP
    )
    field = _field_in(room)
    return Areas(field._replace(y=room.centery - field.area.height / 2), buttons, gauges, keys=keys)
