"""Using the real program as a player would, through SDL's events, with simulated time."""

import time
from unittest import mock

import pygame
from PIL import Image

from potshot import cli
from potshot.backends.sdl.keyboard import SCANCODES
from potshot.screens.play.scene import StageScene
from potshot.shell import display
from potshot.shell.inputs import Press, Release

FRAME = 1 / 30
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_SIGNS = {
    "+": "kp_plus",
    "-": "minus",
    "/": "slash",
    "=": "equals",
    ",": "comma",
    ".": "period",
    "`": "grave",
    " ": "space",
}


def windows_with_alpha():
    """While this is entered, new windows have pixels with alpha, as macOS gives them."""

    class Window(pygame.Window):
        pixels = None

        def get_surface(self):
            size = super().get_surface().size
            if self.pixels is None or self.pixels.size != size:
                self.pixels = pygame.Surface(size, pygame.SRCALPHA)
            return self.pixels

    return mock.patch("pygame.Window", Window)


class Driver:
    def __init__(self, *words):
        opened = []
        if pygame.display.get_init():
            pygame.event.clear((pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.QUIT, pygame.WINDOWCLOSE))
        with mock.patch("potshot.cli.window.run_until_closed", opened.append):
            status = cli.run([str(word) for word in words])
        assert opened, f"no window opened; exit status {status}"
        self.app = opened[0]
        self._draw, self.app.draw = self.app.draw, self._skip_drawing
        self.closed = False
        self.frame()
        self._draw()

    def _skip_drawing(self):
        self.app._stale = False

    def close(self):
        if not self.closed:
            self.closed = True
            self.app.close()

    @property
    def window(self):
        return self.app.display.window.native

    @property
    def scene(self):
        return next(scene for scene in reversed(self.app.scenes) if isinstance(scene, StageScene))

    @property
    def session(self):
        return self.scene.session

    @property
    def stage(self):
        return self.scene.stage

    def frame(self, seconds=FRAME):
        drew = self.app.frame(seconds)
        self.app.jobs.run(seconds / 4)
        return drew

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / FRAME))):
            self.frame()

    def until(self, condition, seconds=60, patience=20):
        """Let up to `seconds` of game time pass, then up to `patience` of real time for threads and sockets."""
        for _ in range(round(seconds / FRAME)):
            if condition():
                return
            self.frame()
            self.app.jobs.run(1.0)
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"it never happened; the screen shows {self.texts()}"
            self.frame()
            time.sleep(0.005)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def _key_event(self, kind, chord):
        *modifiers, name = [chord] if len(chord) == 1 else chord.split("+")
        typed = name if len(name) == 1 else ""
        mod = sum(_MODIFIERS[modifier] for modifier in modifiers)
        self.post(kind, scancode=SCANCODES[_SIGNS.get(name, name)], key=0, mod=mod, unicode=typed)

    def down(self, *chords):
        for chord in chords:
            self._key_event(pygame.KEYDOWN, chord)
        self.frame()

    def up(self, *chords):
        for chord in chords:
            self._key_event(pygame.KEYUP, chord)
        self.frame()

    def key(self, *chords):
        """Tap each in turn: "return", "w", "ctrl+p", "shift+tab"."""
        for chord in chords:
            self._key_event(pygame.KEYDOWN, chord)
            self.up(chord)

    def hold(self, *chords, seconds):
        self.down(*chords)
        self.wait(seconds)
        self.up(*chords)

    def type(self, text):
        assert self.app.top.wants_text, "no text field has the keyboard"
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def pad(self, *buttons, device="pad1", seconds=0):
        """Tap each button in turn, or hold each for `seconds`."""
        if device.startswith("pad") and device not in self.app.devices.pads.known():
            known = sorted({*self.app.devices.pads.known(), device})
            self.app.devices.pads.known = self.app.devices.pads.connected = lambda: known
        for button in buttons:
            self.app.devices.post(Press(device, button))
            if seconds:
                self.wait(seconds)
            self.app.devices.post(Release(device, button))
            self.frame()

    def _pixel(self, x, y):
        return self.app.new_canvas(self.app.top.layout).pixel((x, y))

    def move(self, x, y):
        self.post(pygame.MOUSEMOTION, pos=self._pixel(x, y))
        self.frame()

    def mouse_down(self, x, y, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._pixel(x, y), button=button)
        self.frame()

    def mouse_up(self, x, y, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=self._pixel(x, y), button=button)
        self.frame()

    def click(self, x, y, button=1):
        self.move(x, y)
        self.mouse_down(x, y, button)
        self.mouse_up(x, y, button)

    def _send(self, event):
        """An event that SDL does not make."""
        events = self.app.display.events
        with mock.patch.object(self.app.display, "events", lambda: [*events(), event]):
            self.frame()

    def use_touch_screen(self, width=390, height=844):
        self.resize(width, height)
        self._send(display.TouchScreen())
        return self

    def finger(self, phase, x, y, finger=1):
        """`phase` is "down", "move", "up" or "cancel"."""
        self._send(display.Finger(finger, self._pixel(x, y), phase))

    def tap(self, x, y, seconds=0):
        self._draw()
        self.finger("down", x, y)
        if seconds:
            self.wait(seconds)
        self.finger("up", x, y)

    def drag(self, start, end, steps=6):
        """With one finger, which comes to rest before it lifts."""
        self.finger("down", *start)
        for step in range(1, steps + 1):
            self.finger("move", *(low + (high - low) * step / steps for low, high in zip(start, end, strict=True)))
        self.wait(0.2)
        self.finger("up", *end)

    def elements(self):
        """Draw a frame. Returns what a screen reader would find in it."""
        return self._draw().outline

    def find(self, name):
        """The control of that name, or failing that one whose name contains it. Drags a list to reach it."""
        for way in (0, *[-1] * 30, *[1] * 60):
            if way and (lists := [each.area for each in self.elements() if each.scrolls]):
                x, y = lists[len(lists) // 2].center
                self.drag((x, y), (x, y + way * 150), 2)
            controls = [each for each in self.elements() if each.role not in ("text", "heading", "status")]
            found = [each for each in controls if each.name == name] or [each for each in controls if name in each.name]
            if found and found[0].area.height >= 20:
                return found[0]
        raise AssertionError(f"{name!r} is not among {[each.name for each in self.elements()]}")

    def tap_named(self, name, seconds=0):
        self.tap(*self.find(name).area.center, seconds)

    def wheel(self, steps):
        self.post(pygame.MOUSEWHEEL, x=0, y=steps)
        self.frame()

    def resize(self, width, height):
        self.window.size = (width, height)
        self.frame()

    def written(self):
        """Draw a frame. Returns (text, where) for each piece of text in it, the topmost last."""
        return [(each.text, each.area) for each in self._draw().written]

    def outline(self):
        """Draw a frame. Returns what a screen reader finds in it."""
        return self._draw().outline

    def statuses(self):
        return [each.name for each in self.outline() if each.role == "status"]

    def announces(self, text):
        return any(text in message for message in self.statuses())

    def texts(self):
        return [text for text, _ in self.written() if text]

    def shows(self, text):
        return text in " ".join(self.texts())

    def click_text(self, text, button=1):
        """Click the topmost text that is `text`, or failing that contains it."""
        pieces = self.written()
        places = [area for shown, area in pieces if shown == text] or [area for shown, area in pieces if text in shown]
        assert places, f"{text!r} is not among {[shown for shown, _ in pieces]}"
        self.click(*places[-1].center, button)

    def shot(self, path):
        self._draw()
        pygame.image.save(self.window.get_surface(), path)

    def picture(self):
        """Draw a frame. Returns it as a Pillow image, which has alpha if the window has."""
        self._draw()
        surface = self.window.get_surface()
        mode = "RGBA" if surface.get_masks()[3] else "RGB"
        return Image.frombytes(mode, surface.size, pygame.image.tobytes(surface, mode))
