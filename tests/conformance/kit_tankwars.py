"""Tank Wars' part in the conformance suite."""

from msgspec.structs import replace

from potshot.core.match import Setup
from potshot.core.rules import Turn
from potshot.games.tankwars import Buy, Fire, Item
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules.commands import Attendance, MassKill
from potshot.games.tankwars.rules.events import Bounced, Deflected, LockedOn
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.weapons.laser import Beam

ARMED = Placement(stock={Item.LASER: 2000, Item.NUKE_20K: 2, Item.SHIELD: 50, Item.DAMPENER: 10}, money=30000)

EXTENDED = [Item(name) for name in ("mirv", "roller", "bouncer", "napalm", "digger", "teleport", "repulser")]
LOADED = Placement(stock={**dict.fromkeys(EXTENDED, 1), Item("fuel"): 30, Item.INCINERATOR: 9})
PARTY = GAME.options.preset_named("party").values

SETUPS = [
    Setup.of(GAME, ["windless", "twanger", "lobber"], {"rounds": 2, "wind": "low"}, seed=3),
    Setup.of(
        GAME,
        ["rifleman", "lobshoot", "stupid", "twanger"],
        {"rounds": 1, "visible_shot": False, "rebound": "yes", "crumble": 100},
        seed=2,
        scenario=Scenario(tanks=(ARMED,) * 4, shop=True),
    ),
    Setup.of(
        GAME,
        ["marshal", "windmaster", "windless", "marshal"],
        {**PARTY, "rounds": 1, "visible_shot": False, "teams": "AABB", "walls": "wrap", "start_money": 100},
        seed=1,
        scenario=Scenario(tanks=(LOADED,) * 4),
    ),
]


def illegal_commands(match):
    due = match.due()
    if not isinstance(due, Turn):
        return [{0: Fire(45, 200)}]
    wrong = [Fire(181, 100), Fire(45, 1001), Fire(45, 100, Item.SHIELD), Fire(45, 100, Item.CRI_20_D)]
    wrong += [Fire(45, 100, v_guidance=True), Buy((Item.INCINERATOR,) + (Item.SHIELD,) * 99), Buy(done=False)]
    wrong += [Fire(45, 100, drive=41)]
    return [{due.seats[0]: command} for command in wrong]


def orders(match):
    return [Attendance(0, False), MassKill()]


def with_other_secrets(match, seat):
    state = match.state
    state.rng.bits()
    state.locked = [(owner, shot if owner == seat else Fire(1, 2, Item.LEAD_BALL)) for owner, shot in state.locked]
    if not match.setup.options["visible_shot"]:
        state.shells = [replace(shell, x=1.0, vy=2.0, trail=b"") for shell in state.shells]
        state.effects = [
            replace(effect, ray=replace(effect.ray, x=1.0), trail=b"") if isinstance(effect, Beam) else effect
            for effect in state.effects
        ]


def leaks(match, event, seat):
    return not match.setup.options["visible_shot"] and isinstance(event, Bounced | Deflected | LockedOn)
