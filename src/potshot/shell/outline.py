"""What a drawn screen holds, in words: for screen readers, and for tests that use it as a person would."""

from typing import Literal, NamedTuple, TypeAlias

from potshot.shell.geometry import Rect

Role: TypeAlias = Literal["text", "heading", "status", "button", "spinbutton", "textbox"]
"""As ARIA names them. A status is read out whenever it changes."""


class Element(NamedTuple):
    role: Role
    name: str
    area: Rect
    value: str = ""
    """A spinbutton's or a textbox's."""
    description: str = ""
    focused: bool = False
    disabled: bool = False
    editing: bool = False
    """Whether a textbox is being typed in."""
    limit: int = 0
    """The most letters that a textbox takes."""
    scrolls: bool = False
    """Whether it is in something that scrolls, and so may show only in part."""
