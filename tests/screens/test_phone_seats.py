"""Several phones round one screen, with their connections in memory."""

import json
from unittest import mock

import pytest
from msgspec.structs import replace

from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.items import Item
from potshot.net.transport import Received
from potshot.screens.online.phones import PhonesScene
from potshot.screens.play.match import MatchScene
from potshot.storage.format import ResumeData
from tests.driving import FRAME
from tests.net.memory import MemoryConnection, MemoryListener, MemoryNetwork
from tests.screens.fitting import LONGEST_NAMES, PHONES, WINDOWS, problems_when_scrolled, resize

CALM = ("--set", "GG=0", "--set", "mines=0")
FORMULA = (*CALM, "--set", "formula=yes")


class Phone:
    """Does what the page does."""

    def __init__(self, d, name, token=None, choice=""):
        self.d, self.name, self.token, self.choice = d, name, (token or name).ljust(16, "-"), choice
        self.connect()

    def connect(self):
        self.connection = MemoryConnection(self.d.app.phones.server._listener)
        self.hello()

    def hello(self):
        self.send(type="hello", code=self.d.app.phones.server.code, id=self.token, name=self.name, choice=self.choice)

    def send(self, **message):
        self.connection.listener.inbox.append(Received(self.connection, json.dumps(message).encode()))
        self.d.wait(2 * FRAME)

    def tap(self, *buttons):
        for button in buttons:
            self.send(type="buttons", down=[button])
            self.send(type="buttons", down=[])

    def choose(self, value):
        self.choice = value
        self.send(type="choice", value=value)

    def lock(self):
        self.connection.close()
        self.d.wait(2 * FRAME)

    def received(self, kind):
        return [message for message in map(json.loads, self.connection.to_guest) if message["type"] == kind]

    @property
    def display(self):
        return self.received("display")[-1]

    @property
    def seat(self):
        number, _, name = self.display["title"].partition(" · ")
        return int(number) - 1 if name else None

    @property
    def symbols(self):
        layout = self.display["layout"]
        return {layout["start"], *(button["symbol"] for button in layout["buttons"])}


def add_phones(d, *names):
    """Leaves Add a phone open."""
    if not d.app.phones:
        d.app.network = MemoryNetwork(None)
    in_match = any(isinstance(scene, MatchScene) for scene in d.app.scenes)
    if in_match and isinstance(d.app.top, MatchScene):
        d.key("escape")
    elif not in_match:
        d.click_text("More")
    d.click_text("Add a phone")
    return [Phone(d, name) for name in names]


def playing(drive, game, players, names, *words):
    """A match in which each of `names` has a phone."""
    d = drive(game, "--players", players, "--seed", 1, "--start", *words)
    phones = add_phones(d, *names)
    d.click_text("Done")
    d.frame()
    return d, *phones


def planned(d):
    return [(seat.kind, seat.name, seat.device) for seat in d.app.phones._plan.seats]


def formulas(d):
    return [d.session.view_of(seat).secrets.formula for seat in d.session.seats]


def test_a_formula_is_chosen_before_the_match_and_no_button_changes_it(drive):
    d = drive("spacewar", "--players", "human:Ann,human:Bo", "--set", "rounds=1", "--seed", 1, *FORMULA)
    ann, bo = add_phones(d, "Ann", "Bo")
    assert ann.display["choice"]["options"]["heat_shield"][0] == "Heat shield"
    ann.choose("heat_shield")
    bo.choose("self_destruct")
    d.click_text("Done")
    d.click_text("Start")
    ann.tap("a", "b", "left")
    d.until(lambda: d.session.view.phase == "play")
    assert formulas(d) == ["heat_shield", "self_destruct"]
    d.session.match.state.seats[0].score = 1  # a tie would go on
    bo.tap("y")
    d.until(lambda: d.app.top is not d.scene, seconds=30, patience=0)
    assert d.shows("Play again")
    first = d.session
    d.wait(1)
    ann.tap("a")
    d.until(lambda: d.session is not first and d.session.view.phase == "play", patience=0)
    assert formulas(d) == ["heat_shield", "self_destruct"]


