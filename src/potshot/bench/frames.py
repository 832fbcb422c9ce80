"""The time that a whole frame takes (input, rules, saving and drawing) in each game's heaviest scene."""

from collections.abc import Iterator
from itertools import islice

from potshot.bench.figure import Figure, milliseconds, percentile
from potshot.bench.processes import in_new_process
from potshot.bench.scripts import FRAME_SECONDS, HEAVIEST
from potshot.screens.program import Program
from potshot.shell.canvas import Canvas

BUDGETS = {(1280, 720): 8, (1920, 1080): 14}


def open_program(size: tuple[int, int]) -> Program:
    from potshot.backends.files.store import FileStore
    from potshot.backends.sdl.display import SdlDisplay
    from potshot.backends.sdl.loop import open_backend
    from potshot.screens import routes
    from potshot.storage.profile import StoredProfile

    backend = open_backend()
    assert isinstance(backend.display, SdlDisplay)
    backend.display.window.native.size = size
    return routes.open_program(backend, StoredProfile(FileStore()))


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
    for title, script in HEAVIEST.items():
        times = []
        for _ in islice(script(app), 5 if quick else None):
            app.redraw()
            times.append(milliseconds(lambda: app.frame(FRAME_SECONDS)))
        figures.append(Figure(f"{name}: {title}, median", percentile(times, 50), "ms"))
        figures.append(Figure(f"{name}: {title}, 99 in 100", percentile(times, 99), "ms", at_most=BUDGETS[size]))
    app.close()
    return figures


def measure(quick: bool) -> Iterator[Figure]:
    for size in list(BUDGETS)[: 1 if quick else None]:
        yield from in_new_process(_at, size, quick)
