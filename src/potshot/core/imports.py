"""Importing a little at a time. In a browser, a game's modules take as long as ten frames."""

import sys
import time
from collections.abc import Iterator
from importlib import import_module
from importlib.abc import InspectLoader
from importlib.util import find_spec
from typing import cast

from potshot.core.jobs import Work

SLICE_SECONDS = 0.02


def import_in_slices(*names: str) -> Work[None]:
    """Each module is imported after those that it imports, so no slice has much to do."""
    seen: set[str] = set()
    started = time.perf_counter()
    for name in names:
        for module in _innermost_first(name, seen):
            import_module(module)
            if time.perf_counter() - started >= SLICE_SECONDS:
                yield
                started = time.perf_counter()


def _innermost_first(name: str, seen: set[str]) -> Iterator[str]:
    """`name`, after the modules of its package that its top level names. Those already imported are left out."""
    if name in sys.modules or name in seen:
        return
    seen.add(name)
    if not (spec := find_spec(name)) or not (code := cast("InspectLoader", spec.loader).get_code(name)):
        return
    taken = [each for names in code.co_consts if isinstance(names, tuple) for each in names if each in code.co_names]
    for source in code.co_names:
        if source.startswith(name.partition(".")[0] + "."):
            yield from _innermost_first(source, seen)
            if hasattr(sys.modules.get(source), "__path__"):  # a package, so what is taken from it may be modules
                for each in taken:
                    yield from _innermost_first(f"{source}.{each}", seen)
    yield name
