"""What each weapon does once it has come down."""

from msgspec.structs import replace

from potshot.games.tankwars.rules.ballistics import blast_damage, distance
from potshot.games.tankwars.rules.events import Exploded
from potshot.games.tankwars.rules.items import CATALOGUE, Item, Kind
from potshot.games.tankwars.rules.phases import WHINE_TICKS, Action, Blast, Cause, Chain, DirtBall, Spray, Whine
from potshot.games.tankwars.rules.step import Step
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, fill_disc

TICKS_A_LAYER = 3
LAYER_CELLS = 10
"""How much higher each layer of Explosive Dirt is thrown than the last."""


def burst(step: Step, weapon: Item, x: int, y: int, hit: int | None) -> Action | None:
    ware = CATALOGUE[weapon]
    match ware.kind:
        case Kind.BLAST:
            return explode(step, x, y, ware.radius, "blast", hit)
        case Kind.CHAIN if hit is not None:
            step.hurt(hit, step.rng.between(1, ware.punch), "cri")
        case Kind.CHAIN:
            return Chain(((x, y),) * ware.walkers, ware.diagonal)
        case Kind.SONIC:
            step.state.crumble_chance = 100
            return Whine(x, y)
        case Kind.DIRT:
            return DirtBall(x, y, ware.radius)
        case Kind.SPRAY:
            step.state.crumble_chance = min(100, 2 * step.state.crumble_chance)
            return Spray(x, y, step.rng.between(3, 10))
    return None


def explode(
    step: Step, x: int, y: int, radius: int, cause: Cause | None, direct: int | None = None, then: tuple[int, ...] = ()
) -> Blast:
    step.events.append(Exploded(x, y, radius))
    return Blast(x, y, radius, cause, direct, then)


def burn_on(step: Step, blast: Blast) -> Action | None:
    tick = blast.tick + 1
    if tick == blast.peak:
        step.dig(blast.x, blast.y, blast.radius)
        _scorch(step, blast)
    if tick < blast.length:
        return replace(blast, tick=tick)
    if not blast.then:
        return None
    wider = explode(step, blast.x, blast.y, blast.then[0], blast.cause, then=blast.then[1:])
    return replace(wider, start=blast.radius)


def _scorch(step: Step, blast: Blast) -> None:
    if blast.cause is None:
        return
    grenade = blast.radius == Item.HAND_GRENADE.radius
    for tank in tuple(step.tanks):
        direct = tank.seat == blast.direct
        damage = blast_damage(blast.radius, distance(tank, blast.x, blast.y), direct)
        step.hurt(tank.seat, damage, blast.cause, spare=int(grenade and not direct))


def swell_on(step: Step, ball: DirtBall) -> Action | None:
    tick = ball.tick + 1
    radius = min(ball.radius, tick * (1 + ball.radius // 30))
    columns = step.ground()
    fill_disc(columns, ball.x, ball.y, radius)
    step.reshape(columns)
    return replace(ball, tick=tick) if radius < ball.radius else None


def spray_on(step: Step, spray: Spray) -> Action | None:
    layer, wait = divmod(spray.tick, TICKS_A_LAYER)
    if layer >= spray.layers:
        return None
    if not wait:
        columns = step.ground()
        for _ in range(step.rng.between(300, 399)):
            up = step.rng.between(0, LAYER_CELLS * (layer + 1))
            x, y = spray.x + step.rng.between(-(up // 2), up // 2), spray.y + up
            if 0 <= x < WIDTH and 0 <= y < HEIGHT:
                columns[x] |= 1 << y
        step.reshape(columns)
    return replace(spray, tick=spray.tick + 1)


def whine_on(step: Step, whine: Whine) -> Action | None:
    return replace(whine, tick=whine.tick + 1) if whine.tick + 1 < WHINE_TICKS else None
