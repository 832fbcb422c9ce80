from itertools import pairwise

import pytest

from potshot.backends.files.store import FileStore
from potshot.backends.sdl.offscreen import blank_bitmap, pixels_of
from potshot.core.rules import Over
from potshot.games.tankwars import Fire, Item
from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.blast import Blast
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Hurt
from potshot.games.tankwars.ui import sounds
from potshot.games.tankwars.ui.drawing.demos import Demo
from potshot.games.tankwars.ui.help import PAGES
from potshot.games.tankwars.ui.miniature import miniature
from potshot.games.tankwars.ui.play.damage_numbers import DamageNumbers
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.inputs import RIGHT_BUTTON
from potshot.storage import library
from tests.games.tankwars.field import GROUND, armed, is_running
from tests.games.tankwars.ui.playing import heard, on_tank, opened

SKY = (60, 130, 1100, 200)


def ticks_in(d, seconds):
    before = d.session.match.steps
    d.wait(seconds)
    return d.session.match.steps - before


def sky(d):
    d.texts()
    return d.window.get_surface().subsurface(SKY).copy().get_buffer().raw


def test_a_number_key_or_a_click_shows_a_card_and_any_key_or_button_puts_it_away(drive):
    d = opened(drive, tanks=(armed(50), armed(150, hull=42, stock={Item.SHIELD: 777}), armed(250)))
    d.key("2")
    assert d.shows("Hull 42") and d.shows("777 Energy Shield")
    d.key("space")
    assert d.stage.aim_input and not d.shows("Hull")
    d.click(*on_tank(d, 2))
    assert d.shows("Player 3")
    d.click(600, 600, RIGHT_BUTTON)
    assert not d.shows("Hull")
    d.pad("rs", "rs")
    assert d.shows("Player 2")


def test_zero_shows_the_tenth_players_card(drive):
    d = drive("tankwars", "--start", "--players", ",".join(["human"] * 10))
    d.key("0")
    assert d.shows("Player 10: power 200")


def test_ctrl_p_pauses_a_shot_in_flight_on_the_status_screen(drive):
    d = opened(drive)
    d.key("space", "ctrl+p")
    assert d.shows("Round 1 of 10") and d.shows("The round so far")
    assert ticks_in(d, 1) == 0
    d.key("x")
    assert ticks_in(d, 1) == pytest.approx(30, abs=1)


def test_ctrl_m_kills_everyone_once_the_turn_is_over(drive):
    d = opened(drive)
    d.key("ctrl+m")
    assert d.shows("Mass Kill") and d.stage.aim_input
    d.key("space")
    d.until(lambda: isinstance(d.session.view.phase, phases.Status))
    assert d.shows("The round is drawn")


def test_ctrl_q_leaves_the_set(drive):
    d = opened(drive)
    d.key("ctrl+q")
    assert d.shows("Party Classic")


def test_a_stalemate_brings_up_a_reminder_of_mass_kill(drive):
    d = opened(drive, tanks=(armed(50, stock={}, power=0), armed(250, passive=True)))
    for _ in range(5):
        assert not d.shows("Mass Kill")
        d.key("space")
        d.until(lambda: d.stage.aim_input)
    assert d.shows("Mass Kill")


@pytest.mark.parametrize(
    ("switch", "keys", "audible"),
    [("S+", [], True), ("S-", [], False), ("S+", ["ctrl+s"], False), ("S-", ["ctrl+s"], True)],
)
def test_the_sound_option_and_ctrl_s_switch_the_sounds(drive, monkeypatch, switch, keys, audible):
    d = opened(drive, switch)
    played = heard(d, monkeypatch)
    d.key(*keys, "space")
    d.until(lambda: d.stage.aim_input)
    assert ({sounds.SHOT, sounds.BLAST} <= {sound for sound, _ in played}) == audible
    assert bool(played) == audible


