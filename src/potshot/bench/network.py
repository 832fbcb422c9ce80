"""What a host spends and a guest receives, with 5 players and 20 spectators on loopback."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from typing import Any

from aiohttp import ClientSession

from potshot.bench.figure import Figure
from potshot.bench.raw_guest import RawGuest
from potshot.bench.scenes import LASTING_TICKS, crowded_space, shot_at_the_hill, ten_tanks
from potshot.core.jobs import Jobs
from potshot.core.plan import Plan
from potshot.core.rules import Tick
from potshot.games.spacewar import Buttons
from potshot.games.tankwars import Item
from potshot.net.host import Host
from potshot.net.loop_clock import LoopClock
from potshot.net.messages import Hello, versions
from potshot.net.room import Room
from potshot.server.listener import WebSocketListener

PLAYERS, SPECTATORS = 5, 20
_CODE = "BENCH"


async def _guest(port: int, *, watch: bool, turns: bool) -> int:
    """The most bytes that it received in any one second. A relay counts them as they are on the wire."""
    arrivals: list[tuple[float, int]] = []

    async def copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter, counted: bool) -> None:
        with suppress(ConnectionError), closing(sink):
            while data := await source.read(1 << 16):
                if counted:
                    arrivals.append((time.monotonic(), len(data)))
                sink.write(data)

    async def relay(from_guest: asyncio.StreamReader, to_guest: asyncio.StreamWriter) -> None:
        from_host, to_host = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(from_guest, to_host, False), copy(from_host, to_guest, True))

    guest = RawGuest(Hello(versions(), _CODE, watch=watch), [Buttons.LEFT] if turns else ())
    with closing(await asyncio.start_server(relay, "127.0.0.1", 0)) as server:
        async with ClientSession() as session:
            await guest.run(session, f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    await asyncio.sleep(0.1)  # for the relay to end
    return max(sum(size for at, size in arrivals if start <= at < start + 1) for start, _ in arrivals)


def _run_guests(port: int, turn: bool) -> int:
    async def everyone() -> list[int]:
        watches = [False] * PLAYERS + [True] * SPECTATORS
        return await asyncio.gather(*(_guest(port, watch=each, turns=turn and not each) for each in watches))

    return max(asyncio.run(everyone()))


def _host(name: str, plan: Plan, most_ticks: int, first_command: Any = None) -> Iterator[Figure]:
    clock = LoopClock(Jobs())
    host = Host(Room(plan, _CODE, clock.jobs), WebSocketListener("127.0.0.1", 0))
    host.room.steps_match = False

    def wait() -> float:
        seconds = clock.wait()
        host.update()
        return seconds

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            guests = pool.submit(_run_guests, host.listener.port, plan.game.real_time)
            while len(host.room.guests) < PLAYERS + SPECTATORS and not guests.done():
                wait()
            session = host.room.new_match()
            session.start()
            while first_command and session.seat_to_move is None:
                session.update(wait())
            if first_command:
                session.submit(0, first_command)
            first, started, spent = session.match.steps, time.monotonic(), time.process_time()
            while session.match.steps - first < most_ticks and isinstance(session.due, Tick):
                session.update(wait())
            seconds, spent = time.monotonic() - started, time.process_time() - spent
        finally:
            host.close()
        rate = plan.game.tick_rate
        yield Figure(
            f"{name}: the host's pace", (session.match.steps - first) / seconds, "ticks/s", at_least=rate * 0.98
        )
        yield Figure(f"{name}: the host's load", 100 * spent / seconds, "% of a core", at_most=50)
        yield Figure(f"{name}: any guest's busiest second", guests.result() / 1000, "KB", at_most=50)


def measure(quick: bool) -> Iterator[Figure]:
    yield from _host("90 torpedoes", crowded_space(["remote"] * PLAYERS), 10 if quick else LASTING_TICKS)
    if not quick:
        plan = ten_tanks(["human"] + ["remote"] * PLAYERS + ["stupid"] * 4, Item.CRI_20_D)
        yield from _host("CRI 20/D and the crumble", plan, 600, shot_at_the_hill(Item.CRI_20_D))
