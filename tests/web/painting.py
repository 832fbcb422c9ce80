"""painter.js and the fonts in a bare page, played from this Python: the browser's drawing with no wait for Pyodide."""

import base64
import io
import json
from contextlib import contextmanager
from unittest import mock

import numpy as np
from PIL import Image

from potshot.backends.sdl.graphics import GRAPHICS
from potshot.backends.sdl.windows import SdlWindow
from potshot.backends.web.graphics import WINDOW, WebBitmap, WebGraphics
from potshot.shell.text import FONTS
from potshot.web.site import PAGE

_SET_UP = """async ([source, fonts]) => {
    window.bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    window.Painter = (await import(URL.createObjectURL(new Blob([source], {type: "text/javascript"})))).Painter;
    for (const [face, file] of fonts) document.fonts.add(await new FontFace(face, bytesOf(file)).load());
}"""
_PLAY = "([count, texts, data]) => painter.play(count, texts, bytesOf(data))"
_INK = """(text) => ["Left", "Ascent", "Right", "Descent"]
    .map((side) => painter.measure(...text)[`actualBoundingBox${side}`])"""


def _base64(data):
    return base64.b64encode(data).decode()


def load_painter(page):
    fonts = [(path.stem, _base64(path.read_bytes())) for path in FONTS.glob("*.otf")]
    page.evaluate(_SET_UP, [(PAGE / "painter.js").read_text(encoding="utf-8"), fonts])


class Painting:
    """A new Painter in `page`, and the drawing part of a Browser for it.

    Text is given the desktop's widths, so that whatever is laid out round it falls on the same pixels.
    """

    def __init__(self, page):
        self.page, self.graphics = page, WebGraphics(self)
        self.measured = set()
        """Each text that was laid out, with its face and size."""
        page.evaluate("() => { window.painter = new Painter(document.createElement('canvas')); }")

    def share_buffer(self, data):
        self._shared = data

    def data(self, count):
        return _base64(self._shared[: 4 * count + sum(map(len, self.graphics.buffer.pixels))])

    def play(self, count, texts):
        self.page.evaluate(_PLAY, [count, texts, self.data(count)])

    def text_width(self, text, face, size):
        self.measured.add((text, face, size))
        return GRAPHICS.text_width(text, face, size)

    def text_ink(self, text, face, size):
        return json.dumps(self.page.evaluate(_INK, [text, face, size]))

    def real_widths(self, texts):
        return self.page.evaluate("(texts) => texts.map((text) => painter.measure(...text).width)", texts)

    def bitmap(self, size):
        return WebBitmap(self.graphics, WINDOW, size)

    def present(self, size):
        self.graphics.buffer.send(self, size)

    def picture(self):
        address = self.page.evaluate("painter.window.canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")

    @contextmanager
    def as_the_window(self):
        """Meanwhile, the desktop program draws here."""
        with (
            mock.patch.object(SdlWindow, "bitmap", lambda window: self.bitmap(window.native.size)),
            mock.patch.object(SdlWindow, "present", lambda window: self.present(window.native.size)),
        ):
            yield


def _around(pixels, combine):
    """Each pixel combined with its eight neighbours."""
    padded = np.pad(pixels, [(1, 1), (1, 1), (0, 0)][: pixels.ndim], mode="edge")
    rows = combine(combine(padded[:-2], padded[1:-1]), padded[2:])
    return combine(combine(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])


def unlike(one, other, tolerance=40):
    """For each pixel, whether either picture has a colour there that is far from all that the other has next to it.

    So an edge may be smoothed differently, or lie a pixel away. A stray pixel or three is the rasteriser's.
    """
    wrong = False
    for ours, theirs in ((one, other), (other, one)):
        nearest = np.clip(ours, _around(theirs, np.minimum), _around(theirs, np.maximum))
        far = np.maximum(ours, nearest) - np.minimum(ours, nearest) > tolerance
        wrong |= far[:, :, 0] | far[:, :, 1] | far[:, :, 2]
    return wrong & (_around(wrong.astype(np.uint8), np.add) > 3)
