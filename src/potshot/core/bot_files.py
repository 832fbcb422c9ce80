"""Bots that players write: FILE.py:Class. Only the command line and the Python API ever name one."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path

from potshot.core import codec
from potshot.core.bots import Bot
from potshot.core.errors import UsageError
from potshot.core.rules import Seat
from potshot.core.text import quoted

_OUR_CORE = str(Path(__file__).parent)


def own_traceback(error: BaseException) -> str:
    """The traceback of an error in a bot, from the first frame that is not ours."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((_OUR_CORE, "<frozen")):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


@cache
def _classes_in(path: Path) -> dict[str, type]:
    name = f"potshot_bot_{codec.checksum(bytes(path))}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # a bot may import the files beside it
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise UsageError(f"{path.name} could not be loaded:\n{own_traceback(error)}") from None
    classes = {key: value for key, value in vars(module).items() if inspect.isclass(value)}
    return {key: value for key, value in classes.items() if callable(getattr(value, "act", None))}


def load_bot(entry: str) -> Callable[[Seat, int], Bot]:
    """What builds the bot that `entry` names. A class with no `__init__` gets no arguments."""
    file, _, name = entry.rpartition(":")
    try:
        path = Path(file).expanduser().resolve()
        found = path.is_file()
    except (OSError, RuntimeError, ValueError):
        found = False
    if not found:
        raise UsageError(f"There is no bot file {file[:200]}.")
    classes = _classes_in(path)
    if name not in classes:
        choices = f"It has: {', '.join(classes)}." if classes else "It has none."
        raise UsageError(f"{file} has no class {quoted(name)} with an act method. {choices}")
    build: Callable[..., Bot] = classes[name]
    if inspect.signature(build).parameters:
        return build
    return lambda seat, seed: build()
