"""A panel looks and reads as if it had been drawn straight on the screen, and is painted only when it changes."""

from unittest import mock

import numpy as np
import pytest

from potshot.backends.sdl.offscreen import blank_bitmap, pixels_of
from potshot.games.tankwars import Fire, Item
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.panel_cache import PanelCache
from tests.games.tankwars.field import armed
from tests.games.tankwars.ui.playing import opened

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


def assert_panels_change_nothing(player):
    cached = np.array(player.picture(), int)
    with mock.patch.object(PanelCache, "draw", lambda cache, canvas, area, content, paint, *ground: paint()):
        direct = np.array(player.picture(), int)
    assert np.abs(cached - direct).max() <= 4


@pytest.mark.parametrize("side", [5, 8])
def test_shadow_boxs_panels_cover_nothing_beside_them(drive, side):
    size = ("--set", f"width={side}", "--set", f"height={side}")
    player = drive("shadowbox", "--seed", "1", *size, "--players", "human,solver", "--start")
    player.wait(0.5)
    assert_panels_change_nothing(player)


def test_tank_wars_panel_follows_a_tank_that_hurts_itself(drive):
    player = opened(drive, tanks=(armed(50), armed(250)))
    player.session.submit(0, Fire(90, 0, Item.HAND_GRENADE))
    player.picture()
    for reached in (lambda tank: tank.last_shot, lambda tank: tank.hull < 100):
        player.until(lambda reached=reached: reached(player.session.view.tanks[0]))
        assert player.session.view.turn == 0
        assert_panels_change_nothing(player)
