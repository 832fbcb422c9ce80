"""A Shadow Box bot that fires a few rays, then moves its guesses about until they explain them.

python3 run.py sim shadowbox --players examples/shadowbox_bot.py:Sleuth,novice --matches 20
"""

import random

from potshot.games.shadowbox import Continue, Hide, Probe, Reveal, View, trace


class Sleuth:
    def __init__(self, seat: int, seed: int) -> None:
        self.random = random.Random(seed)

    def act(self, view: View) -> Continue | Hide | Probe | Reveal:
        guesses = self.random.sample(view.cells, view.ball_count)
        if view.phase == "continue":
            return Continue()
        if view.phase == "hide":
            return Hide(tuple(guesses))
        if view.open_ports and len(view.rays) < 3 * view.ball_count:
            return Probe(self.random.choice(view.open_ports))

        def unexplained(balls: list[tuple[int, int]]) -> int:
            return sum(trace(balls, ray.port, view.width, view.height) != ray.result for ray in view.rays)

        for _ in range(10 * view.ball_count):
            kept = guesses[1:]
            free = [cell for cell in self.random.sample(view.cells, len(view.cells)) if cell not in kept]
            guesses = min(([*kept, cell] for cell in free), key=unexplained)
        return Reveal(tuple(guesses))
