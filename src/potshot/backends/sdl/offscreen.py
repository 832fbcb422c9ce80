"""Drawing with no window, into an array."""

import io

import numpy as np
import pygame
from numpy.typing import NDArray

from potshot.backends.sdl.graphics import GRAPHICS, SdlBitmap
from potshot.shell.geometry import Size
from potshot.shell.graphics import Bitmap


def blank_bitmap(size: Size) -> Bitmap:
    return GRAPHICS.blank(size, (0, 0, 0, 255))


def pixels_of(bitmap: Bitmap) -> NDArray[np.uint8]:
    """Rows, columns, and red, green and blue."""
    assert isinstance(bitmap, SdlBitmap)
    return np.ascontiguousarray(pygame.surfarray.array3d(bitmap.surface).swapaxes(0, 1), dtype=np.uint8)


def png_of(bitmap: Bitmap) -> bytes:
    assert isinstance(bitmap, SdlBitmap)
    file = io.BytesIO()
    pygame.image.save(bitmap.surface, file, "png")
    return file.getvalue()
