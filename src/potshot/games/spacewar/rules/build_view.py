"""Making a seat's view from the state, without the other seats' secrets."""

from functools import lru_cache

from msgspec.structs import replace

from potshot.core.rng import Rng
from potshot.core.rules import Seat
from potshot.games.spacewar.rules.motion import HALF
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.scores import score_of, side_of
from potshot.games.spacewar.rules.ships import can_jump
from potshot.games.spacewar.rules.state import ARRIVAL_STAR_TICKS, FLARE_TICKS, Ship, State, Torpedo
from potshot.games.spacewar.rules.torpedoes import reload_left
from potshot.games.spacewar.rules.view import MineView, Secrets, ShipView, TorpedoView, View

STARS = 100
_EDGE = int(HALF)


@lru_cache(maxsize=256)  # a server needs one for each match in play
def _stars(seed: int) -> tuple[tuple[int, int], ...]:
    rng = Rng.seeded(seed, "sky")
    return tuple(sorted((rng.between(-_EDGE, _EDGE - 1), rng.between(-_EDGE, _EDGE - 1)) for _ in range(STARS)))


def _ship_view(state: State, variant: Variant, ship: Ship) -> ShipView:
    seat, seat_state = ship.seat, state.seats[ship.seat]
    side, score = (side_of(state, seat), score_of(state, seat)) if state.parameters.teams else (seat, seat_state.score)
    if ship.status == "flying":
        step = state.parameters.time_step
        loaded = ship.torpedoes > 0 and not reload_left(ship, variant)
        return ShipView(
            seat, "flying", side, score, seat_state.drone, ship.beginner,
            ship.x, ship.y, ship.vx * step, ship.vy * step,
            ship.heading, ship.spin, ship.thrusting, ship.turning, loaded,
        )  # fmt: skip
    if ship.status == "hyperspace" and ship.hyperspace_ticks < ARRIVAL_STAR_TICKS:
        return ShipView(seat, "arriving", side, score, seat_state.drone, ship.beginner, ship.x, ship.y)
    return ShipView(seat, ship.status, side, score, seat_state.drone, ship.beginner)


def _secrets(ship: Ship, variant: Variant) -> Secrets:
    return Secrets(
        ship.formula,
        ship.torpedoes,
        max(reload_left(ship, variant), ship.latency),
        ship.left_repair is not None,
        ship.right_repair is not None,
        can_jump(ship, variant),
        ship.jumps,
        ship.disabled,
    )


def _star(lob_shot: Torpedo | TorpedoView) -> tuple[int, int]:
    return min(_EDGE - 1, round(lob_shot.x)), min(_EDGE - 1, round(lob_shot.y))


def made_public(view: View) -> View:
    """A seat's view as everyone may see it: for a screen that others turn out to be watching."""
    if view.secrets is None or view.secrets.formula != "lob_shots":
        return replace(view, seat=None, secrets=None)
    stars = tuple(sorted((*view.stars, *(_star(shot) for shot in view.torpedoes if not shot.id))))
    torpedoes = tuple(
        replace(shot, owner=None) if shot.life <= FLARE_TICKS and shot.vx == shot.vy == 0 else shot
        for shot in view.torpedoes
        if shot.id
    )
    return replace(view, seat=None, secrets=None, stars=stars, torpedoes=torpedoes)


def build_view(state: State, variant: Variant, seat: Seat | None) -> View:
    stars, torpedoes = _stars(state.star_seed), []
    for shot in state.torpedoes:
        if not shot.lobbed or shot.owner == seat:
            torpedoes.append(TorpedoView(shot.id, shot.x, shot.y, shot.vx, shot.vy, shot.owner, shot.life))
        elif shot.id:
            torpedoes.append(TorpedoView(shot.id, shot.x, shot.y, 0.0, 0.0, None, shot.life))
        else:
            stars = tuple(sorted((*stars, _star(shot))))
    step = state.parameters.time_step
    return View(
        seat,
        state.phase,
        state.wait,
        state.rounds + (state.phase != "over"),
        state.tick,
        state.closing,
        tuple([_ship_view(state, variant, ship) for ship in state.ships]),
        tuple(torpedoes),
        tuple([MineView(mine.id, mine.x, mine.y, mine.vx * step, mine.vy * step) for mine in state.mines]),
        None if seat is None else _secrets(state.ships[seat], variant),
        state.galaxy_score,
        state.second_console,
        state.parameters,
        variant,
        stars,
    )
