"""Bots under a time limit. Their processes are kept from one match to the next, since one is slow to start."""

import threading
from typing import Any

from potshot.arena.bot_process import BotProcess
from potshot.core.bot_runner import BotFailed
from potshot.core.game import Game
from potshot.core.jobs import Job
from potshot.core.rules import Seat

START_SECONDS = 10.0
"""On top of the limit, for loading the file and for `__init__`."""
_GRACE_SECONDS = 0.25
"""For the messages. An answer that comes in this time is judged by the bot's own process's clock."""
_MOST_IDLE = 4

_lock = threading.Lock()
_idle: list[tuple[tuple[str, str], BotProcess]] = []
"""Under (run, kind), oldest first."""
_never_start: dict[tuple[str, str], str] = {}
"""Why, so that nobody waits for these a second time."""


class TimedBot:
    """Whatever goes wrong raises BotFailed. `release` it afterwards."""

    def __init__(self, run: str, game: Game, kind: str, limit: float) -> None:
        self._key, self._limit = (run, kind), limit
        if reason := _never_start.get(self._key):
            raise BotFailed(reason)
        with _lock:
            found = next((each for each in _idle if each[0] == self._key), None)
            if found:
                _idle.remove(found)
        self._process = found[1] if found and not found[1].closed else BotProcess(game, kind)

    def _start(self, job: Job[None], doing: str) -> None:
        allowed = START_SECONDS + self._limit
        if not self._process.wait(allowed):
            self._process.close()
            _never_start[self._key] = f"It took more than {allowed:g} s {doing}."
            raise BotFailed(_never_start[self._key])
        job.result()

    def load(self) -> None:
        self._start(self._process.load(), "to load")

    def build(self, seat: Seat, seed: int) -> None:
        self._start(self._process.build(seat, seed), "to start")

    def act(self, view: Any) -> Any:
        job = self._process.start_thinking(view)
        if self._process.wait(self._limit + _GRACE_SECONDS):
            command = job.result()
            if self._process.seconds <= self._limit:
                return command
        raise BotFailed(f"It went over the time limit of {self._limit:g} s.")

    def release(self) -> None:
        if self._process.closed or not self._process.wait(0):
            self._process.close()
            return
        with _lock:
            _idle.append((self._key, self._process))
            if len(_idle) > _MOST_IDLE:
                _idle.pop(0)[1].close()


def end_run(run: str) -> None:
    with _lock:
        for key, process in list(_idle):
            if key[0] == run:
                _idle.remove((key, process))
                process.close()
