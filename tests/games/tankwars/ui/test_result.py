"""The end of a set: its statistics, its places, and the screen that shows them."""

from types import SimpleNamespace

from potshot.core.rules import Over, Standings
from potshot.games.tankwars import Buy, Fire, Item
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules.commands import MassKill
from potshot.games.tankwars.rules.events import Destroyed
from potshot.games.tankwars.ui.statistics import TankTally
from potshot.screens.play.places import placings
from potshot.screens.play.result import ResultScene
from tests.games.tankwars.field import SKIP, armed, settle, shot_at, staged
from tests.games.tankwars.ui.playing import opened
from tests.screens import fitting

MISS = Fire(170, 400)


class Counted:
    """A match whose every step goes to a tally."""

    def __init__(self, *tanks, **options):
        self.match = match = staged(*tanks, **options)
        self.tally, advance = TankTally(match.setup.options, match.setup.players), match.advance

        def counting(commands):
            happened = advance(commands)
            self.tally.note(happened, lambda: match.view(None))
            return happened

        match.advance = counting

    def play(self, *commands):
        """A pair of seats is a direct hit by the first on the second."""
        for command in commands:
            seat = self.match.due().seats[0]
            self.match.advance({seat: shot_at(self.match, *command) if type(command) is tuple else command})
            settle(self.match)
        told = self.tally.statistics()
        self.columns = {column.label: list(column.values) for column in told.columns}
        self.notes, self.awards = list(told.notes), [tuple(award) for award in told.awards]
        return self


def test_misses_count_against_accuracy_but_test_shots_and_dirt_do_not():
    told = Counted(50, 200).play(MISS, SKIP, MISS, Fire(45, 400, Item.DIRT_BALL), SKIP, SKIP, (0, 1))
    assert told.columns == {
        "Kills": ["1", "0"],
        "Damage": ["100", "0"],
        "Accuracy": ["33%", "–"],
        "Longest hit": ["150", "–"],
    }
    assert told.notes == ["Never destroyed", "Destroyed by Standard Incinerator"]
    assert told.awards == [("Most accurate", 0, "1 of 3 shots hit"), ("Longest hit", 0, "from 150 cells away")]


def test_one_shot_that_kills_two_is_one_hit():
    told = Counted(30, 200, 215).play((0, 1, 55, Item.NUKE_20K))
    assert (told.columns["Kills"][0], told.columns["Accuracy"][0]) == ("2", "100%")
    assert told.awards[0] == ("Best shot", 0, "2 tanks with one shot")


def test_in_a_volley_each_hit_goes_to_whoever_fired_it_and_a_tied_award_to_nobody():
    told = Counted(50, 150, 280, turns="together").play((0, 1), (1, 0), Fire(10, 400))
    assert told.columns["Kills"] == ["1", "1", "0"]
    assert told.columns["Accuracy"] == ["100%", "100%", "0%"]
    assert told.awards == []


def test_harming_a_team_mate_or_oneself_is_a_miss():
    told = Counted(30, 110, 190, 270, teams="AABB").play((0, 1), Fire(90, 0))
    assert (told.columns["Kills"], told.columns["Damage"]) == (["0"] * 4, ["0"] * 4)
    assert told.columns["Accuracy"] == ["0%", "–", "0%", "–"]
    assert told.notes[1:3] == ["Destroyed by a team-mate", "Destroyed by their own shot"]
    assert told.awards == [("Own worst enemy", 2, "destroyed their own tank")]


def test_a_fall_is_a_kill_but_no_long_hit():
    told = Counted(50, armed(250, y=150, hull=10)).play(SKIP)
    assert (told.columns["Kills"][0], told.columns["Longest hit"][0]) == ("1", "–")
    assert told.notes[1] == "Destroyed by a fall"


def test_mass_kill_is_nobodys_kill_and_shopping_is_added_up():
    told = Counted(armed(50, money=20_000), 250)
    told.match.apply_order(MassKill())
    told.play(SKIP, Buy((Item.NUKE_20K,) * 2))
    assert (told.columns["Kills"], told.notes) == (["0", "0"], ["Destroyed by Mass Kill"] * 2)
    assert told.awards == [("Big spender", 0, "$14,000 in the shop")]


def test_many_causes_of_death_are_cut_to_the_commonest():
    told = Counted(50, 250)
    weapons = [Item.LASER, *[Item.NUKE_5M] * 3, *[Item.NUKE_20K] * 2, Item.HAND_GRENADE]
    told.tally.note([Destroyed(1, "blast", 0, weapon) for weapon in weapons], lambda: told.match.view(None))
    assert told.play().notes[1] == "Destroyed by 5M Nuke ×3, 20K Nuke ×2, other causes ×2"


def test_rounds_won_come_before_the_score_in_the_places():
    session = SimpleNamespace(game=GAME, standings=lambda: Standings(3, 0, (0, 1, 2), (9000, 4000, 8000)))
    assert [each.seats for each in placings(session, Over((2,)), [(0,), (1,), (2,)])] == [(2,), (1,), (0,)]


def test_a_set_ends_on_one_table_where_a_team_shares_its_place_and_its_total(drive):
    players = ",".join(f"human:{name}" for name in fitting.LONGEST_NAMES[:4])
    d = opened(drive, "G1", "--set", "teams=ABAB", tanks=tuple(map(armed, (30, 110, 190, 270))), players=players)
    match = d.session.match
    for seat in (0, 2):
        d.until(lambda: d.stage.aim_input)
        d.session.submit(seat, shot_at(match, seat, seat + 1))
        d.frame()
    while not isinstance(d.app.top, ResultScene):
        d.frame(0.25)
        assert not d.shows("Final standings")
    d.until(lambda: d.app.top.statistics)
    places = [(each.place, list(each.seats), each.score) for each in d.app.top.placings]
    assert places == [(1, [0, 2], 13_000), (2, [1, 3], 0)]
    assert d.shows("Destroyed by Standard Incinerator") and d.shows("100%")
    for size in fitting.WINDOWS + fitting.PHONES:
        assert fitting.problems_when_scrolled(fitting.resize(d, size)) == []
