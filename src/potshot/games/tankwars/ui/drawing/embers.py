"""The glow where earth has been burnt away."""

from functools import lru_cache, reduce
from operator import or_, xor

from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, unpack
from potshot.games.tankwars.ui.drawing.masks import Part
from potshot.games.tankwars.ui.drawing.pixels import GRAIN_LEVELS, PIXELS, Packed, packed, ramp, texture, unpacked
from potshot.shell.canvas import Canvas
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.theme import Colour

COOLING_SECONDS = 1.3
FULL_HEAT, RIM_HEAT = 255, 215
EMBER_COLOURS = ramp(((40, 8, 16), (140, 26, 22), (220, 66, 20), (252, 130, 26), (255, 200, 70), (255, 255, 210)), 128)
GLOW_COLOURS = [(red * 2 // 3, green * 6 // 17, blue // 5) for red, green, blue in EMBER_COLOURS]
GLOW_CELLS = 8
"""The glow is the embers shrunk by this much, and enlarged again."""
_BAND_ROWS = 4 * GLOW_CELLS


def _band(top: int, bottom: int) -> Part:
    """These rows, and a few more, so that bands come in few sizes."""
    top, bottom = max(0, top // _BAND_ROWS * _BAND_ROWS), min(HEIGHT, -(-bottom // _BAND_ROWS) * _BAND_ROWS)
    return Part(0, top, WIDTH, bottom - top)


@lru_cache(maxsize=2)
def _grain(band: Part) -> tuple[Packed, Packed]:
    """The negative of its noise, and 127 in every pixel."""
    return packed(band.cut(texture("grain"))) ^ band.ones * 255, band.ones * 127


def _above_grain(band: Part, picture: Packed) -> Packed:
    """1 where `picture` is greater than the noise. There its mean with the noise's negative is 128 or more."""
    negative, low_bits = _grain(band)
    mean = (picture & negative) + ((picture ^ negative) >> 1 & low_bits)  # a plain sum would pass 255
    return mean >> 7 & band.ones


class Embers:
    """Heat left where earth has just gone. The cells that were heated together are a batch, numbered from 1 to 255."""

    def __init__(self) -> None:
        self._batches = bytearray(PIXELS)
        self._heat: dict[int, float] = {}
        """Of each batch that is still hot."""
        self._rows: dict[int, tuple[int, int]] = {}
        """Of each batch: its first, and the one after its last."""
        self._newest = 0
        self._embers: tuple[Part, Image] | None = None
        self._glow: tuple[Part, Image] | None = None

    @property
    def glowing(self) -> bool:
        return bool(self._heat)

    def heat(self, before: bytes, after: bytes, *, rim_only: bool) -> None:
        """Earth that has gone glows where it was, or else only the rim of its crater does."""
        if not (heights := reduce(or_, map(xor, unpack(before), unpack(after)))):
            return
        rows = HEIGHT - heights.bit_length() - 1, HEIGHT - (heights & -heights).bit_length() + 2
        band = _band(*rows)
        hot = band.mask((int.from_bytes(before) & ~int.from_bytes(after)).to_bytes(len(after)))
        if rim_only:
            above, below, left, right = band.beside(hot)
            hot = (above | below | left | right) & band.mask(after)
        batch = self._newest = self._newest % 255 + 1
        if batch in self._rows:
            self._batches = self._batches.replace(bytes([batch]), b"\0")
        place = slice(band.top * WIDTH, band.top * WIDTH + band.pixels)
        others = packed(bytes(self._batches[place]))
        self._batches[place] = unpacked((others | hot * 255) - hot * (255 - batch), band.pixels)
        self._rows[batch] = rows
        self._heat[batch] = RIM_HEAT if rim_only else FULL_HEAT

    def cool(self, seconds: float) -> None:
        loss = FULL_HEAT * seconds / COOLING_SECONDS
        self._heat = {batch: heat - loss for batch, heat in self._heat.items() if heat > loss}
        if not self._heat:
            self._embers = self._glow = None

    def _image(self, shades: list[Colour], clear: int | None) -> tuple[Part, Image]:
        """The rows that the embers and their glow take, and the embers in these colours."""
        shares, colours = bytearray(256), [(0, 0, 0)] * (max(self._heat) + 1)
        for batch, heat in self._heat.items():
            brightness = heat * heat / FULL_HEAT  # embers go out one by one, as this falls from 58 to 8
            shares[batch] = max(0, min(GRAIN_LEVELS, round((brightness - 8) / 50 * GRAIN_LEVELS)))
            colours[batch] = shades[int(brightness / 2)]
        tops, bottoms = zip(*map(self._rows.__getitem__, self._heat), strict=True)
        band = _band(min(tops) - GLOW_CELLS, max(bottoms) + GLOW_CELLS)
        batches = band.cut(bytes(self._batches))
        showing = _above_grain(band, packed(batches.translate(shares)))
        indices = unpacked(packed(batches) & showing * 255, band.pixels)
        return band, Image.from_palette((WIDTH, band.height), indices, colours, clear=clear)

    def draw(self, layer: Canvas, *, new_embers: bool = True, new_glow: bool = True) -> None:
        """What is not to be new is drawn as it last was."""
        if not self.glowing:
            return
        if new_embers:
            self._embers = self._image(EMBER_COLOURS, clear=0)
        if new_glow:
            band, sharp = self._image(GLOW_COLOURS, clear=None)
            self._glow = band, sharp.resized((WIDTH // GLOW_CELLS, round(band.height / GLOW_CELLS))).resized(sharp.size)
        if self._embers:
            layer.image(self._embers[1], self._embers[0])
        if self._glow:
            layer.image(self._glow[1], self._glow[0], blend=Blend.ADD)
