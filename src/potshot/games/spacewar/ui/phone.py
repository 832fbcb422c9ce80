"""Spacewar's buttons on a phone, and its choice of a formula option."""

from msgspec.structs import replace

from potshot.core.options import Values
from potshot.core.phone_layout import PhoneButton, PhoneChoice, PhoneLayout
from potshot.games.spacewar.rules.view import View
from potshot.games.spacewar.ui.drawing.formula_table import DESCRIPTIONS, TAPPED_MEANINGS

_FOUR = (
    PhoneButton("left", "←", "Turn left"),
    PhoneButton("right", "→", "Turn right"),
    PhoneButton("b", "↑", "Thrust"),
    PhoneButton("a", "Fire"),
)
_SPECIAL = PhoneButton("x", "Special", "Both turns", guarded=True)
_BLOW_UP = PhoneButton("y", "Blow up", "All four", guarded=True)
_ROW, _COLUMNS = "left right b a", ("b a", "b a", "left right", "left right")

SHIP = PhoneLayout("ship", _FOUR, (_ROW,), _COLUMNS)
HYPERSPACE_SHIP = PhoneLayout("hyperspace", (*_FOUR, _SPECIAL), ("x x . .", *[_ROW] * 3), ("x x", *_COLUMNS))
FORMULA_SHIP = PhoneLayout("formula", (*_FOUR, _SPECIAL, _BLOW_UP), ("x x . y", *[_ROW] * 3), ("x y", *_COLUMNS))
_FORMULA = PhoneChoice(
    "Formula", {name: (title, TAPPED_MEANINGS.get(name, meaning)) for name, (title, meaning) in DESCRIPTIONS.items()}
)


def layout_for(view: View) -> PhoneLayout:
    if view.variant.formula:
        return replace(FORMULA_SHIP, needs_choice=view.phase == "options")
    return HYPERSPACE_SHIP if view.variant.hyperspace else SHIP


def choice_for(options: Values) -> PhoneChoice | None:
    return _FORMULA if options["formula"] else None
