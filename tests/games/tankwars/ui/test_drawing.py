import runpy
from pathlib import Path

import numpy as np
import pytest

from potshot.backends.sdl.offscreen import blank_bitmap, pixels_of
from potshot.games.tankwars.rules.events import Exploded
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, clear_disc, pack, settled, solid, unpack
from potshot.games.tankwars.ui.drawing import earth, pixels
from potshot.games.tankwars.ui.drawing.embers import COOLING_SECONDS, Embers
from potshot.games.tankwars.ui.drawing.masks import Part
from potshot.games.tankwars.ui.drawing.particles import Particles
from potshot.games.tankwars.ui.drawing.refreshing import LATE, RefreshSchedule
from potshot.shell.canvas import Canvas

FLAT = pack(solid([80] * WIDTH))


def with_cave(x=100):
    columns = solid([80] * WIDTH)
    clear_disc(columns, x, 40, 20)
    return pack(columns)


def drawn(draw):
    """As [x, y, colour], with y running up."""
    bitmap = blank_bitmap(pixels.SIZE)
    draw(Canvas(bitmap, pixels.SIZE))
    return pixels_of(bitmap)[::-1].swapaxes(0, 1)


def test_the_texture_files_are_what_their_script_makes():
    made = runpy.run_path(str(Path(__file__).parents[4] / "scripts" / "make_tankwars_textures.py"))["textures"]()
    assert {path.stem for path in pixels.TEXTURES.iterdir()} == made.keys()
    for name, picture in made.items():
        differing = np.frombuffer(picture, np.uint8) != np.frombuffer(pixels.texture(name), np.uint8)
        assert differing.sum() <= 10, name  # another machine's sines may round a pixel the other way


@pytest.mark.parametrize(
    "cells", [with_cave(0), with_cave(), pack(solid([HEIGHT] * WIDTH)), pack([0] * WIDTH)], ids=range(4)
)
def test_earth_is_drawn_in_its_cells_and_nowhere_else(cells):
    shown = drawn(earth.Ground(cells, "E").draw).any(axis=2)
    assert shown.tolist() == [[bool(column >> y & 1) for y in range(HEIGHT)] for column in unpack(cells)]


def test_the_ground_shows_no_seam_between_its_strips(monkeypatch):
    cave = with_cave(earth.STRIP_WIDTH + 20)
    in_strips = drawn(earth.Ground(cave, "E", FLAT).draw)
    monkeypatch.setattr(earth, "STRIP_WIDTH", WIDTH)
    monkeypatch.setattr(earth, "_STRIPS", [(0, Part(0, 0, WIDTH, HEIGHT))])
    assert (in_strips == drawn(earth.Ground(cave, "E", FLAT).draw)).all()


@pytest.mark.parametrize("heights", [(0, 9), (HEIGHT - 1, 70), (31, 32, 150)])
def test_embers_of_several_craters_all_glow_at_any_height(heights):
    embers, columns = Embers(), solid([HEIGHT] * WIDTH)
    for place, y in enumerate(heights):
        before = pack(columns)
        clear_disc(columns, 50 + 60 * place, y, 5)
        embers.heat(before, pack(columns), rim_only=False)
    hot = drawn(embers.draw)[:, :, 2] > 150
    assert hot.tolist() == [[not column >> y & 1 for y in range(HEIGHT)] for column in columns]


def test_crumbling_earth_comes_down_to_where_it_will_settle():
    cave = with_cave()
    heights = [unpack(earth.crumbled(cave, drop))[100].bit_length() for drop in (0, 10, 20)]
    assert heights[0] == 80 and 65 <= heights[1] <= 70 and 50 <= heights[2] <= 60
    assert earth.crumbled(cave, 41) == pack(settled(unpack(cave)))


@pytest.mark.parametrize("rim_only", [False, True])
def test_embers_glow_where_earth_has_gone_and_then_go_out(rim_only):
    embers = Embers()
    embers.heat(FLAT, with_cave(), rim_only=rim_only)
    red = drawn(embers.draw)[:, :, 0]
    assert red[121 if rim_only else 100, 40] > 200 and red[100 if rim_only else 200, 40] == 0
    embers.cool(COOLING_SECONDS)
    assert not embers.glowing and not drawn(embers.draw).any()


def test_ground_that_follows_by_one_strip_at_a_time_leaves_none_behind_while_another_keeps_changing():
    ground, columns, strips = earth.Ground(FLAT, "E", FLAT), solid([80] * WIDTH), -(-WIDTH // earth.STRIP_WIDTH)
    for strip in range(strips):
        clear_disc(columns, earth.STRIP_WIDTH * strip + 30, 40, 10)
    for strip in range(strips):
        clear_disc(columns, 10, 10 * strip, 3)
        assert ground.follow(pack(columns), most=1)
        assert (~drawn(ground.draw)[30 :: earth.STRIP_WIDTH, 40].any(axis=1)).sum() == strip + 1
    assert ground.follow(pack(columns), most=1) and not ground.follow(pack(columns))
    assert (drawn(ground.draw) == drawn(earth.Ground(pack(columns), "E", FLAT).draw)).all()


def test_each_spark_goes_at_its_own_time_and_all_have_gone_within_two_seconds():
    particles, counts = Particles(), []
    for radius in (40, 2):
        particles.on_event(Exploded(150, 80, radius), None)
    for _ in range(40):
        counts.append(drawn(particles.draw).any(axis=2).sum())
        particles.update(0.05)
    assert counts[10] > 80 and 30 < counts[26] < 56  # half way through the time in which the large blast's 86 go
    assert not counts[-1] and not particles.busy


def refreshed(frames, seconds, *, busy):
    schedule, taken = RefreshSchedule({"often": 1 / 32, "seldom": 1 / 16}), []
    schedule.take(["often", "seldom"], busy=False)
    for _ in range(frames):
        schedule.update(seconds)
        taken.append(schedule.take(["often", "seldom"], busy=busy))
    return taken


def test_slow_images_are_made_in_different_frames_and_about_as_often_as_they_ask():
    taken = refreshed(64, 1 / 64, busy=False)
    assert max(map(len, taken)) == 1
    assert 26 <= taken.count(["often"]) <= 32 and 13 <= taken.count(["seldom"]) <= 16


def test_busy_frames_put_slow_images_off_but_not_for_ever():
    taken = refreshed(64, 1 / 64, busy=True)
    assert [sum(name in each for each in taken) for name in ("often", "seldom")] == [32 // LATE, 16 // LATE]
    assert refreshed(2, 0.25, busy=True) == [["often", "seldom"]] * 2
