"""What the frame benchmarks play, on the desktop and in a browser.

A script sets its scene up, and yields before each frame that is to be timed. It fails if the scene did not show what
its title says.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

from potshot.bench.scenes import LASTING_TICKS, crowded_space, mirv_shot, shot_at_the_hill, ten_mirvs, ten_tanks
from potshot.catalog import game_named
from potshot.core.plan import Plan
from potshot.core.rules import Tick
from potshot.core.session import Session
from potshot.games.shadowbox import Probe, Reveal
from potshot.games.shadowbox.bots.exact import clear_cache
from potshot.games.shadowbox.ui.drawing.board import REVEAL_SECONDS
from potshot.games.tankwars import Item
from potshot.games.tankwars.rules.blast import Blast
from potshot.games.tankwars.rules.weapons.cri import ChainReaction
from potshot.screens.play.scene import StageScene
from potshot.screens.program import Program
from potshot.shell.inputs import KEYBOARD, Press, Release

Script: TypeAlias = Callable[[Program], Iterator[None]]

FRAME_SECONDS = 1 / 60
LONG_MATCHES = {
    "spacewar": (["cadet"] * 5, {"rounds": 0}),
    "tankwars": (["lobshoot", "windless", "twanger", "rifleman", "stupid"] * 2, {"rounds": 99}),
    "shadowbox": (["solver", "novice"], {"balls": 6}),
}
"""Players and options, for measuring memory."""


def seeded(game: str, players: list[str], options: dict[str, int]) -> Plan:
    plan = Plan.of(game_named(game), players, options.items())
    plan.seed = 1
    return plan


def start(app: Program, plan: Plan) -> Session[Any]:
    app.go_home()
    app.navigator.match(plan)
    assert isinstance(app.top, StageScene)
    session = app.top.session
    app.frame(FRAME_SECONDS)
    return session


def fire_at_the_hill(app: Program, players: list[str], weapon: Item) -> Session[Any]:
    session = start(app, ten_tanks(players, weapon))
    while session.seat_to_move is None:
        app.frame(0.1)
    session.submit(0, shot_at_the_hill(weapon))
    return session


def _crowded_space(app: Program) -> Iterator[None]:
    session = start(app, crowded_space(["human"] * 5))
    while (view := session.view).tick < LASTING_TICKS - 1:
        flying = sum(ship.status == "flying" for ship in view.ships)
        assert (flying, len(view.torpedoes), len(view.mines)) == (5, 90, 10)
        yield


def _nuke_and_cri(app: Program) -> Iterator[None]:
    for weapon, effect in ((Item.NUKE_5M, Blast), (Item.CRI_20_D, ChainReaction)):
        session, frames_shown = fire_at_the_hill(app, ["human"] * 10, weapon), 0
        for _ in range(1200):
            if not isinstance(session.due, Tick):
                break
            frames_shown += any(isinstance(each, effect) for each in session.view.effects)
            yield
        assert frames_shown >= 10, f"the {weapon.label} did not go off"


def _ten_mirvs(app: Program) -> Iterator[None]:
    session, most_shells = start(app, ten_mirvs(["human"] * 10)), 0
    while session.seat_to_move is None:
        app.frame(0.1)
    for tank in session.view.tanks:
        session.submit(tank.seat, mirv_shot(tank.x))
    while session.view.shells or session.view.effects:
        most_shells = max(most_shells, len(session.view.shells))
        yield
    assert most_shells == 50, f"only {most_shells} warheads were up at once"


def _six_balls(app: Program) -> Session[Any]:
    clear_cache()
    return start(app, seeded("shadowbox", ["human"], {"balls": 6}))


def _fire_ray(app: Program, session: Session[Any]) -> None:
    ports = session.view.open_ports
    session.submit(0, Probe(ports[len(ports) // 3]))
    app.frame(FRAME_SECONDS)


def _reveal(app: Program) -> Iterator[None]:
    session = _six_balls(app)
    while session.view.open_ports:
        session.submit(0, Probe(session.view.open_ports[0]))
        app.frame(FRAME_SECONDS)
    session.submit(0, Reveal(session.view.cells[:6]))
    for _ in range(240):
        yield
    box = session.view.boxes[0]
    assert box.outcome and len(box.balls) == 6 and not app.top.animating


def duel(app: Program) -> Iterator[None]:
    """For ever, with the person thrusting and firing. The first countdown is not timed."""
    session = start(app, seeded("spacewar", ["human", "ace"], {"rounds": 0}))
    while not session.view.tick:
        app.frame(0.1)
    for key in ("w", "space"):
        app.devices.post(Press(KEYBOARD, key))
    while True:
        assert isinstance(app.top, StageScene), "the duel was interrupted"
        yield


def _aces(app: Program) -> Iterator[None]:
    session, flew = start(app, crowded_space(["ace"] * 5, lasting=False)), False
    while session.view.tick < LASTING_TICKS and session.view.round == 1:
        flew |= any(ship.thrusting or ship.turning for ship in session.view.ships)
        yield
    assert flew, "no ace flew"


def _gunners(app: Program, name: str) -> Iterator[None]:
    """The first three turns. The shots between them are not timed."""
    session = start(app, seeded("tankwars", [name] * 10, {}))
    for _ in range(3):
        while isinstance(session.due, Tick):
            app.frame(0.25)
        while not isinstance(session.due, Tick):
            yield
        assert session.view.shells or session.view.effects, f"{name} did not fire"


def _solver(app: Program) -> Iterator[None]:
    clear_cache()
    session = start(app, seeded("shadowbox", ["solver"], {"balls": 6}))
    while not session.view.boxes[0].outcome:
        yield
    assert session.view.boxes[0].rays


def _hints(app: Program) -> Iterator[None]:
    """One before each of eight rays."""
    session, thought = _six_balls(app), False
    for _ in range(8):
        app.devices.post(Press(KEYBOARD, "h"))
        app.devices.post(Release(KEYBOARD, "h"))
        yield
        while app.jobs.busy:
            thought = True
            yield
        yield
        _fire_ray(app, session)
    assert thought, "no hint was worked out"


def _review(app: Program) -> Iterator[None]:
    session = _six_balls(app)
    for _ in range(10):
        _fire_ray(app, session)
    session.submit(0, Reveal(session.view.cells[:6]))
    for _ in range(round(REVEAL_SECONDS / 0.1) - 1):
        app.frame(0.1)
    while not (app.canvas and any("the solver's score" in each.text for each in app.canvas.written)):
        yield


HEAVIEST: dict[str, Script] = {
    "5 ships, 90 torpedoes, 10 mines": _crowded_space,
    "5M Nuke and CRI 20/D, ten tanks": _nuke_and_cri,
    "ten MIRVs at once": _ten_mirvs,
    "a reveal, 6 balls, every ray": _reveal,
}
THINKING: dict[str, Script] = {
    "five aces among 90 torpedoes": _aces,
    **{f"{name}, among ten": partial(_gunners, name=name) for name in ("marshal", "windmaster", "twanger")},
    "the solver, 6 balls": _solver,
    "hints, 6 balls": _hints,
    "the review, 6 balls": _review,
}
