from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potshot.core.errors import UsageError
from potshot.core.match import Match, Setup
from potshot.core.text import printable
from potshot.games.shadowbox import Probe, Reveal
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.puzzle_id import read_id, write_id
from potshot.games.shadowbox.rules.rays import cells
from potshot.games.shadowbox.rules.scenario import Puzzle, daily_puzzle, daily_result
from tests.games.shadowbox.boxes import BALLS, BALLS_ID

DIGITS = BALLS_ID.partition(":")[2]


def match_of(puzzle):
    return Match(GAME, Setup.of(GAME, ["human"], puzzle.assignments(), scenario=puzzle))


@st.composite
def puzzles(draw):
    width, height = draw(st.integers(2, 20)), draw(st.integers(2, 20))
    most = min(30, width * height - 1)
    balls = draw(st.lists(st.sampled_from(cells(width, height)), min_size=1, max_size=most, unique=True))
    return Puzzle(width, height, tuple(balls))


@pytest.mark.parametrize(
    "text",
    [BALLS_ID, f"M4m4h8w8:{DIGITS.upper()}", f"m4:{DIGITS}", f" w8h8 m4M4:\r\n{DIGITS[:7]}\t{DIGITS[7:]}\n"],
)
def test_order_defaults_spaces_and_the_case_of_digits_do_not_matter(text):
    assert tuple(sorted(read_id(text).balls)) == BALLS


@pytest.mark.parametrize(
    "text",
    [
        f'"{BALLS_ID}"',
        f"`{BALLS_ID}`.",
        f"\u201c{BALLS_ID}\u201d",
        f"w8h8m4M4\uff1a\u200b{DIGITS[:9]}\xad{DIGITS[9:]}\u200e",
        f"https://example.org/puzzles/js/blackbox.html#{BALLS_ID}",
        f"<https://example.org/puzzles/js/blackbox.html#w8h8m4M4%3A{DIGITS}>",
        f"example.org/puzzles/js/blackbox.html#{BALLS_ID}",
        f"www.example.org/~someone/blackbox.html#w8h8m4M4%3a{DIGITS}",
        f"HTTPS://EXAMPLE.ORG/blackbox.html#{BALLS_ID}",
        f"file:///C:/puzzles/blackbox.html#{BALLS_ID}",
        f"blackbox.html#{BALLS_ID}",
        f"#{BALLS_ID}",
        f"[Box #2](https://example.org/blackbox.html#{BALLS_ID})",
        f"<https://example.org/blackbox.html#{BALLS_ID}|example.org/blackbox.html#{BALLS_ID}>",
        f"Try this one: example.org/blackbox.html#{BALLS_ID} a bad face, eh?",
        f"Puzzle 2 {BALLS_ID} beat 12",
        f"https://example.org/blackbox.html#w8h8m4M4:{DIGITS[:8]}\n  {DIGITS[8:]}&from=chat",
        f"https://example.com/?url=https%3A%2F%2Fexample.org%2Fblackbox.html%23w8h8m4M4%253A{DIGITS}&data=05",
    ],
)
def test_an_id_is_found_inside_what_chat_and_mail_wrap_it_in(text):
    assert tuple(sorted(read_id(text).balls)) == BALLS


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no colon"),
        ("w8h8m4M4#12345", "#seed"),
        ("https://example.org/blackbox.html#w8h8m4M4%2312345", "#seed"),
        ("example.org/blackbox.html#w8h8m4M4#12345", "#seed"),
        ("https://example.org/blackbox.html", "link holds no puzzle"),
        (f"example.org/blackbox.html#w8h8m4M4:{DIGITS[:-1]}", "19 digits"),
        (f"{BALLS_ID} {write_id(Puzzle(8, 8, ((1, 1),)))}", "one whole ID"),
        (f"W8h8m4M4:{DIGITS}", "only w, h, m and M"),
        (f"w9h8m4M4:{DIGITS}", "disagrees"),
        (f"w8h8m4M4:{DIGITS[:-1]}0", "disagrees"),
        (f"w8h8m4M4:{DIGITS[:-1]}", "19 digits"),
        (f"w8h8m4M4:{DIGITS[:-1]}g", "not a hex digit"),
        (f"w8h8:{DIGITS}", "outside its own range of 5 to 5"),
        (write_id(Puzzle(8, 8, ((9, 1),))), "off the board"),
        (write_id(Puzzle(8, 8, ((3, 1), (3, 1)))), "given twice"),
        (write_id(Puzzle(21, 8, BALLS)), "sides go from 2 to 20"),
        (write_id(Puzzle(2, 2, cells(2, 2))), "takes 1 to 3"),
        (write_id(Puzzle(8, 8, ())), "takes 1 to 30"),
    ],
)
def test_a_damaged_id_gets_its_reason(text, reason):
    with pytest.raises(UsageError, match=reason):
        read_id(text)


@settings(max_examples=40)
@given(puzzles())
def test_any_puzzle_comes_back_from_its_id_and_starts_a_match(puzzle):
    assert read_id(write_id(puzzle)) == puzzle
    assert match_of(puzzle).state.boxes[0].balls == tuple(sorted(puzzle.balls))


@settings(max_examples=200)
@given(st.text(max_size=6) | st.text("whmM0123456789abcdef:# ", max_size=6), st.integers(0, 29), st.integers(0, 29))
def test_any_text_is_a_playable_puzzle_or_a_usage_error(patch, start, length):
    text = BALLS_ID[:start] + patch + BALLS_ID[start + length :]
    try:
        puzzle = read_id(text)
    except UsageError as error:
        assert str(error) == printable(str(error))
    else:
        assert match_of(puzzle).view(0).phase == "search"


def test_the_daily_box_depends_on_the_date_alone():
    assert write_id(daily_puzzle(date(2027, 1, 4))) == "w8h8m4M4:302a52279f3efb079a0e"
    assert len({daily_puzzle(date(2027, 1, day)).balls for day in range(1, 32)}) == 31


def test_the_daily_result_names_no_port_or_cell():
    puzzle = Puzzle(8, 8, BALLS, "2027-01-04")
    match = match_of(puzzle)
    for command in (Probe("T1"), Probe("T2"), Reveal((*BALLS[:3], (8, 1)))):
        match.advance({0: command})
    assert daily_result(match.view(0).boxes[0], 11) == "Potshot daily box 2027-01-04\n8 points, great, par 11\n▬▪ ●●●○"
