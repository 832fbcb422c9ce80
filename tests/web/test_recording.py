"""Recorded drawing sends a browser, or paints on the desktop, just what drawing afresh would."""

import gc
import struct
from unittest import mock

import pytest

from potshot.backends.sdl.graphics import GRAPHICS
from potshot.backends.sdl.offscreen import blank_bitmap, pixels_of
from potshot.backends.sdl.windows import SdlWindow
from potshot.backends.web.graphics import WINDOW, Call, WebBitmap, WebGraphics
from potshot.shell.canvas import Canvas
from potshot.shell.image import Image
from potshot.shell.main_loop import MainLoop
from potshot.shell.recording import Repeatable, recorded
from tests.pictures.scenes import SCENES

SIZE = (1280, 720)


class Page:
    text_width = staticmethod(GRAPHICS.text_width)

    def __init__(self):
        self.graphics, self.sent = WebGraphics(self), ([], "")

    def text_ink(self, *text):
        return "[0, 8, 8, 0]"

    def share_buffer(self, data):
        self._shared = data

    def play(self, count, texts):
        *calls, _, _, x, y, width, height = struct.unpack_from(f"{count}f", self._shared)
        self.sent, self.changed = (calls, self.sent[1] if texts is None else texts), (x, y, width, height)

    def bitmap(self, size=SIZE):
        return WebBitmap(self.graphics, WINDOW, size)

    def present(self):
        self.graphics.buffer.send(self, SIZE)
        return self.sent

    def frame(self, draw, *given, size=SIZE):
        canvas = Canvas(self.bitmap(size))
        return draw(canvas, *given), canvas.written, canvas.outline, self.present()


def test_a_function_runs_again_only_for_other_arguments_or_another_size():
    page, runs = Page(), []

    @recorded
    def label(canvas, text):
        runs.append(text)
        return canvas.text(text, (100, 100))

    first = page.frame(label, "one")
    assert page.frame(label, "two") != first
    assert page.frame(label, "one") == first
    assert page.frame(label, "one", size=(640, 360)) != first
    assert runs == ["one", "two", "one"]


def test_on_the_desktop_a_recording_that_holds_another_paints_the_same_with_neither_run_again():
    runs = []

    @recorded
    def plate(canvas):
        runs.append("plate")
        canvas.box((100, 80, 120, 40), (200, 60, 60), (255, 255, 255), alpha=128)

    @recorded
    def tag(canvas):
        runs.append("tag")
        plate(canvas)
        canvas.text("Tag", (110, 100))

    pictures = []
    for draw in (plate, tag, tag, plate):
        draw(canvas := Canvas(blank_bitmap(SIZE)))
        pictures.append(pixels_of(canvas.bitmap).tobytes())
    assert runs == ["plate", "tag"]
    assert pictures[0] == pictures[3] != pictures[1] == pictures[2]


def test_a_recording_keeps_its_images_and_does_not_make_them_again():
    page, images = Page(), [Image.blank((77, 77))]
    draw = recorded(lambda canvas: canvas.stamp(images[0], (300, 300)))
    making, drawing = page.frame(draw), page.frame(draw)
    assert Call.BLANK in making[-1][0] and Call.BLANK not in drawing[-1][0]
    images.clear()
    gc.collect()
    assert page.frame(draw) == drawing


def test_a_busy_frame_repeats_the_one_before_but_again_only_if_recent_and_never_at_another_size():
    page, label = Page(), Repeatable()

    def shown(text, *, busy, size=SIZE, seconds=1 / 30):
        label.next_frame(seconds)
        _, (written,), _, (_, sent) = page.frame(
            lambda canvas: label.draw(canvas, lambda: canvas.text(text, (100, 100)), busy=busy), size=size
        )
        assert sent.endswith(written.text)
        return written.text

    assert [shown(text, busy=text.islower()) for text in "abcdEFg"] == list("aaccEFF")
    assert [shown(text, busy=text.islower(), seconds=1 / 60) for text in "Abcde"] == list("AAAdd")
    assert [shown("H", busy=False), shown("i", busy=True, size=(640, 360))] == ["H", "i"]
    shown("J", busy=False)
    label.next_frame(1 / 60)  # one that is not drawn
    assert shown("k", busy=True) == "k"


@pytest.mark.parametrize("name", ["spacewar-torpedoes", "tankwars-fire", "shadowbox-reveal"])
def test_a_scene_is_the_same_replayed_as_drawn_afresh(name, drive):
    app, page = SCENES[name](drive).app, Page()

    def frame():
        MainLoop.draw(app)
        return app.canvas.written, app.canvas.outline, page.sent

    with (
        mock.patch.object(SdlWindow, "bitmap", lambda window: page.bitmap()),
        mock.patch.object(SdlWindow, "present", lambda window: page.present()),
        mock.patch("potshot.shell.panel_cache.PanelCache.draw", lambda cache, canvas, area, key, paint, *_: paint()),
    ):
        with mock.patch.object(WebBitmap, "record", lambda bitmap: lambda: None):
            afresh = [frame() for _ in range(3)][-1]
        assert [frame(), frame()] == [afresh, afresh]
