"""A match file, opened. It may come from a stranger, so nothing in it is used before it is checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import msgspec

from potshot.catalog import NAMES, game_named
from potshot.core import codec
from potshot.core.errors import IllegalCommand, InvalidState, PotshotError, UsageError, require
from potshot.core.match import Entry, Match, Setup
from potshot.core.players import Player
from potshot.core.rules import Over
from potshot.core.text import clean_name, printable, quoted
from potshot.storage import files
from potshot.storage import format as layout
from potshot.storage.format import BadMatchFile, Body, Extras, Header, Label, Mark


class UnreadableMatch(PotshotError):
    def __init__(self, name: str, reason: str) -> None:
        self.reason = printable(reason)[:300]
        super().__init__(f"{printable(name)} {self.reason}.")


class Recording:
    """Chunk 0 holds the first state. Each later one holds commands, and the state that they led to."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        with self._named():
            layout.refuse_if_over(len(data), layout.MAX_FILE_BYTES, "bytes")
            scan = layout.scan(data)
            if len(scan.frames) < 2:
                raise BadMatchFile(f"is {'damaged' if scan.tail == 'garbled' else 'cut short'} before the match begins")
            self.data = data[: scan.whole_bytes]
            self.tail = scan.tail
            self._frames = scan.frames[1:]
            self._read_header(codec.decode(bytes(scan.frames[0].label), Header))
            self.labels: list[Label] = [codec.decode(bytes(frame.label), Label) for frame in self._frames]
            self._check_labels()

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            if path.exists() and not path.is_file():
                raise UnreadableMatch(str(path), "is not a file")
            if path.stat().st_size > layout.MAX_FILE_BYTES:
                raise UnreadableMatch(str(path), f"is past the limit of {layout.MAX_FILE_BYTES:,} bytes")
            return cls(path.read_bytes(), str(path))
        except OSError as error:
            raise UnreadableMatch(str(path), f"cannot be read: {files.cause(error)}") from None

    @contextmanager
    def _named(self) -> Iterator[None]:
        """Whatever is wrong, say which file it is wrong with."""
        try:
            yield
        except BadMatchFile as error:
            raise UnreadableMatch(self.name, str(error)) from None
        except (msgspec.DecodeError, InvalidState, UsageError, IllegalCommand) as error:
            reason = str(error).partition("\n")[0].rstrip(".")
            raise UnreadableMatch(self.name, f"holds something impossible: {reason}") from None

    def _read_header(self, header: Header) -> None:
        stored = header.setup
        if stored.game not in NAMES:
            raise BadMatchFile(f"is of a game that this Potshot does not have: {quoted(stored.game)}")
        self.game = game_named(stored.game)
        self._refuse_newer(header.rules_version)
        self.game.check_seats(len(stored.players))
        require(stored.seed >= 0, "a negative seed")
        players = tuple(
            Player(printable(player.kind), clean_name(player.name, f"Player {seat + 1}"), player.remote)
            for seat, player in enumerate(stored.players)
        )
        for seat, player in enumerate(players):
            self.game.player(player.kind, seat)
        options = self.game.options.admit(stored.options, len(players))
        self.setup = Setup(stored.game, options, players, stored.seed, stored.scenario)

    def _refuse_newer(self, version: int) -> None:
        if version > self.game.rules_version:
            ours = self.game.rules_version
            raise BadMatchFile(f"is from a newer Potshot ({self.game.title} rules {version}; this one has {ours})")

    def _check_labels(self) -> None:
        seats = range(len(self.setup.players))
        require(self.labels[0].steps == 0, "it does not start at the beginning")
        layout.refuse_if_over(self.steps, layout.MAX_STEPS, "steps")
        for earlier, later in pairwise(self.labels):
            require(earlier.steps <= later.steps, "its chunks are out of order")
            layout.refuse_if_over(later.steps - earlier.steps, layout.MAX_CHUNK_ENTRIES, "steps in one chunk")
        for label in self.labels:
            self._refuse_newer(label.rules_version)
            named = [mark.seat for mark in label.marks if mark.seat is not None]
            named += [*(label.result.winners if label.result else ()), *([label.forfeit.seat] if label.forfeit else ())]
            require(all(seat in seats for seat in named), "a seat that does not exist")
            require(all(mark.step <= label.steps for mark in label.marks), "a mark past the end")
            require(len(label.standings.scores) == len(label.standings.round_wins) == len(seats), "odd standings")

    @property
    def steps(self) -> int:
        return self.labels[-1].steps

    @property
    def result(self) -> Over | None:
        return self.labels[-1].result

    @property
    def marks(self) -> list[Mark]:
        return [mark for label in self.labels for mark in label.marks]

    def is_older(self, chunk: int) -> bool:
        """Whether this chunk was played under other rules, so that its commands may now lead elsewhere."""
        return self.labels[chunk].rules_version < self.game.rules_version

    @property
    def older_rules(self) -> bool:
        return any(map(self.is_older, range(len(self.labels))))

    @property
    def notice(self) -> str | None:
        return "The last save in this file is incomplete, so it ends at the one before." if self.tail else None

    def _body(self, chunk: int) -> Body:
        body: Body = codec.decode(self._frames[chunk].unpack(), Body)
        return body

    def entries(self, chunk: int) -> list[Entry]:
        """The commands that lead to this chunk's snapshot. None, if older rules' commands no longer make sense."""
        types = self.game.types
        kind: Any = list[dict[int, types.command] | tuple[types.order]]  # type: ignore[name-defined]
        with self._named():
            stored = self._body(chunk).entries
            try:
                entries: list[Entry] = codec.decode(stored, kind)
            except msgspec.DecodeError:
                if self.is_older(chunk):
                    return []
                raise
            layout.refuse_if_over(len(entries), layout.MAX_CHUNK_ENTRIES, "commands in one chunk")
            steps = [entry for entry in entries if isinstance(entry, dict)]
            require(set().union(*steps) <= set(range(len(self.setup.players))), "a seat that does not exist")
            require(len(steps) == self.labels[chunk].steps - self.labels[max(0, chunk - 1)].steps, "missing steps")
            return entries

    def _snapshot(self, chunk: int) -> bytes:
        snapshot = self._body(chunk).snapshot
        version = self.labels[chunk].rules_version
        for upgrade in (step for since, step in sorted(self.game.upgrades.items()) if since >= version):
            try:
                snapshot = codec.encode(upgrade(codec.decode(snapshot)))
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                raise InvalidState("a state that its rules version never had") from error
        return snapshot

    def take_up(self, match: Match, chunk: int) -> None:
        """Put `match` in the state that this chunk ends in."""
        with self._named():
            match.restore(self._snapshot(chunk), self.labels[chunk].steps)
            match.forfeit = self.labels[chunk].forfeit

    def new_match(self) -> Match:
        with self._named():
            return Match(self.game, self.setup)

    def extras(self) -> Extras:
        with self._named():
            return self._body(-1).extras

    def vet(self) -> Match:
        """Decode and validate every chunk without playing it. Returns the match as it was left."""
        match = self.new_match()
        for chunk in range(len(self.labels)):
            self.entries(chunk)
            self.take_up(match, chunk)
        with self._named():
            require(isinstance(match.due(), Over) == (self.result is not None), "a result that its state denies")
        return match

    def check(self) -> Match:
        """Play every command again, and raise unless each leads to the stored state. Older rules are only vetted."""
        if self.tail == "garbled":
            raise UnreadableMatch(self.name, "is damaged in its last chunk; the match opens at the one before")
        last = self.vet()
        match = self.new_match()
        for chunk, label in enumerate(self.labels):
            if not self.is_older(chunk):
                with self._named():
                    for entry in self.entries(chunk):
                        match.apply(entry)
                replayed = match.snapshot()
            self.take_up(match, chunk)
            if not self.is_older(chunk) and replayed != match.snapshot():
                raise UnreadableMatch(self.name, f"does not replay: the checksum at step {label.steps:,} differs")
        return last
