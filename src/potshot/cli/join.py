"""potshot join"""

from typing import TYPE_CHECKING

import click

from potshot.backends.files.store import FileStore
from potshot.backends.threads import ThreadedJobs
from potshot.catalog import NAMES, game_named
from potshot.cli import flags, output
from potshot.cli.network import DesktopNetwork
from potshot.cli.window import on_interrupt, print_warnings, show
from potshot.core.bot_files import load_bot
from potshot.core.errors import UsageError
from potshot.core.players import HUMAN, Player, is_bot_file, split_name
from potshot.core.rng import fresh_seed
from potshot.core.text import clean_name, encodable, quoted
from potshot.net.addresses import read_link, url_of
from potshot.net.guest import GuestClient
from potshot.net.headless_guest import run_guest
from potshot.net.loop_clock import LoopClock
from potshot.net.messages import ANY_BOT, Hello, versions
from potshot.storage.profile import StoredProfile

if TYPE_CHECKING:
    from potshot.screens.program import Program


def _bot_kind(entry: str) -> str:
    """How the host is told of the bot that `entry` names. The game is not known yet, so any game's will do."""
    if is_bot_file(entry):
        load_bot(entry)
        return Player(encodable(entry), "").public.kind
    bots = [spec.name for name in NAMES for spec in game_named(name).bot_specs]
    if entry.lower() not in (*bots, ANY_BOT):
        raise UsageError(f"With no window, {quoted(entry)} cannot play. Choose from: {', '.join(bots)}, FILE.py:Class.")
    return entry.lower()


def _join_headless(address: str, hello: Hello, entry: str, seed: int, as_json: bool) -> None:
    profile, clock = StoredProfile(FileStore()), LoopClock(ThreadedJobs())
    profile.warnings.clear()  # the settings play no part here
    on_interrupt(clock.stop)
    client = GuestClient(DesktopNetwork(), profile, address, hello)
    try:
        report = run_guest(client, entry, seed, clock)
    finally:
        client.close()
        print_warnings(profile)
    if report:
        output.print_report(report, as_json)


@click.command()
@click.argument("address")
@flags.code_option
@flags.players_option
@flags.seed_option
@click.option("--watch", is_flag=True, help="Join as a spectator.")
@click.option("--headless", "no_window", is_flag=True, help="No window: a computer plays, and it ends with the match.")
@flags.json_option
@flags.window_options
def join(
    address: str,
    code: str | None,
    entries: list[str] | None,
    seed: int | None,
    watch: bool,
    no_window: bool,
    as_json: bool,
    **window_flags: bool,
) -> None:
    """Join a game over the network.

    ADDRESS is a room's link. With --code it may also be HOST, HOST:PORT, or a ws:// or wss:// URL.

    --players names your one seat: human:NAME, or with --headless a computer, which --seed seeds.
    """
    url_of(address)
    if link := read_link(address):
        code, watch = link.code, watch or link.watch
    if entries and len(entries) != 1:
        raise UsageError(f"A guest takes one seat, but --players names {len(entries)}.")
    entry = entries[0] if entries else ANY_BOT if no_window else HUMAN
    if no_window:
        if not code:
            raise UsageError("With no window, give the room's link, or --code. The host shows both.")
        flags.divert_bots_output(entries)
        name, entry = split_name(entry)
        kind = HUMAN if watch else _bot_kind(entry)
        named = clean_name(name, "") if kind not in (HUMAN, ANY_BOT) else ""
        hello = Hello(versions(), code, kind=f"{named}={kind}" if named else kind, watch=watch, headless=True)
        _join_headless(
            address, hello, entry if is_bot_file(entry) else kind, fresh_seed() if seed is None else seed, as_json
        )
        return
    kind, _, name = entry.partition(":")
    if kind.lower() != HUMAN:
        raise UsageError(f"In a window a guest is human or human:NAME. For {quoted(entry)}, add --headless.")

    def open_join(app: "Program") -> None:
        from potshot.screens.online.join import JoinScene

        app.on_report = lambda report: output.print_report(report, as_json) if as_json else None
        scene = JoinScene(app, address, code or "", clean_name(name, ""))
        app.push(scene)
        if code and (name or watch or not link):  # with a link alone, a name is asked for first
            scene.go(watch=watch)

    show(flags.window_preferences(window_flags), open_join)
