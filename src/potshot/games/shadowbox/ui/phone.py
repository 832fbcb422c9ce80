"""Shadow Box's buttons on a phone."""

from potshot.core.phone_layout import ARROWS, PhoneButton, PhoneLayout

BOX = PhoneLayout(
    "box",
    (
        *ARROWS,
        PhoneButton("a", "A", "Fire, place or choose", guarded=True),
        PhoneButton("x", "Mark"),
        PhoneButton("y", "Hint", guarded=True),
        PhoneButton("lb", "Undo"),
        PhoneButton("rb", "Redo"),
        PhoneButton("lt", "Assist"),
        PhoneButton("rt", "Done", "Hide, reveal or go on", guarded=True),
    ),
    landscape=("lb rb y lt rt", ". up . x a", "left down right x a"),
    portrait=("y lt rt", "x a a", "x a a", "lb up rb", "left down right"),
)
