"""How fast anything large flashes, and how loud the sounds peak."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from potshot.backends.synthesis import samples
from potshot.bench.figure import Figure
from potshot.bench.frames import open_program
from potshot.bench.processes import in_new_process
from potshot.bench.scenes import crowded_space
from potshot.bench.scripts import fire_at_the_hill, start
from potshot.catalog import game_named
from potshot.core.plan import Plan
from potshot.games.tankwars import Item
from potshot.web.assets import all_sounds

if TYPE_CHECKING:
    from potshot.screens.program import Program

FRAMES_A_SECOND = 30
_GRID = 10
"""One pixel in this many is looked at, each way."""


def luminance(colours: object) -> NDArray[np.float64]:
    """WCAG's relative luminance, of a colour or an array of them."""
    share = np.asarray(colours) / 255
    linear: NDArray[np.float64] = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return np.asarray(linear @ np.array([0.2126, 0.7152, 0.0722]), dtype=np.float64)


def flash_rate(frames: NDArray[np.float64]) -> float:
    """The most flashes in a second over a quarter of any ninth of the screen, after WCAG's general flash threshold.

    A flash is two opposite changes of 0.1 or more in luminance.
    """
    extreme, direction, changes = frames[0], np.zeros(frames[0].shape), []
    for frame in frames:
        gap = frame - extreme
        turned = (np.abs(gap) >= 0.1) & (np.sign(gap) != direction)
        direction = np.where(turned, np.sign(gap), direction)
        extreme = np.where(turned | (gap * direction > 0), frame, extreme)
        changes.append(turned)
    totals = np.cumsum(changes, axis=0)
    seconds = totals[FRAMES_A_SECOND:] - totals[:-FRAMES_A_SECOND]
    ninth = (frames.shape[1] // 3, frames.shape[2] // 3)
    return max(
        float(np.percentile(sliding_window_view(second, ninth)[::4, ::4], 75, axis=(2, 3)).max()) / 2
        for second in seconds[::3]
    )


def _watch(app: "Program", seconds: float) -> float:
    from potshot.backends.sdl.offscreen import pixels_of

    frames = []
    for _ in range(round(seconds * FRAMES_A_SECOND)):
        app.frame(1 / FRAMES_A_SECOND)
        app.jobs.run(1 / FRAMES_A_SECOND)
        pixels = pixels_of(app.display.window.bitmap())[::_GRID, ::_GRID]
        frames.append(luminance(pixels))
    return flash_rate(np.array(frames))


def _flashes(quick: bool) -> list[Figure]:
    """At double speed with the fast-forward key held."""
    from potshot.shell.inputs import KEYBOARD, Press

    app, seconds = open_program((1280, 720)), 1.2 if quick else 20
    app.prefer("game_speed", 200)
    rates = {}
    start(app, crowded_space(["human", "ace", "ace", "cadet", "drone"]))
    app.devices.post(Press(KEYBOARD, "tab"))
    rates["Spacewar"] = _watch(app, seconds)
    for weapon in (Item.NUKE_5M, Item.CRI_20_D)[: 1 if quick else None]:
        fire_at_the_hill(app, ["human"] + ["twanger", "rifleman", "windless"] * 3, weapon)
        app.devices.post(Press(KEYBOARD, "f"))
        rates[f"Tank Wars, {weapon.label} and after"] = _watch(app, seconds)
    start(app, Plan.of(game_named("shadowbox"), ["solver", "novice"]))
    rates["Shadow Box"] = _watch(app, seconds)
    app.close()
    return [
        Figure(f"Large flashes, fast-forwarded: {name}", rate, "a second", at_most=3) for name, rate in rates.items()
    ]


def _peaks() -> list[Figure]:
    peaks = [int(np.abs(samples(sound)).max()) / 32768 for sound in all_sounds()]
    return [Figure(f"The highest peak among {len(peaks)} sounds", 100 * max(peaks), "% of full level", at_most=100)]


def measure(quick: bool) -> Iterator[Figure]:
    yield from in_new_process(_flashes, quick)
    yield from in_new_process(_peaks)
