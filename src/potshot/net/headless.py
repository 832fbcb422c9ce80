"""Hosting and joining with no window."""

import time
from typing import Any

from potshot.arena.report import Report
from potshot.core.errors import PotshotError
from potshot.core.local import THINKING_SECONDS, in_background
from potshot.core.minds import BotFailed, Mind
from potshot.core.pacing import MAX_CATCH_UP_SECONDS
from potshot.core.rng import derive_seed
from potshot.core.rules import Seat
from potshot.net.guest import Visit
from potshot.net.host import Host
from potshot.net.hosted import HostedSession
from potshot.net.messages import ANY_COMPUTER, NOT_YOUR_TURN
from potshot.net.mirror import MirrorSession
from potshot.storage.format import Extras
from potshot.storage.recorder import Recorder

POLL_SECONDS = 0.005
HAND_OVER_SECONDS = 15.0
"""With no host at a screen to decide, a computer takes an absent guest's turns after this long."""
UNWATCHED_SPEED = 40
FAREWELL_SECONDS = 10.0


class Pace:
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


def await_guests(host: Host, pace: Pace, patience: float | None = None) -> None:
    deadline = None if patience is None else time.monotonic() + patience
    while host.empty_seats and not pace.stopped and (deadline is None or time.monotonic() < deadline):
        for _ in range(4):
            pace.wait()
        host.pump()


def run_match(session: HostedSession, recorder: Recorder, pace: Pace) -> Report | None:
    """None if it was stopped. Either way the match is saved."""
    host = session.host
    session.watchers.append(recorder.note)
    recorder.extras = lambda: Extras(session.memories(), hosting=host.hosting())
    recorder.save()
    session.start()
    while not session.is_over and not pace.stopped:
        watched = session.game.real_time or not all(guest.hello.headless for guest in host.guests.values())
        watched = watched or bool(session.awaited) or any(player.is_human for player in session.players)
        session.thinking_seconds = THINKING_SECONDS if watched else 0.0
        session.update(pace.wait() * (1 if watched else UNWATCHED_SPEED))
        recorder.save_if_due()
        for seat in session.awaited:
            if time.monotonic() - session.gone_since[seat] > HAND_OVER_SECONDS:
                session.hand_over(seat)
                host.on_news(f"A computer plays for {session.players[seat].name} until they are back.")
    recorder.close()
    if not session.is_over:
        return None
    session.share(recorder.contents())
    return session.report()


class _Pilot:
    """A computer in a guest's seat. On a Turn it thinks on a thread, so that the guest's pulse goes on."""

    def __init__(self, session: MirrorSession, kind: str, seed: int) -> None:
        self.session, seat = session, session.seats[0]
        self._mind = Mind(session.game, kind, seat, derive_seed(seed, f"seat {seat}"))
        self._thought: Any = None

    def steer(self, seat: Seat) -> Any:
        return self._mind.act(self.session.view)

    def take_turn(self) -> None:
        seat, view = self.session.seat_to_move, self.session.view
        if seat is None:
            return
        if self._thought is None:
            self._thought = in_background(lambda: self._mind.act(view))
        elif self._thought.done():
            thought, self._thought = self._thought, None
            self.session.submit(seat, thought.result())


def run_visit(visit: Visit, kind: str, seed: int, pace: Pace) -> Report | None:
    """Play or watch one match. None if it was stopped; PotshotError if the visit or the bot failed."""

    def refused(reason: str) -> None:
        if reason != NOT_YOUR_TURN:
            raise BotFailed(f"Illegal command: {reason}")

    visit.on_refusal = refused
    pilot: _Pilot | None = None
    try:
        while not pace.stopped:
            seconds = pace.wait()
            visit.pump()
            if visit.report:
                return visit.report
            if visit.farewell:
                raise PotshotError(visit.farewell)
            session = visit.session
            if session and session.seats and (pilot is None or pilot.session is not session):
                kind = session.game.stand_in if kind == ANY_COMPUTER else kind
                opponent = session.game.opponent(kind)
                pilot = _Pilot(session, kind, seed) if ".py:" in kind or (opponent and opponent.computer) else None
            if session:
                session.update(seconds, pilot.steer if pilot else lambda seat: None)
            if pilot:
                pilot.take_turn()
    except BotFailed as failure:
        raise PotshotError(f"{kind} failed, and has left the match:\n{failure}") from None
    return None
