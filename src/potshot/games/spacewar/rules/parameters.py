"""The 28 run-time parameters: as the player types them, and as the rules read them."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import Struct

from potshot.core.options import LARGEST, Option, Real, Whole

TICK_RATE = 20
MAX_QUOTA = 0o40
MAX_TORPEDOES = 0o132
MAX_LIFE_TICKS = 0o200
CONSOLES = range(20, 26)
"""The values of CONS2 that name a second console."""

_GROUP = "Parameters"


def handicap_in(handicaps: int, seat: int) -> int:
    """HANDCP has an octal digit for each ship, the first ship's last."""
    return handicaps >> 3 * seat & 7


class Parameters(Struct, frozen=True, array_like=True):
    """The universal constants in force. The host may change any of them during play."""

    thrust: float
    turn_rate: float
    angular_momentum: int
    maneuverability: float
    gravity: float
    time_step: float
    mine_radius_squared: float
    torpedo_radius_squared: float
    blast_radius_squared: float
    sun_radius: float
    torpedo_quota: int
    live_torpedo_limit: int
    reload_ticks: int
    latency_ticks: int
    torpedo_life_ticks: int
    torpedo_velocity: int
    beginners: int
    handicaps: int
    partial_damage: int
    survival_points: int
    kill_points: int
    death_penalty: int
    teams: int
    galaxy_score: int
    second_console: int
    reincarnation_ticks: int
    repair_ticks: int
    active_drones: int

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        return cls(**{field: values[option.name] for field, option in PARAMETERS.items()})

    @property
    def muzzle_speed(self) -> float:
        """What a torpedo adds to its ship's velocity, in units a tick."""
        return self.torpedo_velocity / 131072

    def torpedo_life(self, seat: int) -> int:
        """How many ticks this seat's torpedoes last, after its handicap."""
        return self.torpedo_life_ticks * (8 - handicap_in(self.handicaps, seat)) // 8


def _real(name: str, label: str, meaning: str, default: float, step: float) -> Real:
    return Real(name, label, meaning, default, step=step, group=_GROUP)


def _octal(
    name: str, label: str, meaning: str, default: int, low: int = -LARGEST, high: int = LARGEST, step: int = 1
) -> Whole:
    return Whole(name, label, meaning, default, low, high, step=step, octal=True, group=_GROUP)


def _decimal(name: str, label: str, meaning: str, default: int) -> Whole:
    return Whole(name, label, meaning, default, group=_GROUP)


PARAMETERS: dict[str, Option] = {
    "thrust": _real("BTX", "Thrust", "How hard the engine pushes. Below 0, ships fly tail first.", 1.6, 0.1),
    "turn_rate": _real("BRX", "Turning speed", "Headings turned each tick; a full turn is 128.", 2.0, 0.25),
    "angular_momentum": _octal("ANGMOM", "Momentum switch", "Unless 0, a ship spins until it is turned back.", 0),
    "maneuverability": _real(
        "MNEUVR", "Maneuverability", "What that formula option, and a beginner's thrust, are multiplied by.", 1.4, 0.1
    ),
    "gravity": _real("GG", "Gravity", "How hard the sun pulls. Below 0, it pushes.", 32.0, 2.0),
    "time_step": _real("GDT", "Time step", "How far ships and mines are moved on each tick.", 6.0, 0.5),
    "mine_radius_squared": _real(
        "MTCOLR", "Mine radius²", "How near a torpedo or a mine must come to set off a mine, squared.", 100.0, 10.0
    ),
    "torpedo_radius_squared": _real(
        "TR2", "Torpedo radius²", "How near two torpedoes must come to destroy each other, squared.", 36.0, 4.0
    ),
    "blast_radius_squared": _real(
        "ZOWRAD",
        "Self-destruct radius²",
        "The reach of a self-destruct, squared; 2304 is a ship's length.",
        2304.0,
        256,
    ),
    "sun_radius": _real("SCR", "Sun radius", "How near the sun's centre a ship or a mine burns.", 10.0, 1.0),
    "torpedo_quota": _octal(
        "NTORPS", "Torpedo quota", "Torpedoes that each ship carries, in octal.", 0o40, 0, MAX_QUOTA
    ),
    "live_torpedo_limit": _octal(
        "TTBMAX", "Live torpedoes", "The most torpedoes in flight at once, in octal.", 0o132, 0, MAX_TORPEDOES
    ),
    "reload_ticks": _octal("TRELOD", "Reload", "Ticks to reload a tube, in octal; 20 is a spray.", 0o60, 0o20, step=4),
    "latency_ticks": _octal("LATNCY", "Latency", "Ticks between one tube's shot and the other's, in octal.", 0o10),
    "torpedo_life_ticks": _octal(
        "TLIFE", "Torpedo life", "Ticks until a torpedo fades, in octal.", 0o200, 0, MAX_LIFE_TICKS, step=8
    ),
    "torpedo_velocity": _octal(
        "ITV", "Torpedo speed", "Speed off the nose, in octal; 400000 is one unit a tick.", 0o3400000, step=0o200000
    ),
    "beginners": _octal("BEGINR", "Beginner switch", "Unless 0, whoever is far behind gets a half-size ship.", 0),
    "handicaps": _octal(
        "HANDCP", "Handicaps", "A digit a ship, ship 1 last: each step cuts its torpedoes' range by an eighth.", 0
    ),
    "partial_damage": _octal("DAMHIT", "Damage switch", "Unless 0, the first hit on a fin only disables it.", 0),
    "survival_points": _decimal("SURBEN", "Points for surviving", "Points for outliving the others in a round.", 1),
    "kill_points": _decimal("KILLBN", "Points for a kill", "Points for each ship that you destroy.", 0),
    "death_penalty": _decimal("DIEPEN", "Death penalty", "Points lost each time that you are destroyed.", 0),
    "teams": _octal("DOTEAM", "Teams", "Unless 0, ships 1 and 2 play against 3 and 4.", 0),
    "galaxy_score": _decimal("GSCORE", "Galaxy score", "Unless 0, kills by the sun and mines show by the sun.", 0),
    "second_console": _decimal(
        "CONS2", "Console number", "On the desktop, 20 to 25 opens a second window, from the next round.", 0
    ),
    "reincarnation_ticks": _octal(
        "RSTARD", "Reincarnation", "Ticks until a dead ship, or the mines, come back, in octal.", 0o400, step=0o20
    ),
    "repair_ticks": _octal(
        "FIXTIM", "Repair", "Ticks of coasting that mend a fin, in octal; 0 or less, never.", 0o400, step=0o20
    ),
    "active_drones": _octal("DRONES", "Drone switch", "Unless 0, unmanned ships thrust and fire.", 0),
}
"""Each field of Parameters, with its declaration, in the manual's order."""

FIELDS = {option.name: field for field, option in PARAMETERS.items()}
"""Each parameter's field, by the name that the player types."""