@pytest.mark.parametrize(
    ("switches", "pitches"), [(["F-"], range(1)), (["F+"], range(3, 17)), (["F+", "I+"], range(1, 2))]
)
def test_the_fly_sound_follows_a_shell_only_if_it_can_be_seen(drive, monkeypatch, switches, pitches):
    d = opened(drive, *switches)
    played = heard(d, monkeypatch)
    d.key("space")
    d.until(lambda: d.stage.aim_input)
    whistles = [(sound, pan) for sound, pan in played if sound in sounds.WHISTLES]
    assert len({sound for sound, _ in whistles}) in pitches
    assert "I+" not in switches or {pan for _, pan in whistles} == {0}


def test_holding_a_key_or_the_mouse_button_hurries_a_shot(drive):
    d = opened(drive)
    d.key("pageup", "pageup", "space")
    d.down("f")
    assert ticks_in(d, 0.3) == pytest.approx(36, abs=2)
    d.up("f")
    d.wait(0.5)
    assert ticks_in(d, 0.3) == pytest.approx(9, abs=1)
    d.mouse_down(600, 200)
    assert d.stage.speed == 4


def test_once_no_person_is_left_the_round_runs_fast(drive):
    d = opened(drive, tanks=(armed(20, angle=90, power=0), armed(150), armed(250)), players="human,stupid,stupid")
    d.key("space")
    assert d.stage.speed == 1
    d.until(lambda: d.session.view.turn == 1)
    d.until(lambda: d.stage.speed > 1, seconds=4)
    assert d.stage.speed == 4


def test_the_first_press_of_space_does_not_fire_straight_up(drive):
    d = opened(drive, tanks=(armed(150), armed(20), armed(280)), players="human,human,human")
    d.key("space")
    d.until(lambda: d.session.view.turn != 0)
    assert d.session.view.tanks[0].hull == 100 and d.session.view.tanks[0].angle != 90


def test_a_dud_that_then_bursts_is_no_longer_called_a_dud():
    numbers = DamageNumbers()
    numbers.add(Hurt(1, 25, 0, "dud"))
    numbers.add(Hurt(1, 75, 0, "blast"))
    assert [number.words for number in numbers._numbers] == ["−100"]


def test_a_party_set_can_be_shopped_for_and_fired_at_one_keyboard(drive):
    d = drive("tankwars", "--preset", "party", "--start", "--seed", "1", "--players", "lobber,human,human")
    for seat in (1, 2):
        d.until(lambda seat=seat: d.stage.shop and d.stage.shop.seat == seat)
        d.wait(0.5)
        d.key("d")
    for seat in (1, 2):
        d.until(lambda seat=seat: d.stage.aim_input and d.stage.aim_input.tank.seat == seat)
        d.wait(0.5)
        d.key("space")
    d.until(lambda: len(d.session.view.shells) == 3)


def test_the_falldelay_switch_slows_a_fall(drive):
    d = opened(drive, "FALLDELAY200", tanks=(armed(50, stock={}, power=0), armed(250, y=GROUND + 25)))
    d.key("space")
    d.until(lambda: isinstance(d.session.view.phase, phases.Falling))
    assert ticks_in(d, 1) == pytest.approx(4, abs=1)


def test_the_mem_switch_shows_memory_use(drive):
    assert opened(drive, "MEM").shows("Memory: ")


@pytest.mark.parametrize("background", "ABCDE")
def test_each_background_moves_its_palette(drive, background):
    d = drive("tankwars", "--start", "--players", "human,human", "--set", "wind=none", f"BK{background}")
    d.wait(2)
    before = sky(d)
    d.wait(2)
    assert sky(d) != before


def test_p_minus_or_reduced_motion_stills_the_background(drive):
    for switch, calm in (("P-", False), ("P+", True)):
        d = opened(drive, "BKD", switch)
        d.app.prefer("reduced_motion", calm)
        d.wait(0.5)
        before = sky(d)
        d.wait(2)
        assert sky(d) == before


