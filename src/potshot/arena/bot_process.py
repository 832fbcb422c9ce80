"""A bot from a file in a process of its own, which can be stopped whatever the bot is doing."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn

import msgspec
from msgspec import Struct

from potshot.catalog import game_named
from potshot.core import codec
from potshot.core.bot_files import load_bot, own_traceback
from potshot.core.bot_folders import usual_search_path
from potshot.core.bot_runner import BotFailed, SeatedBot
from potshot.core.errors import PotshotError
from potshot.core.game import Game
from potshot.core.jobs import Job
from potshot.core.rules import Seat

_START = f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; from {__name__} import serve; serve()"
_EXIT_SECONDS = 2.0
"""How long a bot that is no longer wanted has to close its files."""


class _Reply(Struct):
    seconds: float
    command: bytes | None = None
    failure: str | None = None


def _write(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def _read(pipe: IO[bytes]) -> bytes:
    """Empty once the other process has gone."""
    return pipe.read(int.from_bytes(pipe.read(4)))


class BotProcess:
    """Requests are answered in order. A job that fails raises BotFailed."""

    def __init__(self, game: Game, kind: str) -> None:
        self._game, self._kind = game, kind
        self.seconds = 0.0
        """How long the bot took over the last request, by its own process's clock."""
        self.closed = False
        self._requests: SimpleQueue[tuple[bytes, Job[Any]] | None] = SimpleQueue()
        self._answered = threading.Condition()
        self._last: Job[Any] | None = None
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-c", _START, *map(str, usual_search_path())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is ours to deal with
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise PotshotError(f"No process could be started for {kind}: {error}.") from None
        atexit.register(self.close)
        threading.Thread(target=self._exchange, daemon=True).start()

    def load(self) -> Job[None]:
        return self._ask("load", self._kind)

    def build(self, seat: Seat, seed: int) -> Job[None]:
        """A new object, for a new match."""
        return self._ask("build", self._game.name, self._kind, seat, seed)

    def start_thinking(self, view: Any) -> Job[Any]:
        return self._ask("act", view)

    def wait(self, seconds: float) -> bool:
        """Whether every request was answered within that time."""
        deadline = time.monotonic() + seconds
        with self._answered:
            while self._busy and (left := deadline - time.monotonic()) > 0:
                self._answered.wait(min(left, 0.2))  # on Windows, Ctrl-C does not end a wait
            return not self._busy

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        atexit.unregister(self.close)
        if self._busy:
            self._kill()
        self._requests.put(None)

    @property
    def _busy(self) -> bool:
        return self._last is not None and not self._last.done

    def _ask(self, *request: Any) -> Job[Any]:
        job: Job[Any] = Job()
        self._last = job
        self._requests.put((pickle.dumps(request), job))
        return job

    def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform != "win32" and self._process.returncode is None:
                os.killpg(self._process.pid, signal.SIGKILL)  # with whatever the bot started
            self._process.kill()

    def _end(self) -> int:
        try:
            return self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._kill()
            return self._process.wait()

    def _exchange(self) -> None:
        to_bot, from_bot = self._process.stdin, self._process.stdout
        assert to_bot and from_bot
        while request := self._requests.get():
            message, job = request
            outcome: tuple[Any] | Exception
            try:
                _write(to_bot, message)
                reply = codec.decode(_read(from_bot), _Reply)
                self.seconds = reply.seconds
                command = reply.command and codec.decode(reply.command, self._game.types.command)
                outcome = (command,) if reply.failure is None else BotFailed(reply.failure)
            except (OSError, msgspec.DecodeError):
                outcome = BotFailed(f"Its process ended, with exit status {self._end()}.")
                self.close()
            with self._answered:
                job.complete(outcome)
                self._answered.notify_all()
        with suppress(OSError):
            to_bot.close()
        self._end()
        from_bot.close()


def _receive(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> NoReturn:
    """On a thread, so that even a looping bot ends when Potshot does."""
    with suppress(OSError):
        while message := _read(pipe):
            requests.put(message)
    requests.put(b"")
    time.sleep(_EXIT_SECONDS)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def serve() -> None:
    """The bot's process. The pipes are moved out of reach of whatever the bot reads and prints."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(incoming, requests), daemon=True).start()
    bot: SeatedBot | None = None
    failure = None
    while message := requests.get():
        verb, *arguments = pickle.loads(message)
        started, command = time.perf_counter(), None
        try:
            if verb == "load":
                load_bot(*arguments)
            elif verb == "build":
                failure, bot = None, SeatedBot(game_named(arguments[0]), *arguments[1:])
                bot.build()
            elif bot and failure is None:
                command = codec.encode(bot.act(*arguments))
        except (BotFailed, PotshotError) as error:
            failure = str(error)
        except KeyboardInterrupt as error:  # no key reaches this process, so the bot raised it
            failure = own_traceback(error)
        with suppress(OSError):
            _write(outgoing, codec.encode(_Reply(time.perf_counter() - started, command, failure)))
