"""The window as a guest, whose commands take time to be answered."""

from potshot.core import codec
from potshot.games.tankwars import Item
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from tests.net.conftest import loopback  # noqa: F401
from tests.net.loopback import CODE


def test_orders_given_before_the_host_answers_are_each_carried_out_once(drive, loopback):  # noqa: F811
    net = loopback("tankwars", "remote,stupid")
    net.room.lobby.scenario = codec.encode(Scenario(tanks=(Placement(stock={}, money=20000), Placement()), shop=True))

    def both_until(condition):
        d.until(lambda: net.update() or condition(), seconds=0)

    d = drive("join", net.address, "--code", CODE)
    both_until(lambda: d.shows("I'm ready"))
    host = net.start()
    both_until(lambda: d.shows("Buy equipment") and d.session.seat_to_move == 0)
    d.key("+", "p", "+", "p", "down", "+", "d", "d")
    both_until(lambda: not d.stage.shop)
    tank = host.view.tanks[0]
    assert (tank.money, tank.count(Item.INCINERATOR), tank.count(Item.INCINERATOR_2)) == (10000, 200, 10)
