"""Make the README's animation from real play: the program runs with no display, and its frames are kept.

Run it as `.venv/bin/python scripts/make_animation.py`, after `python3 run.py test` has installed Pillow.
"""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from potshot.bench.frames import open_program
from potshot.bench.scenes import ten_tanks
from potshot.bench.scripts import start
from potshot.catalog import game_named
from potshot.core.plan import Plan
from potshot.games.shadowbox import Probe, Reveal
from potshot.games.shadowbox.bots.seekers import Solver
from potshot.games.tankwars import Fire, Item
from potshot.screens.program import Program

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIZE = (800, 450)
FRAMES_A_SECOND = 20


def picture(app: Program) -> Image.Image:
    import pygame

    from potshot.backends.sdl.display import SdlDisplay

    assert isinstance(app.display, SdlDisplay)
    surface = app.display.window.native.get_surface()
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def film(app: Program, seconds: float) -> list[Image.Image]:
    frames = []
    for _ in range(round(seconds * FRAMES_A_SECOND)):
        for _ in range(3):
            app.frame(1 / 3 / FRAMES_A_SECOND)
        frames.append(picture(app).resize(SIZE, Image.Resampling.LANCZOS))
    return frames


def skip_until(app: Program, reached: Callable[[], bool]) -> None:
    while not reached():
        app.frame(0.05)


def spacewar(app: Program) -> list[Image.Image]:
    plan = Plan.of(game_named("spacewar"), ["pilot", "cadet", "ace", "cadet", "cadet"])
    plan.seed = 3
    session = start(app, plan)
    skip_until(app, lambda: session.view.tick > 25)
    return film(app, 5)


def tankwars(app: Program) -> list[Image.Image]:
    plan = ten_tanks(["human", *["lobber", "rifleman", "twanger"] * 3], Item.NUKE_5M)
    plan.set("background", "A")
    plan.set("palette_rotation", False)
    session = start(app, plan)
    skip_until(app, lambda: session.seat_to_move == 0)
    session.submit(0, Fire(70, 185, Item.NUKE_5M))
    return film(app, 5.5)


def shadowbox(app: Program) -> list[Image.Image]:
    plan = Plan.of(game_named("shadowbox"))
    plan.seed = 4
    session, solver, frames = start(app, plan), Solver.create(0, 1), []
    while isinstance(command := solver.act(session.view), Probe):
        session.submit(0, command)
        frames += film(app, 0.3)
    assert isinstance(command, Reveal)
    session.submit(0, command)
    return frames + film(app, 4.5)


def with_one_palette(frames: list[Image.Image]) -> list[Image.Image]:
    """So that what stands still from frame to frame costs nothing."""
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * 8))
    for place in range(8):
        sheet.paste(frames[place * len(frames) // 8], (0, SIZE[1] * place))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", POTSHOT_HOME=home)
        app = open_program((1280, 720))
        first, *rest = (frame for scene in (spacewar, tankwars, shadowbox) for frame in with_one_palette(scene(app)))
        app.close()
    first.save(IMAGES / "play.gif", save_all=True, append_images=rest, duration=1000 // FRAMES_A_SECOND, loop=0)


if __name__ == "__main__":
    main()
