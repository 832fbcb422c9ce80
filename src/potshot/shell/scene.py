"""One screen, or one layer over another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pygame import FRect

from potshot.shell.canvas import Canvas
from potshot.shell.inputs import Input, Press

if TYPE_CHECKING:
    from potshot.shell.app import App


@dataclass(frozen=True)
class Page:
    """One page of what F1 shows."""

    title: str
    text: str
    """At most 13 lines of about 55 letters. In a game's help, {control} becomes the player's key."""
    picture: Callable[[Canvas, FRect], None] | None = None
    """Draws into an area of 500 x 400."""


@dataclass(frozen=True)
class Door:
    """Somewhere that a menu can lead."""

    label: str
    help: str
    open: Callable[[], object]


class Deafness:
    """For what pops up over a game: a player who is still hammering Fire must not answer it with that."""

    def __init__(self, seconds: float = 0.6) -> None:
        self._left = self._seconds = seconds

    def update(self, seconds: float) -> None:
        self._left -= seconds

    def swallows(self, given: Input) -> bool:
        """It lasts until the presses have stopped for that long."""
        if isinstance(given, Press) and self._left > 0:
            self._left = self._seconds
        return isinstance(given, Press) and self._left > 0


def sound_wanted(scenes: Sequence["Scene"]) -> bool:
    """The topmost scene that has a sound switch decides."""
    return next((scene.sound for scene in reversed(scenes) if scene.sound is not None), True)


class Scene:
    """Only the top scene gets input and updates. It is drawn again after any input, or while it is `animating`."""

    overlay = False
    """Whether the scene beneath shows through, dimmed."""
    toasts_at_top = False
    """A menu has room for them beside its title; a game has its panel there."""

    def __init__(self, app: "App") -> None:
        self.app = app
        app.audio.wanted = lambda: sound_wanted(app.scenes)

    @property
    def sound(self) -> bool | None:
        """A game's own sound switch, which also holds for the menus over it. None leaves it to the scenes beneath."""
        return None

    @property
    def animating(self) -> bool:
        return False

    @property
    def wants_text(self) -> bool:
        """Whether a text field has the keyboard."""
        return False

    def handle(self, given: Input) -> bool:
        """True if the input was used. Left unused, Back closes the scene and Help shows `help`."""
        return False

    def update(self, seconds: float) -> None: ...

    def update_beneath(self, seconds: float) -> None:
        """Called instead of `update` while another scene is on top: a network match cannot wait."""

    def draw(self, canvas: Canvas) -> None: ...

    def help(self) -> Sequence[Page]:
        return ()

    def uncovered(self) -> None:
        """This is the top scene again."""

    def close(self) -> None:
        """The scene has left the stack, or the program is ending."""
