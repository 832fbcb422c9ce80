"""Joining with no window: a bot plays the seat."""

from typing import Any

from potshot.arena.report import Report
from potshot.core.bot_runner import BotFailed, SeatedBot
from potshot.core.errors import PotshotError
from potshot.core.jobs import Job, Jobs
from potshot.core.players import is_bot_file
from potshot.core.rng import derive_seed
from potshot.core.rules import Seat
from potshot.core.session import nobody
from potshot.net.guest import GuestClient
from potshot.net.guest_session import GuestSession
from potshot.net.loop_clock import POLL_SECONDS, LoopClock
from potshot.net.messages import ANY_BOT, NOT_YOUR_TURN


class _GuestBot:
    """A bot in a guest's seat. It thinks in a job, so that the guest's heartbeats go on."""

    def __init__(self, session: GuestSession, kind: str, seed: int, jobs: Jobs) -> None:
        self.session, seat = session, session.seats[0]
        self._bot = SeatedBot(session.game, kind, seat, derive_seed(seed, f"seat {seat}"))
        self._jobs = jobs
        self._thinking: Job[Any] | None = None
        self._tick_thought: Job[Any] | None = None

    def tick_command(self, seat: Seat) -> Any:
        """None while a slow bot is still thinking, and the host then repeats its last command."""
        if not self._bot.is_from_file:
            return self._bot.act(self.session.view)
        if self._tick_thought is None:
            self._tick_thought = self._bot.start_thinking(self.session.view, self._jobs)
            self._bot.wait(self._jobs, 2 * POLL_SECONDS)
        if not self._tick_thought.done:
            return None
        thought, self._tick_thought = self._tick_thought, None
        return thought.result()

    def close(self) -> None:
        self._bot.close()

    def take_turn(self) -> None:
        seat, job = self.session.seat_to_move, self._thinking
        if seat is None:
            if job:
                job.cancel()  # the turn may have been played for us meanwhile
            self._thinking = None
        elif job is None:
            self._thinking = self._bot.start_thinking(self.session.view, self._jobs)
        elif job.done:
            self._thinking = None
            self.session.submit(seat, job.result())


def make_room(client: GuestClient, clock: LoopClock) -> None:
    """Wait until the server has made the room that `client` asks for. Raises PotshotError if it does not."""
    while client.room is None:
        clock.wait()
        client.update()
        if client.end_reason:
            raise PotshotError(client.end_reason)


def run_guest(client: GuestClient, kind: str, seed: int, clock: LoopClock) -> Report | None:
    """Play or watch one match. None if it was stopped; PotshotError if the connection or the bot failed."""

    def refused(reason: str) -> None:
        if reason != NOT_YOUR_TURN:
            raise BotFailed(f"Illegal command: {reason}")

    client.on_refusal, wanted = refused, kind  # each game has its own stand-in, and the owner may change games
    bot: _GuestBot | None = None
    try:
        while not clock.stopped:
            seconds = clock.wait()
            client.update()
            if client.report:
                return client.report
            if client.end_reason:
                raise PotshotError(client.end_reason)
            session = client.session
            if session and session.seats and (bot is None or bot.session is not session):
                if bot:
                    bot.close()
                kind = session.game.default_bot if wanted == ANY_BOT else wanted
                spec = session.game.bot_spec(kind)
                bot = _GuestBot(session, kind, seed, clock.jobs) if is_bot_file(kind) or (spec and spec.bot) else None
            if session:
                session.update(seconds, bot.tick_command if bot else nobody)
            if bot:
                bot.take_turn()
    except BotFailed as failure:
        raise PotshotError(f"{kind} failed, and has left the match:\n{failure}") from None
    finally:
        if bot:
            bot.close()
    return None