def test_the_first_opt_waits_for_every_phone_to_choose_and_pause_works_in_it(drive):
    d, ann, bo = playing(drive, "spacewar", "human:Ann,human:Bo", ("Ann", "Bo"), *FORMULA)
    wait = d.session.view.wait
    ann.choose("lob_shots")
    ann.tap("a")
    bo.choose("")
    d.wait(2.5)
    assert (d.session.view.phase, d.session.view.wait, bo.display["layout"]["needs_choice"]) == ("options", wait, True)
    assert d.shows("on your phone")
    ann.tap("start")
    assert d.shows("Paused") and ann.display["layout"]["start"] == "Resume"
    ann.tap("start")
    bo.choose("null_gravity")
    d.wait(2.5)
    assert (d.session.view.phase, formulas(d)) == ("countdown", ["lob_shots", "null_gravity"])


def test_a_locked_phone_keeps_its_seat_before_a_match(drive):
    d = drive("spacewar")
    (ann,) = add_phones(d, "Ann")
    ann.lock()
    bo = Phone(d, "Bo")
    assert d.shows("Ann: seat 2, gone")
    d.click_text("Done")
    d.pad("start")
    ann.connect()
    assert (ann.seat, bo.seat, planned(d)[0][2]) == (1, 2, "pad1")


def test_a_locked_phone_keeps_its_seat_in_a_match_whether_or_not_another_is_free(drive):
    d, ann = playing(drive, "spacewar", "human:Ann,drone", ("Ann",), *CALM)
    ann.lock()
    assert d.stage.controls.sources(0)[0].startswith("keys")
    bo, cy = Phone(d, "Bo"), Phone(d, "Cy")
    assert (bo.seat, cy.seat) == (1, None) and d.shows("A seat for Cy")
    ann.connect()
    assert ann.seat == 0


def test_another_phone_with_an_absent_players_name_gets_their_seat_only_if_the_screen_agrees(drive):
    d, ann = playing(drive, "tankwars", "human:Ann,stupid", ("Ann",))
    ann.lock()
    other = Phone(d, "Ann", "another")
    assert other.seat is None
    d.wait(1)
    d.click_text("Play for Ann")
    d.frame()
    assert other.seat == 0


@pytest.mark.parametrize("known_by", ["token", "name"])
def test_after_a_restart_everyone_has_their_own_tank_whoever_scans_first(drive, known_by):
    d, ann, bo = playing(drive, "tankwars", "human:Ann,human:Bo", ("Ann", "Bo"))
    d.until(lambda: d.stage.aim_input)
    d.key("space")
    if known_by == "name":  # as release 1 saved it
        d.scene.recorder.resume_data = lambda: ResumeData(devices={0: "phone1", 1: "phone2"})
    d = drive()
    d.until(lambda: d.shows("Continue"), seconds=2)
    d.click_text("Continue")
    add_phones(d)
    cy = Phone(d, "Cy")
    bo, ann = (
        Phone(d, "", each.token) if known_by == "token" else Phone(d, each.name, "new" + each.name)
        for each in (bo, ann)
    )
    assert (ann.seat, bo.seat, cy.seat) == (0, 1, None)


def test_a_saved_match_holds_no_token(drive):
    d, ann = playing(drive, "tankwars", "human:Ann,lobber", ("Ann",))
    owners = d.scene.resume_data().phone_owners
    assert list(owners) == [0] and ann.token not in owners[0]


def with_a_watcher(d):
    watcher = Phone(d, "Cy")
    assert (watcher.seat, watcher.display["state"]) == (None, "waiting")
    return watcher


def in_the_shop(drive):
    d, *phones = playing(drive, "tankwars", "human:Ann,human:Bo", ("Ann", "Bo"), "--set", "rounds=2")
    tanks = d.session.match.state.tanks
    tanks[:] = [replace(tank, money=50_000) for tank in tanks]
    d.until(lambda: d.stage.aim_input)
    d.key("ctrl+m", "space")
    d.until(lambda: isinstance(d.session.view.phase, phases.Shop), patience=0)
    d.wait(0.5)
    return d, *phones


