"""What the page's scripts call: the browser's back end put together, and one step of its loop."""

import gc
import json
import time
from collections.abc import Callable
from pathlib import PurePosixPath
from weakref import ref

from potshot.backends.web.browser import Browser, JsBytes
from potshot.backends.web.display import WebDisplay
from potshot.backends.web.mirror import mirror_of
from potshot.backends.web.speaker import WebSpeaker
from potshot.backends.web.store import WebStore
from potshot.core.jobs import Jobs
from potshot.shell.app import Backend, Scene
from potshot.shell.display import FileDropped
from potshot.shell.main_loop import MainLoop
from potshot.storage.store import Store

BUSY_SECONDS = 0.005
"""Jobs run until a frame has taken this long, and for one slice at least."""
MIRROR_SECONDS = 0.25
"""How often the mirror follows a screen that changes by itself. It waits up to as long again for a frame that is
quicker than the one before. After an input, or for a screen that is new or has just loaded, it follows at once."""
SHORT_FRAME_SECONDS = 0.05
"""The most that the frame after a press counts for: a slow one began before the press, and would make a short tap
a hold, or a key repeat. Likewise after a screen's first frame, so that a match does not start with a jump."""
YOUNG_OBJECTS = 400
"""With so many new ones, a quick frame looks through them for garbage. Python would wait for thousands, and then
take half a frame over it, just when there is most to draw."""


class WebLoop:
    app: MainLoop

    def __init__(self, browser: Browser, open_program: Callable[[Backend, Store], MainLoop]) -> None:
        self._browser, self._open_program = browser, open_program
        self.display, self.store = WebDisplay(browser), WebStore(browser)
        self._mirrored = ""
        self._mirror_wait, self._frame_seconds = -MIRROR_SECONDS, 0.0
        self._mirror_stale = self._keep_short = self._loading = False
        self._top: ref[Scene] | None = None

    def start(self, address: str) -> None:
        """Once the page has handed over the saved files."""
        browser = self._browser
        backend = Backend(
            self.display,
            WebSpeaker(browser),
            Jobs(),
            address,
            browser.choose_file,
            can_quit=False,
            share=browser.share if browser.can_share() else None,
        )
        self.app = self._open_program(backend, self.store)

    def take_events(self, events: str) -> None:
        """Acted on at once: a browser allows full screen, copying and the like only while a press is being handled."""
        was_typing, top = self.app.top.wants_text, ref(self.app.top)
        for kind, *details in json.loads(events):
            if kind == "saved":
                self.store.saved(*details)
            elif kind == "locked":
                self.store.locked_elsewhere = set(map(PurePosixPath, details))
            else:
                self.display.receive(kind, details)
                self._keep_short |= kind == "key_down" or (kind == "finger" and details[-1] == "down")
                if kind != "pointer_moved":
                    self._mirror_wait = -MIRROR_SECONDS
        self.app.read_input(0.0)
        if top() not in self.app.scenes:
            gc.collect()  # a closed screen is old garbage, and holds images
        if self.app.top.wants_text != was_typing:
            self.frame(0.0)  # the next key may come before the next frame, and must find the real input ready

    def take_saved_file(self, name: str, offset: int, data: JsBytes | None, modified: float) -> bool:
        return self.store.changed_elsewhere(name, offset, None if data is None else data.to_bytes(), modified)

    def take_imported_file(self, name: str, data: JsBytes) -> None:
        self.display.post(FileDropped(name, data.to_bytes()))

    def frame(self, seconds: float) -> bool:
        """True if the next frame has work to do, even with no input."""
        app = self.app
        started = time.perf_counter()
        alert = app.alert
        if self._keep_short and seconds:
            seconds, self._keep_short = min(seconds, SHORT_FRAME_SECONDS), False
        drew = app.frame(seconds)
        if not self._top or self._top() is not app.top or self._loading != app.top.loading:
            self._top, self._loading = ref(app.top), app.top.loading
            self._keep_short, self._mirror_wait = True, -MIRROR_SECONDS
        self._mirror_stale |= drew or app.alert != alert  # a hidden tab draws nothing, but its title shows
        self._mirror_wait -= seconds
        before, self._frame_seconds = self._frame_seconds, time.perf_counter() - started
        due = self._mirror_wait <= (0 if self._frame_seconds <= before else -MIRROR_SECONDS)
        if self._mirror_stale and app.canvas and (due or not drew):
            self._mirror_stale, self._mirror_wait = False, MIRROR_SECONDS
            if (mirror := mirror_of(app, app.canvas)) != self._mirrored:
                self._mirrored = mirror
                self._browser.mirror(mirror)
        if gc.get_count()[0] > YOUNG_OBJECTS and time.perf_counter() < started + BUSY_SECONDS:
            gc.collect(0)
        if app.jobs.busy and (spare := started + BUSY_SECONDS - time.perf_counter()) > 0:
            app.jobs.run(spare)
        return drew or app.jobs.busy or app.devices.waiting

    def close(self) -> None:
        self.app.close()
