from unittest import mock

import pygame
import pytest

from potshot.core.errors import PotshotError
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.commands import SetParameter
from potshot.games.spacewar.ui.controls import SCHEME
from potshot.screens.play.challenges import ChallengeScene
from tests.games.spacewar.arena import place
from tests.games.spacewar.ui.opening import in_play, opened, picture_checksum

FIVE = ",".join(f"human:{name}" for name in ("Ann", "Bob", "Cy", "Di", "Ed"))


def test_five_people_each_fly_their_own_ship_on_keys_that_nobody_shares(drive):
    keys = [key for key_set in SCHEME.key_sets for key in key_set.values()]
    assert len(set(keys)) == 30
    d = in_play(drive, FIVE, random_starts="no")
    for seat, key_set in enumerate(SCHEME.key_sets):
        d.down(key_set["thrust"], key_set["left"], key_set["fire"])
        d.wait(0.1)
        assert [(ship.thrusting, ship.turning) for ship in d.session.view.ships] == [
            (True, -1) if each == seat else (False, 0) for each in range(5)
        ]
        assert d.session.view.torpedoes[-1].owner == seat
        d.up(key_set["thrust"], key_set["left"], key_set["fire"])


def test_a_tap_shorter_than_a_tick_fires_and_so_does_a_pad(drive):
    d = in_play(drive, "human")
    d.key("space")
    d.wait(0.5)
    d.pad("a")
    d.wait(0.1)
    assert len(d.session.view.torpedoes) == 2


def test_the_key_that_closes_a_menu_fires_nothing(drive):
    d = in_play(drive, "human,cadet")
    d.key("escape")
    d.hold("return", seconds=2.2)
    assert d.app.top is d.scene and d.session.view.secrets.torpedoes == 32
    d.hold("return", seconds=0.6)
    assert d.session.view.secrets.torpedoes == 30


def test_a_players_own_turn_and_flame_show_before_the_next_tick(drive):
    d = in_play(drive)
    d.frame(0.05 - d.session.blend / 20 + 0.001)
    view = d.session.view
    d.down("w", "d")
    pose = d.stage.screen.local_ships.poses[0]
    assert d.session.view is view
    assert pose.thrusting and pose.turning == 1 and pose.heading > view.ships[0].heading


def test_a_drones_keys_take_it_over(drive):
    d = in_play(drive, "human,drone")
    assert d.shows("Press a key to fly it")
    d.hold("left", seconds=0.2)
    assert not d.session.view.ships[1].drone


def test_the_countdown_names_each_ship_and_the_cards_show_the_keys(drive):
    d = opened(drive, FIVE)
    texts = d.texts()
    assert all(texts.count(name) == 2 for name in ("Ann", "Bob", "Cy", "Di", "Ed"))
    assert {"W", "Space", "↑", "Enter"} <= set(texts)
    assert "You" in opened(drive, "human,cadet").texts()


def test_a_line_says_who_died_and_how_and_who_won(drive):
    d = in_play(drive, "human:Ann,human:Bob", GG=0)
    place(d.session.match, 1, 0, 0)
    d.wait(0.2)
    assert d.shows("Bob fell into the sun")
    d.until(lambda: d.session.view.round == 2)
    assert d.shows("Ann wins round 1")


@pytest.mark.parametrize("shown", ["yes", "no"])
def test_scores_are_shown_only_if_asked_for(drive, shown):
    d = in_play(drive, show_scores=shown)
    d.session.match.state.seats[1].score = 73
    d.wait(0.1)
    assert ("73" in d.texts()) == (shown == "yes")


def test_the_galaxys_score_and_the_teams_are_shown(drive):
    d = in_play(drive, "human,human,human,human", team_scores="yes", GSCORE=1)
    d.session.match.state.galaxy_score = 41
    d.wait(0.1)
    assert sorted(text for text in d.texts() if text.startswith(("Team", "41"))) == ["41", "Team A", "Team B"]


