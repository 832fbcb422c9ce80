"""The time that a whole frame takes (input, rules, saving and drawing) in each game's heaviest scene."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from potshot.bench.figure import Figure, milliseconds, percentile
from potshot.bench.processes import in_new_process
from potshot.bench.scenes import LASTING_TICKS, crowded_space, ten_tanks
from potshot.catalog import game_named
from potshot.core.plan import Plan
from potshot.core.rules import Tick
from potshot.games.shadowbox import Probe, Reveal
from potshot.games.tankwars import Fire, Item
from potshot.shell.canvas import Canvas

if TYPE_CHECKING:
    from potshot.screens.play.scene import StageScene
    from potshot.screens.program import Program

FRAME_SECONDS = 1 / 60
BUDGETS = {(1280, 720): 8, (1920, 1080): 14}


def open_program(size: tuple[int, int]) -> "Program":
    from potshot.backends.files.store import FileStore
    from potshot.backends.sdl.display import SdlDisplay
    from potshot.backends.sdl.loop import open_backend
    from potshot.screens import routes
    from potshot.storage.profile import StoredProfile

    backend = open_backend()
    assert isinstance(backend.display, SdlDisplay)
    backend.display.window.native.size = size
    return routes.open_program(backend, StoredProfile(FileStore()))


def start(app: "Program", plan: Plan) -> "StageScene":
    from potshot.screens.play.scene import StageScene

    app.go_home()
    app.navigator.match(plan)
    assert isinstance(app.top, StageScene)
    app.frame(FRAME_SECONDS)
    return app.top


def _frames(app: "Program", count: int, going_on: Callable[[], bool] = lambda: True) -> list[float]:
    times: list[float] = []
    while len(times) < count and going_on():
        app.redraw()
        times.append(milliseconds(lambda: app.frame(FRAME_SECONDS)))
    return times


def _spacewar(app: "Program", most: int) -> list[float]:
    start(app, crowded_space(["human"] * 5))
    return _frames(app, min(most, 3 * LASTING_TICKS))


def _tankwars(app: "Program", most: int) -> list[float]:
    times = []
    for weapon in (Item.NUKE_5M, Item.CRI_20_D):
        session = start(app, ten_tanks(["human"] * 10, weapon)).session
        while session.seat_to_move is None:
            app.frame(0.1)
        session.submit(0, Fire(70, 110, weapon))
        times += _frames(app, most, lambda: isinstance(session.due, Tick))  # noqa: B023 - used at once
    return times


def _shadowbox(app: "Program", most: int) -> list[float]:
    plan = Plan.of(game_named("shadowbox"), None, [("balls", 6)])
    plan.seed = 1
    session = start(app, plan).session
    while session.view.open_ports:
        session.submit(0, Probe(session.view.open_ports[0]))
        app.frame(FRAME_SECONDS)
    session.submit(0, Reveal(session.view.cells[:6]))
    return _frames(app, min(most, 240))


def _at(size: tuple[int, int], quick: bool) -> list[Figure]:
    app = open_program(size)

    def bare() -> None:
        Canvas(app.display.window.bitmap()).fill((0, 0, 0))
        app.display.window.present()

    name = f"{size[1]}p"
    figures = [
        Figure(
            f"{name}: a bare fill and flip, 99 in 100", percentile([milliseconds(bare) for _ in range(100)], 99), "ms"
        )
    ]
    scenes = {
        "5 ships, 90 torpedoes, 10 mines": _spacewar,
        "5M Nuke and CRI 20/D, ten tanks": _tankwars,
        "a reveal, 6 balls, every ray": _shadowbox,
    }
    for title, scene in scenes.items():
        times = scene(app, 5 if quick else 1200)
        figures.append(Figure(f"{name}: {title}, median", percentile(times, 50), "ms"))
        figures.append(Figure(f"{name}: {title}, 99 in 100", percentile(times, 99), "ms", at_most=BUDGETS[size]))
    app.close()
    return figures


def measure(quick: bool) -> Iterator[Figure]:
    for size in list(BUDGETS)[: 1 if quick else None]:
        yield from in_new_process(_at, size, quick)
