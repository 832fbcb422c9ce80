"""Jobs on a machine that has threads."""

import threading
from collections.abc import Callable
from typing import TypeVar

from potshot.core.jobs import Job, Jobs

T = TypeVar("T")


class ThreadedJobs(Jobs):
    def start_blocking(self, function: Callable[[], T]) -> Job[T]:
        """On a thread that neither stalls the window nor keeps the program from ending."""
        job: Job[T] = Job()

        def run() -> None:
            try:
                job.complete((function(),))
            except Exception as error:
                job.complete(error)

        threading.Thread(target=run, daemon=True).start()
        return job
