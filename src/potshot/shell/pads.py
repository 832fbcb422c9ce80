"""Game pads: their numbers, their dead zones, and their coming and going."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import pygame
from pygame._sdl2 import controller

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
_PRESS_AT, _RELEASE_AT = 0.6, 0.4
"""Shares of an axis's travel. The gap keeps a trembling stick from chattering."""


@dataclass
class _Pad:
    device: str
    model: str
    handle: controller.Controller | None = None
    instance: int | None = None
    buttons: set[str] = field(default_factory=set)
    tilts: set[str] = field(default_factory=set)


class Pads:
    def __init__(self) -> None:
        self._pads: list[_Pad] = []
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
        instance = getattr(event, "instance_id", -1)
        pad = next((pad for pad in self._pads if pad.instance == instance), None)
        if pad is None:
            return
        before = pad.buttons | pad.tilts
        self._follow(pad, event)
        after = pad.buttons | pad.tilts
        yield from (Release(pad.device, name) for name in sorted(before - after))
        yield from (Press(pad.device, name) for name in sorted(after - before))
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            yield Unplugged(pad.device)

    def _follow(self, pad: _Pad, event: pygame.Event) -> None:
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            pad.handle, pad.instance, pad.buttons, pad.tilts = None, None, set(), set()
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _BUTTONS:
            pad.buttons.add(_BUTTONS[event.button])
        elif event.type == pygame.CONTROLLERBUTTONUP and event.button in _BUTTONS:
            pad.buttons.discard(_BUTTONS[event.button])
        elif event.type == pygame.CONTROLLERAXISMOTION:
            for sign, name in _AXES.get(event.axis, ()):
                travel = sign * event.value / 32767
                if travel > _PRESS_AT:
                    pad.tilts.add(name)
                elif travel < _RELEASE_AT:
                    pad.tilts.discard(name)

    def _plug(self, index: int) -> None:
        """A pad that comes back takes its old number, and with it its seat."""
        try:
            handle = controller.Controller(index)
            joystick = handle.as_joystick()
        except pygame.error:
            return  # pulled out again before we could open it
        instance, model = joystick.get_instance_id(), joystick.get_guid()
        if any(pad.instance == instance for pad in self._pads):
            return
        vacant = sorted((pad for pad in self._pads if pad.handle is None), key=lambda pad: pad.model != model)
        if not vacant:
            vacant = [_Pad(f"pad{len(self._pads) + 1}", model)]
            self._pads += vacant
        vacant[0].handle, vacant[0].instance, vacant[0].model = handle, instance, model
