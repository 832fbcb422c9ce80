"""Each game to its result by touch, upright and on its side, alone and in a room."""

import re

import pytest

from potshot.net.addresses import read_link
from tests.web.matches import hurry_until, of_match, one_round_each, start, touch
from tests.web.test_games_night import of_room

UPRIGHT, ON_ITS_SIDE = (390, 844), (844, 390)
DENSITY = 1.5
MOST_SHOTS = 40
STAGE = "stage = next((each.stage for each in reversed(app.scenes) if hasattr(each, 'stage')), None)"


def phone(visit, size, link=""):
    viewport = dict(zip(("width", "height"), size, strict=True))
    player = visit(link, viewport=viewport, device_scale_factor=DENSITY, has_touch=True, is_mobile=True)
    player.devtools = player.page.context.new_cdp_session(player.page)
    return player


def fingers(player, kind, *points):
    """`points` are all the fingers that are down afterwards."""
    touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
    player.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    player.frames()


def centre(player, name):
    player.until(lambda: player.find("button", name).count())
    box = player.find("button", name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def thrust_and_fire_at_once(player):
    """Returns once the ship has done both."""
    fingers(player, "touchStart", centre(player, "Thrust"), centre(player, "Fire"))
    both = "(view := stage.session.view).me.thrusting and view.secrets.torpedoes < 32"
    player.until(lambda: player.python(both, STAGE))
    fingers(player, "touchEnd")


def may_aim(player):
    return player.python(
        "bool(stage and app.top.stage is stage and stage.aim_input) if hasattr(app.top, 'stage') else False", STAGE
    )


def shoot_straight_up(player):
    """The shell falls back on the tank."""
    x, y, scale = player.python(
        "(*stage.aim_input.handle_offset, app.canvas.scale / app.display.window.density)", STAGE
    )
    left, top = player.page.viewport_size["width"] / 2, player.page.viewport_size["height"] * 0.45
    fingers(player, "touchStart", (left, top - 20))
    fingers(player, "touchMove", (left, top))
    fingers(player, "touchMove", (left - x * scale, top - (y + 46) * scale))
    fingers(player, "touchEnd")
    player.click("Fire")


def at_result(player):
    """Goes on past whatever comes before it."""
    for name in ("Continue", "Final result"):
        if player.find("button", name).count():
            player.click(name)
    return player.python("type(app.top).__name__") == "ResultScene"


def play_tank_wars(*players):
    for _ in range(MOST_SHOTS):
        with players[0].hurrying(), players[-1].hurrying():
            mover = players[0].until(lambda: next(filter(may_aim, players), None) or all(map(at_result, players)))
        if mover is True:
            return
        shoot_straight_up(mover)
    pytest.fail("the round never ended")


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
def test_alone(visit, size):
    player = phone(visit, size)
    one_round_each(player)
    start(player, "Spacewar")
    hurry_until(player, lambda: of_match(player, "match.view(0).phase") == "play")
    thrust_and_fire_at_once(player)
    player.keep(f"phone-spacewar-{size[0]}")
    fingers(player, "touchStart", centre(player, "Hurry"))
    hurry_until(player, lambda: at_result(player))
    fingers(player, "touchEnd")
    player.click("Home")

    start(player, "Tank Wars")
    hurry_until(player, lambda: may_aim(player))
    player.keep(f"phone-tankwars-{size[0]}")
    play_tank_wars(player)
    player.keep(f"phone-result-{size[0]}")
    player.click("Home")

    start(player, "Shadow Box")
    touch(player, "top 1", (1, 1), (2, 2), (3, 3), (4, 4))
    assert of_match(player, "len(match.view(0).rays)") == 1
    player.keep(f"phone-shadowbox-{size[0]}")
    player.click(re.compile("^Reveal"))
    hurry_until(player, lambda: at_result(player))


def test_two_phones_in_a_room(visit):
    def enter(player, name):
        player.wait_for("What should the others call you?")
        player.find("textbox").first.fill(name)
        player.press("Enter")
        player.until(lambda: of_room(player, "client.room.seat is not None"))
        return player

    ann = phone(visit, UPRIGHT)
    ann.click("Host")
    ann.click("Spacewar")
    link = enter(ann, "Ann").until(lambda: read_link(ann.page.url) and ann.page.url)
    bo = enter(phone(visit, ON_ITS_SIDE, link.removeprefix(ann.url)), "Bo")

    def begin(game, **options):
        of_room(ann, f"client.request(SetGame({game!r})) or client.request(SetOptions({options!r}))")
        bo.until(lambda: of_room(bo, "(client.room.game, client.room.options)") == [game, options])
        bo.click("I'm ready")
        ann.click("Start")
        for player in (ann, bo):
            player.until(lambda player=player: of_room(player, "client.session and not client.session.has_ended"))

    def end():
        for player in (ann, bo):
            hurry_until(
                player, lambda player=player: at_result(player) and of_room(player, "client.report is not None")
            )
        assert of_room(ann, "client.report.checksum") == of_room(bo, "client.report.checksum")
        for player in (ann, bo):
            player.click("Back to lobby")

    ann.keep("phone-lobby")
    begin("spacewar", rounds=1, round_limit=200, GG=0, mines=0)
    thrust_and_fire_at_once(bo)
    end()

    begin("tankwars", rounds=1, wind="none")  # so that a shot straight up falls on its own tank
    of_room(ann, "client.request(SetSpeed(10))")
    play_tank_wars(ann, bo)
    end()

    begin("shadowbox", rounds=1, balls=1)
    for player in (ann, bo):
        player.until(lambda player=player: of_room(player, "client.session.seat_to_move is not None"))
        touch(player, (1, 1))
        player.click(re.compile("^Reveal"))
        player.until(lambda player=player: of_room(player, "client.session.seat_to_move is None") or at_result(player))
    end()
