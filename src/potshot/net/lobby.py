"""What a room keeps from match to match: its people, their seats, the next game, and the evening's score.

A method that refuses raises UsageError, and changes nothing.
"""

from collections.abc import Sequence
from copy import copy
from typing import Self

from msgspec import Struct

from potshot.catalog import game_named
from potshot.core import codec
from potshot.core.errors import UsageError
from potshot.core.game import Game, with_unique_names
from potshot.core.options import Value
from potshot.core.plan import Plan, PlannedSeat
from potshot.core.players import HUMAN, REMOTE, Player, is_bot_file
from potshot.core.rules import Seat
from potshot.core.text import clean_name, printable
from potshot.net.limits import RoomLimits
from potshot.net.messages import (
    ANY_BOT,
    LobbyEdit,
    Score,
    SetGame,
    SetOptions,
    SetSeat,
    SetSeatCount,
    SetTurnClock,
)
from potshot.net.people import Person
from potshot.net.seats import LobbySeat, fitted, without_empty_end

MAX_SCORES = 50
NO_BOT_FILES = "A server never loads a bot from a file. Let it join with: potshot join LINK --headless --players FILE."


def player_for(person: Person, game: Game, seat: Seat) -> Player:
    """As a guest describes itself. Raises UsageError for a bot that the game does not have."""
    player = game.player(game.default_bot if person.kind == ANY_BOT else printable(person.kind), seat)
    if player.is_human:
        return Player(HUMAN, person.name, remote=True)
    return Player(player.kind, player.name, remote=True)


