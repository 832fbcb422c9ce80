"""A window that shows the pictures that it is sent.

It has a process of its own. So it answers while the program that sends them is busy, and it takes no part in that
program's use of pygame: neither its events, nor its video driver, nor `pygame.quit`.
"""

import os
import signal
import subprocess
import sys
import threading
import weakref
from collections import deque
from contextlib import suppress

import pygame

from potshot.backends.sdl.graphics import SdlBitmap
from potshot.backends.sdl.windows import SdlWindow, start_video
from potshot.core.errors import PotshotError
from potshot.shell.geometry import Size
from potshot.shell.graphics import Bitmap

_READY = "ready"
_LOOK_MILLISECONDS = 8


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


class Viewer:
    def __init__(self, title: str, size: Size) -> None:
        """Raises PotshotError if there is no display."""
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, title, *map(str, size)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path[1:] + sys.path[:1]))},
        )
        self.close = weakref.finalize(self, _stop, process)
        assert process.stdout
        if (answer := process.stdout.readline().decode(errors="replace").strip()) != _READY:
            self.close()
            raise PotshotError(f'{answer or "The window did not open."} render_mode="rgb_array" needs no display.')

    @property
    def is_open(self) -> bool:
        return self.close.alive

    def show(self, bitmap: Bitmap) -> None:
        assert isinstance(bitmap, SdlBitmap) and self._process.stdin
        try:
            self._process.stdin.write(pygame.image.tobytes(bitmap.surface, "RGB"))
            self._process.stdin.flush()
        except OSError:  # the user has closed it
            self.close()


def _read_pictures(size: Size, latest: deque[bytes]) -> None:
    length = 3 * size[0] * size[1]
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:  # Python cannot exit while a thread reads sys.stdin
        while len(picture := pipe.read(length)) == length:
            latest.append(picture)


def _draw(window: SdlWindow, picture: pygame.Surface) -> None:
    surface = window.native.get_surface()
    area = picture.get_rect().fit(surface.get_rect())
    surface.fill("black")
    surface.blit(picture if area.size == picture.size else pygame.transform.smoothscale(picture, area.size), area)
    window.present()


def _run(title: str, size: Size) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the sender, whose end closes the pipe
    try:
        start_video()
    except PotshotError as error:
        print(str(error).splitlines()[0], flush=True)
        return
    window, picture = SdlWindow(title, size), pygame.Surface(size, 0, 24)
    latest: deque[bytes] = deque(maxlen=1)
    reader = threading.Thread(target=_read_pictures, args=(size, latest), daemon=True)
    reader.start()
    print(_READY, flush=True)
    while reader.is_alive():
        events = pygame.event.get()
        if any(e.type in (pygame.QUIT, pygame.WINDOWCLOSE) or getattr(e, "key", 0) == pygame.K_ESCAPE for e in events):
            return
        if latest or events:
            picture = pygame.image.frombuffer(latest.pop(), size, "RGB") if latest else picture
            _draw(window, picture)
        pygame.time.wait(_LOOK_MILLISECONDS)


if __name__ == "__main__":
    _run(sys.argv[1], (int(sys.argv[2]), int(sys.argv[3])))
