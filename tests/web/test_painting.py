"""What Chromium draws, through graphics.py and painter.js, against what the desktop draws."""

import gc
import re
from contextlib import ExitStack
from itertools import count
from unittest import mock

import numpy as np
import pytest
from PIL import Image as Picture

from potshot.backends.sdl.graphics import GRAPHICS
from potshot.backends.sdl.offscreen import blank_bitmap, pixels_of
from potshot.backends.web.graphics import Call, WebBitmap
from potshot.games.shadowbox.ui.drawing import board
from potshot.games.spacewar.ui.drawing import objects
from potshot.games.tankwars.ui.drawing import shots, tanks
from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Rect
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from tests.pictures.scenes import NOT_COMPARED, SCENES
from tests.web.painting import Painting, load_painter, unlike

SIZE = (1280, 720)
DENSE = (2560, 1500)
STRAY_PIXELS = 12


@pytest.fixture(scope="module")
def page(browser):
    context = browser.new_context()
    load_painter(page := context.new_page())
    yield page
    context.close()


@pytest.fixture
def painting(page):
    return Painting(page)


@pytest.fixture
def problems_of(painting, drive, tmp_path, monkeypatch):
    """Plays a scene on each back end. `fault` is a patch that holds while the browser draws."""
    homes = count()

    def shown(name, size):
        monkeypatch.setenv("POTSHOT_HOME", str(tmp_path / str(next(homes))))
        player = SCENES[name](drive)
        if size != SIZE:
            player.resize(*size)
        player.written()
        return player

    def compare(name, size=SIZE, fault=None):
        player = shown(name, size)
        expected, canvas = np.array(player.picture().convert("RGB")), player.app.canvas
        player.close()
        with painting.as_the_window(), fault or ExitStack():
            player = shown(name, size)
            drawn = np.array(painting.picture())
            player.close()
        ignored = Rect(*NOT_COMPARED[name][:2], SIZE[0], 30) if name in NOT_COMPARED else Rect()
        texts, our_texts = (
            [(text, canvas.pixels(area)) for text, area, *_ in each.written if not ignored.overlaps(area)]
            for each in (canvas, player.app.canvas)
        )
        assert our_texts == texts
        problems = [f"the text {text!r}" for text, area in texts if not same_ink(expected, drawn, area)]
        wrong = unlike(expected, drawn)
        for area in (canvas.pixels(ignored), *(area for _, area in texts)):
            wrong[with_margin(area)] = False
        if wrong.sum() > STRAY_PIXELS:
            marked = np.where(wrong[:, :, None], np.uint8([255, 0, 255]), drawn // 3)
            Picture.fromarray(np.concatenate([expected, drawn, marked])).save(path := tmp_path / f"{name}.png")
            problems.append(f"{wrong.sum()} pixels, the first at {np.argwhere(wrong)[0][::-1]}: see {path}")
        return problems

    return compare


def with_margin(text_area):
    """The rows and columns that a line of text may cover: a browser's runs a little longer or shorter."""
    x, y, width, height = text_area
    return np.s_[max(0, y - 1) : y + height + 1, max(0, x - 2) : x + width + width // 16 + 3]


def same_ink(expected, drawn, area):
    """Whether a line of text has about the same colour and weight."""
    theirs, ours = (each[with_margin(area)].reshape(-1, 3) for each in (expected, drawn))
    if not theirs.size:
        return True
    spread = theirs.std(axis=0)
    brightness_differs = abs(ours.mean(axis=0) - theirs.mean(axis=0)) > 6 + spread / 6
    return not (brightness_differs | (abs(ours.std(axis=0) - spread) > 2 + spread / 3)).any()


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_looks_the_same_as_on_the_desktop(name, problems_of, painting):
    assert not problems_of(name)
    texts = sorted(painting.measured)
    for text, width in zip(texts, painting.real_widths(texts), strict=True):
        assert width == pytest.approx(GRAPHICS.text_width(*text), rel=0.06, abs=3), text


@pytest.mark.parametrize("name", ["spacewar-torpedoes", "tankwars-fire", "shadowbox-reveal"])
def test_a_scene_looks_the_same_on_a_dense_display(name, problems_of):
    assert not problems_of(name, DENSE)


@pytest.mark.parametrize(
    ("name", "owner", "function", "is_left_out"),
    [
        ("tankwars-shot", tanks, "draw_hull", lambda layer, base, colour, *_: colour == tanks.seat_colour(2)),
        ("tankwars-shot", shots, "draw_shells", lambda *_: True),
        ("spacewar-torpedoes", objects, "draw_ship", lambda viewport, ship, clock: ship.seat == 3),
        ("spacewar-torpedoes", objects, "draw_torpedoes", lambda viewport, torpedoes, owner, *_: owner == 0),
        ("shadowbox-search", board._Painter, "paint_ball", lambda painter, cell, *_: cell == (2, 2)),
        ("shadowbox-reveal", board, "draw_path", lambda canvas, points, *_: points[0].x < 460 and points[0].y < 90),
        ("settings", WebBitmap, "text", lambda bitmap, text, *_: text == "Mute"),
    ],
    ids=["tank", "shot", "ship", "torpedoes", "ball", "ray", "word"],
)
def test_the_comparison_notices_one_missing_thing(name, owner, function, is_left_out, problems_of):
    draw = getattr(owner, function)

    def draw_the_rest(*arguments, **named):
        if not is_left_out(*arguments):
            draw(*arguments, **named)

    assert problems_of(name, fault=mock.patch.object(owner, function, draw_the_rest))


def _disc(canvas):
    canvas.circle((250, 200, 60), (20, 20), 14)


def _tinted_disc(canvas):
    _disc(canvas)
    canvas.fill((90, 255, 255), blend=Blend.MULTIPLY)


def _bar(canvas):
    canvas.fill((200, 160, 90), (17, 2, 6, 20))


_ON_BLACK = drawn_image((40, 40), _bar, clear=False)


@pytest.mark.parametrize(
    "paint",
    [
        lambda canvas: canvas.stamp(drawn_image((40, 40), _tinted_disc), (32, 32)),
        lambda canvas: canvas.stamp(drawn_image((40, 40), _disc).greyed(), (32, 32), alpha=128),
        lambda canvas: canvas.stamp(_ON_BLACK.blurred(1), (32, 32), blend=Blend.ADD),
        lambda canvas: canvas.stamp(_ON_BLACK.blurred(4), (32, 32), blend=Blend.ADD),
        lambda canvas: canvas.stamp(_ON_BLACK, (32, 32), alpha=100, blend=Blend.ADD),
        lambda canvas: canvas.stamp(_ON_BLACK.resized((9, 9)).resized((60, 60)), (32, 32)),
        lambda canvas: canvas.stamps(_ON_BLACK.blurred(2), [(32, 32)], Blend.ADD, degrees=60),
    ],
    ids=["multiply on a clear image", "grey", "small blur", "large blur", "faint light", "resize", "turn"],
)
def test_an_images_effects_match_the_desktops(paint, painting):
    size = (64, 64)
    for bitmap in (desktop := blank_bitmap(size), painting.bitmap(size)):
        canvas = Canvas(bitmap, size)
        canvas.fill(theme.EDGE)
        paint(canvas)
    painting.present(size)
    assert not unlike(pixels_of(desktop), np.array(painting.picture()), tolerance=10).any()


def test_the_painter_has_a_method_for_each_call_in_the_same_order(painting):
    names = painting.page.evaluate("painter.calls.map((method) => method.name)")
    assert [re.sub("([A-Z])", r"_\1", name).upper() for name in names] == [call.name for call in Call]
    assert [call.value for call in Call] == list(range(len(Call)))


def test_bitmaps_are_freed_with_their_images_and_few_are_kept_spare(painting):
    canvas, kept = Canvas(painting.bitmap(SIZE)), Image.blank((8, 8))
    for side in (*range(1, 200), 700):
        canvas.stamp(kept, (0, 0))
        canvas.stamp(Image.blank((side, side)).resized((5, 5)), (0, 0))
        if side % 50 == 0:
            painting.present(SIZE)
    assert painting.page.evaluate("painter.bitmaps.size") == len(["the window", "kept"])
    assert (
        painting.page.evaluate("painter.spare.reduce((sum, {canvas}) => sum + canvas.width * canvas.height, 0)") < 2e6
    )


def test_a_match_leaves_no_bitmaps_that_python_has_forgotten(painting, drive):
    with painting.as_the_window():
        player = SCENES["tankwars-fire"](drive)
        for _ in range(10):
            player.wait(0.1)
            player.written()
        player.app.go_home()
        player.written()
    gc.collect()
    painting.present(SIZE)
    alive = {each.number for each in gc.get_objects() if type(each) is WebBitmap and each.graphics is painting.graphics}
    assert set(painting.page.evaluate("[...painter.bitmaps.keys()]")) == alive
