"""Making match files, honest and otherwise."""

import pytest
from msgspec import Raw
from msgspec.structs import replace

from potshot.backends.files.store import FileStore
from potshot.catalog import game_named
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rules import Over
from potshot.storage import format as layout
from potshot.storage.format import Body, Header, Label, ResumeData
from potshot.storage.recorder import Recorder

MATCHES = {
    "spacewar": (["cadet"] * 3, {"rounds": 2, "round_limit": 400, "formula": True}),
    "tankwars": (["lobber", "windless", "twanger"], {"rounds": 2}),
    "shadowbox": (["solver", "novice"], {"rounds": 2}),
}


def new_match(name, seed=7, **changes):
    game, (players, options) = game_named(name), MATCHES[name]
    return Match(game, Setup.of(game, players, {**options, **changes}, seed))


def play(bots, recorder, steps=None):
    """To the end, or until `steps` have been taken in all."""
    recorder.resume_data = lambda: ResumeData(bots.memories())
    while not isinstance(bots.match.due(), Over) and bots.match.steps != steps:
        recorder.note(bots.step())
        recorder.save_if_due()


def record(path, name="spacewar", steps=None, seed=7):
    match = new_match(name, seed)
    recorder = Recorder(FileStore(), path, match, pytest.fail)
    play(BotRunner(match), recorder, steps)
    recorder.close()
    return match


def forged(data, header=lambda header: header, label=lambda label: label, body=lambda body: body, chunk=-1):
    """The same file with its header, every label and one chunk's body changed, and all its checksums right."""
    first, *blocks = layout.scan(data).blocks
    out = layout.pack_opening(header(codec.decode(bytes(first.label), Header)))
    for block in blocks:
        contents = codec.decode(block.unpack(), Body)
        contents = body(contents) if chunk is None or block is blocks[chunk] else contents
        out += layout.pack_block(codec.encode(label(codec.decode(bytes(block.label), Label))), codec.encode(contents))
    return out


def with_state(game, change):
    def body(contents):
        state = codec.decode(contents.snapshot, game_named(game).types.state)
        change(state)
        return replace(contents, snapshot=codec.encode(state))

    return body


def with_entries(change):
    return lambda contents: replace(contents, entries=Raw(codec.encode(change(codec.decode(contents.entries)))))
