"""Game pads: their numbers, their dead zones, and their coming and going."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from potshot.core.text import quoted
from potshot.shell.display import PadAdded, PadAxis, PadButton, PadEvent, PadRemoved
from potshot.shell.inputs import Input, Press, Release, Unplugged

PLAIN_BUTTONS = ("a", "b", "x", "y", "lb", "rb", "lt", "rt", "back", "start", "ls", "rs")
"""For a joystick of an unknown model: the order that most plain pads have."""
_AXES = {"x": ((-1, "left"), (1, "right")), "y": ((-1, "up"), (1, "down")), "lt": ((1, "lt"),), "rt": ((1, "rt"),)}
_PRESS_AT, _RELEASE_AT = 0.6, 0.4
"""Shares of an axis's travel. The gap keeps a trembling stick from pressing over and over."""


def unknown_pad_notice(name: str | None) -> str:
    return (
        f"{quoted(name) if name else 'This joystick'} is not a known pad. Press one of its buttons to use it. "
        "If they are in the wrong places, change them in Settings, under Controls."
    )


@dataclass
class _Pad:
    device: str
    model: str
    id: int | None = None
    """The back end's, while it is plugged in."""
    buttons: set[str] = field(default_factory=set)
    tilts: set[str] = field(default_factory=set)


class Pads:
    def __init__(self) -> None:
        self._pads: list[_Pad] = []

    def known(self) -> list[str]:
        return [pad.device for pad in self._pads]

    def connected(self) -> list[str]:
        return [pad.device for pad in self._pads if pad.id is not None]

    def translate(self, event: PadEvent) -> Iterator[Input]:
        pad = next((pad for pad in self._pads if pad.id == event.id), None)
        if pad is None:
            if isinstance(event, PadAdded):
                self._number(event)
            return
        before = pad.buttons | pad.tilts
        self._follow(pad, event)
        after = pad.buttons | pad.tilts
        yield from (Release(pad.device, name) for name in sorted(before - after))
        yield from (Press(pad.device, name) for name in sorted(after - before))
        if pad.id is None:
            yield Unplugged(pad.device)

    def _follow(self, pad: _Pad, event: PadEvent) -> None:
        match event:
            case PadRemoved():
                pad.id, pad.buttons, pad.tilts = None, set(), set()
            case PadButton(name=name, down=down):
                pad.buttons.add(name) if down else pad.buttons.discard(name)
            case PadAxis(name=axis, value=value):
                for sign, name in _AXES[axis]:
                    if sign * value > _PRESS_AT:
                        pad.tilts.add(name)
                    elif sign * value < _RELEASE_AT:
                        pad.tilts.discard(name)

    def _number(self, added: PadAdded) -> None:
        """A pad that comes back takes its old number, and with it its seat."""
        vacant = sorted((pad for pad in self._pads if pad.id is None), key=lambda pad: pad.model != added.model)
        if not vacant:
            vacant = [_Pad(f"pad{len(self._pads) + 1}", added.model)]
            self._pads += vacant
        vacant[0].id, vacant[0].model = added.id, added.model
