"""What `potshot serve` spends on busy rooms and on waiting ones, in a process of its own on one core."""

import asyncio
import gc
import multiprocessing
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from aiohttp import ClientSession, TCPConnector

from potshot.bench.figure import Figure, percentile
from potshot.bench.raw_guest import RawGuest
from potshot.catalog import game_named
from potshot.core.errors import PotshotError
from potshot.core.rules import Tick, Turn
from potshot.net.addresses import new_room_code
from potshot.net.messages import Hello, NewRoom, versions
from potshot.server.limits import ServerLimits
from potshot.server.ports import listening_socket
from potshot.server.serve import RoomServer, allow_open_files

BUSY_ROOMS, WAITING_ROOMS = 50, 500
_SEATS = ("remote", "remote")
_BUSY = NewRoom("spacewar", _SEATS, {"rounds": 0}, auto_start=True)
_WAITING = NewRoom("tankwars", _SEATS, {}, auto_start=True)
_ONE_ADDRESS = ServerLimits(rooms_an_address=WAITING_ROOMS, connections_an_address=2 * WAITING_ROOMS)
_EVERY_SET_OF_BUTTONS = range(16)
_SETTLING_SECONDS = 1.0
_START_SECONDS = 120


@dataclass(frozen=True)
class _Cost:
    percent: float
    megabytes: float
    """The server's peak."""
    gained_megabytes: float
    late_milliseconds: list[float]


def _peak_megabytes() -> float:
    with suppress(OSError):  # Linux's getrusage starts from the parent's peak
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    if sys.platform == "win32":
        return float("nan")
    resource = import_module("resource")
    return float(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def _serve(pipe: Any, folder: Path) -> None:
    """Sends its port, and then answers each question with what it has used."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    server = RoomServer(folder, None, _ONE_ADDRESS, lambda text: print(text, file=sys.stderr))

    def answer() -> None:
        with suppress(EOFError, OSError):
            while pipe.recv():
                pipe.send((time.monotonic(), time.process_time(), _peak_megabytes()))
        server.stop()

    threading.Thread(target=answer, daemon=True).start()
    with listening_socket("127.0.0.1", 0) as listening:
        server.run(listening, lambda: pipe.send(listening.getsockname()[1]))


def _lateness(arrivals: list[float], tick_rate: int) -> list[float]:
    """Of each view, against an exact clock that is set by the earliest."""
    offsets = [arrived - tick / tick_rate for tick, arrived in enumerate(arrivals)]
    earliest = min(offsets)
    return [1000 * (offset - earliest) for offset in offsets]


async def _load(port: int, used: Callable[[], Any], wanted: NewRoom, rooms: int, seconds: float) -> _Cost:
    game = game_named(wanted.game)
    buttons = _EVERY_SET_OF_BUTTONS if game.real_time else ()
    guests: list[RawGuest] = []
    running: list[asyncio.Task[None]] = []

    async def until(condition: Callable[[], bool]) -> None:
        while not condition():
            for task in running:
                if task.done():
                    raise task.exception() or PotshotError("The server dropped a guest.")
            await asyncio.sleep(0.001)

    *_, empty = used()
    async with ClientSession(connector=TCPConnector(limit=0)) as session:
        try:
            async with asyncio.timeout(_START_SECONDS):
                for code in (new_room_code() for _ in range(rooms)):
                    for name, create in (("Ann", wanted), ("Bo", None)):
                        guests.append(RawGuest(Hello(versions(), code, name, create=create), buttons))
                        running.append(asyncio.create_task(guests[-1].run(session, f"ws://127.0.0.1:{port}/r/{code}")))
                        await until(guests[-1].joined.is_set)
                await until(lambda: all(isinstance(each.due, Tick if game.real_time else Turn) for each in guests))
            await asyncio.sleep(_SETTLING_SECONDS)
            for guest in guests:
                guest.arrivals.clear()
            gc.disable()  # a pause of the guests' would count as the server's
            started, spent_before, _ = used()
            await asyncio.sleep(seconds)
            ended, spent, peak = used()
            if any(task.done() for task in running):
                raise PotshotError("The server dropped a guest.")
            late = [each for guest in guests if game.real_time for each in _lateness(guest.arrivals, game.tick_rate)]
        finally:
            gc.enable()
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)
    return _Cost(100 * (spent - spent_before) / (ended - started), peak, peak - empty, late)


def _cost(wanted: NewRoom, rooms: int, seconds: float) -> _Cost:
    context = multiprocessing.get_context("spawn")
    pipe, other_end = context.Pipe()

    def used() -> Any:
        pipe.send(True)
        return pipe.recv()

    with tempfile.TemporaryDirectory() as folder:
        server = context.Process(target=_serve, args=(other_end, Path(folder)))
        server.start()
        other_end.close()
        try:
            return asyncio.run(_load(pipe.recv(), used, wanted, rooms, seconds))
        finally:
            pipe.close()
            server.join()


def _growth(name: str, tenth: float, whole: float) -> Figure:
    return Figure(f"{name}, against a tenth of the rooms", whole / max(tenth, 1e-3), "times", at_most=11)


def measure(quick: bool) -> Iterator[Figure]:
    allow_open_files(3 * WAITING_ROOMS)
    busy, waiting, seconds = (10, 10, 0.5) if quick else (BUSY_ROOMS, WAITING_ROOMS, 12.0)
    whole, name = _cost(_BUSY, busy, seconds), f"{busy} Spacewar rooms"
    yield Figure(f"{name}: 99 ticks in 100 are late by under", percentile(whole.late_milliseconds, 99), "ms", 25)
    yield Figure(f"{name}: load", whole.percent, "% of a core")
    if not quick:
        yield _growth(f"{name}: load", _cost(_BUSY, busy // 10, seconds).percent, whole.percent)
    whole, name = _cost(_WAITING, waiting, seconds), f"{waiting} waiting Tank Wars rooms"
    yield Figure(f"{name}: memory", whole.megabytes, "MB", at_most=300)
    yield Figure(f"{name}: load", whole.percent, "% of a core", at_most=10)
    if not quick:
        tenth = _cost(_WAITING, waiting // 10, seconds)
        yield _growth(f"{name}: memory gained", tenth.gained_megabytes, whole.gained_megabytes)
        yield _growth(f"{name}: load", tenth.percent, whole.percent)
