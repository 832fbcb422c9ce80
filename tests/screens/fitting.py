"""Whether what is on the screen fits it: no text cut short, overlapping or too small, and no control out of reach."""

from itertools import combinations

from potshot.shell.layout import SMALLEST_CONTROL_POINTS, SMALLEST_TEXT_POINTS

PHONES = [(390, 844), (844, 390)]
WINDOWS = [(960, 540), (960, 1200), (2560, 1080)]
LONGEST_NAMES = [f"{first}ilhelmina Mwangi-Oh" for first in "WMBDGHKNOQ"]
_ROUNDING = 1.01


def resize(d, size):
    """A phone's size comes with a touch screen."""
    d.use_touch_screen(*size) if size in PHONES else d.resize(*size)
    d.frame()
    return d


def _ink(area):
    """A line's box has room above and below its letters."""
    return area.inflate(-2, -area.height * 0.3)


def problems(d, *, may_be_small=lambda element: False, may_overlap=lambda text: False):
    """A list of sentences. `may_be_small` lets a control be 34 points; `may_overlap` is for labels that move about."""
    canvas = d._draw()
    window, written = canvas.bounds.inflate(2, 2), canvas.written[canvas.covered :]
    found = []
    for each in written:
        if not each.whole:
            found.append(f"{each.text!r} is cut short")
        if each.size < SMALLEST_TEXT_POINTS:
            found.append(f"{each.text!r} is only {each.size} points high")
        if each.clip and not each.clip.inflate(2, 2).encloses(canvas.pixels(_ink(each.area))):
            found.append(f"{each.text!r} is clipped")
    for one, other in combinations((each for each in written if not may_overlap(each.text)), 2):
        if (one.clip is None) == (other.clip is None) and _ink(one.area).overlaps(_ink(other.area)):
            found.append(f"{one.text!r} overlaps {other.text!r}")
    controls = [each for each in canvas.outline if each.role in ("button", "spinbutton", "textbox")]
    for each in controls:
        if not window.encloses(each.area):
            found.append(f"{each.name!r} is off the screen")
        least = 34 if may_be_small(each) else SMALLEST_CONTROL_POINTS
        sides = [each.area.width] if each.scrolls else each.area.size
        if canvas.layout.touch and min(sides) * canvas.scale + _ROUNDING < least:
            found.append(f"{each.name!r} is too small to tap: {each.area.whole_size}")
    for one, other in combinations(controls, 2):
        if one.area.inflate(-4, -4).overlaps(other.area):
            found.append(f"the controls {one.name!r} and {other.name!r} overlap")
    return found


def problems_when_scrolled(d, **allowed):
    """As `problems`, all the way down whatever scrolls."""
    found, seen = problems(d, **allowed), None
    while (lists := [each for each in d.elements() if each.scrolls]) and lists != seen:
        seen, (x, y) = lists, lists[len(lists) // 2].area.center
        if d.app.layout.touch:
            d.drag((x, y), (x, y - 200), 2)
        else:
            d.app.devices.pointer = x, y
            d.wheel(-4)
        found += problems(d, **allowed)
    return list(dict.fromkeys(found))
