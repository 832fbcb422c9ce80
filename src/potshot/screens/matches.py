"""Starting, resuming and opening matches."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from potshot.core.errors import PotshotError
from potshot.core.local import LocalSession
from potshot.core.match import Match
from potshot.core.plan import Plan
from potshot.screens.games import ui_of
from potshot.screens.match import Afterwards, LocalMatchScene
from potshot.screens.play import Seating
from potshot.screens.program import Program
from potshot.screens.viewer import ViewerScene
from potshot.shell.controls import MOUSE, PAD_SET
from potshot.shell.scene import Scene
from potshot.storage import library
from potshot.storage.format import Extras
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording
from potshot.storage.resuming import resume_match


def _afterwards(app: Program, plan: Plan, to_setup: Callable[[], None]) -> list[Afterwards]:
    def again() -> None:
        to_setup()
        start_match(app, plan)

    return [Afterwards("Play again", again), Afterwards("Set-up", to_setup)]


def start_match(app: Program, plan: Plan) -> None:
    """Play over the top scene, which is the game's set-up."""
    beneath: Scene = app.top
    try:
        session = LocalSession(Match(plan.game, plan.take_setup()))
    except PotshotError as error:
        app.explain("This match cannot start", error)
        return
    recorder = Recorder(library.new_path(plan.game), session.match, app.profile.warn)

    def to_setup() -> None:
        app.pop_to(beneath if beneath in app.scenes else app.scenes[0])

    app.push(LocalMatchScene(app, session, Seating(plan, None, to_setup), _afterwards(app, plan, to_setup), recorder))


def restore_devices(plan: Plan, extras: Extras) -> None:
    """A pad or phone that is not here yet keeps its seat, which has keys meanwhile."""
    key_sets = ui_of(plan.game).scheme.defaults().keys() - {PAD_SET}
    for seat, place in enumerate(plan.places):
        device = extras.devices.get(seat, "")
        if device in (*key_sets, MOUSE) or re.fullmatch(r"(pad|phone)[0-9]{1,2}", device):
            place.device = device


def resume(app: Program, path: Path, recording: Recording, entries: Sequence[str] | None = None) -> None:
    """Raises PotshotError if it cannot be resumed."""
    from potshot.screens.launcher import open_setup

    if any(player.remote for player in recording.setup.players):
        from potshot.screens.reunion import offer_to_host_again

        offer_to_host_again(app, path, recording, entries)
        return
    minds, extras = resume_match(recording, entries)
    session = LocalSession(minds.match, minds)
    recorder = Recorder(path, session.match, app.profile.warn, recording)
    plan = Plan.like(recording.game, recording.setup, entries)

    def to_setup() -> None:
        app.go_home()
        open_setup(app, plan)

    restore_devices(plan, extras)
    seating = Seating(plan, extras.screen, to_setup)
    scene = LocalMatchScene(app, session, seating, _afterwards(app, plan, to_setup), recorder)
    app.push(scene)
    if recording.game.real_time:
        scene.pause("The match is as you left it.")


def open_path(app: Program, path: Path, entries: Sequence[str] | None = None) -> None:
    """Resume an unfinished match, or watch a finished one. Raises PotshotError if the file is no good."""
    recording = Recording.open(path)
    if not library.holds(path):
        recording.vet()
    open_recording(app, path, recording, entries)


def open_recording(app: Program, path: Path, recording: Recording, entries: Sequence[str] | None = None) -> None:
    if recording.notice:
        app.toast(recording.notice)
    if recording.result is not None:
        app.push(ViewerScene(app, recording))
        return
    app.go_home()  # saves and lets go of any match in play, which may be this one
    try:
        path = path if library.holds(path) else library.adopt(recording)
    except OSError:  # never their file: the recorder says that it cannot save, and keeps trying
        path = library.new_path(recording.game)
    else:
        recording = Recording.open(path)
    resume(app, path, recording, entries)