def test_opt_shows_the_table_and_the_same_picture_whatever_is_chosen(drive):
    pictures = []
    for chord, formula in ((("e",), "self_destruct"), (("s", "w"), "null_gravity")):
        d = opened(drive, formula="yes")
        d.down(*chord)
        d.wait(1)
        assert d.shows("Lob shots") and d.stage.phone_layout.needs_choice
        during = picture_checksum(d)
        d.wait(2)
        pictures.append((during, picture_checksum(d)))
        assert (d.session.view_of(0).secrets.formula, d.stage.phone_layout.needs_choice) == (formula, False)
    assert pictures[0] == pictures[1]


def lob(d):
    d.hold("s", "space", seconds=2.2)
    d.until(lambda: d.session.view.phase == "play")
    d.hold("s", "space", seconds=0.1)
    assert [shot.id for shot in d.session.view.torpedoes] == [0]


def test_a_lone_players_secrets_leave_the_screen_when_a_friend_takes_over_a_drone(drive):
    d = opened(drive, "human,drone", formula="yes")
    lob(d)
    assert "You" in d.texts()
    d.hold("left", seconds=0.1)
    with mock.patch.object(d.stage.screen.field, "draw") as draw:
        assert "You" not in d.texts()
    assert draw.call_args.args[1] == d.session.match.view(None)


def test_the_second_console_shows_no_secrets(drive):
    d = opened(drive, "human,drone", formula="yes", second_console="yes")
    lob(d)
    with mock.patch.object(d.stage.screen.field, "draw") as draw:
        d.texts()
    main, second = sorted((call.args[1] for call in draw.call_args_list[-2:]), key=lambda view: view.seat is None)
    assert main.secrets and second == d.session.match.view(None)


def test_a_second_console_of_the_same_size_never_repeats_the_players_own_card(drive):
    d = in_play(drive, "human,drone", second_console="yes")
    second = d.stage.second_window.native
    second.size, cards = d.window.size, set()
    for _ in range(9):
        d.frame(1 / 60)
        d.texts()
        own, public = (
            pygame.image.tobytes(each.get_surface().subsurface(0, 0, 280, 400), "RGB") for each in (d.window, second)
        )
        assert public != own
        cards.add(public)
    assert len(cards) == 1


def test_three_people_get_time_to_find_their_keys_until_each_has_pressed_one(drive):
    d = opened(drive, "human,human,human,cadet")
    d.key("w", "up")
    assert ticks_in_a_second(d) == 0 and d.shows("when you are ready")
    d.key("i")
    assert ticks_in_a_second(d) > 15


def test_the_first_opt_waits_while_its_table_is_read(drive):
    d = opened(drive, formula="yes")
    assert ticks_in_a_second(d) == 0 and d.shows("Pick a secret power")
    d.key("w")
    assert ticks_in_a_second(d) > 15


@pytest.mark.parametrize(
    ("players", "burnt", "banner"),
    [
        ("human,drone", [1], "Survive to win the round: 7"),
        ("human:Ann,human:Bob", [1], "Ann must survive: 7"),
        ("human,human", [0, 1], "Nobody is left"),
    ],
)
def test_a_banner_says_why_a_decided_round_goes_on(drive, players, burnt, banner):
    d = in_play(drive, players, GG=0)
    for seat in burnt:
        place(d.session.match, seat, 0, 0)
    d.wait(0.1)
    assert d.shows(banner)


def test_the_rules_beside_the_field_follow_the_parameters(drive):
    d = in_play(drive)
    assert not d.shows("Destroy a ship")
    d.session.order(SetParameter("KILLBN", 3))
    assert d.shows("Destroy a ship +3")


def ticks_in_a_second(d):
    before = d.session.match.steps
    d.wait(1)
    return d.session.match.steps - before


def test_holding_tab_hurries_the_game(drive):
    d = in_play(drive, GG=0)
    assert ticks_in_a_second(d) == pytest.approx(20, abs=1)
    d.down("tab")
    assert ticks_in_a_second(d) == pytest.approx(80, abs=1) and d.shows("4× speed")


