"""From the state to what a seat may know. This is the one place where shots are hidden."""

from msgspec.structs import replace

from potshot.core.options import Values
from potshot.games.tankwars.rules import events, turns
from potshot.games.tankwars.rules.commands import Command, Fire
from potshot.games.tankwars.rules.events import Event
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import MAX_POWER
from potshot.games.tankwars.rules.view import View

_ALWAYS_SEEN = (
    events.RoundStart,
    events.TurnStart,
    events.LockedIn,
    events.Fired,
    events.Impact,
    events.Lost,
    events.Exploded,
    events.Cratered,
    events.Sparked,
    events.Crumbled,
    events.Landed,
    events.Hurt,
    events.Destroyed,
    events.BlewUp,
    events.RoundEnd,
    events.Paid,
    events.Bought,
)
"""With Visible Shot off, every other event is hidden."""


def is_seen(event: Event, options: Values) -> bool:
    return options["visible_shot"] or isinstance(event, _ALWAYS_SEEN)


def visible_aim(options: Values, command: Command) -> Fire | None:
    """What the others see of a shot that is being aimed: what they would see over its owner's shoulder."""
    if not (options["visible_shot"] and isinstance(command, Fire)) or options["turns"] == "together":
        return None
    return Fire(max(0, min(180, command.angle)), max(0, min(MAX_POWER, command.power)), command.weapon)


def build_view(state: State, seat: int | None, options: Values) -> View:
    shells, effects = tuple(state.shells), tuple(state.effects)
    if not options["visible_shot"]:
        shells, effects = (), tuple(effect for effect in effects if effect.visible)
    elif not options["shot_trace"]:
        shells = tuple(replace(shell, trail=b"") for shell in shells)
    aiming = state.aiming
    return View(
        seat=seat,
        tanks=tuple(state.tanks),
        terrain=state.terrain,
        wind=state.wind,
        rebound=state.rebound,
        round=state.round,
        rounds=options["rounds"],
        turn=seat if seat is not None and seat in aiming else state.turn,
        laps=state.laps,
        crumble=options["crumble"],
        tanks_fall=options["tanks_fall"],
        explosions_kill=options["explosions_kill"],
        background=state.background,
        mass_kill=state.mass_kill,
        stalled=state.quiet_laps >= turns.REMINDER_LAPS and not state.hull_lost and turns.human_alive(state),
        phase=state.phase,
        shells=shells,
        effects=effects,
        flight_ticks=max((shell.tick for shell in state.shells), default=None),
        walls=state.walls,
        arsenal=options["arsenal"],
        together=options["turns"] == "together",
        aiming=aiming,
        locked=next((shot for owner, shot in state.locked if owner == seat), None),
    )
