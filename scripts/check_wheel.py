"""Build the wheel, install it in a fresh environment, and use it from outside the checkout."""

import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

USE_IT = """
import urllib.request
from unittest import mock

import potshot
from potshot import cli
from potshot.cli.network import DesktopNetwork
from potshot.net.phones import PhoneServer

assert "site-packages" in potshot.__file__

def draw_and_close(app):
    for _ in range(8):
        app.frame(0.1)
    app.close()

with mock.patch("potshot.cli.window.run_until_closed", draw_and_close):
    for words in ([], ["spacewar", "--start"], ["tankwars", "--start"], ["shadowbox", "--start"]):
        assert cli.run(words) == 0

phones = PhoneServer(DesktopNetwork(), "127.0.0.1", 0)
assert b"<title>Potshot" in urllib.request.build_opener(urllib.request.ProxyHandler({})).open(phones.urls[0]).read()
phones.close()
"""


def fetch(address: str) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=120) as response:
        data: bytes = response.read()
    return data


def check_serving(potshot: Path, site: Path, environment: dict[str, str]) -> None:
    """`site` is what `potshot web` made. The server must have the same files."""
    command = [str(potshot), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=site.parent, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            assert b"<title>Potshot" in fetch(address)
            for pattern in ("program-*/program.bin", "scripts-*/main.js", "assets-*/B612-Regular.otf"):
                (file,) = site.glob(pattern)
                assert fetch(address + file.relative_to(site).as_posix()) == file.read_bytes()
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "POTSHOT_HOME": scratch}
        environment.pop("PYTHONPATH", None)

        def run(*command: str | Path) -> None:
            subprocess.run(command, cwd=folder, env=environment, check=True)

        pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
        run(*pip, "wheel", "--no-deps", ROOT)
        run(sys.executable, "-m", "venv", "--without-pip", "env")
        run(*pip, "--python", "env", "install", "--no-compile", *folder.glob("potshot-*.whl"))
        run(programs / "potshot", "check", ROOT / "tests" / "samples" / "format-1" / "tankwars.potshot")
        run(programs / "python", "-c", USE_IT)
        run(programs / "potshot", "web", "site")
        check_serving(programs / "potshot", folder / "site", environment)
    print("The wheel works outside the checkout.")


if __name__ == "__main__":
    main()
