"""The original's command line: `G30 C75 RR S+`."""

import re
from collections.abc import Iterable

from potshot.core.arguments import Arguments
from potshot.core.errors import UsageError
from potshot.core.text import quoted
from potshot.games.tankwars.rules.options import OPTIONS
from potshot.games.tankwars.rules.rounds import BACKGROUNDS

_FLAGS = {
    "S": "sound",
    "F": "fly_sound",
    "T": "shot_trace",
    "D": "tanks_fall",
    "K": "explosions_kill",
    "B": "computers_buy",
    "P": "palette_rotation",
}
_WORDS: dict[str, tuple[str, object]] = {
    **{letter + sign: (name, sign == "+") for letter, name in _FLAGS.items() for sign in "+-"},
    **{f"BK{letter}": ("background", letter) for letter in BACKGROUNDS},
    "BK+": ("background", "random"),
    "BK-": ("background", "none"),
    "C+": ("crumble", 100),
    "C-": ("crumble", 0),
    "R+": ("rebound", "yes"),
    "R-": ("rebound", "no"),
    "RR": ("rebound", "random"),
    "I+": ("visible_shot", False),
    "I-": ("visible_shot", True),
}
_NUMBERS = {"C": "crumble", "G": "rounds", "P": "palette_speed", "SPEED": "speed", "FALLDELAY": "fall_delay"}
_HARDWARE = {"X+": "keyboard", "X-": "keyboard", "H+": "video", "H-": "video", "CRUDE": "palette"}

ALLOWED = (
    "S F I T D K B P M X H, each with + or -; C+ C- C0..C100; R+ R- RR; G1..G99; BK+ BK- BKA..BKE; "
    "P0..P999; SPEED0..SPEED9999; FALLDELAY0..FALLDELAY99999; MEM; SKIP; CRUDE"
)


def read_switches(words: Iterable[str]) -> Arguments:
    """Raises UsageError for the first word that is not a switch."""
    assignments: list[tuple[str, object]] = []
    flags: dict[str, bool] = {}
    notes = []
    for word in words:
        switch = word.removeprefix("/").upper() if word.isascii() else ""
        if switch in _WORDS:
            assignments.append(_WORDS[switch])
        elif switch in ("M+", "M-"):
            flags["no_mouse"] = switch == "M-"
        elif switch == "SKIP":
            flags["skip_title"] = True
        elif switch == "MEM":
            flags["show_memory"] = True
        elif switch in _HARDWARE:
            notes.append(f"{switch} was for DOS {_HARDWARE[switch]} hardware, and does nothing here.")
        else:
            assignments.append(_numbered(word, switch))
    return Arguments(assignments, frozenset(name for name, on in flags.items() if on), notes=notes)


def _numbered(word: str, switch: str) -> tuple[str, object]:
    parts = re.fullmatch(r"([A-Z]+)([0-9]+)", switch)
    if not parts or parts[1] not in _NUMBERS:
        raise UsageError(f"There is no switch {quoted(word)}.\nThe switches are: {ALLOWED}.")
    option = OPTIONS[_NUMBERS[parts[1]]]
    try:
        return option.name, option.parse(parts[2])
    except UsageError:
        raise UsageError(
            f"The switch {quoted(word)} is out of range: {parts[1]} ({option.label}) takes {option.allowed}."
        ) from None
