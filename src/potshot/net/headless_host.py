"""Hosting with no window."""

import time

from potshot.arena.report import Report
from potshot.core.local_session import THINKING_SECONDS
from potshot.net.room import Host
from potshot.net.hosted_session import HostedSession
from potshot.net.loop_clock import LoopClock
from potshot.storage.format import ResumeData
from potshot.storage.recorder import Recorder

HAND_TO_BOT_SECONDS = 15.0
"""With no host at a screen to decide, a computer takes an absent guest's turns after this long."""
UNWATCHED_SPEED = 40
CLOSING_SECONDS = 10.0


def wait_for_guests(host: Host, pace: LoopClock, patience: float | None = None) -> None:
    deadline = None if patience is None else time.monotonic() + patience
    while host.empty_seats and not pace.stopped and (deadline is None or time.monotonic() < deadline):
        for _ in range(4):
            pace.wait()
        host.pump()


def run_match(session: HostedSession, recorder: Recorder, pace: LoopClock) -> Report | None:
    """None if it was stopped. Either way the match is saved."""
    host = session.host
    recorder.follow(session, lambda: ResumeData(session.memories(), hosting=host.hosting()))
    session.start()
    while not session.is_over and not pace.stopped:
        watched = session.game.real_time or not all(guest.hello.headless for guest in host.guests.values())
        watched = watched or bool(session.absent_seats) or any(player.is_human for player in session.players)
        session.thinking_seconds = THINKING_SECONDS if watched else 0.0
        session.update(pace.wait() * (1 if watched else UNWATCHED_SPEED))
        recorder.save_if_due()
        for seat in session.absent_seats:
            if time.monotonic() - session.gone_since[seat] > HAND_TO_BOT_SECONDS:
                session.hand_to_bot(seat)
                host.on_news(f"A computer plays for {session.players[seat].name} until they are back.")
    recorder.close()
    if not session.is_over:
        return None
    session.share(recorder.contents())
    return session.report()
