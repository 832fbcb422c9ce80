"""A screen's outline, as page/mirror.js takes it."""

import json
from functools import lru_cache
from json.encoder import encode_basestring_ascii

from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect, Size
from potshot.shell.main_loop import MainLoop
from potshot.shell.outline import Element

_TYPING_AREA = Rect(0, 0, 120, 28)
_JSON = {False: "false", True: "true"}


@lru_cache(maxsize=1)
def _encoded(size: Size, scale: float) -> dict[Element, str]:
    """The last screen's elements as JSON. Most stay the same, and a board may have hundreds."""
    return {}


def _item(element: Element, area: Rect) -> str:
    """As page/mirror.js's Item. `json.dumps` would be several times slower."""
    name, value, description = map(encode_basestring_ascii, (element.name, element.value, element.description))
    return (
        f'{{"role":"{element.role}","name":{name},"area":[{area.x},{area.y},{area.width},{area.height}],'
        f'"value":{value},"description":{description},"limit":{element.limit},"focused":{_JSON[element.focused]},'
        f'"disabled":{_JSON[element.disabled]},"editing":{_JSON[element.editing]}}}'
    )


def mirror_of(app: MainLoop, canvas: Canvas) -> str:
    title, elements = app.top.title, list(canvas.outline)
    shown = next((each for each in elements if each.role == "text" and each.name == title), None)
    if shown:
        elements.remove(shown)
    if title:
        elements.insert(0, Element("heading", title, shown.area if shown else Rect(0, 0, 1, 1)))
    caret = None
    if app.top.wants_text and not any(each.editing for each in elements):
        caret = canvas.pixels(_TYPING_AREA.move_to(midleft=canvas.caret_at or canvas.bounds.center))
    known = _encoded(canvas.size, canvas.scale)
    items = [known.get(each) or _item(each, canvas.pixels(each.area)) for each in elements]
    known.clear()
    known.update(zip(elements, items, strict=True))
    tab_title = " · ".join(filter(None, (app.alert and f"● {app.alert}", title)))
    deep, loading = len(app.scenes) > 1, app.top.loading
    rest = json.dumps({"title": tab_title, "deep": deep, "loading": loading, "size": canvas.size, "caret": caret})
    return f'{{"items": [{",".join(items)}], {rest[1:]}'
