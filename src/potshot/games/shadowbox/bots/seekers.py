"""The two bots: Solver and Novice."""

from msgspec import field

from potshot.core.bots import BuiltInBot
from potshot.core.jobs import Work, finish
from potshot.games.shadowbox.bots.analysis import Analysis, Clues, analyse
from potshot.games.shadowbox.rules.commands import Command, Continue, Hide, Probe, Reveal
from potshot.games.shadowbox.rules.rays import Cell
from potshot.games.shadowbox.rules.scenario import random_layout
from potshot.games.shadowbox.rules.view import View

NOVICE_RANDOM_PERCENT = 75
"""How often the novice fires into a random port."""
NOVICE_RISK_POINTS = 5
"""The expected penalty at which the novice stops and guesses."""


class _Seeker(BuiltInBot):
    last_layout: tuple[Cell, ...] = field(default=(), name="hunch")  # its name in saved matches
    """A layout that fitted last time: where an estimate starts, in a box too big for exact answers."""

    def act(self, view: View) -> Command:
        return finish(self.think(view))

    def think(self, view: View) -> Work[Command]:
        if view.phase == "hide":
            return Hide(random_layout(self.rng, view.width, view.height, view.ball_count))
        if view.phase != "search":
            return Continue()
        analysis = yield from analyse(Clues.of(view, view.rays), self.rng, self.last_layout)
        self.last_layout = analysis.example
        return self.choose(view, analysis)

    def choose(self, view: View, analysis: Analysis) -> Probe | Reveal:
        raise NotImplementedError


class Solver(_Seeker):
    def choose(self, view: View, analysis: Analysis) -> Probe | Reveal:
        advice = analysis.advice
        return Probe(advice.port) if advice else Reveal(analysis.guesses)


class Novice(_Seeker):
    """Reads its rays soundly, but wastes some, and settles for a layout that merely fits."""

    def choose(self, view: View, analysis: Analysis) -> Probe | Reveal:
        advice = analysis.advice
        risk = min(NOVICE_RISK_POINTS, 2 * view.ball_count)  # or with one ball it would never fire
        if advice is None or (analysis.count and analysis.penalty <= risk):
            return Reveal(analysis.example)
        return Probe(self.rng.choice(view.open_ports) if self.rng.chance(NOVICE_RANDOM_PERCENT) else advice.port)
