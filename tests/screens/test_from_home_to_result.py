"""Each game, from the home screen to its result, through input events alone."""

import pytest

from potshot.backends.files.store import FileStore
from potshot.core.rules import Over
from potshot.screens.play.result import ResultScene
from potshot.storage import library
from potshot.storage.recording import Recording
from tests.games.shadowbox.seeker import reveal, touch


@pytest.fixture
def d(drive, home, monkeypatch):
    monkeypatch.setattr("potshot.core.plan.fresh_seed", lambda: 11)
    home.mkdir()
    (home / "settings.toml").write_text("[spacewar]\nrounds = 1\n[tankwars]\nrounds = 1\n[shadowbox]\nrounds = 1\n")
    driver = drive()
    driver.wait(0.3)
    return driver


def at_result(d):
    return isinstance(d.app.top, ResultScene)


def assert_recorded(d):
    checksum = d.session.match.checksum()
    d.close()
    (match,) = library.saved_matches(FileStore())
    assert Recording.open(FileStore(), match.path).check().checksum() == checksum


def test_spacewar_in_two_presses_by_keyboard(d):
    d.key("return", "return")
    d.until(lambda: d.session.view.phase == "play")
    d.hold("w", "space", seconds=1)
    assert d.session.view.secrets.torpedoes < 32
    d.until(lambda: at_result(d), seconds=600)
    assert d.shows("Play again")
    assert_recorded(d)


def test_tank_wars_in_two_presses_by_keyboard(d):
    d.key("2", "return")
    while not at_result(d):
        d.until(lambda: d.session.seat_to_move is not None or at_result(d), seconds=300)
        if not at_result(d):
            d.key("pagedown", "pagedown", "space")  # no power: the shell falls on its own tank
    assert d.shows("Play again")
    assert_recorded(d)


def test_shadow_box_by_mouse(d):
    d.click_text("Shadow Box")
    d.click_text("Start")
    touch(d, "T1", "L4")
    reveal(d, [(1, 1), (2, 2), (3, 3), (4, 4)])
    assert isinstance(d.session.due, Over)
    d.wait(1)
    d.click_text("Final result")
    d.until(lambda: at_result(d))
    assert d.shows("Play again")
    assert_recorded(d)


def test_a_real_pad_alone_starts_pauses_leaves_and_continues(d, plug_pad):
    pad = plug_pad(d)
    pad.tap("a", "a")
    d.wait(4)
    pad.tap("start")
    steps = d.session.match.steps
    pad.tap("up", "a")
    d.frame()
    pad.tap("a")
    assert (d.session.match.steps, d.shows("as you left it")) == (steps, True)
    d.wait(1)
    assert d.session.match.steps == steps
    pad.tap("a")
    d.wait(2.2)
    assert d.session.match.steps > steps


def test_the_result_leads_to_the_replay_and_to_another_match_and_the_records_count_it(d):
    d.key("return", "return")
    d.until(lambda: at_result(d), seconds=600)
    for _ in range(10):  # still hammering Fire
        d.key("return")
        d.wait(0.3)
    assert at_result(d)
    d.click_text("Watch replay")
    assert d.shows("1× speed")
    d.key("escape")
    d.click_text("Play again")
    assert d.session.match.steps < 5
    d.key("escape", "up", "return")
    d.click_text("Records")
    assert d.shows("of 1 Against Cadet")
