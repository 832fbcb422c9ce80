"""Long work that must not stall a frame. It runs in short slices between frames, so it needs no thread and no lock."""

import time
from collections import deque
from collections.abc import Callable, Generator
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

Work: TypeAlias = Generator[None, None, T]
"""A generator that yields after every millisecond or two of work, and returns its result."""


def finish(work: Work[T]) -> T:
    """Do all of `work` now."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def in_one_slice(function: Callable[[], T]) -> Work[T]:
    """For what is quick."""
    yield from ()
    return function()


class Job(Generic[T]):
    def __init__(self) -> None:
        self.cancelled = False
        self._outcome: tuple[T] | Exception | None = None

    @property
    def done(self) -> bool:
        return self._outcome is not None

    def result(self) -> T:
        """Once it is `done`: what the work returned. Raises what the work raised."""
        assert self._outcome is not None
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome[0]

    def cancel(self) -> None:
        self.cancelled = True

    def complete(self, outcome: tuple[T] | Exception) -> None:
        """For whoever runs it: the result in a tuple, or the error."""
        self._outcome = outcome


class SeparateBot(Protocol):
    """A player's own bot, which cannot yield, running where it holds nothing up."""

    def start_thinking(self, view: Any) -> Job[Any]: ...

    def wait(self, seconds: float) -> bool:
        """Whether it has answered within that time."""

    def close(self) -> None:
        """Stop it, whatever it is doing."""


class Jobs:
    """Whoever owns the loop calls `run`."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Job[Any], Work[Any]]] = deque()

    @property
    def busy(self) -> bool:
        """Whether `run` has anything to do."""
        return bool(self._waiting)

    def start(self, work: Work[T]) -> Job[T]:
        job: Job[T] = Job()
        self._waiting.append((job, work))
        return job

    def separate_bot(self, game: str, kind: str, seat: int, seed: int) -> SeparateBot | None:
        """None unless the back end has somewhere to run one."""
        return None

    def run(self, seconds: float = 0.0) -> None:
        """Give the jobs a slice each in turn, until `seconds` have passed. At least one slice is run."""
        deadline = time.perf_counter() + seconds
        while self._waiting:
            job, work = self._waiting.popleft()
            if job.cancelled:
                work.close()
                continue
            try:
                next(work)
            except StopIteration as end:
                job.complete((end.value,))
            except Exception as error:
                job.complete(error)
            else:
                self._waiting.append((job, work))
            if time.perf_counter() >= deadline:
                return
