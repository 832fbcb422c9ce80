"""What each screen tells a screen reader."""

from collections import Counter

import pytest

from potshot.shell.canvas import FRAME
from tests.pictures import scenes
from tests.screens.every_screen import SCREENS, element_named, press


@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_has_a_title_and_each_control_has_a_name_of_its_own(drive, screen):
    player = SCREENS[screen](drive)
    controls = [each for each in player.outline() if each.role in ("button", "spinbutton", "textbox")]
    assert player.app.top.title
    assert controls
    assert all(any(map(str.isalpha, each.name)) and FRAME.contains(each.area.center) for each in controls)
    assert [name for name, count in Counter(each.name for each in controls).items() if count > 1] == []
    assert sum(each.focused for each in controls) <= 1
    if form := getattr(player.app.top, "form", None):  # a widget with no name would be left out of the outline
        shown = [widget for widget in form._visible() if widget.focusable]
        assert all(any(widget.area.contains(each.area.center) for each in controls) for widget in shown)


def test_a_list_is_scrolled_by_a_button(drive):
    player = SCREENS["tankwars-controls"](drive)
    [onward] = [each.name for each in player.outline() if each.name.startswith("Scroll")]
    press(player, onward)
    [back] = [each.name for each in player.outline() if each.name.startswith("Scroll")]
    assert back.startswith("Scroll up")
    press(player, back)
    assert element_named(player, onward)


def test_the_tank_panel_and_the_tanks_do_what_their_names_say(drive):
    player = SCREENS["tankwars-aim"](drive)
    aim = player.stage.aim_input.aim
    power, leftward = aim.power, aim.leftward
    press(player, "Lower the power by 100", "Lower the power by 1", "Turn round")
    assert (aim.power, aim.leftward) == (power - 101, not leftward)
    assert player.announces(f"Power {aim.power}, angle")
    press(player, "Tank 2, Ann 2")
    assert player.announces("Hull 100")
    press(player, "Close (Enter)", "Fire")
    assert player.stage.aim_input is None


def test_the_shop_adds_and_removes_by_name(drive):
    player = scenes.tankwars_shop(drive)
    basket = player.stage.shop.basket
    item = next(basket.bundles.elements())
    count = basket.bundles[item]
    press(player, f"Remove {item.label}")
    assert basket.bundles[item] == count - 1
    press(player, f"Add {item.label}")
    assert player.announces(f"{count} × {item.label}")


def test_the_console_and_the_replay_bar_work_by_name(drive):
    player = drive("spacewar", "--start")
    press(player, "Parameters (/)")
    [gravity] = [each.name for each in player.outline() if each.role == "button" and each.name.startswith("GG,")]
    press(player, gravity, "Increase", "Set (Enter)")
    assert player.announces("GG/")
    assert gravity not in [each.name for each in player.outline()]
    player = SCREENS["replay-viewer"](drive)
    press(player, "Go to the end")
    assert player.session.at_end
    assert element_named(player, "Again (Space)")


def test_a_duel_announces_its_deaths_and_little_else(drive):
    player = drive("spacewar", "--players", "human:Ann,human:Bob", "--seed", 1, "--set", "mines=0", "--start")
    heard = set()
    for _ in range(50):
        player.wait(0.5)
        heard.update(player.statuses())
    assert any("fell into the sun" in message for message in heard), heard
    assert len(heard) <= 12, heard
