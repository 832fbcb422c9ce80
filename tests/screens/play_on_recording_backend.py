"""Plays each game from the home screen to its result, with no pygame, NumPy, thread or file. Run as a script.

Prints, for each game, how many times each drawing call was made, and how many sounds were played.
"""

import _thread
import json
import sys
import threading
from collections import Counter, deque


def refuse(*arguments, **keywords):
    raise RuntimeError("a thread was started")


sys.modules.update(dict.fromkeys(["pygame", "numpy", "socket", "asyncio"]))
threading.Thread.start = _thread.start_new_thread = refuse

from potshot.core import plan  # noqa: E402
from potshot.core.jobs import Jobs  # noqa: E402
from potshot.screens.play.result import ResultScene  # noqa: E402
from potshot.screens.routes import open_program  # noqa: E402
from potshot.shell import display  # noqa: E402
from potshot.shell.app import Backend  # noqa: E402
from potshot.shell.geometry import Rect  # noqa: E402
from potshot.shell.headless import HeadlessDisplay, NoSpeaker  # noqa: E402
from potshot.storage import library  # noqa: E402
from potshot.storage.memory import MemoryStore  # noqa: E402
from potshot.storage.profile import StoredProfile  # noqa: E402
from potshot.storage.recording import Recording  # noqa: E402

SETTINGS = b"""
[players]
spacewar = ["human", "ace"]
tankwars = ["human", "marshal"]
shadowbox = ["human", "solver"]
[spacewar]
rounds = 1
[tankwars]
rounds = 1
[shadowbox]
rounds = 1
"""
calls = Counter()


class RecordingBitmap:
    def __init__(self, size):
        self.size, self.graphics = size, GRAPHICS

    def record(self):
        return lambda: None

    def __getattr__(self, call):
        return lambda *arguments: calls.update([call])


class RecordingGraphics:
    def blank(self, size, *arguments, **keywords):
        return RecordingBitmap(size)

    from_rgba = from_palette = blank

    def copy(self, source, part):
        return RecordingBitmap(Rect(*part).whole_size)

    def resized(self, source, size):
        return RecordingBitmap(size)

    def blurred(self, source, radius=0):
        return RecordingBitmap(source.size)

    greyed = blurred

    def text_width(self, text, face, size):
        return len(text) * size // 2

    def line_height(self, face, size):
        return size * 6 // 5

    def text_ink(self, text, face, size):
        return Rect(0, 0, self.text_width(text, face, size), size)


GRAPHICS = RecordingGraphics()


class ScriptedDisplay(HeadlessDisplay):
    def __init__(self):
        super().__init__(RecordingBitmap((1280, 720)))
        self.waiting = deque()

    def events(self):
        while self.waiting:
            yield self.waiting.popleft()


class RecordingSpeaker(NoSpeaker):
    def play(self, sound, *, loop):
        calls.update(["sound"])


class Player:
    def __init__(self):
        self.store, self.display = MemoryStore(), ScriptedDisplay()
        self.store.replace(self.store.settings_folder / "settings.toml", SETTINGS)
        self.app = open_program(Backend(self.display, RecordingSpeaker(), Jobs()), StoredProfile(self.store))
        self.wait(1)

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.app.frame(0.25)
            self.app.jobs.run(1)

    def key(self, *names):
        for name in names:
            self.display.waiting += [display.KeyDown(name, name if len(name) == 1 else ""), display.KeyUp(name)]
            self.wait(0.25)

    def play_to_result(self, keys_for):
        for _ in range(500):
            if isinstance(self.app.top, ResultScene):
                return
            self.key(*keys_for([each.text for each in self.app.draw().written]))
            self.wait(1)
        raise AssertionError(f"no result; the screen shows {[each.text for each in self.app.draw().written]}")


def main():
    plan.fresh_seed = lambda: 11
    report = {}
    for number, (game, keys) in enumerate(MOVES.items(), start=1):
        calls.clear()
        player = Player()
        player.key(str(number), "return")
        player.play_to_result(keys)
        player.app.close()
        (match,) = library.saved_matches(player.store)
        Recording.open(player.store, match.path).check()
        assert (match.summary.game.name, match.unfinished) == (game, False)
        report[game] = dict(calls)
    print(json.dumps(report))


MOVES = {
    "spacewar": lambda texts: ["w"],
    "tankwars": lambda texts: ["pagedown", "space"],
    "shadowbox": lambda texts: ["h", "down", "space"] if any(f"{n} of 4" in texts for n in range(4)) else ["r"],
}

if __name__ == "__main__":
    main()
