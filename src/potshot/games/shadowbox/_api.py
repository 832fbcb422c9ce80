"""Where the public names come from. The package loads this when one of them is first used."""

from potshot.games.shadowbox.rules.commands import Continue, Hide, Probe, Reveal
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Ray, trace
from potshot.games.shadowbox.rules.view import View

__all__ = ["ABSORBED", "REFLECTED", "Continue", "Hide", "Probe", "Ray", "Reveal", "View", "trace"]
