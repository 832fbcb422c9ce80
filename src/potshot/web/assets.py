"""The sounds and pictures that are made when the site is built."""

from importlib import import_module
from typing import Any

import numpy as np

from potshot.backends.sdl.offscreen import blank_bitmap, png_of
from potshot.backends.synthesis import samples
from potshot.backends.web.speaker import name_of
from potshot.catalog import NAMES
from potshot.core.game import Game
from potshot.screens.game_ui import miniature_of
from potshot.shell import emblem
from potshot.shell.audio import SAMPLE_RATE, Sound
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect

CARD_SIZE = (368, 270)
SOUND_RATE = SAMPLE_RATE // 2
"""No sound has much above 5,000 Hz, and this halves the download."""


def all_sounds() -> dict[Sound, str]:
    """Every sound that the menus and the games declare, with its name."""
    sounds: dict[Sound, str] = {}
    for module in ("potshot.shell.sounds", *(f"potshot.games.{name}.ui.sounds" for name in NAMES)):
        for name, value in vars(import_module(module)).items():
            members = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
            sounds |= {each: f"{module}.{name}" for each in members if isinstance(each, Sound)}
    return sounds


def sound_bank() -> tuple[bytes, dict[str, Any]]:
    """All the sounds, one after another as 16-bit mono, and where each starts and how long it is, in samples."""
    bank, index = bytearray(), {}
    for sound in all_sounds():
        full = samples(sound).astype(np.int32)
        halved = (full[: len(full) // 2 * 2].reshape(-1, 2).sum(axis=1) // 2).astype("<i2")
        index[name_of(sound)] = len(bank) // 2, len(halved)
        bank += halved.tobytes()
    return bytes(bank), index


def icon(side: int) -> bytes:
    bitmap = blank_bitmap((side, side))
    return png_of(emblem.icon(side).bitmap(bitmap.graphics))


def card_picture(game: Game) -> bytes:
    """What the home screen's card shows first."""
    bitmap = blank_bitmap(CARD_SIZE)
    miniature_of(game).draw(Canvas(bitmap, CARD_SIZE), Rect(0, 0, *CARD_SIZE))
    return png_of(bitmap)