def test_only_the_shopper_spends_the_shoppers_money(drive):
    d, *phones = in_the_shop(drive)
    cy, shop = with_a_watcher(d), d.stage.shop
    shopper, other = phones[shop.seat], phones[1 - shop.seat]
    assert (shopper.display["status"], other.display["status"]) == ("Your turn", f"Waiting for {shopper.name}")
    for phone in (other, cy):
        phone.tap("a", "y")
    d.pad("a", "y")
    assert d.stage.shop is shop and not shop.basket.bundles.total()
    shopper.tap("a")
    assert shop.basket.bundles.total() == 1
    shopper.tap("y")
    d.wait(0.5)
    assert (d.stage.shop.seat, other.display["state"], shopper.display["state"]) == (other.seat, "turn", "waiting")


def test_only_the_seeker_fires_rays(drive):
    d, ann, bo = playing(drive, "shadowbox", "human:Ann,human:Bo", ("Ann", "Bo"), "--set", "setup=computer")
    cy = with_a_watcher(d)
    d.stage._board.point_at((0, 1))
    for phone in (bo, cy):
        phone.tap("a")
    d.pad("a")
    cy.tap("start")
    assert d.app.top is d.scene and not d.session.view.boxes[0].rays
    ann.tap("a")
    assert len(d.session.view.boxes[0].rays) == 1
    bo.tap("start")
    cy.tap("a", "b")
    assert d.shows("Paused")


def test_when_tanks_aim_together_each_phone_works_its_own(drive):
    d, ann, bo = playing(drive, "tankwars", "human:Ann,human:Bo", ("Ann", "Bo"), "--set", "turns=together")
    d.until(lambda: d.session.seat_to_move is not None)
    d.frame()
    assert (ann.display["state"], bo.display["state"]) == ("turn", "turn")
    aims = [d.stage.aiming.inputs[seat].aim for seat in (0, 1)]
    before = [aim.power for aim in aims]
    ann.tap("rt")
    bo.tap("up", "a")
    bo.tap("rt", "a")
    assert [aim.power - power for aim, power in zip(aims, before, strict=True)] == [100, 1]
    assert (list(d.stage.aiming.inputs), bo.display["status"]) == ([0], "Waiting for Ann")


@pytest.mark.parametrize("game", ["spacewar", "tankwars"])
def test_friends_phones_get_new_seats_and_leave_the_keyboard_its_own(drive, game):
    d = drive(game)
    add_phones(d, "Ann", "Bo")
    assert planned(d) == [("human", "", "auto"), ("human", "Ann", "phone1"), ("human", "Bo", "phone2")]


def test_with_no_seat_to_add_the_screen_asks(drive):
    d = drive("shadowbox")
    ann, bo = add_phones(d, "Ann", "Bo")
    assert (ann.seat, bo.seat) == (1, None) and d.shows("A seat for Bo")
    d.wait(1)
    bo.tap("down", "a")
    d.click_text("Let Bo watch")
    assert planned(d)[0] == ("human", "", "auto")
    bo.tap("start")
    d.click_text("Play for Player 1")
    d.frame()
    assert (bo.seat, planned(d)[0]) == (0, ("human", "Bo", "phone2"))


def test_someone_alone_moves_their_phone_to_their_own_seat_and_has_an_opponent_again(drive):
    d = drive("spacewar")
    add_phones(d, "Ann")
    d.click_text("Ann: seat 2")
    d.click_text("Play for Player 1")
    first, second = planned(d)
    assert first == ("human", "Ann", "phone1") and second[0] != "human"


def test_done_on_a_phone_leaves_add_a_phone_and_no_other_button_does(drive):
    d = drive("spacewar")
    ann, bo = add_phones(d, "Ann", "Bo")
    ann.tap("a", "b")
    assert isinstance(d.app.top, PhonesScene) and bo.display["layout"]["start"] == "Done"
    bo.tap("start")
    assert len(d.app.scenes) == 2


