"""What happens in a tick: enough for sounds, sparks, and a line on who killed whom."""

from typing import Literal, TypeAlias

from potshot.core.rules import BaseEvent, Seat

Cause: TypeAlias = Literal["torpedo", "mine", "sun", "hyperspace", "self_destruct"]
Ending: TypeAlias = Literal["last_survivor", "no_survivor", "no_torpedoes", "time_limit", "winning_score"]


class RoundStart(BaseEvent, frozen=True, tag="round_start"):
    round: int
    """Counted from 1."""


class RoundEnd(BaseEvent, frozen=True, tag="round_end"):
    round: int
    winners: tuple[Seat, ...]
    """One ship or one team; none in a draw."""
    reason: Ending


class Fired(BaseEvent, frozen=True, tag="fired"):
    """Only its own seat hears of a lob shot."""

    seat: Seat
    x: float
    y: float
    lobbed: bool


class Destroyed(BaseEvent, frozen=True, tag="destroyed"):
    seat: Seat
    cause: Cause
    killer: Seat | None
    x: float
    y: float
    vx: float
    vy: float
    heading: float
    across_edge: bool
    """The torpedo had crossed an edge."""
    from_grave: bool
    """The killer was dead already."""


class FinHit(BaseEvent, frozen=True, tag="fin_hit"):
    """The ship lives. Whether the fin is damaged or invulnerable is not told."""

    seat: Seat
    x: float
    y: float


class Burst(BaseEvent, frozen=True, tag="burst"):
    """A mine or a torpedo was destroyed."""

    what: Literal["mine", "torpedo"]
    x: float
    y: float


class Jumped(BaseEvent, frozen=True, tag="jumped"):
    """A ship went into hyperspace from here."""

    seat: Seat
    x: float
    y: float


class Arrived(BaseEvent, frozen=True, tag="arrived"):
    seat: Seat
    x: float
    y: float


class Reincarnated(BaseEvent, frozen=True, tag="reincarnated"):
    seat: Seat
    x: float
    y: float


class Misfired(BaseEvent, frozen=True, tag="misfired"):
    """A self-destruct killed only the controls. Only its own seat hears of it."""

    seat: Seat


class MinesReturned(BaseEvent, frozen=True, tag="mines_returned"):
    pass


class ParameterSet(BaseEvent, frozen=True, tag="parameter_set"):
    name: str
    value: int | float


class Restarted(BaseEvent, frozen=True, tag="restarted"):
    pass


Event: TypeAlias = (
    RoundStart
    | RoundEnd
    | Fired
    | Destroyed
    | FinHit
    | Burst
    | Jumped
    | Arrived
    | Reincarnated
    | Misfired
    | MinesReturned
    | ParameterSet
    | Restarted
)


def private_to(event: Event) -> Seat | None:
    """The one seat that may know of this event, if it is a secret."""
    if isinstance(event, Misfired) or (isinstance(event, Fired) and event.lobbed):
        return event.seat
    return None