@pytest.mark.parametrize(("players", "ticks"), [("human,drone", 80), ("human,drone,drone", 20)])
def test_a_round_hurries_by_itself_only_when_no_person_can_return(drive, players, ticks):
    d = in_play(drive, players, GG=0, active_drones="no")
    place(d.session.match, 0, 0, 0)
    d.wait(1.7)
    assert ticks_in_a_second(d) == pytest.approx(ticks, abs=1)


def test_restart_in_the_pause_menu_zeroes_the_scores_and_keeps_the_parameters(drive):
    d = in_play(drive, GG=40)
    d.session.match.state.seats[0].score = 3
    d.key("escape")
    d.click_text("End or restart")
    d.click_text("Restart")
    view = d.session.view
    assert (view.phase, view.ships[0].score, view.parameters.gravity) == ("countdown", 0, 40)


def test_the_second_console_shows_the_game_and_closing_it_ends_nothing(drive):
    d = in_play(drive, second_console="yes")
    second = d.stage.second_window
    d.texts()
    assert min(second.native.get_surface().get_at((560, 315))[:2]) > 200  # the sun
    d.post(pygame.WINDOWCLOSE, window=second.native)
    d.frame()
    d.post(pygame.WINDOWFOCUSGAINED, window=d.window)
    assert ticks_in_a_second(d) > 15
    assert second.closed and d.app.running and d.stage.second_window is second
    d.key("escape")
    d.click_text("Second console")
    assert not d.stage.second_window.closed


def test_where_there_is_no_second_window_the_second_console_says_so_and_play_goes_on(drive):
    d = in_play(drive)
    with mock.patch.object(d.app.display, "open_window", side_effect=PotshotError("One window only.")):
        d.session.match.state.second_console = True
        d.wait(0.2)
    assert d.shows("The second console cannot be opened. One window only.")
    assert ticks_in_a_second(d) > 15


def test_a_match_against_a_bot_is_played_to_its_result(drive):
    d = opened(drive, "human,cadet", rounds=1, round_limit=600)
    d.until(lambda: d.app.top is not d.scene)
    assert d.shows("Play again")


def test_in_a_lesson_the_targets_keys_fly_the_players_ship(drive):
    d = drive("spacewar")
    d.app.push(ChallengeScene(d.app, GAME, GAME.lesson, 3))
    d.hold("right", seconds=0.5)
    d.hold("return", seconds=0.1)
    d.until(lambda: d.scene.verdict, seconds=5, patience=0)
    assert d.scene.verdict.passed and d.session.view.ships[1].drone


def test_a_challenges_countdown_waits_while_its_brief_is_read(drive):
    d = drive("spacewar")
    d.app.push(ChallengeScene(d.app, GAME, GAME.challenges, 0))
    assert ticks_in_a_second(d) == 0 and d.shows("when you are ready")
    d.key("w")
    assert ticks_in_a_second(d) > 15


def test_every_help_page_names_real_keys_and_fits(drive):
    d = in_play(drive)
    d.key("f1")
    for _ in d.app.top.pages:
        assert not [text for text in d.texts() if "{" in text or text.endswith("…")]
        d.key("right")
    assert d.app.top is d.scene


@pytest.mark.parametrize(("teams", "scores"), [("yes", ["23", "47"]), ("no", ["11", "12", "13", "34"])])
def test_teams_have_two_scores_in_play_and_in_the_result(drive, teams, scores):
    d = in_play(drive, FIVE.rpartition(",")[0], team_scores=teams, rounds=1, round_limit=10, active_drones="no")
    for seat_state, score in zip(d.session.match.state.seats, (11, 12, 13, 34), strict=True):
        seat_state.score = score

    def shown():
        return sorted(text for text in d.texts() if text.isdigit() and len(text) == 2)

    d.wait(0.1)
    assert shown() == scores
    d.until(lambda: d.app.top is not d.scene)
    assert sorted(set(shown())) == scores
    assert d.shows("Cy and Di win") == (teams == "yes")


def test_a_setting_hides_the_ships_name_tags(drive):
    d = in_play(drive, "human:Ann,human:Bob")
    assert d.texts().count("Bob") == 2
    d.app.prefer("name_tags", False)
    assert d.texts().count("Bob") == 1
