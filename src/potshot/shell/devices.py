"""The one way in: the back end's events and phones' buttons become Inputs, and what is held is tracked from them."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator

from potshot.shell import display, keys
from potshot.shell.geometry import Point
from potshot.shell.inputs import (
    KEYBOARD,
    TOUCH,
    Click,
    Input,
    Lift,
    Move,
    Press,
    Release,
    Touch,
    Typed,
    Unfocused,
    Wheel,
)
from potshot.shell.pads import Pads

WHEEL_RUN_SECONDS = 0.25
"""Turns of the wheel that follow each other within this are one run."""
REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.06
_ON_SCREEN_KEYS = ("return", "backspace", "escape")
"""A phone sends these with no real keyboard: from the one on its screen, or from its Back button."""
FOCUS_GRACE = 0.15
"""Seconds within which our other window may take the focus that this one lost."""


class Devices:
    def __init__(self) -> None:
        self.pads = Pads()
        self.pointer: Point = (-1.0, -1.0)
        self.mouse_buttons: set[int] = set()
        self.last_used = KEYBOARD
        self.touch_screen = False
        """Whether this is a phone or a tablet."""
        self.phones: list[str] = []
        """Those that are connected now."""
        self.phone_owners: dict[str, str] = {}
        """For each phone, connected or not, the digest of its owner's token."""
        self.watching: set[str] = set()
        """The phones that have no seat."""
        self.choices: dict[str, str] = {}
        """What each phone has picked from its `PhoneChoice`. It may be any text."""
        self.composition = ""
        """What an input method has so far, before it is `Typed`."""
        self._held: dict[tuple[str, str], Press] = {}
        self._wheel_direction = 0
        self._wheel_run_left = 0.0
        self._posted: deque[Input] = deque()
        self._repeating: Press | None = None
        self._repeat_in = 0.0
        self._unfocused_in: float | None = None

    @property
    def handhelds(self) -> list[str]:
        """The pads and phones that are connected now."""
        return [*self.pads.connected(), *self.phones]

    @property
    def waiting(self) -> bool:
        """Whether the passing of time alone will bring an input, such as a held key's repeat."""
        return self._repeating is not None or self._unfocused_in is not None

    def phone_of(self, owner: str) -> str:
        """The device's name that stands for this person for as long as the program runs."""
        known = (device for device, each in self.phone_owners.items() if each == owner)
        device = next(known, f"phone{len(self.phone_owners) + 1}")
        self.phone_owners[device] = owner
        return device

    def is_held(self, device: str, name: str) -> bool:
        return (device, name) in self._held

    @property
    def held_presses(self) -> Collection[Press]:
        return self._held.values()

    def held(self, device: str) -> set[str]:
        return {name for owner, name in self._held if owner == device}

    def post(self, given: Input) -> None:
        """Queue input from elsewhere than the back end."""
        self._posted.append(given)

    def read(
        self, events: Iterable[display.Event], to_units: Callable[[Point], Point], seconds: float
    ) -> Iterator[Input]:
        """Each Input is tracked just before it is yielded, so `is_held` is true to the moment of the press."""
        yield from self._timed(seconds)
        for event in events:
            yield from map(self._tracked, self._translate(event, to_units))
        while self._posted:
            yield self._tracked(self._posted.popleft())

    def _timed(self, seconds: float) -> Iterator[Input]:
        self._wheel_run_left -= seconds
        self._repeat_in -= seconds
        if self._repeating and self._repeat_in <= 0:
            self._repeat_in = max(0.0, self._repeat_in + REPEAT_INTERVAL)
            yield self._repeating
        if self._unfocused_in is not None:
            self._unfocused_in -= seconds
            if self._unfocused_in <= 0:
                self._unfocused_in = None
                yield Unfocused()

    def _translate(self, event: display.Event, to_units: Callable[[Point], Point]) -> Iterator[Input]:
        match event:
            case display.KeyDown() if not self.composition:  # or Enter and Esc, meant for the input method, would act
                yield keys.press_of(event)
            case display.KeyUp(name):
                yield Release(KEYBOARD, name)
            case display.TextInput(text, finished):
                self.composition = "" if finished else text
                yield from [Typed(text)] * finished
            case display.TextEdited(text):
                yield Typed(text, whole=True)
            case display.BackPressed():
                yield from (keys.shortcut("escape"), Release(KEYBOARD, "escape"))
            case display.PointerMoved(at, by_player):
                self.pointer = to_units(at)
                yield from [Move(self.pointer)] * by_player  # or it would take the keyboard's focus
            case display.PointerButton(at, button, down):
                yield (Click if down else Lift)(to_units(at), button)
            case display.Finger(finger, at, phase):
                yield Touch(finger, to_units(at), phase)
            case display.TouchScreen():
                self.last_used, self.touch_screen = TOUCH, True
            case display.WheelTurned(steps):
                yield self._wheel(steps)
            case display.FocusChanged() | display.Hidden(hidden=True) | display.FullscreenChanged(fullscreen=False):
                yield from self._focus_changed(event)
            case display.PadAdded() | display.PadRemoved() | display.PadButton() | display.PadAxis():
                yield from self.pads.translate(event)

    def _focus_changed(self, event: display.Event) -> Iterator[Input]:
        """Hiding the page or leaving full screen interrupts the player just as another window does."""
        self._unfocused_in = None
        if event == display.FocusChanged(focused=True):
            return
        self.composition = ""
        self.mouse_buttons.clear()
        yield from (Release(KEYBOARD, name) for name in sorted(self.held(KEYBOARD)))
        if isinstance(event, display.FocusChanged):
            self._unfocused_in = FOCUS_GRACE
        else:
            yield Unfocused()

    def _wheel(self, steps: int) -> Wheel:
        direction = 1 if steps > 0 else -1
        continued = self._wheel_run_left > 0 and direction == self._wheel_direction
        self._wheel_direction, self._wheel_run_left = direction, WHEEL_RUN_SECONDS
        return Wheel(self.pointer, steps, continued)

    def _tracked(self, given: Input) -> Input:
        match given:
            case Press(device, name):
                self._held[device, name] = given
                if not (self.last_used == TOUCH and given.key in _ON_SCREEN_KEYS):
                    self.last_used = device
                self._repeating, self._repeat_in = given.replace(repeat=True), REPEAT_DELAY
            case Release(device, name):
                self._held.pop((device, name), None)
                if self._repeating and (self._repeating.device, self._repeating.name) == (device, name):
                    self._repeating = None
            case Click(at, button):
                self.pointer, self.last_used = at, KEYBOARD
                self.mouse_buttons.add(button)
            case Lift(at, button):
                self.pointer = at
                self.mouse_buttons.discard(button)
            case Move(at):
                self.pointer = at
            case Touch():
                self.last_used = TOUCH
        return given
