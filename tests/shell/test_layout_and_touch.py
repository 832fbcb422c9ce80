"""Layouts for other shapes than 16:9, and fingers."""

import pytest

from potshot.shell.gestures import Gestures
from potshot.shell.inputs import Click, Drag, Pinch, Touch
from potshot.shell.layout import columns, layout_for, rows
from tests.screens import fitting


@pytest.mark.parametrize(
    ("points", "compact", "tall"),
    [
        ((1280, 720), False, False),
        ((1052, 592), False, False),
        ((2560, 1080), False, False),
        ((960, 540), True, False),
        ((844, 390), True, False),
        ((390, 844), True, True),
        ((960, 1200), True, True),
        ((1600, 1500), True, True),
    ],
)
@pytest.mark.parametrize("density", [1, 3])
def test_a_window_is_compact_if_the_wide_layout_would_be_unreadable_or_waste_it(points, density, compact, tall):
    layout = layout_for((points[0] * density, points[1] * density), density)
    assert (layout.compact, layout.tall) == (compact, tall)


def test_rows_and_columns_share_what_is_left():
    assert rows((0, 10, 5, 100), 20, None, None, gap=10) == [(0, 10, 5, 20), (0, 40, 5, 30), (0, 80, 5, 30)]
    assert columns((0, 0, 100, 5), None, 30) == [(0, 0, 70, 5), (70, 0, 30, 5)]


def inputs_from(*steps):
    """Each step is (finger, x, y, phase), or seconds to wait."""
    gestures, made = Gestures(), []
    for step in steps:
        made += (
            gestures.follow(Touch(step[0], step[1:3], step[3])) if isinstance(step, tuple) else gestures.update(step)
        )
    return made


def clicks(made):
    return [(each.at, each.button) for each in made if isinstance(each, Click)]


def test_a_tap_clicks_where_the_finger_landed_and_a_hold_right_clicks_once():
    assert clicks(inputs_from((1, 5, 5, "down"), 0.1, (1, 9, 8, "move"), (1, 9, 8, "up"))) == [((5, 5), 1)]
    assert clicks(inputs_from((1, 5, 5, "down"), 0.3, 0.3, 0.6, (1, 5, 5, "up"))) == [((5, 5), 3)]


@pytest.mark.parametrize(
    "steps",
    [
        [(1, 5, 5, "down"), (1, 5, 40, "move"), (1, 5, 5, "move"), 1.0, (1, 5, 5, "up")],
        [(1, 5, 5, "down"), (1, 5, 40, "up")],
        [(1, 5, 5, "down"), (1, 5, 5, "cancel")],
        [(1, 5, 5, "down"), (2, 50, 5, "down"), (2, 50, 5, "up"), (1, 5, 5, "up")],
        [(1, 5, 5, "down"), (1, 5, 90, "move"), 0.03, (1, 5, 90, "up"), 0.03, (1, 5, 5, "down"), (1, 5, 5, "up")],
    ],
    ids=["there and back", "a quick slip", "cancelled", "two fingers", "stopping a flick"],
)
def test_a_finger_that_was_doing_something_else_never_clicks(steps):
    assert clicks(inputs_from(*steps)) == []


def test_a_flick_goes_on_and_comes_to_rest():
    made = inputs_from((1, 5, 5, "down"), (1, 5, 45, "move"), 0.03, (1, 5, 45, "up"), *[0.03] * 200)
    steps = [each.step[1] for each in made if isinstance(each, Drag) and each.coasting]
    assert 3 < len(steps) < 100
    assert steps == sorted(steps, reverse=True)


def test_two_fingers_pinch():
    made = inputs_from((1, 0, 0, "down"), (2, 100, 0, "down"), (2, 200, 0, "move"))
    assert Pinch((100, 0), 2.0) in made


@pytest.mark.parametrize("size", fitting.PHONES + fitting.WINDOWS)
def test_a_menu_and_its_help_fit_every_shape(drive, size):
    d = drive()
    d.click_text("Settings")
    fitting.resize(d, size)
    assert fitting.problems_when_scrolled(d) == []
    d.key("f1")
    assert fitting.problems_when_scrolled(d) == []


def test_on_a_phone_a_menu_scrolls_without_changing_anything_and_works_by_taps(drive):
    d = drive()
    d.click_text("Settings")
    before = dict(d.app.preferences)
    d.use_touch_screen(844, 390)
    d.find("Key test")
    assert d.app.preferences == before
    volume = d.find("Volume").area
    d.tap(volume.x + 20, volume.centery)
    assert d.app.preferences == before
    d.tap(volume.right - 20, volume.centery)
    assert d.app.preferences["volume"] == before["volume"] + 10
    d.tap_named("Back")
    assert d.app.top is d.app.scenes[0]


def test_a_menu_is_as_it_was_once_the_window_is_wide_again(drive):
    d = drive()
    d.click_text("Settings")
    before = d.written()
    d.resize(500, 900)
    assert d.written() != before
    d.resize(1280, 720)
    assert d.written() == before