def test_a_round_leads_through_the_status_screen_to_the_shop_and_the_next_round(drive):
    d = opened(drive, "D-", tanks=(armed(50, angle=0, power=400), armed(75)))
    d.key("space")
    d.until(lambda: isinstance(d.session.view.phase, phases.Status))
    assert d.shows("Ann wins the round") and d.shows("Ann 1 1 +4,500 4,500 $4,500")
    d.key("return")
    d.until(lambda: d.stage.shop, seconds=1, patience=0)
    d.key("d")
    assert d.shows("Round 2 of 10")


def in_shop(drive, *money):
    return opened(
        drive, tanks=tuple(armed(50 + 90 * seat, money=amount) for seat, amount in enumerate(money)), shop=True
    )


def test_the_shop_shows_every_item_with_its_price_bundle_and_stock(drive):
    d = in_shop(drive, 5000, 0)
    assert all(item.label in d.texts() for item in Item)
    assert d.shows("20K Nuke 2 shells: $7,000 You have 50") and d.shows("REMOVE GROUND")
    d.move(*d.find("Add CRI 20/ND").area.center)
    assert d.shows("Chain Reaction Inducer") and not d.shows("Purchase")


def test_plus_and_minus_choose_p_purchases_and_d_buys_and_leaves(drive):
    d = in_shop(drive, 14000, 3000)
    d.key("+", "+", "-", "down", "+", "+", "+", "p")
    tank = d.session.view.tanks[0]
    assert (tank.money, tank.count(Item.INCINERATOR), tank.count(Item.INCINERATOR_2)) == (3000, 150, 70)
    d.key("up", "+", "d")
    assert d.session.view.tanks[0].count(Item.INCINERATOR) == 250
    assert d.shows("Bob 2 Buy equipment")


def test_in_the_shop_the_right_button_selects_and_the_left_deselects(drive):
    d = in_shop(drive, 20000, 0)
    for button in (RIGHT_BUTTON, RIGHT_BUTTON, 1):
        d.click_text("Sonic Blaster", button)
    d.key("p")
    assert d.session.view.tanks[0].count(Item.SONIC_BLASTER) == 60
    d.click(*d.find("Add Lead Ball").area.center)
    d.click(1140, 630)
    assert (d.stage.shop, d.session.view.tanks[0].count(Item.LEAD_BALL)) == (None, 150)


def test_a_double_press_of_done_does_not_skip_the_next_shopper(drive):
    d = in_shop(drive, 5000, 5000)
    d.key("d", "d")
    assert d.stage.shop.seat == 1


def test_a_basket_that_was_not_yet_bought_is_there_when_the_match_is_resumed(drive):
    d = in_shop(drive, 20000, 0)
    d.key("+", "+")
    d.close()
    d = drive("open", library.latest_unfinished(FileStore()).path)
    d.key("d")
    assert d.session.view.tanks[0].count(Item.INCINERATOR) == 250


def test_a_pad_alone_can_shop(drive):
    d = in_shop(drive, 20000, 0)
    d.pad("right", "a", "a", "x", "y")
    assert (d.stage.shop, d.session.view.tanks[0].count(Item.CRI_4_D)) == (None, 55)


def test_the_shop_comes_to_rest(drive):
    d = in_shop(drive, 20000, 0)
    d.wait(2)
    assert not d.frame()


def test_every_item_has_words_and_a_picture_of_its_own(drive):
    pictures = set()
    for item in Item:
        bitmap = blank_bitmap((320, 180))
        Demo(item, still=True).draw(Canvas(bitmap), Rect(0, 0, 1000, 700))
        pictures.add(pixels_of(bitmap).tobytes())
        assert CATALOGUE.items[item].help
    assert len(pictures) == len(Item)


def test_each_help_page_is_drawn_whole(drive):
    d = opened(drive)
    d.key("f1")
    texts = []
    for _ in range(len(PAGES) + 1):
        texts += d.texts()
        d.key("right")
    for page in PAGES:
        assert d.scene.controls.spell(page.title, 0) in texts
        assert any(text.endswith(d.scene.controls.spell(page.text, 0).split()[-1]) for text in texts)


