"""Recorded gold solutions, a file for each game: seat 0's commands, as runs of [times, command]."""

import json
from itertools import groupby
from pathlib import Path

import msgspec

from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rules import Over, Turn

MOST_STEPS = 30_000


def attempt(game, challenge, player):
    """Play against the challenge's own bots. `player` gets seat 0's view. Returns the verdict and the commands."""
    match, goal, commands = Match(game, Setup.of_challenge(game, challenge)), challenge.new_goal(), []
    bots = BotRunner(match)
    while not isinstance(due := match.due(), Over) and match.steps < MOST_STEPS:
        if 0 in due.seats:
            commands.append(player(match.view(0)))
        own = {0: commands[-1]} if 0 in due.seats and commands[-1] is not None else {}
        events = match.advance(own) if own and isinstance(due, Turn) else bots.step(own)
        if verdict := goal.judge(match.view(0), match.perceived(events, 0)):
            return verdict, commands
    return None, commands


def _path(game):
    return Path(__file__).with_name(f"{game.name}.json")


def recorded(game):
    """Each challenge's commands, by its name."""
    stored = json.loads(_path(game).read_text())
    kind = game.types.command | None
    return {
        name: [msgspec.convert(command, kind) for times, command in runs for _ in range(times)]
        for name, runs in stored.items()
    }


def record(game, challenge, commands):
    stored = json.loads(_path(game).read_text()) if _path(game).exists() else {}
    stored[challenge.name] = [[len(list(run)), msgspec.to_builtins(command)] for command, run in groupby(commands)]
    lines = (f"{json.dumps(name)}: {json.dumps(runs, separators=(',', ':'))}" for name, runs in stored.items())
    _path(game).write_text("{\n" + ",\n".join(lines) + "\n}\n")
