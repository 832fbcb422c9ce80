"""potshot host"""

import sys
from contextlib import redirect_stdout
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

import click

from potshot.arena.matches import headless_options
from potshot.arena.report import Report
from potshot.backends.files.store import FileStore
from potshot.backends.threads import ThreadedJobs
from potshot.cli import flags, output
from potshot.cli.network import DesktopNetwork
from potshot.cli.record import prepare_to_record
from potshot.cli.window import on_interrupt, show
from potshot.core.errors import PotshotError, UsageError
from potshot.core.game import Game
from potshot.core.jobs import Jobs, finish
from potshot.core.plan import Plan
from potshot.core.players import HUMAN, REMOTE
from potshot.net import addresses
from potshot.net import headless_host as headless
from potshot.net.host import Host, invitation
from potshot.net.loop_clock import LoopClock
from potshot.net.resuming import SavedRoom
from potshot.net.room import Room
from potshot.storage import library
from potshot.storage.profile import StoredProfile
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording

if TYPE_CHECKING:
    from potshot.screens.program import Program

RESUME_WAIT_SECONDS = 60.0


def _say(text: str) -> None:
    click.echo(text, err=True)


def _saved_match(game: Game, path: Path) -> Recording:
    recording = Recording.open(FileStore(), path)
    recording.validate()
    if recording.game is not game:
        raise UsageError(f"{path} is a match of {recording.game.name}, not {game.name}.")
    if recording.result is not None:
        raise PotshotError(f"{path} is finished. `potshot open` shows its replay.")
    return recording


def _serve(host: Host, jobs: Jobs, path: PurePath, resumed: Recording | None) -> Report | None:
    room, store, clock, said = host.room, FileStore(), LoopClock(jobs), set()
    on_interrupt(clock.stop)
    room.on_notice = _say

    def warn(text: str) -> None:
        if text not in said:
            said.add(text)
            _say(f"potshot: {text}")

    recorder = Recorder(store, path, room.session.match, warn, resumed) if room.session else None
    headless.wait_for_guests(host, clock, RESUME_WAIT_SECONDS if resumed else None)
    if clock.stopped:
        return None
    session = room.session or room.new_match()
    recorder = recorder or Recorder(store, path, session.match, warn)
    report = headless.run_match(host, session, recorder, clock)
    if session.forfeit:
        _say(session.forfeit.reason)
    if report is None:
        _say(f'Saved. To go on: potshot host {room.plan.game.name} --headless --resume "{recorder.path}"')
    finish(library.prune(store, recorder.path))
    return report


@click.command("host")
@flags.game_argument
@flags.players_option
@flags.set_option
@flags.seed_option
@click.option("--bind", metavar="ADDRESS", help="Where to listen. Every interface, unless given.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help=f"{addresses.DEFAULT_PORT} unless given; 0 takes any."
)
@flags.code_option
@click.option(
    "--headless", "no_window", is_flag=True, help="No window: start when the seats are full, end with the match."
)
@click.option("--record", type=click.Path(path_type=Path, dir_okay=False), help="Write the match file here.")
@click.option("--resume", type=click.Path(path_type=Path, readable=False), help="Go on with a saved network match.")
@flags.json_option
@flags.window_options
def host_command(
    game: Game,
    entries: list[str] | None,
    assignments: list[tuple[str, object]],
    seed: int | None,
    bind: str | None,
    port: int | None,
    code: str | None,
    no_window: bool,
    record: Path | None,
    resume: Path | None,
    as_json: bool,
    **window_flags: bool,
) -> None:
    """Host a game over the network. Guests take the seats that --players calls remote.

    Traffic is not encrypted.
    """
    bind = bind or addresses.default_bind()
    profile = None if no_window else StoredProfile(FileStore())
    recording = saved = None
    if resume:
        if assignments or seed is not None or record:
            raise UsageError("--resume goes on with the match as it was, so it takes no --set, --seed or --record.")
        recording = _saved_match(game, resume)
        saved = SavedRoom(recording, entries)
        plan, usual_port, code = saved.plan, saved.hosting.port, code or saved.hosting.code
    else:
        if profile:
            plan = profile.plan(game, entries or [HUMAN, REMOTE], assignments)
        else:
            plan = Plan.of(game, entries or [REMOTE, REMOTE], headless_options(game, assignments))
        plan.seed = seed
        flags.check_bots(plan.players)
        if record:
            prepare_to_record(record, "--resume")
        usual_port, code = addresses.DEFAULT_PORT, code or addresses.new_code()
    if no_window and any(planned.kind == HUMAN for planned in plan.seats):
        raise UsageError("With no window, nobody can play a 'human' seat here. Use remote, or a computer.")
    listener = DesktopNetwork().listen(bind, usual_port if port is None else port)
    _say(f"Hosting {game.title}. To join: {invitation(listener, addresses.normalise_code(code))}")

    def open_host(jobs: Jobs) -> Host:
        return Host(saved.open(jobs, code) if saved else Room(plan, code, jobs), listener)

    def open_lobby(app: "Program") -> None:
        from potshot.screens.online.lobby import LobbyScene
        from potshot.screens.online.resume_lobby import open_resume_lobby

        app.on_report = lambda report: output.print_report(report, as_json) if as_json else None
        host = open_host(app.jobs)
        if resume and recording:
            open_resume_lobby(app, resume, recording, host)
        else:
            app.push(LobbyScene(app, host, record))

    if profile:
        show(flags.window_preferences(window_flags), open_lobby, profile)
        return
    jobs = ThreadedJobs()
    host = open_host(jobs)
    with redirect_stdout(sys.stderr):  # a bot's prints must not spoil the result
        report = _serve(host, jobs, resume or record or library.new_path(FileStore(), game), recording)
    host.close("The match is over." if report else "The host has stopped.", headless.CLOSING_SECONDS if report else 1)
    if report:
        output.print_report(report, as_json)
