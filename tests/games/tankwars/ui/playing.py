"""Opening Tank Wars in the real program, at a prepared moment."""

from potshot.games.tankwars.rules.scenario import Scenario
from potshot.games.tankwars.rules.terrain import pack
from potshot.games.tankwars.ui.drawing.projection import FIELD
from tests.games.tankwars.field import armed, flat


def opened(drive, *words, tanks=None, players=None, shop=False, rebound=False):
    """At the first person's first turn, or in the shop."""
    tanks = tanks or (armed(50), armed(150), armed(250))
    people = ",".join(f"human:{name}" for name in ("Ann", "Bob", "Cy")[: len(tanks)])
    d = drive("tankwars", "--seed", "1", "--players", players or people, "K-", "C-", *words)
    d.app.top._launcher.plan.scenario = Scenario(pack(flat()), tanks, wind=-32, rebound=rebound, first=0, shop=shop)
    d.key("return")
    d.until(lambda: d.stage.aim_input or d.stage.shop)
    return d


def aim(d):
    return d.stage.aim_input.aim


def on_tank(d, seat):
    return FIELD.pivot(d.session.view.tanks[seat])


def heard(d, monkeypatch):
    """A list that gets each sound that reaches the mixer."""
    sounds, audio = [], d.app.audio
    start = audio._start

    def spy(*arguments):
        before = audio._playing[-1:]
        start(*arguments)
        sounds.extend((voice.sound, voice.pan) for voice in audio._playing[-1:] if voice not in before)

    monkeypatch.setattr(audio, "_start", spy)
    return sounds