def test_the_miniature_plays_by_itself():
    card, bitmap, frames = miniature(), blank_bitmap((1280, 720)), set()
    for _ in range(4):
        card.draw(Canvas(bitmap), Rect(10, 10, 368, 270))
        frames.add(pixels_of(bitmap).tobytes())
        card.update(0.2)
    assert len(frames) == 4
    assert not pixels_of(bitmap)[[5, 100], [5, 400]].any()


@pytest.mark.parametrize("size", [(960, 540), (1111, 903)])
def test_a_set_with_the_heaviest_weapons_is_drawn_to_its_end_at_any_size(drive, size):
    d = opened(drive, "G1", "K+", "C+", rebound=True)
    d.resize(*size)
    shots = [Fire(60, 130, weapon) for weapon in (Item.LASER, Item.SONIC_BLASTER, Item.EXPLOSIVE_DIRT, Item.CRI_20_D)]
    while not isinstance(d.session.due, Over):
        if d.stage.aim_input:
            d.session.submit(d.session.view.turn, shots.pop(0) if shots else Fire(90, 0, Item.NUKE_5M))
        d.frame(0.25)
        d.texts()
    d.until(lambda: d.shows("Watch replay"))


def test_the_lesson_can_be_played_through_from_the_title(drive):
    d = drive("tankwars")
    d.click_text("★ Lesson")
    for step, presses in enumerate((32, 32, 0), start=1):
        d.until(lambda: d.stage.aim_input or d.stage.shop)
        assert d.shows(f"Lesson, {step} of 3")
        if d.stage.shop:
            d.key("down", "down", "+", "d")
            d.until(lambda: d.stage.aim_input)
        d.key(*["up"] * presses, "space")
        d.until(lambda: d.app.top is not d.scene)
        assert d.scene.verdict.passed
        d.wait(0.5)
        d.key("return")
    assert d.stage.context.purpose == "play"


def test_a_big_fireball_is_never_hurried(drive):
    d = opened(drive)
    d.app.prefer("game_speed", 200)
    d.key("tab", "tab", "tab", "space")
    d.down("f")
    d.until(lambda: is_running(d.session.view, Blast))
    assert ticks_in(d, 0.5) == pytest.approx(15, abs=1)


def test_the_control_keys_work_over_a_card_and_ctrl_p_closes_what_it_opened(drive):
    d = opened(drive)
    d.key("2", "lctrl", "ctrl+s")
    assert d.shows("Player 2:") and not d.stage.sound
    d.key("lctrl", "ctrl+p")
    assert d.shows("The round so far")
    d.key("lctrl", "ctrl+p")
    assert not d.stage.holding


def test_name_tags_keep_clear_of_each_other_and_shrink_to_a_number_in_a_crowd(drive):
    places = (5, 36, 100, 111, 122, 262, 293)
    players = ",".join(f"human:{letter * 20}" for letter in "ABCDEFG")
    d = opened(drive, tanks=tuple(map(armed, places)), players=players)
    d.key("down", "space")
    tags = sorted(((area, text) for text, area in d.written() if 300 < area.y < 600), key=lambda tag: tag[0].x)
    assert [text[:3] for _, text in tags] == ["1 A", "2 B", "3 C", "4", "5 E", "6 F", "7 G"]
    assert all(one.right < other.left for (one, _), (other, _) in pairwise(tags))


def test_an_invisible_shot_leaves_the_picture_as_it_was(drive):
    d = opened(drive, "I+", "P-")
    d.key("pageup", "pageup", "space")
    d.wait(1.5)
    pictures = set()
    while d.session.view.flight_ticks is not None:
        d.written()
        pictures.add(d.window.get_surface().get_buffer().raw)
        d.wait(0.5)
    assert len(pictures) == 1


def test_a_setting_hides_the_name_tags_and_the_cards_still_open(drive):
    d = opened(drive)
    assert "2 Bob" in d.texts()
    d.key("escape")
    d.click_text("Settings")
    d.click_text("Name tags")
    d.key("escape", "escape")
    assert d.app.top is d.scene and not d.shows("Bob")
    d.click(*on_tank(d, 1))
    assert d.shows("Player 2:")
