"""What a phone's controller page shows. A game's stage declares it, and the page draws it."""

from msgspec import Struct


class PhoneButton(Struct, frozen=True):
    name: str
    """The pad button that it presses."""
    symbol: str
    label: str = ""


class PhoneChoice(Struct, frozen=True):
    """A list that the player picks from in private. Each option stands for a set of held buttons."""

    label: str
    options: dict[str, tuple[str, ...]]


class PhoneLayout(Struct, frozen=True):
    name: str
    """Layouts with the same name have the same buttons, and fingers stay on them when one follows another."""
    buttons: tuple[PhoneButton, ...]
    landscape: tuple[str, ...]
    """The rows of a grid, each a list of buttons' names with spaces between. A repeated name makes a larger button."""
    portrait: tuple[str, ...]
    choice: PhoneChoice | None = None
    holds_choice: bool = False
    """While true, the phone holds the chosen option's buttons."""


PAD = PhoneLayout(
    "pad",
    (
        PhoneButton("up", "↑"),
        PhoneButton("down", "↓"),
        PhoneButton("left", "←"),
        PhoneButton("right", "→"),
        *(PhoneButton(name, name.upper()) for name in ("a", "b", "x", "y", "lb", "rb")),
    ),
    landscape=("lb up rb x y", "left down right b a"),
    portrait=("x x x y y y", "b b b a a a", "lb lb up up rb rb", "left left down down right right"),
)