class Lobby(Struct):
    game_name: str
    all_seats: list[LobbySeat]
    changes: dict[str, Value] = {}
    seed: int | None = None
    scenario: bytes | None = None
    people: dict[str, Person] = {}
    """By claim, in the order that they first came."""
    next_id: int = 1
    owner: str = ""
    removed: list[str] = []
    """The claims of those whom the owner has removed."""
    scores: dict[str, Score] = {}
    """By claim, or by name for bots and for people at the host's screen."""
    turn_seconds: int = 0
    adds_seats: bool = False
    """Whether someone who finds the seats full gets a new one, up to the game's limit."""
    auto_start: bool = False
    """Whether the next match starts when the seats are full, with no ready check."""
    starting: bool = False

    @classmethod
    def of(cls, plan: Plan) -> Self:
        seats = [
            LobbySeat(planned.kind, planned.name, planned.device, bot_names=planned.bot_names) for planned in plan.seats
        ]
        scenario = None if plan.scenario is None else codec.encode(plan.scenario)
        return cls(plan.game.name, seats, dict(plan.changes), plan.seed, scenario)

    @property
    def game(self) -> Game:
        return game_named(self.game_name)

    @property
    def most_seats(self) -> int:
        return self.game.seats_with(self.changes)[-1]

    @property
    def seats(self) -> list[LobbySeat]:
        return fitted(self.all_seats, self.most_seats)

    @property
    def empty_seats(self) -> list[Seat]:
        return [place for place, seat in enumerate(self.seats) if seat.is_empty]

    def seat_of(self, person: Person) -> Seat | None:
        return next((place for place, seat in enumerate(self.seats) if seat.claim == person.claim), None)

    def plan(self, seats: Sequence[LobbySeat] | None = None) -> Plan:
        """A copy. An option that does not suit this many seats is left out, until it does again."""
        game = self.game
        plan = Plan(
            game,
            [PlannedSeat(seat.kind_in(game), seat.name, seat.device, seat.bot_names) for seat in seats or self.seats],
        )
        plan.set_all(self.changes.items())
        return plan

    def players(self, seats: Sequence[LobbySeat] | None = None) -> tuple[Player, ...]:
        game, players = self.game, []
        for place, seat in enumerate(seats or self.seats):
            entry = PlannedSeat(seat.kind_in(game), seat.name, bot_names=seat.bot_names).entry
            person = self.people.get(seat.claim)
            try:
                players.append(player_for(person, game, place) if person else game.player(entry, place).public)
            except UsageError:  # a guest's bot from another game
                players.append(Player(HUMAN, person.name if person else "Player", remote=True))
        return with_unique_names(players)

    def seats_to_play(self) -> list[LobbySeat]:
        """For a match that waits for nobody: empty seats are dropped from the end, and bots take the others."""
        seats = without_empty_end(self.seats, self.game.seats[0])
        return [LobbySeat(ANY_BOT) if seat.is_empty else seat for seat in seats]

    def add_person(self, claim: str, name: str) -> Person:
        person = self.people[claim] = Person(self.next_id, claim, clean_name(name, f"Guest {self.next_id}"))
        self.next_id += 1
        return person

    def forget(self, person: Person) -> None:
        self.free_seat(person)
        del self.people[person.claim]
        self.owner = "" if self.owner == person.claim else self.owner

    def free_seat(self, person: Person) -> None:
        person.ready = False
        for seat in self.all_seats:
            if seat.claim == person.claim:
                seat.claim = ""
                if self.adds_seats and seat is self.all_seats[-1]:
                    self.all_seats = without_empty_end(self.all_seats)

    def has_seat(self, person: Person) -> bool:
        """Even one that this game has no room for."""
        return any(seat.claim == person.claim for seat in self.all_seats)

    def find_seat(self, person: Person, *, may_add: bool) -> bool:
        """An empty seat; with `may_add`, else a new one, or else a bot's. False if there is none."""
        seats = self.seats
        found = [seat for seat in seats if seat.is_empty]
        if not found and may_add and len(seats) < self.most_seats:
            found = [LobbySeat(REMOTE)]
            self.all_seats += found
        if not found and may_add:
            found = [seat for seat in reversed(seats) if seat.is_bot]
        for seat in found[:1]:
            seat.kind, seat.claim = REMOTE, person.claim
        return bool(found)

    def sit(self, person: Person, place: Seat | None) -> None:
        seats = self.seats
        if person.at_host:
            raise UsageError("To play at this screen, change a seat to Person.")
        if place is not None:
            if place >= len(seats) or not seats[place].is_empty:
                raise UsageError("That seat is not free.")
            for seat in self.all_seats:
                seat.claim = "" if seat.claim == person.claim else seat.claim
            seats[place].claim = person.claim
        elif self.seat_of(person) is None and not self.find_seat(person, may_add=True) and not person.watching:
            raise UsageError(f"Every seat in {self.game.title} is taken. You will get the next one that is free.")
        person.watching = False

    def edit(self, edit: LobbyEdit, limits: RoomLimits) -> None:
        before = self.game_name, [copy(seat) for seat in self.all_seats], self.changes
        try:
            self._apply(edit)
            limits.check(self.plan())
        except UsageError:
            self.game_name, self.all_seats, self.changes = before
            raise
        self.starting = False
        if isinstance(edit, SetGame | SetOptions):
            self.scenario = None
        if isinstance(edit, SetGame):
            for person in self.people.values():
                person.ready = False

    def _apply(self, edit: LobbyEdit) -> None:
        match edit:
            case SetGame(name, options):
                self._set_game(game_named(name), options)
            case SetOptions(options):
                count = min(len(self.seats), self.game.seats_with(options)[-1])
                self.changes = Plan.of(self.game, [REMOTE] * count, options.items()).changes
            case SetSeatCount(count):
                self.game.check_seats(count)
                if count > self.most_seats:
                    self.game.options.resolve(self.changes, count)  # which says why
                self.all_seats = (self.seats + [LobbySeat(REMOTE) for _ in range(count)])[:count]
            case SetSeat():
                self._set_seat(edit)
            case SetTurnClock(seconds):
                self.turn_seconds = seconds

    def _set_game(self, game: Game, options: dict[str, Value]) -> None:
        self.changes = {game.options[name].name: game.options[name].parse(value) for name, value in options.items()}
        self.game_name = game.name
        self.all_seats += [LobbySeat(ANY_BOT) for _ in range(game.seats[0] - len(self.all_seats))]
        for seat in self.all_seats:
            seat.kind = ANY_BOT if seat.is_bot else seat.kind
            seat.device = seat.device if seat.device.startswith(("pad", "phone")) else "auto"

    def _set_seat(self, edit: SetSeat) -> None:
        if edit.seat >= len(self.seats):
            raise UsageError("That seat does not exist.")
        at_host = self.owner in self.people and self.people[self.owner].at_host
        kind = self.game.player(edit.kind, edit.seat).kind
        if not at_host and is_bot_file(kind):
            raise UsageError(NO_BOT_FILES)
        if not at_host and kind == HUMAN:
            raise UsageError("Each person joins this room from their own device.")
        seat = self.seats[edit.seat]
        seat.claim = seat.claim if kind == REMOTE else ""
        seat.kind, seat.name, seat.device = kind, clean_name(edit.name, ""), printable(edit.device)

    def count_result(self, players: Sequence[Player], claims: dict[Seat, str], winners: Sequence[Seat]) -> None:
        for seat, player in enumerate(players):
            key = claims.get(seat, player.name)
            old = self.scores.pop(key, Score(player.name, 0, 0))
            name = self.people[key].name if key in self.people and player.is_human else player.name
            self.scores[key] = Score(name, old.wins + (seat in winners), old.played + 1)
        self.scores = dict(list(self.scores.items())[-MAX_SCORES:])
