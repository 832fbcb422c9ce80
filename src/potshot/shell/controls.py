"""A game's controls: which keys and buttons work them, and for which seat."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from potshot.core.phone_layout import MENU, PhoneLayout
from potshot.core.rules import Seat
from potshot.shell.devices import Devices
from potshot.shell.inputs import KEYBOARD, PAD_BUTTONS, TOUCH, Input, Press
from potshot.shell.keys import NAMES, button_label, key_label

AUTO = "auto"
"""The device of a seat that has chosen none: the next free set of keys, and the next free pad."""
MOUSE = "mouse"
PAD_SET = "pad"
RESERVED = {"escape", "f1", "f11", "start", "back"}
"""Pause, help and full screen work everywhere, so nothing else may take their keys."""


@dataclass(frozen=True)
class Scheme:
    """The controls of one game that a player can rebind. With one set of keys, players take turns at it."""

    game: str
    controls: Mapping[str, str]
    """Each control's name, and its label."""
    key_sets: Sequence[Mapping[str, str]]
    """For each set, each control's key."""
    pad: Mapping[str, str]
    """Each control's button, if it has one. A phone always uses these."""
    spare_buttons: Mapping[str, str] = field(default_factory=dict)
    """Further buttons, each with the control that it works unless it has been bound to another."""
    fixed: Mapping[str, str] = field(default_factory=dict)
    """Keys and buttons that the game keeps for itself, each with what it does."""
    fixed_controls: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Names by which texts can refer to some of those, each with its key and its button."""
    touch: Mapping[str, str] = field(default_factory=dict)
    """What is written on each control's button on a touch screen."""
    touch_seats: int = 1
    """How many people can have buttons on one touch screen at once."""
    phone: PhoneLayout = MENU
    """The most buttons that a phone has in play."""

    def defaults(self) -> dict[str, dict[str, str]]:
        sets = {f"keys{number + 1}": dict(keys) for number, keys in enumerate(self.key_sets)}
        return {**sets, PAD_SET: dict(self.pad)}

    def bindings(self, changes: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
        """Each set ("keys1", ..., "pad") with those of the player's changes that make sense."""
        sets = self.defaults()
        for name, bound in sets.items() if changes else ():
            changed = changes.get(name, {})
            bound.update({control: key for control, key in changed.items() if self.accepts(name, control, key)})
        return sets

    def accepts(self, set_name: str, control: str, key: str) -> bool:
        """An empty key leaves the control with none."""
        known = PAD_BUTTONS if set_name == PAD_SET else NAMES
        return control in self.controls and (key in known or not key) and key not in (*RESERVED, *self.fixed)


def device_label(device: str) -> str:
    """For "keys2", "Keys 2"."""
    return re.sub(r"(\d+)$", r" \1", device).capitalize()


def is_handheld(device: str) -> bool:
    return device.startswith(("pad", "phone"))


def is_phone(device: str) -> bool:
    return device.startswith("phone")


def assign_devices(
    scheme: Scheme, chosen: Mapping[Seat, str], pads: Sequence[str], present: Collection[str]
) -> dict[Seat, list[str]]:
    """Each seat's devices: what it chose, or a share of those that nobody chose. Earlier seats are served first.

    A seat whose pad or phone is not `present` keeps it, and borrows a set of keys meanwhile.
    """
    key_sets = [f"keys{number + 1}" for number in range(len(scheme.key_sets))]
    free_keys = [name for name in key_sets if name not in chosen.values()]
    free_pads = [name for name in pads if name not in chosen.values()]
    if len(key_sets) == 1:
        own = {seat: [device] if device in present else [] for seat, device in chosen.items()}
        return {seat: [*held, *key_sets] if held else [*key_sets, *free_pads] for seat, held in own.items()}
    undecided = [seat for seat, device in chosen.items() if device in (AUTO, MOUSE)]
    without_device = [seat for seat, device in chosen.items() if is_handheld(device) and device not in present]
    shares = {seat: [device] for seat, device in chosen.items()}
    alone = len(undecided) == 1  # then take whichever hand position suits, and any pad
    each = 2 if alone and len(free_keys) - len(without_device) >= 2 else 1
    for place, seat in enumerate(undecided):
        shares[seat] = free_keys[place : place + each] + (free_pads if alone else free_pads[place : place + 1])
    for seat, keys in zip(without_device, free_keys[len(undecided) * each :], strict=False):
        shares[seat].insert(0, keys)
    return shares


class Controls:
    """What the seats at this screen are pressing."""

    def __init__(
        self, scheme: Scheme, changes: Mapping[str, Mapping[str, str]], chosen: Mapping[Seat, str], devices: Devices
    ) -> None:
        self.scheme = scheme
        self.chosen = dict(chosen)
        self._devices = devices
        self._taps: dict[Seat, set[str]] = {seat: set() for seat in chosen}
        self._last_used: dict[Seat, str] = {}
        self._fingers: dict[int, tuple[Seat, str]] = {}
        self._assigned: dict[Seat, list[str]] = {}
        self._assigned_from: object = None
        self.rebind(changes)

    def rebind(self, changes: Mapping[str, Mapping[str, str]]) -> None:
        self.bound = self.scheme.bindings(changes)
        """As `Scheme.bindings`."""
        self._by_key = {name: {key: control for control, key in keys.items()} for name, keys in self.bound.items()}
        spare = self.scheme.spare_buttons
        self._by_key[PAD_SET] = {**spare, **self._by_key[PAD_SET]}
        self._by_key["phone"] = {**spare, **{button: control for control, button in self.scheme.pad.items()}}

    def sources(self, seat: Seat) -> list[str]:
        """Pads that have been pulled out still count, so that nobody else's pad changes seats meanwhile."""
        pads, present = self._devices.pads.known(), self._devices.handhelds
        if (self.chosen, pads, present) != self._assigned_from:
            self._assigned_from = dict(self.chosen), pads, present
            self._assigned = assign_devices(self.scheme, self.chosen, pads, present)
        return list(self._assigned.get(seat, ()))

    def _device_and_controls(self, source: str) -> tuple[str, Mapping[str, str]]:
        """The device that `source` is on, and the control that each of its keys works."""
        if source.startswith("keys"):
            return KEYBOARD, self._by_key.get(source, {})
        return source, self._by_key["phone" if source.startswith("phone") else PAD_SET]

    def _bound_name(self, name: str, alias: str) -> str:
        """A keypad key works the control of the arrow printed on it, unless it has been given one of its own."""
        return name if not alias or any(name in keys for keys in self._by_key.values()) else alias

    def _source_of(self, press: Press, seat: Seat) -> tuple[str, str] | None:
        name = self._bound_name(press.name, press.alias)
        for source in self.sources(seat):
            device, controls = self._device_and_controls(source)
            if device == press.device and name in controls:
                return source, controls[name]
        return None

    def control_of(self, given: Input, seat: Seat) -> str | None:
        """The control of `seat` that this press (or its repeat) works, if any."""
        if not isinstance(given, Press) or (given.ctrl and given.name not in ("lctrl", "rctrl")):
            return None
        found = self._source_of(given, seat)
        return found[1] if found else None

    def held(self, seat: Seat) -> set[str]:
        """The controls that are down now."""
        down = set()
        for press in self._devices.held_presses:
            if found := self._source_of(press, seat):
                down.add(found[1])
        for owner, control in self._fingers.values():
            if owner == seat:
                down.add(control)
        return down

    def anyone_holds(self, control: str) -> bool:
        pressing = self._devices.held_presses or self._fingers
        return bool(pressing) and any(control in self.held(seat) for seat in self.chosen)

    @property
    def on_touch_screen(self) -> bool:
        return self._devices.last_used == TOUCH

    @property
    def touch_seats(self) -> list[Seat]:
        """Those that may play by touch: the first that have no pad or phone of their own."""
        free = [seat for seat, device in self.chosen.items() if device not in self._devices.handhelds]
        return free if len(self.scheme.key_sets) == 1 else free[: self.scheme.touch_seats]

    def touch(self, finger: int, target: tuple[Seat, str] | None) -> None:
        """`finger` is now on the button of this seat and control, or on none."""
        if target is None:
            self._fingers.pop(finger, None)
        elif self._fingers.get(finger) != target:
            self._fingers[finger] = target
            self._taps[target[0]].add(target[1])

    def note(self, given: Input) -> None:
        """Remember a press until `take`, so that a tap shorter than a tick counts."""
        if isinstance(given, Press) and not given.repeat:
            for seat, taps in self._taps.items():
                if found := self._source_of(given, seat):
                    self._last_used[seat] = found[0]
                    taps.add(found[1])

    def take(self, seat: Seat) -> set[str]:
        """The controls that are down, or have been since the last call."""
        taps, self._taps[seat] = self._taps.get(seat, set()), set()
        return taps | self.held(seat)

    def choice(self, seat: Seat) -> str:
        """What the phone of `seat` has picked from the game's `PhoneChoice`, if anything. It may be any text."""
        return self._devices.choices.get(self.chosen.get(seat, ""), "")

    def has_phone(self, seat: Seat) -> bool:
        """Whether it is connected now."""
        return self.chosen.get(seat) in self._devices.phones

    def source(self, seat: Seat | None) -> str:
        """What `seat` is playing with: the device that it last used, or the likeliest."""
        if seat is not None and self.has_phone(seat):
            return self.chosen[seat]
        if self.on_touch_screen and self.scheme.touch and (seat is None or seat in self.touch_seats):
            return TOUCH
        sources = (self.sources(seat) if seat is not None else None) or ["keys1"]
        likely = (self._last_used.get(seat if seat is not None else -1), self._devices.last_used)
        usable = [source for source in sources if not is_handheld(source) or source in self._devices.handhelds]
        return next((source for source in likely if source and source in usable), (usable or sources)[0])

    def label(self, seat: Seat | None, control: str) -> str:
        """What is printed on the key or button for `control`; empty if it has none."""
        return self._label_on(self.source(seat), control)

    def labels(self, seat: Seat | None) -> dict[str, str]:
        """The `label` of each control."""
        source = self.source(seat)
        return {control: self._label_on(source, control) for control in self.scheme.controls}

    def _label_on(self, source: str, control: str) -> str:
        if source == TOUCH:
            return self.scheme.touch.get(control, "")
        if is_phone(source):
            return self.scheme.phone.symbols.get(self.scheme.pad.get(control, ""), "")
        if control in self.scheme.fixed_controls:
            key, button = self.scheme.fixed_controls[control]
            return button_label(button) if source.startswith("pad") else key_label(key)
        if source.startswith("keys"):
            return key_label(self.bound.get(source, {}).get(control, ""))
        return button_label(self.bound[PAD_SET].get(control, ""))

    def key_labels(self, set_name: str) -> list[str]:
        return [key_label(key) for key in self.bound.get(set_name, {}).values()]

    def spell(self, text: str, seat: Seat | None) -> str:
        """`text` with each {control} replaced by its key, and each [for keys|for touch] by the half that applies."""
        text = re.sub(r"\[([^][|]*)\|([^][|]*)\]", r"\2" if self.on_touch_screen else r"\1", text)
        return re.sub(r"\{(\w+)\}", lambda found: self.label(seat, found[1]) or found[1], text)
