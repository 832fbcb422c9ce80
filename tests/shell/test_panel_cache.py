"""A panel looks and reads as if it had been drawn straight on the screen, and is painted only when it changes."""

import pytest

from potshot.backends.sdl.offscreen import blank_bitmap, pixels_of
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.panel_cache import PanelCache

AREA = Rect(101, 51, 200, 60)


def blank_canvas(size=(1280, 720)):
    canvas = Canvas(blank_bitmap(size))
    canvas.fill(theme.BACKGROUND)
    return canvas


def paint(canvas, words):
    canvas.box(AREA.inflate(-9, -9), theme.PANEL, theme.EDGE)
    with canvas.clipped(AREA.move_to(width=40)):
        canvas.in_pixels().circle(theme.ACCENT, canvas.pixel((AREA.x + 40, AREA.centery)), 12)
    canvas.text(words, (AREA.x + 50.5, AREA.centery + 0.5))


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440), (1303, 720)])
def test_a_panel_is_the_same_as_drawing_it_directly_each_time_that_it_changes(size):
    panels = PanelCache()
    for words in ("A long line", "A long line", "Short"):
        direct, cached = blank_canvas(size), blank_canvas(size)
        paint(direct, words)
        panels.draw(cached, AREA, words, lambda canvas=cached, words=words: paint(canvas, words))
        for canvas in (direct, cached):
            canvas.text("Afterwards", (600, 300))
        assert (pixels_of(direct.bitmap) == pixels_of(cached.bitmap)).all()
        assert (direct.written, direct.outline) == (cached.written, cached.outline)


def test_a_place_keeps_the_pictures_that_it_showed_last():
    panels, canvas, painted = PanelCache(places=2, each=2), blank_canvas(), []
    for words in "abacab":
        panels.draw(canvas, AREA, words, lambda words=words: painted.append(words))
        panels.draw(canvas, AREA.move(0, 100), "other", lambda: painted.append("other"))
    assert painted == ["a", "other", "b", "c", "b"]


def test_a_panel_is_painted_again_in_a_window_of_another_size():
    panels, painted = PanelCache(), []
    for size in ((1280, 720), (1280, 720), (1400, 720)):
        panels.draw(blank_canvas(size), AREA, "same", lambda size=size: painted.append(size))
    assert painted == [(1280, 720), (1400, 720)]
