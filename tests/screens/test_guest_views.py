"""Whatever a host sends is either refused when it arrives, or can be shown."""

from copy import deepcopy
from random import Random

import msgspec
import pytest
from msgspec import Raw

from potshot.catalog import NAMES
from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.net.guest_session import GuestSession
from potshot.net.messages import MatchState, Update
from potshot.screens.play.match import MatchScene
from potshot.screens.play.scene import Seating
from potshot.shell.canvas import Canvas
from potshot.shell.inputs import Press
from tests.conformance.test_rules import moments, viewpoints

MUTATIONS = 25
"""Of each moment."""
PAD_BUTTONS = ("a", "x", "up", "right", "rb")
NUMBERS = (-1, 0, 1, 2, 3, 5, 7, 9, 99, 5000, 10**6, -(10**6), 2**62)
FLOATS = (0.0, 511.0, -512.0, 1e6, 1e50, -1e300, float("inf"), float("nan"))


def sent(match, events, seat):
    view = match.game.round_view(match.view(seat))
    parts = {"due": match.due(), "view": view, "events": match.perceived(events, seat)[-6:]}
    return msgspec.msgpack.decode(codec.encode(parts))


def as_update(match, parts):
    raw = {name: Raw(codec.encode(part)) for name, part in parts.items()}
    return codec.decode(codec.encode({"type": "update", "standings": match.standings(), **raw}), Update)


def guest_session(match, seat, parts):
    state = MatchState(1, match.game.name, match.setup.options, match.setup.players, {})
    return GuestSession(match.game, state, seat, as_update(match, parts), lambda message: None)


def mutated(value, other, random):
    """`value` with one part changed, or taken from `other`, which is from another moment."""
    if isinstance(value, dict | list) and value and random.random() < 0.93:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        try:
            theirs = other[key]
        except (LookupError, TypeError):
            theirs = None
        value[key] = mutated(value[key], theirs, random)
        return value
    if other != value and random.random() < 0.3:
        return deepcopy(other)
    if isinstance(value, bool):
        return not value
    if isinstance(value, list | str | bytes):
        return random.choice([value[:0], value[1:], value * 2, value[::-1]])
    return random.choice([None, *(FLOATS if isinstance(value, float) else NUMBERS)])


@pytest.mark.parametrize("name", NAMES)
def test_every_true_view_is_accepted(name):
    for match, _, events in moments(name, 100):
        for seat in viewpoints(match):
            match.game.validate_view(
                match.game.round_view(match.view(seat)),
                match.perceived(events, seat),
                match.setup.options,
                len(match.setup.players),
                seat,
            )


@pytest.mark.parametrize("name", NAMES)
def test_a_changed_view_is_refused_or_drawn(drive, name):
    app, random, earlier, outcomes = drive().app, Random(1), [], []
    for match, _, events in moments(name, 12):
        seat = random.choice(viewpoints(match))
        true = sent(match, events, seat)
        earlier.append(true)
        session = guest_session(match, seat, true)
        scene = MatchScene(app, session, Seating(), [])
        app.push(scene)
        for _ in range(MUTATIONS):
            parts = deepcopy(true)
            key = random.choice(["view"] * 4 + ["events", "due"])
            parts[key] = mutated(parts[key], random.choice(earlier)[key], random)
            try:
                session.receive(as_update(match, parts))
            except (msgspec.DecodeError, PotshotError):
                outcomes.append("refused")
                continue
            scene.handle(Press("pad1", random.choice(PAD_BUTTONS)))
            scene.update(0.06)
            scene.draw(Canvas(app.display.window.bitmap()))
            outcomes.append("drawn")
        app.go_home()
    assert set(outcomes) == {"refused", "drawn"}
