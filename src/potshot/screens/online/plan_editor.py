"""Lets the set-up screens' widgets edit a room: they change a Plan, and each change goes to the room as a request."""

from collections.abc import Iterator
from copy import deepcopy

from potshot.catalog import game_named
from potshot.core.plan import Plan, PlannedSeat
from potshot.core.players import HUMAN
from potshot.net.guest import GuestClient
from potshot.net.host import Host
from potshot.net.messages import AnyRequest, Rename, RoomState, SetOptions, SetSeat, SetSeatCount


class PlanEditor:
    def __init__(self, client: GuestClient, room: RoomState, host: Host | None) -> None:
        self._client, self._host = client, host
        self.plan = Plan(game_named(room.game), [])
        """Replaced when the game changes, and otherwise changed in place."""
        self._take(room)

    def _take(self, room: RoomState) -> None:
        if room.game != self.plan.game.name:
            self.plan = Plan(game_named(room.game), [])
        seats = [PlannedSeat(seat.kind, seat.name, seat.device) for seat in room.seats]
        if self._host and self._host.room.lobby.game_name == room.game:  # only it knows where its bots' files are
            seats = self._host.room.lobby.plan().seats
        for old, new in zip(self.plan.seats, seats, strict=False):
            old.kind, old.name, old.device = new.kind, new.name, new.device
        self.plan.seats[len(seats) :] = []
        self.plan.seats += seats[len(self.plan.seats) :]
        self.plan.changes = dict(room.options)
        self._taken: RoomState | None = room
        self._seats, self._changes = deepcopy(self.plan.seats), dict(room.options)

    def _edits(self) -> Iterator[AnyRequest]:
        plan = self.plan
        if len(plan.seats) != len(self._seats):
            yield SetSeatCount(len(plan.seats))
        for seat, planned in enumerate(plan.seats):
            if [planned] != self._seats[seat : seat + 1]:
                yield SetSeat(seat, planned.kind, planned.name, planned.device)
        if plan.changes != self._changes:
            yield SetOptions(dict(plan.changes))

    def send_edits(self) -> bool:
        edits = list(self._edits())
        for edit in edits:
            self._client.request(edit)
        if edits:
            self._taken, self._seats, self._changes = None, deepcopy(self.plan.seats), dict(self.plan.changes)
        return bool(edits)

    def update(self) -> None:
        """Edits wait while earlier ones are on their way, so a held key sends no flood."""
        room = self._client.room
        if room and self._client.up_to_date and not self.send_edits() and room is not self._taken:
            self._take(room)
            own = [player.name for seat, player in zip(room.seats, room.players, strict=True) if seat.kind == HUMAN]
            if self._host and own and (me := room.person(room.you)) and me.name != own[0]:
                self._client.request(Rename(own[0]))
