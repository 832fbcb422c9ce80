"""SDL's virtual gamepad, which makes real pad events with no hardware and no display."""

import ctypes
from pathlib import Path

import pygame

from tests.conftest import need

BUTTONS = {
    "a": 0,
    "b": 1,
    "x": 2,
    "y": 3,
    "back": 4,
    "start": 6,
    "lb": 9,
    "rb": 10,
    "up": 11,
    "down": 12,
    "left": 13,
    "right": 14,
}
AXES = {"x": 0, "y": 1, "lt": 4, "rt": 5}
_GAME_CONTROLLER = 1


def _sdl():
    package = Path(pygame.__file__).parent
    found = [
        *package.parent.glob("pygame_ce.libs/libSDL2-2*"),
        *package.glob("SDL2.dll"),
        *package.glob(".dylibs/libSDL2-2*"),
    ]
    need(found, "the SDL that pygame-ce's wheels bundle")
    sdl = ctypes.CDLL(str(found[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    return sdl


class VirtualPad:
    def __init__(self, driver):
        self._sdl, self.driver, self._handle = _sdl(), driver, None
        self.plug()

    def plug(self):
        index = self._sdl.SDL_JoystickAttachVirtual(_GAME_CONTROLLER, 6, 15, 0)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index))
        self._instance = self._sdl.SDL_JoystickInstanceID(self._handle)
        self.tilt("lt", -1)
        self.tilt("rt", -1)

    def unplug(self):
        for index in range(self._sdl.SDL_NumJoysticks()):
            if self._handle and self._sdl.SDL_JoystickGetDeviceInstanceID(index) == self._instance:
                self._sdl.SDL_JoystickDetachVirtual(index)
                self._handle = None
        if not self.driver.closed:
            self.driver.wait(0.1)

    def set(self, button, down):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, BUTTONS[button], int(down))
        self.driver.frame()

    def tap(self, *buttons):
        for button in buttons:
            self.set(button, True)
            self.set(button, False)

    def tilt(self, axis, share):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, AXES[axis], ctypes.c_int16(round(share * 32767)))
        self.driver.frame()
