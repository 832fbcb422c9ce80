"""Comparing pictures place by place, so that one missing shell counts, and an edge drawn a pixel away does not."""

import numpy as np
from PIL import Image

SIZE = (640, 360)
TOLERANCE = 24
"""Of 255, in any one of red, green and blue."""


def reduced(picture):
    """As a reference is kept: half the size and 32 levels of each colour, which packs small."""
    return picture.convert("RGB").resize(SIZE, Image.Resampling.BOX).point(lambda level: level & ~7 | 4)


def _shifts(pixels):
    """The array as it is, and moved a pixel in each of eight directions."""
    padded = np.pad(pixels, [(1, 1), (1, 1), (0, 0)][: pixels.ndim], mode="edge")
    height, width = pixels.shape[:2]
    return [padded[down : down + height, across : across + width] for down in (1, 0, 2) for across in (1, 0, 2)]


def differences(reference, picture):
    """For each pixel of `reference`, whether the full-sized `picture` differs about there, however it is nudged."""
    expected, wrong = np.asarray(reference, np.int16), True
    for nudged in _shifts(np.asarray(picture.convert("RGB"))):
        unlike = (abs(np.asarray(reduced(Image.fromarray(nudged))) - expected) > TOLERANCE).any(axis=2)
        wrong &= sum(_shifts(unlike)) >= 3  # a stray pixel or two is the rasteriser's
        if not wrong.any():
            break
    return wrong


def side_by_side(reference, drawn, wrong):
    """The reference, what was drawn, and the places that differ."""
    marked = np.where(wrong[:, :, None], np.uint8([255, 0, 255]), np.asarray(drawn) // 3)
    return Image.fromarray(np.concatenate([reference, drawn, marked]))
