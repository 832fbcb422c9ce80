import pytest

from potshot.core.match import Match
from potshot.games.spacewar.rules.parameters import FIELDS
from potshot.games.spacewar.ui.console.prompt import limits
from tests.games.spacewar.ui.opening import in_play


@pytest.fixture
def d(drive):
    d = in_play(drive)
    d.key("/")
    return d


def transcript(d):
    return " ".join(line.text for line in d.stage.console.console.transcript)


def test_a_name_and_a_slash_show_the_value_and_take_a_new_one_in_octal(d):
    d.type("tlife/")
    assert d.shows("TLIFE/ 200") and d.shows("128 ticks, 6.4 s")
    d.type("140")
    assert d.shows("96 ticks, 4.8 s")
    d.key("return", "escape")
    assert d.session.view.parameters.torpedo_life_ticks == 96
    assert d.shows("TLIFE is now 140")


def test_enter_alone_leaves_the_value_and_so_does_escape(d):
    d.type("GG/")
    d.key("return")
    d.type("GG/99")
    d.key("escape")
    assert d.session.view.parameters.gravity == 32 and d.app.top is d.stage.console


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("TLIFE/9", "octal"),
        ("TRELOD/5", "from 20"),
        ("GG/nan", "finite"),
        ("DOTEAM/1", "four ships"),
        ("WARP", "no parameter"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(d, typed, reason):
    before = d.session.view.parameters
    d.type(typed)
    d.key("return")
    assert reason in transcript(d) and d.session.view.parameters == before


def test_list_shows_all_28_and_clear_wipes_them(d):
    d.type("list/")
    assert len(FIELDS) == 28 and set(FIELDS) <= set(transcript(d).split())
    d.type("clear/")
    assert not transcript(d)


def test_ending_a_value_with_alt_also_clears_the_page(d):
    d.type("list/BTX/2")
    d.key("alt+return")
    assert d.session.view.parameters.thrust == 2 and not transcript(d)


def test_tab_completes_a_name_and_its_meaning_is_shown(d):
    d.type("zo")
    d.key("tab")
    assert d.stage.console.console.entry == "ZOWRAD" and d.shows("self-destruct")


def test_typing_never_flies_a_ship(d):
    d.key("w", "space", "a", "return", "escape", "escape")
    d.wait(0.3)
    assert d.app.top is d.scene
    assert not d.session.view.torpedoes and not any(seat_state.used for seat_state in d.session.match.state.seats)


def test_a_pad_alone_can_change_a_parameter(d):
    d.pad("down", "a", "right", "right", "a", "b")
    assert d.session.view.parameters.turn_rate == 2.5 and d.app.top is d.scene


def test_a_mouse_alone_can_change_a_parameter(d):
    d.click_text("GG/")
    d.wheel(1)
    d.click_text("Set")
    assert d.session.view.parameters.gravity == 34


def test_a_change_is_recorded_so_that_it_replays(d):
    match = d.session.match
    again = Match(match.game, match.setup)
    again.restore(match.snapshot(), match.steps)
    entries = []
    d.session.watchers.insert(0, lambda events: entries.append(match.journal[-1]))
    d.type("GG/-5")
    d.key("return", "escape")
    d.wait(1)
    for entry in entries:
        again.apply(entry)
    assert again.checksum() == match.checksum() and again.state.parameters.gravity == -5


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("GG", "any number"),
        ("ITV", "any octal number"),
        ("TRELOD", "any octal number from 20 up"),
        ("TLIFE", "0 to 200"),
    ],
)
def test_a_parameters_limits_are_the_manuals(name, words):
    assert limits(name).endswith(words)
