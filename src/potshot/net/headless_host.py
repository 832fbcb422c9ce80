"""Hosting with no window."""

from potshot.arena.report import Report
from potshot.core.local_session import THINKING_SECONDS
from potshot.net.host import Host
from potshot.net.hosted_session import HostedSession
from potshot.net.loop_clock import LoopClock
from potshot.net.resuming import saved_hosting
from potshot.net.room import Room
from potshot.storage.format import ResumeData
from potshot.storage.recorder import Recorder

HAND_TO_BOT_SECONDS = 15.0
"""With no host at a screen to decide, a bot takes an absent guest's turns after this long."""
UNWATCHED_SPEED = 40
CLOSING_SECONDS = 10.0


def wait_for_guests(host: Host, clock: LoopClock, timeout: float | None = None) -> None:
    waited = 0.0
    while host.room.empty_seats and not clock.stopped and (timeout is None or waited < timeout):
        waited += sum(clock.wait() for _ in range(4))
        host.update()


def step_unattended(room: Room, session: HostedSession, seconds: float) -> None:
    """Move a match that has no host at a screen: fast if nobody watches, and with bots for guests who stay away."""
    watched = session.game.real_time or not all(guest.hello.headless for guest in room.guests)
    watched = watched or bool(session.absent_seats) or any(player.is_human for player in session.players)
    session.thinking_seconds = THINKING_SECONDS if watched else 0.0
    session.update(seconds * (1 if watched else UNWATCHED_SPEED))
    for seat in session.absent_seats:
        if session.absent_seconds[seat] > HAND_TO_BOT_SECONDS:
            room.hand_to_bot(seat)
            room.on_notice(f"A computer plays for {session.players[seat].name} until they are back.")


def run_match(host: Host, session: HostedSession, recorder: Recorder, clock: LoopClock) -> Report | None:
    """None if it was stopped. Either way the match is saved."""
    recorder.follow(session, lambda: ResumeData(session.memories(), hosting=saved_hosting(host)))
    session.start()
    while not session.is_over and not clock.stopped:
        seconds = clock.wait()
        host.update()
        step_unattended(host.room, session, seconds)
        recorder.save_if_due()
    recorder.close()
    if not session.is_over:
        return None
    host.room.share_replay(recorder.contents())
    return session.report()
