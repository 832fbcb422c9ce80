"""Bots that players write: FILE.py:Class. Only the command line and the Python API ever name one."""

import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias

from potshot.core import codec
from potshot.core.bot_folders import bot_folder
from potshot.core.bots import Bot
from potshot.core.errors import UsageError
from potshot.core.players import bot_path, split_name
from potshot.core.rules import Seat
from potshot.core.text import encodable, quoted

BuildBot: TypeAlias = Callable[[Seat, int], Bot]

_OUR_CODE = tuple(f"{Path(__file__).parent.with_name(package)}{os.sep}" for package in ("core", "arena"))


def own_traceback(error: BaseException) -> str:
    """The traceback of an error in a bot, from the first frame that is not ours."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((*_OUR_CODE, "<frozen")):
        frames = frames.tb_next
    try:
        return encodable("".join(traceback.format_exception(type(error), error, frames)).rstrip())
    except Exception:  # the error's own methods are the bot's code too
        return encodable("".join(traceback.format_tb(frames)) + type(error).__name__)


def _takes_arguments(bot_class: Any) -> bool:
    """A constructor that comes from `object`, `dict` or `list` is none of the author's."""
    try:
        signature = inspect.signature(bot_class)
        if not (inspect.isfunction(bot_class.__init__) or inspect.isfunction(bot_class.__new__)):
            signature.bind(0, 0)
    except (TypeError, ValueError):
        return False
    return bool(signature.parameters)


@cache
def _classes_in(path: Path) -> dict[str, type]:
    name = f"potshot_bot_{codec.checksum(bytes(path))}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not spec or not spec.loader:
        raise UsageError(f"{encodable(str(path))} is not a Python file.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    bot_folder(path.parent).enter()
    try:
        spec.loader.exec_module(module)
        classes = {key: value for key, value in vars(module).items() if inspect.isclass(value)}
        return {key: value for key, value in classes.items() if callable(getattr(value, "act", None))}
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise UsageError(f"{encodable(str(path))} could not be loaded:\n{own_traceback(error)}") from None


class _FileBot:
    def __init__(self, bot_class: type, folder: Path, seat: Seat, seed: int) -> None:
        self._folder = folder
        bot_folder(folder).enter()
        self._bot = bot_class(seat, seed) if _takes_arguments(bot_class) else bot_class()

    def act(self, view: Any) -> Any:
        bot_folder(self._folder).enter()
        return self._bot.act(view)


def load_bot(entry: str) -> BuildBot:
    """What builds the bot that `entry` names. A class with no `__init__` gets no arguments."""
    kind = split_name(entry)[1]
    file, _, name = encodable(kind).rpartition(":")
    path = bot_path(kind)
    if path is None:
        raise UsageError(f"There is no bot file {file[:200]}.")
    classes = _classes_in(path)
    if name not in classes:
        choices = f"It has: {', '.join(classes)}." if classes else "It has none."
        raise UsageError(f"{file} has no class {quoted(name)} with an act method. {choices}")
    return partial(_FileBot, classes[name], path.parent)
