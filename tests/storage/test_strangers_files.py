"""A match file may come from anyone. A bad one gets a plain reason, and is left as it was."""

import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from potshot.backends.files.store import FileStore
from potshot.catalog import NAMES
from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.core.players import Player
from potshot.core.rules import Over
from potshot.games.spacewar.rules.state import Torpedo
from potshot.storage import format as layout
from potshot.storage import library
from potshot.storage.playback import Playback
from potshot.storage.recording import Recording
from potshot.storage.resuming import resume_match
from tests.storage.matches import forged, record, with_entries, with_state

START = len(layout.SIGNATURE)


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    """For each game, the bytes of a short unfinished match."""
    folder = tmp_path_factory.mktemp("good")
    for name, steps in (("spacewar", 250), ("tankwars", 260), ("shadowbox", 6)):
        record(folder / name, name, steps)
    return {name: (folder / name).read_bytes() for name in NAMES}


def in_setup(**changes):
    return lambda header: replace(header, setup=replace(header.setup, **changes))


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :]


def many_torpedoes(state):
    state.torpedoes = [Torpedo(number, 0.0, 0.0, 1.0, 1.0, 0, 9) for number in range(2000)]


def a_million_torpedoes(state):
    state.torpedoes = [Torpedo(1, 0.0, 0.0, 1.0, 1.0, 0, 9)] * 1_000_000


def bomb(data):
    """A chunk that claims to be small, and unpacks to 50 MB."""
    block = layout.scan(data).blocks[-1]
    label, packed = bytes(block.label), zlib.compress(bytes(50 << 20))
    sizes = b"".join(size.to_bytes(4, "big") for size in (len(label), len(packed), 100))
    crc = lambda part: zlib.crc32(part).to_bytes(4, "big")  # noqa: E731
    return data + sizes + crc(sizes) + label + packed + crc(label + packed)


