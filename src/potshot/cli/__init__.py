"""The potshot command."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from potshot.cli import streams
from potshot.core.errors import PotshotError, UsageError


def run(arguments: Sequence[str]) -> int:
    """The exit status: 0 done, 1 failed, 2 a wrong call."""
    try:
        if arguments or "_POTSHOT_COMPLETE" in os.environ:
            from potshot.cli.commands import dispatch

            return dispatch(arguments)
        from potshot.cli.window import show

        show()  # with nothing to parse, the window opens sooner without Click
    except PotshotError as error:
        print(f"potshot: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("potshot: interrupted.", file=sys.stderr)
        return 130
    return 0


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads cost start-up time, and we need none
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that cannot show a name must not end the program
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    streams.until_exit = True
    sys.exit(run(sys.argv[1:]))
