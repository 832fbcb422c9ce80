import pytest
from msgspec.structs import replace

from potshot.core import codec
from potshot.core.errors import IllegalCommand, InvalidState, UsageError
from potshot.core.match import Match, Setup
from potshot.core.rules import Over, Standings, Turn, event_type
from potshot.games.shadowbox import Continue, Hide, Probe, Ray, Reveal
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.commands import EndMatch, TakeHint
from potshot.games.shadowbox.rules.scenario import Puzzle
from potshot.games.shadowbox.rules.scores import Outcome, manual_limits, ray_points
from potshot.games.shadowbox.rules.state import Box
from tests.games.shadowbox.boxes import BALLS, ELSEWHERE, TWINS, match_with, new_match, reveal_right

PAIR = ("human", "human")


def test_each_filled_port_costs_a_point_as_in_the_manuals_example():
    rays = [Ray("T1", "L1")] * 6 + [Ray("T1", "R")] * 2 + [Ray("T1", "A")] * 4
    assert ray_points(rays) == 18


def test_neither_end_of_a_ray_can_be_fired_again():
    match = match_with()
    match.advance({0: Probe("T1")})
    for port in ("T1", "L1"):
        with pytest.raises(IllegalCommand, match="already filled") as refusal:
            match.advance({0: Probe(port)})
        assert refusal.value.seat == 0
    assert match.view(0).boxes[0].score == 2
    assert len(match.view(0).open_ports) == 30


def test_each_wrong_guess_costs_five():
    match = match_with()
    match.advance({0: Probe("T2")})
    match.advance({0: Reveal(BALLS[:2] + ELSEWHERE[:2])})
    assert match.standings().scores == (11,)


@pytest.mark.parametrize("guesses", [BALLS[:3], (*BALLS, (1, 1)), (*BALLS[:3], BALLS[0]), (*BALLS[:3], (9, 1))])
def test_reveal_needs_one_guess_on_the_board_for_each_ball(guesses):
    with pytest.raises(IllegalCommand):
        match_with().advance({0: Reveal(guesses)})


@pytest.mark.parametrize(("twins", "score"), [(True, 0), (False, 5)])
def test_a_twin_counts_as_right_unless_scoring_is_strict(twins, score):
    match = match_with(TWINS[0], twins=twins)
    match.advance({0: Reveal(TWINS[1])})
    outcome = match.view(0).boxes[0].outcome
    assert (outcome.twin, outcome.score) == (True, score)


def test_ratings_change_at_three_four_and_five_points_a_ball():
    assert [manual_limits(4).rating(score) for score in (12, 13, 16, 17, 19, 20)] == [
        *("great", "average", "average", "fair", "fair", "poor")
    ]


@pytest.mark.parametrize(("guesses", "winners"), [(BALLS, (0,)), (ELSEWHERE, ())])
def test_one_player_wins_with_under_five_points_a_ball(guesses, winners):
    match = match_with(rounds=1)
    match.advance({0: Reveal(guesses)})
    assert match.due() == Over(winners)


def test_continue_keeps_the_totals_and_hides_new_balls():
    match = match_with()
    match.advance({0: Reveal(ELSEWHERE)})
    assert match.view(0).phase == "continue"
    assert [event_type(event) for event in match.advance({0: Continue()})] == ["round_start"]
    view = match.view(0)
    assert (view.round, view.totals, view.phase, view.boxes[0].prepared) == (2, (20,), "search", False)
    assert match.state.boxes[0].balls != BALLS


@pytest.mark.parametrize(("setup", "first"), [("computer", Probe("T1")), ("human", Hide(BALLS))])
def test_the_first_round_is_announced_once(setup, first):
    match = new_match(setup=setup)
    events = [*match.advance({0: first}), *match.advance({0: Probe(match.view(0).open_ports[-1])})]
    assert [event_type(event) == "round_start" for event in events] == [True, False, False]


def test_two_players_search_separate_boxes_at_once_and_the_lower_total_wins():
    match = new_match(PAIR, rounds=1)
    assert match.due() == Turn((0, 1))
    assert match.state.boxes[0].balls != match.state.boxes[1].balls
    match.advance({0: Probe("T1")})
    reveal_right(match, 0)
    assert match.due() == Turn((1,))
    reveal_right(match, 1)
    assert match.due() == Over((1,))


