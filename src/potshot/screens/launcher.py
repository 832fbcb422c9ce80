"""Opening a game: its set-up screen, and the doors that lead on from it."""

from collections.abc import Sequence

from potshot.core.plan import Plan
from potshot.core.players import HUMAN
from potshot.screens import progress
from potshot.screens.challenges import ChallengesScene, start_lesson
from potshot.screens.games import help_pages, ui_of
from potshot.screens.matches import start_match
from potshot.screens.phone_code import phone_door
from potshot.screens.program import Program
from potshot.screens.rebinding import RebindingScene
from potshot.screens.setup import SetupScene
from potshot.shell.controls import Controls
from potshot.shell.scene import Door, Page
from potshot.shell.stage import Launcher


def launcher_for(app: Program, plan: Plan) -> Launcher:
    game = plan.game

    def start(chosen: Plan) -> None:
        if chosen is plan and plan.scenario is None:
            app.profile.remember(plan)
        start_match(app, chosen)

    def host() -> None:
        from potshot.screens.lobby import open_lobby

        open_lobby(app, plan)

    def pages() -> Sequence[Page]:
        people = {seat: place for seat, place in enumerate(plan.places) if place.kind == HUMAN}
        devices = {seat: place.device for seat, place in people.items()}
        controls = Controls(ui_of(game).scheme, app.profile.bindings(game.name), devices, app.devices)
        return help_pages(game, controls, {seat: plan.players[seat].name for seat in people})

    challenges = Door(
        "Challenges", "Prepared starts, each with one feat to bring off.", lambda: app.push(ChallengesScene(app, game))
    )
    doors = [
        *([challenges] if game.challenges else []),
        Door("Host", "Play with friends on other machines.", host),
        phone_door(app, plan),
        Door("Controls", "See, change and test everyone's keys.", lambda: app.push(RebindingScene(app, game))),
    ]
    lesson = Door("Lesson", f"Learn {game.title} by playing, in a minute or two.", lambda: start_lesson(app, game))
    return Launcher(app, plan, start, lesson, lambda: not progress.progress_in(app.profile, game).tried, doors, pages)


def open_setup(app: Program, plan: Plan, *, start: bool = False) -> None:
    if app.phones:
        app.phones.follow(plan)
    launcher = launcher_for(app, plan)
    app.push((ui_of(plan.game).setup or SetupScene)(launcher))
    if start:
        launcher.start(plan)
