"""Game pads: their numbers, their dead zones, and their coming and going."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import pygame
from pygame._sdl2 import controller
from pygame.joystick import JoystickType

from potshot.core.text import quoted
from potshot.shell.inputs import Input, Press, Release, Unplugged

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "rs",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_BACK: "back",
}
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ((-1, "left"), (1, "right")),
    pygame.CONTROLLER_AXIS_LEFTY: ((-1, "up"), (1, "down")),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ((1, "lt"),),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ((1, "rt"),),
}
_PLAIN_BUTTONS = dict(enumerate(("a", "b", "x", "y", "lb", "rb", "lt", "rt", "back", "start", "ls", "rs")))
"""For a joystick that SDL has no mapping for: the order that most plain pads have."""
_PLAIN_AXES = {0: _AXES[pygame.CONTROLLER_AXIS_LEFTX], 1: _AXES[pygame.CONTROLLER_AXIS_LEFTY]}
_HAT = {(0, -1): "left", (0, 1): "right", (1, 1): "up", (1, -1): "down"}
"""By axis and value."""
_PLAIN_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION)
_PRESS_AT, _RELEASE_AT = 0.6, 0.4
"""Shares of an axis's travel. The gap keeps a trembling stick from chattering."""


@dataclass
class _Pad:
    device: str
    model: str
    handle: controller.Controller | JoystickType | None = None
    instance: int | None = None
    buttons: set[str] = field(default_factory=set)
    tilts: set[str] = field(default_factory=set)


class Pads:
    def __init__(self) -> None:
        self.notices: list[str] = []
        """For the player. Whoever shows one takes it out."""
        self._pads: list[_Pad] = []
        self._unmapped: dict[int, JoystickType] = {}
        """By instance. Some mice and pedals pass for joysticks, so each becomes a pad only once a button is pressed."""
        pygame.joystick.init()
        controller.init()

    def known(self) -> list[str]:
        return [pad.device for pad in self._pads]

    def connected(self) -> list[str]:
        return [pad.device for pad in self._pads if pad.handle]

    def translate(self, event: pygame.Event) -> Iterator[Input]:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug(event.device_index)
            return
        if event.type == pygame.JOYDEVICEADDED:
            self._note_if_unmapped(event.device_index)
            return
        instance = getattr(event, "instance_id", -1)
        joystick = self._unmapped.get(instance)
        if joystick and event.type == pygame.JOYBUTTONDOWN:
            self._number(joystick, joystick)
        if event.type == pygame.JOYDEVICEREMOVED:
            self._unmapped.pop(instance, None)
        pad = next((pad for pad in self._pads if pad.instance == instance), None)
        if pad is None or (event.type in _PLAIN_EVENTS and not joystick):
            return
        before = pad.buttons | pad.tilts
        self._follow(pad, event)
        after = pad.buttons | pad.tilts
        yield from (Release(pad.device, name) for name in sorted(before - after))
        yield from (Press(pad.device, name) for name in sorted(after - before))
        if pad.handle is None:
            yield Unplugged(pad.device)

    def _follow(self, pad: _Pad, event: pygame.Event) -> None:
        plain = event.type in _PLAIN_EVENTS
        buttons, axes = (_PLAIN_BUTTONS, _PLAIN_AXES) if plain else (_BUTTONS, _AXES)
        if event.type in (pygame.CONTROLLERDEVICEREMOVED, pygame.JOYDEVICEREMOVED):
            pad.handle, pad.instance, pad.buttons, pad.tilts = None, None, set(), set()
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.JOYBUTTONDOWN) and event.button in buttons:
            pad.buttons.add(buttons[event.button])
        elif event.type in (pygame.CONTROLLERBUTTONUP, pygame.JOYBUTTONUP) and event.button in buttons:
            pad.buttons.discard(buttons[event.button])
        elif event.type == pygame.JOYHATMOTION:
            pad.buttons -= set(_HAT.values())
            pad.buttons |= {_HAT[tilt] for tilt in enumerate(event.value) if tilt in _HAT}
        elif event.type in (pygame.CONTROLLERAXISMOTION, pygame.JOYAXISMOTION):
            for sign, name in axes.get(event.axis, ()):
                travel = sign * event.value / (1 if plain else 32767)
                if travel > _PRESS_AT:
                    pad.tilts.add(name)
                elif travel < _RELEASE_AT:
                    pad.tilts.discard(name)

    def _note_if_unmapped(self, index: int) -> None:
        try:
            if controller.is_controller(index):
                return
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:
            return  # pulled out again before we could open it
        self._unmapped[joystick.get_instance_id()] = joystick
        self.notices.append(
            f"{quoted(joystick.get_name() or 'This joystick')} is not a known pad. Press one of its buttons to use it. "
            "If they are in the wrong places, change them in Settings, under Controls."
        )

    def _plug(self, index: int) -> None:
        try:
            handle = controller.Controller(index)
            joystick = handle.as_joystick()
        except pygame.error:
            return  # pulled out again before we could open it
        self._number(handle, joystick)

    def _number(self, handle: controller.Controller | JoystickType, joystick: JoystickType) -> None:
        """A pad that comes back takes its old number, and with it its seat."""
        instance, model = joystick.get_instance_id(), joystick.get_guid()
        if any(pad.instance == instance for pad in self._pads):
            return
        vacant = sorted((pad for pad in self._pads if pad.handle is None), key=lambda pad: pad.model != model)
        if not vacant:
            vacant = [_Pad(f"pad{len(self._pads) + 1}", model)]
            self._pads += vacant
        vacant[0].handle, vacant[0].instance, vacant[0].model = handle, instance, model
