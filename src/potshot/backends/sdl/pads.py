"""SDL's game pads, and joysticks that it has no mapping for."""

from collections.abc import Iterator

import pygame
from pygame._sdl2 import controller
from pygame.joystick import JoystickType

from potshot.shell.display import Notice, PadAdded, PadAxis, PadButton, PadEvent, PadRemoved
from potshot.shell.pads import PLAIN_BUTTONS, unknown_pad_notice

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
    pygame.CONTROLLER_AXIS_LEFTX: "x",
    pygame.CONTROLLER_AXIS_LEFTY: "y",
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "rt",
}
_FULL_TILT = 32767
_HAT = {"left": (0, -1), "right": (0, 1), "up": (1, 1), "down": (1, -1)}
"""Each direction's axis and value."""


class SdlPads:
    def __init__(self) -> None:
        self._mapped: dict[int, controller.Controller] = {}
        self._unmapped: dict[int, JoystickType] = {}
        """Some mice and pedals pass for joysticks, so each becomes a pad only once a button is pressed."""
        pygame.joystick.init()
        controller.init()

    def translate(self, event: pygame.Event) -> Iterator[PadEvent | Notice]:
        pad = getattr(event, "instance_id", -1)
        match event.type:
            case pygame.CONTROLLERDEVICEADDED | pygame.JOYDEVICEADDED:
                yield from self._open(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED | pygame.JOYDEVICEREMOVED:
                self._mapped.pop(pad, None)
                self._unmapped.pop(pad, None)
                yield PadRemoved(pad)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if event.button in _BUTTONS:
                yield PadButton(pad, _BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                yield PadAxis(pad, _AXES[event.axis], event.value / _FULL_TILT)
            case _ if pad in self._unmapped:
                yield from self._translate_unmapped(event, pad)

    def _translate_unmapped(self, event: pygame.Event, pad: int) -> Iterator[PadEvent]:
        if event.type == pygame.JOYBUTTONDOWN:
            yield PadAdded(pad, self._unmapped[pad].get_guid())
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button < len(PLAIN_BUTTONS):
            yield PadButton(pad, PLAIN_BUTTONS[event.button], event.type == pygame.JOYBUTTONDOWN)
        elif event.type == pygame.JOYHATMOTION:
            yield from (PadButton(pad, name, event.value[axis] == value) for name, (axis, value) in _HAT.items())
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            yield PadAxis(pad, "xy"[event.axis], event.value)

    def _open(self, index: int) -> Iterator[PadEvent | Notice]:
        """A mapped pad is announced twice: as a controller, and as a joystick."""
        try:
            handle = controller.Controller(index) if controller.is_controller(index) else None
            joystick = handle.as_joystick() if handle else pygame.joystick.Joystick(index)
        except pygame.error:
            return  # pulled out again before we could open it
        pad = joystick.get_instance_id()
        if handle:
            self._mapped.setdefault(pad, handle)
            yield PadAdded(pad, joystick.get_guid())
        else:
            self._unmapped[pad] = joystick
            yield Notice(unknown_pad_notice(joystick.get_name()))
