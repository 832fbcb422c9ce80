"""Tank Wars' buttons on a phone."""

from potshot.core.phone_layout import PhoneButton, PhoneLayout

TANK = PhoneLayout(
    "tank",
    (
        PhoneButton("left", "↺", "Aim"),
        PhoneButton("right", "↻", "Aim"),
        PhoneButton("up", "+", "Power"),
        PhoneButton("down", "\N{MINUS SIGN}", "Power"),
        PhoneButton("a", "●", "Fire"),
        PhoneButton("lb", "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}", "Weapon"),
        PhoneButton("rb", "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", "Weapon"),
        PhoneButton("x", "H", "Guidance"),
        PhoneButton("y", "V", "Guidance"),
    ),
    landscape=("lb rb x y", "left right up a", "left right down a"),
    portrait=("lb rb", "x y", "up a", "down a", "left right"),
)

TANK_WITH_FUEL = PhoneLayout(
    "tank_with_fuel",
    (*TANK.buttons, PhoneButton("b", "↔", "Drive")),
    landscape=("lb rb x y", "left right up a", "b b down a"),
    portrait=("lb rb", "x y", "b a", "up a", "down a", "left right"),
)
