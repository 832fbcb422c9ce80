"""Spacewar's buttons on a phone."""

from msgspec.structs import replace

from potshot.core.phone_layout import PhoneButton, PhoneChoice, PhoneLayout

SHIP = PhoneLayout(
    "ship",
    (
        PhoneButton("left", "↺", "Left"),
        PhoneButton("right", "↻", "Right"),
        PhoneButton("b", "▲", "Thrust"),
        PhoneButton("a", "●", "Fire"),
    ),
    landscape=("left right b a",),
    portrait=("b a", "left right"),
)
_FORMULAS: dict[str, tuple[str, ...]] = {
    "Firepower": ("a",),
    "Maneuverability": ("b",),
    "Invulnerable fins": ("left",),
    "Heat shield": ("a", "b"),
    "Hyperspace": ("left", "right"),
    "Lob shots": ("left", "right", "a"),
    "Null gravity": ("left", "right", "b"),
    "Self-destruct": ("left", "right", "a", "b"),
}
SHIP_WITH_FORMULA = replace(SHIP, choice=PhoneChoice("Formula", _FORMULAS))
SHIP_SELECTING_FORMULA = replace(SHIP_WITH_FORMULA, holds_choice=True)