def test_its_own_phone_cancels_a_guided_shot(drive):
    d, *phones = playing(drive, "tankwars", "human:Ann,human:Bo", ("Ann", "Bo"))
    tanks = d.session.match.state.tanks
    tanks[:] = [tank.stocked(Item.H_GUIDANCE, 1) for tank in tanks]
    d.until(lambda: d.stage.aim_input)
    d.key("space")
    d.until(lambda: d.stage.aim_input)
    aiming = d.stage.aim_input
    own, other = phones[aiming.tank.seat], phones[1 - aiming.tank.seat]
    own.tap("x", "a")
    other.tap("b")
    assert aiming.target and "B" in own.symbols and d.shows("B Cancel")
    own.tap("b")
    assert d.stage.aim_input is aiming and not aiming.target


def test_nobodys_fire_or_thrust_dismisses_the_pause_for_a_lost_phone(drive):
    d, ann, bo = playing(drive, "spacewar", "human:Ann,human:Bo,human", ("Ann", "Bo"), *CALM)
    ann.lock()
    for _ in range(2):
        bo.tap("a", "b")
        d.wait(1)
        d.key("space")
        d.wait(1)
    assert d.shows("Phone 1 has gone")
    bo.tap("a")
    ann.connect()
    bo.tap("a")
    d.key("space")
    assert d.shows("Phone 1 is back")
    ann.tap("start")
    assert d.app.top is d.scene
    ann.tap("start")
    bo.tap("a", "b")
    assert d.shows("Paused")


def test_a_name_is_corrected_and_phones_that_have_left_make_room(drive):
    d = drive("tankwars")
    phones = add_phones(d, *(f"Guest {number}" for number in range(10)))
    phones[0].name = "Ann"
    phones[0].hello()
    assert (planned(d)[1][1], phones[0].display["title"]) == ("Ann", "2 · Ann")
    late = Phone(d, "Late")
    assert "10 phones are connected" in late.received("disconnect")[0]["reason"]
    phones[5].lock()
    late.connect()
    assert late.display["title"] == "Late"


def test_the_game_sends_a_heartbeat(drive):
    d = drive("spacewar")
    (ann,) = add_phones(d, "Ann")
    for _ in range(6):
        d.app.network.seconds += 0.2
        ann.send(type="buttons", down=[])
    assert len(ann.received("heartbeat")) == 2


@pytest.mark.parametrize("size", [*PHONES, *WINDOWS])
def test_add_a_phone_fits_every_shape(drive, size):
    d = drive("tankwars")
    add_phones(d, *LONGEST_NAMES)
    resize(d, size)
    assert not problems_when_scrolled(d)


def keycaps(d):
    with (
        mock.patch("potshot.shell.hints.cap_width", return_value=30) as measured,
        mock.patch("potshot.backends.sdl.graphics.SdlBitmap.record", return_value=lambda: None),
    ):
        d.resize(d.window.size[0] + 1, 720)  # so that nothing comes from a cache
        d.texts()
    return {call.args[1] for call in measured.call_args_list}


@pytest.mark.parametrize(("game", "words"), [("spacewar", FORMULA), ("tankwars", ()), ("shadowbox", ())])
def test_hints_name_only_the_phones_own_buttons(drive, game, words):
    d, ann = playing(drive, game, "human:Ann" + ",lobber" * (game == "tankwars"), ("Ann",), *words)
    d.until(lambda: game == "spacewar" or ann.display["state"] == "turn")
    ann.tap("left")
    d.wait(1)
    assert {"←", "→", "Pause"} <= keycaps(d) <= ann.symbols
    in_play = ann.symbols
    ann.tap("start")
    assert {"A", "B"} <= keycaps(d) <= ann.symbols | in_play


def test_at_a_rooms_host_a_phone_gets_a_new_seat_which_is_saved_as_its_owners(drive):
    d = drive("tankwars")
    (ann,) = add_phones(d, "Ann")
    d.click_text("Done")
    d.app.network.listener = MemoryListener()
    d.click_text("Host")
    d.wait(0.5)
    bo = Phone(d, "Bo")
    for start in ("Start when ready", "Start without waiting"):
        d.wait(0.2)
        d.click_text(start)
    d.wait(0.5)
    assert [d.session.players[phone.seat].name for phone in (ann, bo)] == ["Ann", "Bo"]
    assert list(d.scene._match.recorder.resume_data().phone_owners) == [ann.seat, bo.seat]
