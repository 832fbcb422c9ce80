"""Shadow Box by names and statuses alone."""

import pytest

from potshot.games.shadowbox.rules.rays import follow
from potshot.games.shadowbox.ui import wording
from tests.games.shadowbox.seeker import hidden_balls
from tests.screens.every_screen import SCREENS, element_named, press


@pytest.fixture
def player(drive):
    return drive("shadowbox", "--seed", 3, "--start")


def focus(player):
    return next(each.name for each in player.outline() if each.focused)


def test_the_focus_follows_the_cursor_over_the_board_and_the_buttons(player):
    player.key("down")
    assert focus(player) == "Port top 4: not fired"
    player.key("down", "right")
    assert focus(player) == "Row 1, column 5"
    player.key("tab")
    assert focus(player) == "Reveal"


def test_each_ray_is_announced_and_names_both_its_ports(player):
    rays = [follow(hidden_balls(player), f"T{column}", 8, 8)[0] for column in range(1, 9)]
    ray = next(ray for ray in rays if len(ray.ports) == 2)
    entry, way_out = map(wording.port_name, ray.ports)
    press(player, f"Port {entry}: not fired")
    assert player.announces(f"In at {entry}, out at {way_out}.")
    assert player.announces("Score: 2 points.")
    assert focus(player) == f"Port {entry}: out at {way_out}"
    assert element_named(player, f"Port {way_out}: exit from {entry}")


def test_marks_need_no_right_button_and_each_change_is_announced(player):
    press(player, "Mark a cell or line")
    assert player.announces("Choose a cell or a port to mark.")
    press(player, "Row 2, column 3")
    assert player.announces("Marked empty: row 2, column 3.")
    press(player, "Row 2, column 3: marked empty")
    assert player.announces("Guess: row 2, column 3.")
    press(player, "Mark a cell or line", "Port left 5: not fired")
    assert player.announces("Marked empty: 8 cells.")
    assert not player.session.view.boxes[0].rays
    press(player, "Undo")
    assert player.announces("Cleared: 8 cells.")


def test_the_names_keep_the_secret_until_the_reveal_tells_it(player):
    assert not any("ball" in each.name for each in player.outline() if each.role == "button")
    missed, *found = hidden_balls(player)
    wrong = next(cell for cell in ((4, column) for column in range(1, 9)) if cell not in hidden_balls(player))
    press(player, *(wording.cell_name(cell).capitalize() for cell in (*found, wrong)), "Reveal")
    player.wait(0.5)
    assert player.announces(f"Ball, missed: {wording.cell_name(missed)}.")
    assert player.announces(f"Wrong guess: {wording.cell_name(wrong)}.")
    assert player.announces("Score: 5 points, great game.")


def test_a_hand_over_card_hides_the_board(drive):
    player = SCREENS["shadowbox-hiding"](drive)
    press(player, *(f"Row 1, column {column}" for column in range(1, 5)), "Hide")
    assert player.announces("Your turn to search")
    assert not any("column" in each.name for each in player.outline())
    press(player, "Ready")
    assert element_named(player, "Row 1, column 1")
    assert not any("column" in message for message in player.statuses())


def test_the_lesson_can_be_finished(drive):
    player = SCREENS["shadowbox-lesson"](drive)
    for port in ("left 2", "left 3", "left 4", "left 3", "left 4"):
        assert player.announces(f"The ray goes in at {port}.")
        assert focus(player) == f"Port {port}: not fired, lit"
        player.key("space")
        assert player.announces(f"In at {port}, ")
        press(player, "Next")
    assert player.announces("must come out at top 4.")
    press(player, "Row 2, column 2: ball", "Row 5, column 5", "Next", "Row 2, column 5", "Row 5, column 3", "Reveal")
    assert player.announces("every ball found")
    press(player, "Finish")
    assert player.app.top.title == "Shadow Box"


def test_a_move_on_the_largest_board_makes_only_its_own_button_again(drive):
    player = SCREENS["shadowbox-largest"](drive)
    before = [each for each in player.outline() if each.name.startswith(("Row ", "Port "))]
    player.key("down", "down", "space")
    kept = {id(each) for each in player.outline()}
    assert (len(before), sum(id(each) not in kept for each in before)) == (480, 1)
