"""The controls that a player can rebind, and the row of hints that shows them. The keys are the original's."""

from collections.abc import Mapping

from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.ui.gunner import Gunner
from potshot.shell import hints
from potshot.shell.controls import Scheme
from potshot.shell.hints import Hint

_CONTROLS = (
    ("left", "Tilt the gun left", "left", "left"),
    ("right", "Tilt the gun right", "right", "right"),
    ("up", "More power", "up", "up"),
    ("down", "Less power", "down", "down"),
    ("up_100", "100 more power", "pageup", "rt"),
    ("down_100", "100 less power", "pagedown", "lt"),
    ("fire", "Fire", "space", "a"),
    ("next_weapon", "Next weapon", "tab", "rb"),
    ("previous_weapon", "Previous weapon", "backspace", "lb"),
    ("reverse", "Reverse direction", "i", "ls"),
    ("h_guidance", "H guidance", "h", "x"),
    ("v_guidance", "V guidance", "v", "y"),
    ("cards", "Status cards", "c", "rs"),
    ("hurry", "Hold to hurry", "f", "b"),
)

SCHEME = Scheme(
    "tankwars",
    {name: label for name, label, _, _ in _CONTROLS},
    [{name: key for name, _, key, _ in _CONTROLS}],
    {name: button for name, _, _, button in _CONTROLS},
)


def key_hints(bound: Mapping[str, Mapping[str, str]], gunner: Gunner | None, *, may_hurry: bool) -> list[Hint]:
    """What can be pressed just now, as the player has bound it."""

    def hint(text: str, *controls: str) -> Hint:
        return Hint(text, *(" ".join(bound[device][control] for control in controls) for device in ("keys1", "pad")))

    if gunner is None:
        return [*[hint("Hold to hurry", "hurry")] * may_hurry, hints.PAUSE, hints.HELP]
    if gunner.target:
        return [hint("Target", "left", "right"), hint("Fire", "fire"), Hint("Cancel", "escape", "b")]
    systems = (system for system in (Item.H_GUIDANCE, Item.V_GUIDANCE) if gunner.tank.count(system))
    return [
        hint("Angle", "left", "right"),
        hint("Power", "up", "down"),
        hint("±100", "up_100", "down_100"),
        hint("Weapon", "next_weapon"),
        *(hint(system.label, system.value) for system in systems),
        hint("Fire", "fire"),
        hints.PAUSE,
        hints.HELP,
    ]
