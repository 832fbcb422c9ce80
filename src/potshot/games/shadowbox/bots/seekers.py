"""The two computers."""

from potshot.core.bots import BuiltInBot
from potshot.games.shadowbox.bots.analysis import Analysis, Clues
from potshot.games.shadowbox.rules.commands import Command, Continue, Hide, Probe, Reveal
from potshot.games.shadowbox.rules.rays import Cell
from potshot.games.shadowbox.rules.scenario import random_layout
from potshot.games.shadowbox.rules.view import View

NOVICE_WHIM_PERCENT = 75
"""How often the novice fires into any port at all."""
NOVICE_RISK_POINTS = 5
"""The expected penalty at which the novice's patience runs out."""


class _Seeker(BuiltInBot):
    hunch: tuple[Cell, ...] = ()
    """A layout that fitted last time: where an estimate starts, in a box too big for exact answers."""

    def act(self, view: View) -> Command:
        if view.phase == "hide":
            return Hide(random_layout(self.rng, view.width, view.height, view.ball_count))
        if view.phase != "search":
            return Continue()
        analysis = Analysis(Clues.of(view, view.rays), self.rng, self.hunch)
        self.hunch = analysis.example
        return self.choose(view, analysis)

    def choose(self, view: View, analysis: Analysis) -> Probe | Reveal:
        raise NotImplementedError


class Solver(_Seeker):
    def choose(self, view: View, analysis: Analysis) -> Probe | Reveal:
        advice = analysis.advice
        return Probe(advice.port) if advice else Reveal(analysis.guesses)


class Novice(_Seeker):
    """Reads its rays soundly, but wastes shots, and settles for a layout that merely fits."""

    def choose(self, view: View, analysis: Analysis) -> Probe | Reveal:
        advice = analysis.advice
        risk = min(NOVICE_RISK_POINTS, 2 * view.ball_count)  # or with one ball it would never fire
        if advice is None or (analysis.count and analysis.penalty <= risk):
            return Reveal(analysis.example)
        return Probe(self.rng.choice(view.open_ports) if self.rng.chance(NOVICE_WHIM_PERCENT) else advice.port)
