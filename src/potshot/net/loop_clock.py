"""The clock of a loop that has no window."""

import time

from potshot.core.jobs import Jobs
from potshot.net.transport import Stopwatch

POLL_SECONDS = 0.005


class LoopClock:
    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        self.stopped = False
        self._stopwatch = Stopwatch()

    def stop(self) -> None:
        """May be called from a signal handler."""
        self.stopped = True

    def wait(self) -> float:
        """Run the jobs for a moment, or sleep if there are none. Returns the seconds since the last call."""
        if self.jobs.busy:
            self.jobs.run(POLL_SECONDS)
        else:
            time.sleep(POLL_SECONDS)
        return self._stopwatch.lap()
