"""Compiling Python for the browser. Only the browser's own Python can make its bytecode, and Node.js can run that."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from potshot.backends.files.disk import write_atomically
from potshot.core import codec
from potshot.web.archives import unzipped, zipped

_COMPILER = Path(__file__).with_name("compile.mjs")
_WAIT_SECONDS = 600


class CannotCompile(Exception):
    """The message is the reason."""


def _run_compiler(runtime: Path, sources: Mapping[str, bytes]) -> dict[str, bytes]:
    node = shutil.which("node")
    if not node:
        raise CannotCompile("Node.js was not found")
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "sources.zip")
        archive.write_bytes(zipped(sources))
        try:
            done = subprocess.run(
                [node, _COMPILER, runtime, archive], capture_output=True, timeout=_WAIT_SECONDS, check=False
            )
        except (OSError, subprocess.TimeoutExpired):
            raise CannotCompile("Node.js could not be run") from None
        if done.returncode:
            errors = [line for line in done.stderr.decode(errors="replace").splitlines() if "Error: " in line[:40]]
            raise CannotCompile(f"Node.js failed ({errors[-1][:200] if errors else f'status {done.returncode}'})")
        return unzipped(archive.read_bytes())


def _read_cache(path: Path) -> dict[str, bytes]:
    try:
        return unzipped(path.read_bytes())
    except Exception:  # a damaged zip raises errors of many kinds, and it can always be made again
        return {}


def compiled(runtime: Path, sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The bytecode of each of these .py files, under the same name. Raises CannotCompile.

    The last build's is kept in the runtime's folder, so only the files that have changed are compiled.
    """
    cache_file, compiler = runtime / "bytecode.zip", _COMPILER.read_bytes()
    keys = {name: codec.checksum(compiler + name.encode() + source) for name, source in sources.items()}
    cache = _read_cache(cache_file)
    if changed := {name: source for name, source in sources.items() if keys[name] not in cache}:
        cache |= {keys[name]: code for name, code in _run_compiler(runtime, changed).items()}
        with suppress(OSError):
            write_atomically(cache_file, zipped({key: cache[key] for key in keys.values()}))
    return {name: cache[key] for name, key in keys.items()}
