"""The desktop's back end put together, and the loop that paces its frames."""

import time

from potshot.backends.sdl.display import SdlDisplay
from potshot.backends.sdl.speaker import SdlSpeaker
from potshot.backends.threads import ThreadedJobs
from potshot.shell.app import Backend
from potshot.shell.main_loop import MainLoop

FRAME_SECONDS = 1 / 60
IDLE_SECONDS = 1 / 40
"""The sleep between looks at the input when nothing moves. Blocking in SDL's own wait costs more."""
_SLICE_SECONDS = 0.002
"""About how far a job's last slice may run over."""


def open_backend() -> Backend:
    """Opens the window. Raises PotshotError if there is no display."""
    return Backend(SdlDisplay(), SdlSpeaker(), ThreadedJobs())


def run(app: MainLoop) -> None:
    """Until the player quits. Every scene is closed, and so saved, however that comes about."""
    before = next_frame = time.perf_counter()
    try:
        while app.running:
            now = time.perf_counter()
            drew = app.frame(now - before)
            before = now
            next_frame = max(next_frame + (FRAME_SECONDS if drew else IDLE_SECONDS), time.perf_counter())
            if app.jobs.busy and (spare := next_frame - time.perf_counter() - _SLICE_SECONDS) > 0:
                app.jobs.run(spare)
            time.sleep(max(0.0, next_frame - time.perf_counter()))
    finally:
        app.close()
