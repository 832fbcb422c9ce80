"""What every item in Tank Wars' catalogue must do. A new weapon is tested here as soon as it is listed."""

import pytest
from msgspec.structs import replace

from potshot.core import codec
from potshot.core.rules import Tick
from potshot.games.tankwars import Fire, Item, View, fly
from potshot.games.tankwars.rules import events
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.scenario import Placement
from potshot.games.tankwars.ui.drawing.demos import Demo
from tests.conformance.test_rules import is_frozen
from tests.games.tankwars.cluster_bomb import CLUSTER_BOMB, catalogue_with
from tests.games.tankwars.field import of, staged

ITEMS = [*CATALOGUE.items, CLUSTER_BOMB.item]
MOST_TICKS = 3000


@pytest.fixture(autouse=True)
def _with_cluster_bomb():
    with catalogue_with(CLUSTER_BOMB):
        yield


def shots_using(item):
    """A lob, and a hard shot off the walls."""
    weapon = item if item in CATALOGUE.weapons else Item.INCINERATOR
    h, v = item == Item.H_GUIDANCE, item == Item.V_GUIDANCE
    return [Fire(angle, power, weapon, h, v, 1 if h or v else None) for angle, power in ((50, 190), (120, 420))]


def fired(item, shot, **options):
    """Yield the match and the events after each step of the shot. Both tanks own the item."""
    stock = {item: 500, Item.INCINERATOR: 9}
    match = staged(Placement(50, stock=stock), Placement(200, stock=stock), rebound=True, **options)
    yield match, match.advance({0: shot})
    for _ in range(MOST_TICKS):
        if not isinstance(match.due(), Tick):
            return
        yield match, match.advance({})
    pytest.fail("the shot never ends")


@pytest.mark.parametrize("item", ITEMS)
def test_with_visible_shot_off_no_view_or_event_shows_where_a_shot_is(item):
    for shot in shots_using(item):
        landed = False
        for match, happened in fired(item, shot, visible_shot=False):
            landed |= bool(of(events.Impact | events.Exploded, happened))
            for seat in (None, 0, 1):
                view, seen = match.view(seat), match.perceived(happened, seat)
                assert not view.shells and all(effect.visible for effect in view.effects)
                assert not any(tank.last_shot and tank.last_shot.trail for tank in view.tanks)
                assert not of(events.Bounced | events.Deflected | events.LockedOn, seen)
                assert landed or not (view.effects or [event for event in seen if hasattr(event, "x")])
            state, view = match.state, match.view(1)
            moved = [replace(shell, x=1.0, y=2.0, vx=3.0, vy=4.0, trail=b"") for shell in state.shells[:1]]
            other = replace(state, shells=moved, effects=[effect for effect in state.effects if effect.visible])
            assert match.rules.view(other, 1) == view


@pytest.mark.parametrize("item", ITEMS)
def test_a_shot_can_be_saved_and_sent_at_every_tick(item):
    shot = shots_using(item)[0]
    *_, (unbroken, _) = fired(item, shot)
    seen = False
    for match, happened in fired(item, shot):
        match.restore(match.snapshot(), match.steps)
        view = match.view(1)
        seen |= bool(view.shells or view.effects)
        assert is_frozen(view) and codec.decode(codec.encode(view), View) == view
        assert codec.decode(codec.encode(happened), list[events.Event]) == happened
    assert seen and match.checksum() == unbroken.checksum()


@pytest.mark.parametrize("item", ITEMS)
def test_fly_foretells_the_first_impact(item):
    for shot in shots_using(item):
        stock = {item: 500, Item.INCINERATOR: 9}
        view = staged(Placement(50, stock=stock), Placement(200, stock=stock), rebound=True).view(0)
        impacts = (impact for _, happened in fired(item, shot) for impact in of(events.Impact, happened))
        first = next(impacts, None)
        assert fly(view, shot).landing == (first and (first.x, first.y))


@pytest.mark.parametrize("item", ITEMS)
def test_it_has_a_plain_name_a_shop_line_and_a_demonstration(item):
    spec = CATALOGUE.items[item]
    assert spec.name.isidentifier() and spec.name.islower()
    assert spec.label and 0 < len(spec.help) <= 140 and spec.price > 0 and spec.bundle > 0
    assert spec.group and len(spec.meaning) <= 90
    assert Demo(item).playing


def test_every_effect_has_a_tag_of_its_own():
    kinds = Effect.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    tags = [kind.__struct_config__.tag for kind in kinds]
    assert None not in tags and len(set(tags)) == len(tags)
