"""Tank Wars on a phone: every screen fits, and fingers do all that keys do."""

import pytest

from potshot.backends.sdl.offscreen import blank_bitmap
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.scenario import Placement
from potshot.games.tankwars.ui.areas import areas_for
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.games.tankwars.ui.play.labels import draw_tags
from potshot.screens.play.challenges import ChallengeScene
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.layout import Layout
from tests.games.tankwars.field import armed, staged
from tests.games.tankwars.ui.playing import aim, opened
from tests.screens import fitting
from tests.screens.fitting import LONGEST_NAMES, PHONES, WINDOWS

TABLET = (1180, 820)
TEN = ",".join(f"human:{name}" for name in LONGEST_NAMES)
KEY_WORDS = ("click", "Click", "Ctrl", "Space", "Tab ", "Enter", "mouse", "Esc")


def misfits(d, screen, sizes=(*PHONES, TABLET, *WINDOWS)):
    """At each size in turn."""
    found = []
    for size in sizes:
        if size == TABLET:
            d.use_touch_screen(*size)
        else:
            fitting.resize(d, size)
        if size in WINDOWS:
            d.key("lctrl")
            assert not d.app.layout.touch
        if size in PHONES:
            found += [f"{screen} names {word}" for word in KEY_WORDS if d.shows(word)]
        if size != TABLET or screen in ("aim", "target", "picker", "shop", "card", "status"):
            found += [f"{screen} at {size}: {problem}" for problem in fitting.problems_when_scrolled(d)]
    return found


def on_phone(drive, size=PHONES[0], **prepared):
    return fitting.resize(opened(drive, **prepared), size)


def ten_tanks():
    stock = dict.fromkeys(CATALOGUE.items, 1000)
    return tuple(Placement(14 + 30 * seat, stock=stock, money=1_234_500) for seat in range(10))


def sky(d):
    field = d.stage._field.areas.field.area
    return field.centerx, field.y + field.height / 3


def test_the_screens_before_a_set_fit(drive):
    d = drive("tankwars", "--players", TEN)
    found = misfits(d, "title")
    d.click_text("Options")
    found += misfits(d, "menu")
    d.click_text("Start Set")
    assert found + misfits(d, "players") == []


def test_the_play_screens_fit(drive):
    d = opened(drive, "--set", "arsenal=extended", tanks=ten_tanks(), players=TEN)
    found = misfits(d, "aim")
    for screen, keys in (("card", ["1"]), ("status", ["ctrl+p"]), ("target", ["ctrl+p", "h", "space"])):
        d.key(*keys)
        found += misfits(d, screen)
    d.key("escape")
    fitting.resize(d, PHONES[0]).tap_named("Weapons")
    assert found + misfits(d, "picker") == []


def test_the_shop_fits(drive):
    d = opened(drive, "--set", "arsenal=extended", tanks=ten_tanks(), players=TEN, shop=True)
    d.key("+", "+")
    assert misfits(d, "shop") == []


def test_the_help_fits(drive):
    d, found = on_phone(drive), []
    d.tap_named("Pause")
    d.tap_named("Help")
    for page in range(len(d.app.top.pages)):
        found += misfits(d, f"help{page}")
        d.key("right")
    assert found == []


def test_the_lesson_fits_and_mentions_dragging(drive):
    d = drive("tankwars")
    d.click_text("Lesson")
    d.until(lambda: d.stage.aim_input)
    assert d.shows("drag")
    assert fitting.resize(d, PHONES[0]).shows("Drag")
    found = misfits(d, "lesson")
    d.scene.go_to(2)
    d.until(lambda: d.stage.shop)
    assert found + misfits(d, "lesson-shop") == []


def test_the_end_of_a_round_fits(drive):
    d = opened(drive, tanks=(armed(50), armed(250, angle=90, power=0)), players=",".join(TEN.split(",")[:2]))
    d.key("ctrl+m", "space")
    found = misfits(d, "mass-kill")
    d.until(lambda: isinstance(d.session.view.phase, phases.Victory))
    found += misfits(d, "banner")
    d.until(lambda: isinstance(d.session.view.phase, phases.Status))
    assert found + misfits(d, "rankings") == []


@pytest.mark.parametrize("place", range(len(GAME.challenges)))
def test_each_challenge_fits_a_phone_and_names_no_key(drive, place):
    d = drive("tankwars")
    d.app.push(ChallengeScene(d.app, GAME, GAME.challenges, place))
    d.until(lambda: d.stage.aim_input or d.stage.shop)
    assert misfits(d, f"challenge{place}", PHONES) == []


@pytest.mark.parametrize("playing", [True, False])
@pytest.mark.parametrize("area", [(0, 0, 443, 880), (0, 0, 959, 380), (20, 30, 758, 426), (0, 0, 720, 840)])
def test_nothing_covers_the_field_or_leaves_the_area_given(area, playing):
    areas = areas_for(Layout(Rect(*area), True, True), playing=playing)
    field, others = areas.field.area, [*areas.buttons.values(), *areas.gauges.values()]
    assert all(Rect(*area).inflate(1, 1).encloses(each) for each in (field, *others))
    assert not any(field.overlaps(each) for each in others)
    assert field.width > 0.74 * area[2] or field.height > 0.85 * area[3]