def test_equal_scores_are_a_draw():
    match = new_match(PAIR, rounds=1)
    reveal_right(match, 0)
    reveal_right(match, 1)
    assert (match.due(), match.standings()) == (Over(()), Standings(1, 1, (0, 0), (0, 0)))


def test_the_next_round_waits_for_both_players():
    match = new_match(PAIR)
    reveal_right(match, 0)
    reveal_right(match, 1)
    match.advance({1: Continue()})
    assert (match.view(0).round, match.due()) == (1, Turn((0,)))
    match.advance({0: Continue()})
    assert match.view(0).round == 2


def test_two_players_hide_for_each_other_and_no_view_shows_it():
    match = new_match(PAIR, setup="human")
    with pytest.raises(IllegalCommand, match="not been hidden"):
        match.advance({1: Probe("T1")})
    with pytest.raises(IllegalCommand, match="alone"):
        match.advance({0: Hide(BALLS, showing=True)})
    match.advance({0: Hide(BALLS)})
    assert match.advance({1: Probe("T2")})[0].result == "A"
    assert all(match.view(seat).boxes[1].balls == () for seat in (None, 0, 1))


def test_alone_the_balls_may_stay_in_sight_but_not_for_spectators():
    match = new_match(setup="human")
    match.advance({0: Hide(BALLS, showing=True)})
    assert (match.view(0).boxes[0].balls, match.view(None).boxes[0].balls) == (BALLS, ())


def test_a_hint_labels_the_search_and_is_refused_in_a_game_for_two():
    match = new_match()
    match.advance({0: TakeHint()})
    assert match.view(None).boxes[0].hinted
    with pytest.raises(IllegalCommand, match="no hints"):
        new_match(PAIR).advance({0: TakeHint()})


def test_ending_the_match_drops_the_unfinished_round_and_keeps_its_secret():
    match = match_with()
    reveal_right(match)
    match.advance({0: Continue()})
    match.advance({0: Probe("T1")})
    match.apply_order(EndMatch())
    assert (match.due(), match.standings().scores, match.view(0).boxes[0].balls) == (Over((0,)), (0,), ())


@pytest.mark.parametrize("options", [{"width": 2, "height": 2}, {"width": 21}, {"height": 1}, {"balls": 31}])
def test_a_box_has_sides_of_2_to_20_and_fewer_balls_than_cells(options):
    with pytest.raises(UsageError):
        new_match(**options)


def test_every_preset_makes_a_match():
    assert all(new_match(**preset.values).due() == Turn((0,)) for preset in GAME.options.presets)


@pytest.mark.parametrize("puzzle", [Puzzle(9, 8, BALLS), Puzzle(8, 8, BALLS[:3]), Puzzle(8, 8, BALLS, "today")])
def test_a_puzzle_that_does_not_fit_the_options_is_refused(puzzle):
    with pytest.raises(InvalidState):
        Match(GAME, Setup.of(GAME, ["human"], scenario=puzzle))


@pytest.mark.parametrize(
    "changes",
    [
        {"boxes": []},
        {"boxes": [Box()]},
        {"boxes": [Box(True, BALLS[:3])]},
        {"boxes": [Box(True, (*BALLS[:3], (0, 0)))]},
        {"boxes": [Box(True, BALLS, (Ray("T9", "A"),))]},
        {"boxes": [Box(True, BALLS, (Ray("T1", "B1"),))]},
        {"boxes": [Box(True, BALLS, (Ray("T1", "L1"), Ray("L1", "T1")))]},
        {"boxes": [Box(True, BALLS, outcome=Outcome(ELSEWHERE, 0, False, 0))], "rounds_played": 1},
        {"boxes": [Box(True, BALLS, outcome=Outcome(BALLS, 0, False, 0))]},
        {"totals": [5]},
        {"round_wins": [1]},
        {"ready": [True]},
        {"rounds_played": -1},
        {"rounds_played": 1 << 60},
    ],
)
def test_an_impossible_snapshot_is_refused(changes):
    match = match_with()
    with pytest.raises(InvalidState):
        match.restore(codec.encode(replace(match.state, **changes)), 0)
