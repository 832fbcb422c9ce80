"""A browser's keys, by our names."""

from potshot.shell import keys

_RENAMED = {
    "enter": "return",
    "equal": "equals",
    "quote": "apostrophe",
    "backquote": "grave",
    "bracketleft": "leftbracket",
    "bracketright": "rightbracket",
    "intlbackslash": "nonusbackslash",
    "shiftleft": "lshift",
    "shiftright": "rshift",
    "controlleft": "lctrl",
    "controlright": "rctrl",
    "altleft": "lalt",
    "altright": "ralt",
    "kp_add": "kp_plus",
    "kp_subtract": "kp_minus",
    "kp_decimal": "kp_period",
}


def name_of(code: str) -> str:
    """From a KeyboardEvent's `code`, which like our names tells a key's place on a US keyboard."""
    name = code.lower().removeprefix("key").removeprefix("digit").removeprefix("arrow").replace("numpad", "kp_")
    name = _RENAMED.get(name, name)
    return name if name in keys.NAMES else code
