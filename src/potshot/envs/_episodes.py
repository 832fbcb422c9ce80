"""What the three environments share: one match an episode, with bots in the seats that no agent takes."""

import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from potshot.arena.matches import headless_options
from potshot.catalog import game_named
from potshot.core.bot_files import load_bot
from potshot.core.bot_runner import BotRunner
from potshot.core.errors import PotshotError, UsageError
from potshot.core.game import Game, with_unique_names
from potshot.core.match import Match, Setup
from potshot.core.players import Player
from potshot.core.rng import Rng, fresh_seed
from potshot.core.rules import Seat

if TYPE_CHECKING:
    from potshot.screens.offscreen import OffscreenRenderer

PICTURE_SIZE = (640, 360)

Observation: TypeAlias = NDArray[np.float32]
Picture: TypeAlias = NDArray[np.uint8]

AGENT = "agent"
RENDER_MODES = ["rgb_array"]


def _player(game: Game, entry: str, seat: Seat) -> Player:
    """An agent is a bot to the rules: its ship never becomes a drone, and its stalemates end."""
    if entry == AGENT:
        return Player(AGENT, "Agent")
    if ".py:" in entry:
        load_bot(entry)
    elif not game.bot_spec(entry.lower()):
        computers = ", ".join(opponent.name for opponent in game.bot_specs)
        raise UsageError(f"There is no player {entry!r}. The players are: {AGENT}, {computers}, FILE.py:Class.")
    return game.player(entry, seat)


class Episodes:
    def __init__(self, name: str, entries: Sequence[str], options: Mapping[str, object], render_mode: str | None):
        game, self._arguments = game_named(name), (name, entries, options, render_mode)
        if render_mode not in (None, *RENDER_MODES):
            raise UsageError(f'render_mode is None or "rgb_array", not {render_mode!r}.')
        if isinstance(entries, str) or AGENT not in entries:
            raise UsageError(f'players is a list with one entry a seat, and at least one of them is "{AGENT}".')
        game.check_seats(len(entries))
        self.players = players = with_unique_names([_player(game, entry, seat) for seat, entry in enumerate(entries)])
        self.options = game.options.resolve(headless_options(game, options), len(players))
        self.seats = {f"player_{seat}": seat for seat, entry in enumerate(entries) if entry == AGENT}
        """Each agent's seat, by its name."""
        self._game, self._setup = game, Setup(game.name, self.options, players, 0)
        self._rendering = render_mode is not None
        self._seeds = Rng.seeded(fresh_seed(), "episodes")
        self._bots: BotRunner | None = None
        self._renderer: OffscreenRenderer | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Vector wrappers pickle an environment to clone it. As is usual, the clone has no episode running."""
        return Episodes, self._arguments

    @property
    def bots(self) -> BotRunner:
        if self._bots is None:
            raise UsageError("Call reset() first.")
        return self._bots

    @property
    def match(self) -> Match:
        return self.bots.match

    def begin(self, seed: int | None) -> None:
        """A seed gives the match that `--seed` would, and decides the unseeded ones after it."""
        if seed is None:
            seed = self._seeds.bits()
        else:
            seed = int(seed)
            self._seeds = Rng.seeded(seed, "episodes")
        self._bots = BotRunner(Match(self._game, replace(self._setup, seed=seed)))
        if self._rendering:
            from potshot.backends.sdl.offscreen import blank_bitmap
            from potshot.screens.offscreen import OffscreenRenderer

            self._renderer = OffscreenRenderer(self.match, blank_bitmap(PICTURE_SIZE))

    def step(self, commands: Mapping[Seat, Any] | None = None) -> Sequence[Any]:
        """One step of the match, with the agents' commands and those of any bots that are due."""
        bots = self.bots
        # In a shared shop, the bots wait until the agent has had its turn.
        alone = not (bots.by_seat and self._game.real_time)
        events = bots.match.advance(commands) if commands and alone else bots.step(commands)
        if forfeit := bots.match.forfeit:
            raise PotshotError(f"{self._setup.players[forfeit.seat].kind} forfeits:\n{forfeit.reason}")
        if self._renderer:
            self._renderer.note(events)
        return events

    def picture(self) -> Picture | None:
        if not self._rendering:
            warnings.warn('render() draws nothing unless render_mode is "rgb_array".', stacklevel=3)
            return None
        if self._renderer is None:
            raise UsageError("Call reset() first.")
        from potshot.backends.sdl.offscreen import pixels_of

        self._renderer.draw()
        return pixels_of(self._renderer.bitmap)

    def close(self) -> None:
        self._bots = self._renderer = None
