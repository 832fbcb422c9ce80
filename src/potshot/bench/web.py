"""The browser version in Chromium: its download, its start, its frames and its memory."""

import os
import statistics
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING

from potshot.bench import scripts
from potshot.bench.chromium import HOME_NETWORK, ToolMissing, chromium_program, running_chromium
from potshot.bench.figure import Figure, percentile
from potshot.bench.processes import in_new_process
from potshot.core.errors import PotshotError
from potshot.web.runtime import runtime_folder
from potshot.web.site import cached_site

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_HERE = Path(__file__).parent
_RUN_IN_PAGE = ("__init__.py", "scenes.py", "scripts.py", "in_page.py")
_BARE_PAGE = b"""<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
window.ready = performance.now();
</script>"""
_MOST_FRAMES = 3000
_DUEL_FRAMES = 400
_PATIENCE_MS = 120_000


class _BareSite(SimpleHTTPRequestHandler):
    """Pyodide as its makers publish it, and a page that only starts it."""

    def do_GET(self) -> None:
        if self.path != "/":
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(_BARE_PAGE)

    def guess_type(self, path: str | os.PathLike[str]) -> str:
        return {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(Path(path).suffix, "application/zip")

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def _bare_site() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_BareSite, directory=str(runtime_folder()))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOME_NETWORK}:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def _our_site() -> Iterator[str]:
    command = [sys.executable, "-m", "potshot", "serve", "--bind", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            if not (address := server.stdout.readline().strip()):
                raise PotshotError("`potshot serve` did not start. Run it to see why.")
            yield address.replace("127.0.0.1", HOME_NETWORK)
        finally:
            server.terminate()


@contextmanager
def _first_visit(browser: "Browser", address: str, ready: str) -> Iterator["Page"]:
    """With nothing cached or saved. `ready` is JavaScript that becomes true."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.add_init_script(path=_HERE / "page.js")
        page.goto(address, wait_until="commit")
        page.wait_for_function(ready, polling=20, timeout=_PATIENCE_MS)
        yield page


def _start_up(browser: "Browser", ours: str, runs: int) -> Iterator[Figure]:
    measured = []
    with _bare_site() as bare:
        for _ in range(runs):
            with _first_visit(browser, bare, "window.ready") as page:
                bare_ready = page.evaluate("ready")
            with _first_visit(browser, ours, "window.potshot") as page:
                ready, frames = page.evaluate("bench.startUp()")
                page.wait_for_load_state("networkidle")
                longest = max(length for _, length in frames)
                sizes = page.evaluate("(ready) => [ready, Infinity].map(bench.bytesDownloaded)", ready)
                measured.append((*sizes, bare_ready, ready, sum(frames[-1]), longest))
    before, in_all, bare_ready, ready, complete, longest = map(statistics.median, zip(*measured, strict=True))
    yield Figure("Downloaded before play", before / 1e6, "MB", at_most=8)
    yield Figure("Downloaded afterwards: the sounds", (in_all - before) / 1e6, "MB")
    yield Figure("Ready: bare Pyodide", bare_ready, "ms")
    yield Figure("Ready for input: Potshot", ready, "ms")
    yield Figure("Ready for input, against bare Pyodide", ready / bare_ready, "times", at_most=1.5)
    yield Figure("The home screen with its three games playing", complete, "ms")
    yield Figure("The longest frame while they load", longest, "ms")


def _play(page: "Page", title: str, most_frames: int) -> tuple[list[float], list[float]]:
    """When each frame of a script began, and how long its script ran."""
    frames = page.evaluate("(given) => bench.play('script', given)", [title, most_frames])
    return [start for start, _ in frames], [length for _, length in frames]


def _frames(page: "Page", quick: bool) -> Iterator[Figure]:
    most = 5 if quick else _MOST_FRAMES
    page.keyboard.press("Shift")  # a page is silent until a press
    for title in scripts.HEAVIEST:
        _, times = _play(page, title, most)
        yield Figure(f"Script a frame: {title}, median", percentile(times, 50), "ms")
        yield Figure(f"Script a frame: {title}, 99 in 100", percentile(times, 99), "ms", at_most=10)
    for title in scripts.THINKING:
        yield Figure(f"The longest frame while thinking: {title}", max(_play(page, title, most)[1]), "ms", at_most=50)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    starts, _ = _play(page, "duel", min(most, _DUEL_FRAMES))
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert quick or page.evaluate("bench.soundsPlayed()"), "the scenes were silent"
    rate = 1000 * (len(starts) - 1) / (starts[-1] - starts[0])
    yield Figure("A duel with the processor slowed four times", rate, "frames a second", at_least=30)


def _memory(page: "Page", seconds: int) -> Iterator[Figure]:
    page.evaluate("(given) => bench.play('long_play', given).then(() => {})", [seconds])
    heap = page.context.new_cdp_session(page).send("Runtime.getHeapUsage")
    parts = {
        "Python's heap": page.evaluate("bench.pythonBytes()"),
        "JavaScript's heap and buffers": sum(heap.get(part, 0) for part in ("totalSize", "backingStorageSize")),
        "canvases": page.evaluate("bench.canvasBytes()"),
    }
    title = f"Memory after {seconds / 60:g} minutes of play"
    for name, size in parts.items():
        yield Figure(f"{title}: {name}", size / 1e6, "MB")
    yield Figure(f"{title}: in all", sum(parts.values()) / 1e6, "MB", at_most=300)


def _in_chromium(quick: bool) -> list[Figure]:
    with _our_site() as ours, running_chromium() as browser:
        figures = list(_start_up(browser, ours, 1 if quick else 3))
        with _first_visit(browser, ours, "window.potshot") as page:
            page.evaluate("bench.startUp()")
            page.evaluate("(files) => bench.install(files)", {n: (_HERE / n).read_text("utf-8") for n in _RUN_IN_PAGE})
            return [*figures, *_frames(page, quick), *_memory(page, 15 if quick else 3600)]


def measure(quick: bool) -> Iterator[Figure]:
    """Raises ToolMissing without Playwright, Chromium or the browser's Python."""
    chromium_program()
    try:
        cached_site()
    except PotshotError as error:
        raise ToolMissing(str(error)) from None
    yield from in_new_process(_in_chromium, quick)
