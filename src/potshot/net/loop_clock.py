"""The clock of a loop that has no window."""

import time

from potshot.core.pacing import MAX_CATCH_UP_SECONDS

POLL_SECONDS = 0.005


class LoopClock:
    """The loop's clock. `stop` may be called from a signal handler."""

    def __init__(self) -> None:
        self.stopped = False
        self._before = time.monotonic()

    def stop(self) -> None:
        self.stopped = True

    def wait(self) -> float:
        """Sleep a little. Returns the seconds since the last call."""
        time.sleep(POLL_SECONDS)
        before, self._before = self._before, time.monotonic()
        return min(self._before - before, MAX_CATCH_UP_SECONDS)
