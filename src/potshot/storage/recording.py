"""A match file, opened. It may come from a stranger, so nothing in it is used before it is checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import PurePath
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from potshot.catalog import NAMES, game_named
from potshot.core import codec
from potshot.core.errors import IllegalCommand, InvalidState, PotshotError, UsageError, require
from potshot.core.match import Entry, Match, Setup
from potshot.core.players import Player
from potshot.core.rules import Over
from potshot.core.text import clean_name, printable, quoted
from potshot.core.upgrades import UpgradeContext, Upgrader, first_difference
from potshot.storage import format as layout
from potshot.storage.format import BadMatchFile, Body, Header, Label, Mark, ResumeData
from potshot.storage.store import FileTooLarge, NotAFile, Store, cause


class UnreadableMatch(PotshotError):
    def __init__(self, name: str, reason: str) -> None:
        self.reason = printable(reason)[:300]
        super().__init__(f"{printable(name)} {self.reason}.")


class Recording:
    """Chunk 0 holds the first state. Each later one holds commands, and the state that they led to."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._differs: bool | None = None
        with self._errors_naming_file():
            layout.refuse_if_over(len(data), layout.MAX_FILE_BYTES, "bytes")
            scan = layout.scan(data)
            if len(scan.blocks) < 2:
                raise BadMatchFile(f"is {'damaged' if scan.tail == 'garbled' else 'cut short'} before the match begins")
            self.data = data[: scan.whole_bytes]
            self.tail = scan.tail
            self._blocks = scan.blocks[1:]
            self._counted: set[int] = set()
            self._play_bytes = 0
            self._last_read: tuple[int, Body] | None = None
            self._read_header(codec.decode(bytes(scan.blocks[0].label), Header))
            self.labels: list[Label] = [codec.decode(bytes(block.label), Label) for block in self._blocks]
            self._check_labels()

    @classmethod
    def open(cls, store: Store, path: PurePath) -> Self:
        try:
            return cls(store.read(path, layout.MAX_FILE_BYTES), str(path))
        except NotAFile:
            raise UnreadableMatch(str(path), "is not a file") from None
        except FileTooLarge:
            raise UnreadableMatch(str(path), f"is past the limit of {layout.MAX_FILE_BYTES:,} bytes") from None
        except OSError as error:
            raise UnreadableMatch(str(path), f"cannot be read: {cause(error)}") from None

    @contextmanager
    def _errors_naming_file(self) -> Iterator[None]:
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
        self._first_version = version = header.rules_version
        self._upgrader = Upgrader(self.game.upgrades, version, UpgradeContext(stored.options, players, stored.seed))
        options = self.game.options.admit(self._upgrader.options, len(players))
        scenario = stored.scenario and self._upgrader.upgrade("scenario", stored.scenario, version)
        self.setup = Setup(stored.game, options, players, stored.seed, scenario)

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
            layout.refuse_if_over(later.steps - earlier.steps, layout.MAX_CHUNK_STEPS, "steps in one chunk")
        for label in self.labels:
            self._refuse_newer(label.rules_version)
            require(label.rules_version >= self._first_version, "a chunk that is older than the match")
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

    def may_differ(self, chunk: int = 0) -> bool:
        """Whether an upgrade since this chunk says that its commands may now lead elsewhere."""
        return self._upgrader.changes_play(self.labels[chunk].rules_version)

    @property
    def older_rules(self) -> bool:
        """Whether some of the match does lead elsewhere now. It is played again to find out, if it may."""
        if self._differs is None:
            self._differs = self.may_differ() and self._replay_all()
        return self._differs

    @property
    def notice(self) -> str | None:
        return "The last save in this file is incomplete, so it ends at the one before." if self.tail else None

    def _body(self, chunk: int) -> Body:
        """Each chunk that is unpacked counts once towards the limit, which bounds the time that a file can take."""
        chunk %= len(self._blocks)
        if self._last_read is None or self._last_read[0] != chunk:
            body = self._blocks[chunk].play()
            if chunk not in self._counted:
                self._counted.add(chunk)
                self._play_bytes += body.play_bytes
            layout.refuse_if_over(self._play_bytes, layout.MAX_PLAY_BYTES, "bytes of commands and states")
            layout.refuse_if_over(len(body.snapshot), layout.MAX_STATE_BYTES, "bytes in one state")
            self._last_read = chunk, body
        return self._last_read[1]

    def play_bytes(self) -> int:
        """No less than the size of all the commands and states, and exactly that if it may be near the limit."""
        stated = sum(block.unpacked_size for block in self._blocks)
        if stated < layout.MAX_PLAY_BYTES // 2:
            return stated
        with self._errors_naming_file():
            return sum(self._body(chunk).play_bytes for chunk in range(len(self._blocks)))

    def entries(self, chunk: int) -> list[Entry]:
        """The commands that lead to this chunk's snapshot. Empty, if changed rules can make no sense of them."""
        types = self.game.types
        kind: Any = list[dict[int, types.command] | tuple[types.order]]  # type: ignore[name-defined]
        with self._errors_naming_file():
            stored = bytes(self._body(chunk).entries)
            layout.refuse_if_over(layout.array_length(stored), layout.MAX_CHUNK_ENTRIES, "commands in one chunk")
            try:
                upgraded = self._upgrader.entries(stored, self.labels[chunk].rules_version)
                entries: list[Entry] = codec.decode(upgraded, kind)
            except (msgspec.DecodeError, InvalidState):
                if self.may_differ(chunk):
                    return []
                raise
            steps = [entry for entry in entries if isinstance(entry, dict)]
            require(set().union(*steps) <= set(range(len(self.setup.players))), "a seat that does not exist")
            require(len(steps) == self.labels[chunk].steps - self.labels[max(0, chunk - 1)].steps, "missing steps")
            return entries

    def load_chunk(self, match: Match, chunk: int) -> None:
        """Put `match` in the state that this chunk ends in."""
        with self._errors_naming_file():
            label = self.labels[chunk]
            match.restore(self._upgrader.upgrade("state", self._body(chunk).snapshot, label.rules_version), label.steps)
            match.forfeit = label.forfeit

    def new_match(self) -> Match:
        with self._errors_naming_file():
            return Match(self.game, self.setup)

    def resume_data(self) -> ResumeData:
        """Those of the last save, upgraded."""
        upgrade, version = self._upgrader.upgrade, self.labels[-1].rules_version
        with self._errors_naming_file():
            resume_data = self._blocks[-1].body().resume_data
            return replace(
                resume_data,
                memories={
                    seat: upgrade("memory", memory, version, seat) for seat, memory in resume_data.memories.items()
                },
                screen=resume_data.screen and upgrade("screen", resume_data.screen, version),
            )

    def validate(self) -> Match:
        """Decode and validate every chunk without playing it. Returns the match as it was left."""
        match = self.new_match()
        for chunk in range(len(self.labels)):
            self.entries(chunk)
            self.load_chunk(match, chunk)
        self.resume_data()
        with self._errors_naming_file():
            require(isinstance(match.due(), Over) == (self.result is not None), "a result that its state denies")
        return match

    def check(self) -> Match:
        """Play every command again, and raise unless each leads to the stored state, upgraded.

        A chunk may lead elsewhere only if an upgrade says that play has changed. `older_rules` is then true.
        """
        if self.tail == "garbled":
            raise UnreadableMatch(self.name, "is damaged in its last chunk; the match opens at the one before")
        last = self.validate()
        self._differs = self._replay_all()
        return last

    def _replay_all(self) -> bool:
        """Whether any chunk led elsewhere, of those that may."""
        match, differs = self.new_match(), False
        for chunk in range(len(self.labels)):
            if problem := self._replay(match, chunk):
                if not self.may_differ(chunk):
                    raise UnreadableMatch(self.name, f"does not replay: {problem}")
                differs = True
        return differs

    def _replay(self, match: Match, chunk: int) -> str | None:
        """Play this chunk's commands, then load its state. Returns how the two disagree, if they do."""
        try:
            for entry in self.entries(chunk):
                match.apply(entry)
        except IllegalCommand as error:
            self.load_chunk(match, chunk)
            return f"a command before step {self.labels[chunk].steps:,} is illegal: {str(error).rstrip('.')}"
        replayed = match.snapshot()
        self.load_chunk(match, chunk)
        if replayed == (stored := match.snapshot()):
            return None
        differs = f"the checksum at step {match.steps:,} differs"
        version = self.labels[max(0, chunk - 1)].rules_version
        if version == self.game.rules_version:
            return differs
        where = first_difference(codec.decode(replayed), codec.decode(stored))
        return where and f"{differs} in {where}, after the upgrade from rules {version}"