def test_a_drag_far_from_the_tank_corrects_the_aim_from_where_it_was(drive):
    d = on_phone(drive, tanks=(armed(50, power=200), armed(250)))
    aim(d).point(90)
    x, y = sky(d)
    d.drag((x, y), (x, y - 120))
    assert (aim(d).angle, aim(d).power) == (90, 450)
    d.drag((x, y), (x + 120, y))
    assert 60 < aim(d).angle < 70


def test_a_button_moves_one_step_and_repeats_while_held(drive):
    d = on_phone(drive, tanks=(armed(50, angle=60, power=200), armed(250)))
    d.tap_named("Tilt left")
    d.tap_named("Less power")
    assert (aim(d).angle, aim(d).power) == (61, 199)
    d.tap_named("More power", seconds=1)
    held = aim(d).power
    d.wait(0.5)
    assert aim(d).power == held > 230


@pytest.mark.parametrize("size", PHONES)
def test_a_slip_never_fires(drive, size):
    d = on_phone(drive, size)
    turn, fire, less = d.stage.aim_input, d.find("Fire").area.center, d.find("Less power").area.center
    for start, end in ((sky(d), fire), (less, fire), (fire, less)):
        d.drag(start, end)
    d.finger("down", *fire)
    d.finger("cancel", *fire)
    d.finger("down", *less, finger=2)
    d.tap(*fire)
    d.finger("up", *less, finger=2)
    d.tap_named("Weapons")
    d.tap(*fire)
    d.tap(*fire)
    assert d.stage.aim_input is turn and not turn.target
    d.wait(0.5)
    d.tap(*fire)
    assert d.stage.aim_input is not turn or turn.target


def test_a_finger_that_hurried_does_not_fire_when_the_turn_comes(drive):
    d = on_phone(drive)
    fire = d.find("Fire").area.center
    d.tap(*fire)
    d.finger("down", *fire)
    d.frame()
    assert d.stage.speed > 1
    d.until(lambda: d.stage.aim_input)
    d.finger("up", *fire)
    assert d.stage.aim_input


def test_a_guided_shot_is_armed_cancelled_and_fired_at_the_tank_that_was_tapped(drive):
    d = on_phone(drive)
    for name in ("Weapons", Item.NUKE_20K.label, "Weapons", Item.H_GUIDANCE.label):
        d.tap_named(name)
    d.wait(0.5)
    d.tap_named("Fire")
    d.tap_named("Cancel")
    assert d.stage.aim_input.target is None
    d.tap_named("Fire")
    d.tap(*d.stage._field.areas.field.pivot(d.session.view.tanks[2]))
    assert d.stage.aim_input.target.seat == 2
    d.tap_named("Previous target")
    assert d.stage.aim_input.target.seat == 1
    d.tap_named("Fire")
    tank = d.session.view.tanks[0]
    assert (tank.count(Item.NUKE_20K), tank.count(Item.H_GUIDANCE)) == (49, 49)


def test_scrolling_the_shop_from_a_button_buys_nothing(drive):
    d = on_phone(drive, tanks=(Placement(50, money=90_000), armed(250)), shop=True)
    x, y = d.find(f"Add {Item.NUKE_20K.label}").area.center
    d.drag((x, y), (x, y - 120))
    d.tap(x - 250, y)
    assert not d.stage.shop.basket.bundles.total()


@pytest.mark.parametrize("size", PHONES)
def test_a_set_is_played_to_its_result_by_touch_alone(drive, size):
    d = fitting.resize(drive("tankwars", "--seed", 1, "--players", "human,human,human", "--set", "rounds=2"), size)
    d.tap_named("Players")
    d.tap_named("Start")
    scene, bought = d.scene, False

    def waits_for_a_tap():
        stage = scene.stage
        between_rounds = isinstance(stage.view.phase, phases.Status) and stage.view.round == 1
        return d.app.top is not scene or stage.aim_input or stage.shop or between_rounds

    for _ in range(60):
        d.until(waits_for_a_tap)
        if d.app.top is not scene:
            break
        if d.stage.shop:
            d.wait(0.5)
            d.tap_named(f"Add {Item.INCINERATOR.label}")
            bought |= bool(d.stage.shop.basket.bundles.total())
            d.tap_named("Done")
        elif d.stage.aim_input:
            offset, (x, y) = d.stage.aim_input.handle_offset, sky(d)
            d.finger("down", x, y - 20)
            d.finger("move", x, y)
            d.finger("move", x - offset.x, y - offset.y - 46)  # straight up, to fall back on the tank
            d.finger("up", x, y)
            d.tap_named("Fire")
        else:
            d.tap_named("Continue")
    assert bought and d.find("Play again")


def test_a_tag_with_room_for_only_a_number_shows_all_of_ten_at_any_density():
    view = staged(*range(15, 299, 30)).view(0)
    for tenths in range(8, 31):
        canvas = Canvas(blank_bitmap((30 * tenths, 16 * tenths)), (300, 160))
        draw_tags(canvas, Projection(0, 0, 1), view, LONGEST_NAMES, None, 0)
        assert [(each.text, each.whole) for each in canvas.written][-1] == ("10", True)
