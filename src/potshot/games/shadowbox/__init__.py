"""Shadow Box, for people who write bots.

A bot looks at `View.phase` and answers with `Hide`, `Probe`, `Reveal` or `Continue`. `trace` says what a ray
would do among balls of the bot's own choosing.
"""

from typing import TYPE_CHECKING

from potshot.core.lazy import lazy_names

if TYPE_CHECKING:
    from potshot.games.shadowbox._api import ABSORBED, REFLECTED, Continue, Hide, Probe, Ray, Reveal, View, trace

__all__ = ["ABSORBED", "REFLECTED", "Continue", "Hide", "Probe", "Ray", "Reveal", "View", "trace"]

__getattr__, __dir__ = lazy_names(globals(), f"{__name__}._api")
