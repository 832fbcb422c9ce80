"""Clicking on the board, through the driver."""

from potshot.games.shadowbox.rules.rays import port_cells
from potshot.games.shadowbox.ui.drawing.layout import BOARD, BoardLayout


def spot(place, size=(8, 8)):
    """Where a cell or a port is on screen."""
    return BoardLayout(*size, BOARD).centre(port_cells(*size).get(place, place))


def board_of(player):
    return getattr(player.app.top, "board", None) or player.stage._board


def touch(player, *places, button=1, size=(8, 8)):
    for place in places:
        player.click(*board_of(player).layout.centre(port_cells(*size).get(place, place)), button)


def reveal(player, guesses, size=(8, 8)):
    touch(player, *guesses, size=size)
    player.click_text("Reveal")
    player.wait(0.4)


def hidden_balls(player, seat=0):
    return player.session.match.state.boxes[seat].balls
