"""Getting the site ready in another process, whose work and memory are then no burden on this one."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from potshot.core.errors import PotshotError
from potshot.net.transport import SiteState

COMMAND = [sys.executable, "-P", "-m", "potshot.web.background"]


class SiteBuild:
    """Starts at once. POTSHOT_SITE names a site that `potshot web` has built already."""

    def __init__(self, say: Callable[[str], object] = lambda text: None) -> None:
        self.folder: Path | None = None
        self.problem = ""
        self._done = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        if given := os.environ.get("POTSHOT_SITE"):
            self._use(Path(given))
            return
        try:
            self._process = subprocess.Popen(
                COMMAND,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self._fail(f"The browser version could not be built: {error}.")
        else:
            threading.Thread(target=self._follow, args=(self._process, say), daemon=True).start()

    @property
    def state(self) -> SiteState:
        return "preparing" if not self._done.is_set() else "ready" if self.folder else "failed"

    def wait(self) -> Path:
        while not self._done.wait(0.1):  # Windows cannot interrupt an endless wait
            pass
        if self.folder is None:
            raise PotshotError(self.problem)
        return self.folder

    def cancel(self) -> None:
        if self._process:
            self._process.terminate()

    def _use(self, folder: Path) -> None:
        if (folder / "index.html").is_file():
            self.folder = folder
            self._done.set()
        else:
            self._fail(f"There is no site in {folder}. Build one there with `potshot web`.")

    def _fail(self, problem: str) -> None:
        self.problem = problem
        self._done.set()

    def _follow(self, process: subprocess.Popen[bytes], say: Callable[[str], object]) -> None:
        steps: dict[str, Callable[[str], object]] = {"say": say, "failed": self._fail}
        steps["built"] = lambda folder: self._use(Path(folder))
        with process:
            for line in process.stdout or ():
                with suppress(ValueError):  # a library's greeting
                    kind, text = json.loads(line)
                    steps[kind](text)
        if not self._done.is_set():
            self._fail("The browser version could not be built. `potshot web DIR` shows why.")