BAD = {
    "is empty": lambda data: b"",
    "is not a Potshot match file": lambda data: b"\x89PNG\r\n\x1a\n" + data,
    "cut short": lambda data: data[:60],
    "is damaged at byte": lambda data: flipped(data, len(data) // 2),
    "newer Potshot (file format 2": lambda data: data[:START] + b"\0\2" + data[START + 2 :],
    "newer Potshot (Spacewar rules": lambda data: forged(data, lambda header: replace(header, rules_version=99)),
    "does not have: 'pong'": lambda data: forged(data, in_setup(game="pong")),
    "1 to 5 players": lambda data: forged(data, in_setup(players=(Player("cadet", "A"),) * 6)),
    "no player 'os.system'": lambda data: forged(data, in_setup(players=(Player("os.system", "A"),) * 3)),
    "GG cannot be 'nan'": lambda data: forged(data, in_setup(options={"GG": float("nan")})),
    "a seat that does not exist": lambda data: forged(data, body=with_entries(lambda steps: [{7: 1}, *steps[1:]])),
    "impossible: a seat": lambda data: forged(data, label=lambda label: replace(label, result=Over((9,)))),
    "a result that its state denies": lambda data: forged(data, label=lambda label: replace(label, result=Over())),
    "holds something impossible": lambda data: forged(
        data, body=with_state("spacewar", lambda state: setattr(state.ships[0], "x", float("nan"))), chunk=2
    ),
    "something impossible": lambda data: forged(data, body=with_state("spacewar", many_torpedoes), chunk=2),
    "bytes in one chunk": lambda data: forged(data, body=with_state("spacewar", a_million_torpedoes), chunk=2),
    "10,000,000 steps": lambda data: forged(data, label=lambda label: replace(label, steps=label.steps * 10**6)),
    "does not unpack to its stated size": bomb,
}


@pytest.mark.parametrize("reason", BAD)
def test_a_bad_file_gets_its_reason_and_status_1_and_is_left_as_it_was(potshot, good, tmp_path, reason):
    path, data = tmp_path / "theirs.potshot", BAD[reason](good["spacewar"])
    path.write_bytes(data)
    for command in ("check", "open"):
        status, out, err = potshot(command, path)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert reason in err
        assert "theirs.potshot" in err
    assert path.read_bytes() == data


def test_a_missing_file_a_folder_and_a_huge_file_are_refused_without_being_read(potshot, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(layout.MAX_FILE_BYTES + 1)
    for name, reason in (("absent", "cannot be read: "), ("", "is not a file"), ("huge", "past the limit")):
        status, _, err = potshot("check", tmp_path / name)
        assert (status, reason in err) == (1, True)


def test_check_notices_commands_that_do_not_lead_to_the_stored_state(potshot, good, tmp_path):
    (tmp_path / "f").write_bytes(forged(good["spacewar"], body=with_entries(lambda steps: [{}] * len(steps)), chunk=2))
    status, _, err = potshot("check", tmp_path / "f")
    assert (status, "checksum at step 200 differs" in err) == (1, True)


def test_check_fails_for_any_one_changed_byte(good):
    data = good["shadowbox"]
    for place in range(0, len(data), 3):
        with pytest.raises(PotshotError):
            Recording(flipped(data, place), "f").check()


def test_a_file_never_makes_us_load_code(potshot, good, tmp_path):
    (tmp_path / "trap.py").write_text("import pathlib\npathlib.Path(__file__).with_name('sprung').touch()")
    players = (Player(f"{tmp_path / 'trap.py'}:Bot", "Bot"), Player("cadet", "B"), Player("cadet", "C"))
    (tmp_path / "f").write_bytes(forged(good["spacewar"], in_setup(players=players)))
    assert potshot("check", tmp_path / "f")[0] == 0
    status, _, err = potshot("open", tmp_path / "f")
    assert (status, "--players FILE.py:Class,cadet,cadet" in err) == (1, True)
    assert not (tmp_path / "sprung").exists()


def test_names_in_a_file_are_cleaned(good):
    players = tuple(Player("cadet", name) for name in ("\x1b[2J\0", "\u200b", "x" * 500))
    names = [
        player.name for player in Recording(forged(good["spacewar"], in_setup(players=players)), "f").setup.players
    ]
    assert names == ["[2J", "Player 2", "x" * 20]


def test_the_list_still_opens_with_bad_files_among_good_ones(good):
    library.folder(FileStore()).mkdir(parents=True)
    reasons = ["is empty", "cut short", "is not a Potshot match file", "newer Potshot (file format 2"]
    for number, data in enumerate([good["tankwars"], *(BAD[reason](good["spacewar"]) for reason in reasons)]):
        (library.folder(FileStore()) / f"{number}.potshot").write_bytes(data)
    listed = sorted(library.saved_matches(FileStore()), key=lambda match: match.path)
    assert listed[0].summary.game.name == "tankwars"
    assert [reason in match.problem for match, reason in zip(listed[1:], reasons, strict=True)] == [True] * 4


def use(data):
    """All that the program does with a file. It may be refused, but only with our own error."""
    with suppress(PotshotError):
        opened = Recording(data, "f")
        playback = Playback(opened)
        playback.seek(opened.steps - 20)
        playback.update(5)
        bots, _ = resume_match(opened)
        for _ in range(10):
            if not isinstance(bots.match.due(), Over) and len(bots.by_seat) == len(opened.setup.players):
                bots.step()
        opened.check()


@given(st.sampled_from(NAMES), st.integers(0), st.integers(0, 40), st.binary(max_size=40))
def test_fuzzed_bytes_raise_nothing_but_our_own_error(good, name, place, length, patch):
    place %= len(good[name])
    use(good[name][:place] + patch + good[name][place + length :])


ODD = st.sampled_from(
    [-1, 0, 1, 2, 5, 11, 299, 10**6, 2**63, -(2**40), 1e300, -0.5, float("inf"), None, True, "", b"", [], {}]
)


def mutated(data, plain):
    """`plain`, with one value somewhere inside it changed."""
    if isinstance(plain, dict | list) and plain and data.draw(st.integers(0, 9)):
        key = data.draw(st.sampled_from(list(plain) if isinstance(plain, dict) else range(len(plain))))
        plain[key] = mutated(data, plain[key])
        return plain
    return data.draw(st.sampled_from([plain[1:], plain * 2]) | ODD if isinstance(plain, list | bytes) else ODD)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=150)
@given(st.data())
def test_fuzzed_contents_with_right_checksums_raise_nothing_but_our_own_error(good, name, data):
    def change(stored):
        return codec.encode(mutated(data, codec.decode(stored)))

    def memories(body):
        return replace(body, resume_data=replace(body.resume_data, memories={0: change(body.resume_data.memories[0])}))

    bodies = [lambda body: replace(body, snapshot=change(body.snapshot))] * 3
    bodies += [with_entries(lambda steps: mutated(data, steps)), memories]
    use(forged(good[name], body=data.draw(st.sampled_from(bodies)), chunk=data.draw(st.sampled_from([-1, -2]))))
