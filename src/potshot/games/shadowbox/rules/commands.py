"""What seats and the host may ask for."""

from typing import TypeAlias

from msgspec import Struct

from potshot.games.shadowbox.rules.rays import Cell, Port


class Hide(Struct, frozen=True, tag="hide"):
    """Place the balls that the other player will look for or, playing alone, your own."""

    balls: tuple[Cell, ...]
    showing: bool = False
    """Playing alone: leave them in sight."""


class Probe(Struct, frozen=True, tag="probe"):
    """Fire a ray into an empty port."""

    port: Port


class Reveal(Struct, frozen=True, tag="reveal"):
    """End the search, with one guess for each ball."""

    guesses: tuple[Cell, ...]


class GiveUp(Struct, frozen=True, tag="give_up"):
    """End the search with no guesses. Every ball is charged as a wrong guess."""


class Continue(Struct, frozen=True, tag="continue"):
    """Ready for the next round, which starts when every seat has said so."""


class TakeHint(Struct, frozen=True, tag="take_hint"):
    """Label this search as hinted. The advice itself is worked out from the view."""


class EndMatch(Struct, frozen=True, tag="end_match"):
    """The host's order to stop. A round that is not finished does not count."""


Command: TypeAlias = Hide | Probe | Reveal | GiveUp | Continue | TakeHint
