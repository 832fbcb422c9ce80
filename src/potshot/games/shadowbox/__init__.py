"""Shadow Box, for people who write bots.

A bot looks at `View.phase` and answers with `Hide`, `Probe`, `Reveal` or `Continue`. `trace` says what a ray
would do among balls of the bot's own choosing.
"""

from potshot.games.shadowbox.rules.commands import Continue, Hide, Probe, Reveal
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Ray, trace
from potshot.games.shadowbox.rules.view import View

__all__ = ["ABSORBED", "REFLECTED", "Continue", "Hide", "Probe", "Ray", "Reveal", "View", "trace"]
