"""Keeping standard output for the result, whatever bots and their child processes write."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import TextIO

until_exit = False
"""Set when the process is ours. A bot's threads and exit handlers then stay diverted to the end."""
_results: TextIO | None = None


def results() -> TextIO:
    """Where the result goes."""
    return _results or sys.stdout


def _restore(saved: int) -> None:
    with suppress(OSError, ValueError):
        if sys.__stdout__:
            sys.__stdout__.flush()
    os.dup2(saved, 1)
    os.close(saved)


@contextmanager
def diverting_output() -> Iterator[None]:
    """All but what is written to `results()` goes to standard error."""
    global _results
    before, stream = _results, results()
    with ExitStack() as stack:
        with suppress(OSError, AttributeError):  # there may be no standard streams at all
            stream.flush()
            saved = os.dup(1)
            if stream is sys.__stdout__:
                stream = stack.enter_context(os.fdopen(os.dup(1), "w", encoding=stream.encoding, errors="replace"))
            os.dup2(2, 1)
            if not until_exit:
                stack.callback(_restore, saved)
        stack.enter_context(redirect_stdout(sys.stderr))
        _results = stream
        try:
            yield
        finally:
            _results = before
