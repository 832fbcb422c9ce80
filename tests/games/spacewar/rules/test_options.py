import pytest
from pytest import approx

from potshot.core.errors import IllegalCommand, UsageError
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.commands import Restart, SetParameter
from potshot.games.spacewar.rules.events import (
    ParameterSet,
    RoundEnd,
)
from potshot.games.spacewar.rules.parameters import FIELDS
from potshot.games.spacewar.rules.scenario import ShipStart
from tests.games.spacewar.arena import FAR, burn, ordinary, run, scores, ship, staged, until

OPTIONS = GAME.options
MANUAL = """BTX 1.6 BRX 2.0 ANGMOM 0 MNEUVR 1.4 GG 32.0 GDT 6.0 MTCOLR 100.0 TR2 36.0 ZOWRAD 2304.0 SCR 10.0 NTORPS 40
TTBMAX 132 TRELOD 60 LATNCY 10 TLIFE 200 ITV 3400000 BEGINR 0 HANDCP 0 DAMHIT 0 SURBEN 1 KILLBN 0 DIEPEN 0 DOTEAM 0
GSCORE 0 CONS2 0 RSTARD 400 FIXTIM 400 DRONES 0"""


def test_the_28_parameters_start_as_the_manual_types_them():
    assert [word for name in FIELDS for word in (name, OPTIONS[name].typed(OPTIONS[name].default))] == MANUAL.split()


@pytest.mark.parametrize(("seats", "more"), [(2, set()), (3, {"killer_score", "active_drones"})])
def test_the_standard_game(seats, more):
    values = OPTIONS.defaults(seats)
    assert (values["mines"], values["tubes"], values["rounds"], values["round_limit"]) == (4, 2, 5, 0)
    assert {name for name, value in values.items() if value is True} == {"show_scores", "random_starts"} | more


@pytest.mark.parametrize(("name", "text", "value"), [("tlife", "140", 96), ("SURBEN", "10", 10), ("CONS2", "21", 21)])
def test_a_parameter_is_typed_in_the_manuals_mode(name, text, value):
    assert OPTIONS.resolve({name: text}, 2)[name.upper()] == value


@pytest.mark.parametrize(
    "given",
    ["TLIFE=9", "TLIFE=201", "TRELOD=5", "TRELOD=17", "NTORPS=41", "TTBMAX=133", "GG=nan", "GG=1e10", "mines=11"],
)
def test_a_value_beyond_its_limit_is_refused_by_name(given):
    name, value = given.split("=")
    with pytest.raises(UsageError, match=name):
        OPTIONS.resolve({name: value}, 2)


@pytest.mark.parametrize(
    ("question", "parameter"),
    [
        ("angular_momentum", "ANGMOM"),
        ("beginners", "BEGINR"),
        ("partial_damage", "DAMHIT"),
        ("team_scores", "DOTEAM"),
        ("active_drones", "DRONES"),
        ("killer_score", "KILLBN"),
        ("killer_score", "DIEPEN"),
        ("second_console", "CONS2"),
    ],
)
def test_a_question_that_is_also_a_parameter_is_one_setting(question, parameter):
    assert OPTIONS.resolve([(question, False), (question, True)], 4)[parameter]
    assert not OPTIONS.resolve([(parameter, 22), (question, False)], 4)[parameter]
    assert OPTIONS.resolve([(question, False), (parameter, 22)], 4)[question] is True


def test_each_ships_handicap_is_a_digit_of_handcp():
    assert OPTIONS.resolve({"handicap_1": 7, "handicap_3": 3}, 3) == OPTIONS.resolve({"HANDCP": "307"}, 3)
    assert OPTIONS.resolve({"HANDCP": "307", "handicap_2": 1}, 3)["HANDCP"] == 0o317


def test_resolved_options_resolve_to_themselves():
    values = OPTIONS.resolve({"KILLBN": 3, "ANGMOM": 7, "CONS2": 24, "show_scores": False, "DIEPEN": 2}, 3)
    assert OPTIONS.resolve(values, 3) == values


@pytest.mark.parametrize("name", ["team_scores", "DOTEAM"])
def test_teams_need_four_ships(name):
    with pytest.raises(UsageError, match="four ships"):
        OPTIONS.resolve({name: "1"}, 3)


def test_some_questions_depend_on_others():
    def unasked(seats, **given):
        values = OPTIONS.resolve(given, seats)
        return {option.name for option in OPTIONS if OPTIONS.unavailable(values, option.name, seats)}

    assert unasked(4) == {"handicap_5"}
    assert unasked(5) == {"team_scores", "DOTEAM"}
    assert unasked(4, show_scores=False) == {"team_scores", "killer_score", "handicap_5"}
    assert unasked(4, formula=True) == {"hyperspace", "handicap_5"}
    assert OPTIONS.resolve({"show_scores": False}, 4)["KILLBN"] == 0


def test_the_presets_suit_any_number_of_ships_and_fast_is_the_manuals_tweaks():
    presets = {preset.title: preset.values for preset in OPTIONS.presets}
    assert list(presets) == ["Standard", "Party", "Fast", "Formula", "Everything"]
    for seats in GAME.seats:
        assert len({str(OPTIONS.resolve(values, seats)) for values in presets.values()}) == 5
    typed = {"BTX": "2", "BRX": "2.5", "GG": "40", "RSTARD": "200", "TLIFE": "140", "TRELOD": "50"}
    assert OPTIONS.resolve(presets["Fast"], 2) == OPTIONS.resolve(typed, 2)


def test_a_parameter_changes_in_mid_flight():
    match = staged(ShipStart(300, 0))
    assert match.apply_order(SetParameter("GG", 64)) == [ParameterSet("GG", 64.0)]
    run(match, 1)
    assert ship(match).vx == approx(-64 / 300**2 * 36)


@pytest.mark.parametrize(
    "order",
    [
        SetParameter("GG", float("nan")),
        SetParameter("TRELOD", 5),
        SetParameter("TLIFE", 1.5),
        SetParameter("mines", 3),
        SetParameter("DOTEAM", 1),
        "restart",
    ],
)
def test_a_bad_order_is_refused_and_changes_nothing(order):
    match = ordinary()
    before = match.snapshot()
    with pytest.raises(IllegalCommand):
        match.apply_order(order)
    assert match.snapshot() == before


def test_a_restart_zeroes_the_scores_and_keeps_the_parameters():
    match = staged(ShipStart(300, 0), FAR)
    match.apply_order(SetParameter("BTX", 3))
    burn(match, 1)
    until(match, RoundEnd)
    match.apply_order(Restart())
    view = match.view(0)
    assert (scores(match), view.galaxy_score, view.round, view.wait, view.parameters.thrust) == ((0, 0), 0, 1, 48, 3)


@pytest.mark.parametrize(("number", "opens"), [(19, False), (20, True), (25, True), (26, False)])
def test_cons2_names_a_second_console_from_the_next_round(number, opens):
    match = ordinary(round_limit=1)
    match.apply_order(SetParameter("CONS2", number))
    assert not match.view(None).second_console
    until(match, RoundEnd)
    assert match.view(None).second_console == opens
