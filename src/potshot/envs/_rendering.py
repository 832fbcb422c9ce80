"""An environment's pictures: as arrays, or in a window. pygame is loaded only once an episode needs it."""

from collections.abc import Sequence
from time import perf_counter, sleep
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from potshot.core.match import Match

if TYPE_CHECKING:
    from potshot.backends.sdl.viewer import Viewer

Picture: TypeAlias = NDArray[np.uint8]

SIZES = {"human": (1280, 720), "rgb_array": (640, 360)}
RENDER_MODES = list(SIZES)


class Rendering:
    def __init__(self, mode: str, match: Match) -> None:
        self._size = SIZES[mode]
        self._viewer: Viewer | None = None
        self._next_frame = 0.0
        self.follow(match)

    def follow(self, match: Match) -> None:
        from potshot.backends.sdl.offscreen import blank_bitmap
        from potshot.screens.offscreen import OffscreenRenderer

        self._title = f"Potshot: {match.game.title}"
        self._renderer = OffscreenRenderer(match, blank_bitmap(self._size))

    def note(self, events: Sequence[Any]) -> None:
        if events:
            self._renderer.note(events)

    def picture(self) -> Picture:
        from potshot.backends.sdl.offscreen import pixels_of

        self._renderer.draw()
        return pixels_of(self._renderer.bitmap)

    def show(self, seconds: float) -> None:
        """The next picture will wait until this one has had `seconds`. Once the user closes the window, none waits."""
        from potshot.backends.sdl.viewer import Viewer

        self._viewer = self._viewer or Viewer(self._title, self._size)
        if self._viewer.is_open:
            self._renderer.draw()
            sleep(max(0.0, self._next_frame - perf_counter()))
            self._next_frame = perf_counter() + seconds
            self._viewer.show(self._renderer.bitmap)

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
