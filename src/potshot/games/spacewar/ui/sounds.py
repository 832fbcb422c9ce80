"""A sound for each kind of event. A lob shot and a misfire make none, since a neighbour could hear it."""

from potshot.games.spacewar.rules import events
from potshot.games.spacewar.rules.motion import HALF
from potshot.games.spacewar.rules.rounds import countdown_number
from potshot.games.spacewar.rules.view import View
from potshot.shell.audio import Audio, Sound
from potshot.shell.synth import fading, mixed, noise, notes, tone

_STALLED_SECONDS = 0.25

SHOT = Sound(fading(tone(1250, 0.17, to=280, overtones=(0.3, 0.1))), peak=0.16)
EXPLOSION = Sound(fading(mixed(noise(1.2, 30, 700), 0.5 * tone(90, 1.2, to=32)), 5), peak=0.5)
SUN_DEATH = Sound(fading(mixed(noise(1.1, 300, 2600), 0.35 * tone(420, 1.1, to=60)), 4, 0.05), peak=0.34)
MINE_BURST = Sound(fading(mixed(noise(0.5, 60, 1200), 0.5 * tone(170, 0.5, to=70)), 6), peak=0.3)
TORPEDO_BURST = Sound(fading(noise(0.12, 700, 3800), 6), peak=0.15)
FIN_HIT = Sound(fading(mixed(tone(523, 0.35), 0.7 * tone(1370, 0.35), 0.4 * tone(2210, 0.35)), 7), peak=0.22)
JUMP = Sound(fading(tone(180, 0.5, to=1900, overtones=(0.4,)), 2.5, 0.03), peak=0.2)
ARRIVAL = Sound(fading(tone(1700, 0.4, to=240, overtones=(0.4,)), 2, 0.08), peak=0.18)
REINCARNATION = Sound(notes(392, 587, step=0.07), peak=0.14)
MINES_BACK = Sound(notes(196, 208, 196, step=0.1), peak=0.16)
COUNT = Sound(notes(440, ring=0.12), peak=0.12)
OPTIONS = Sound(notes(659, 880, 659, step=0.08, ring=0.16), peak=0.16)
GO = Sound(notes(880, ring=0.45), peak=0.2)
ROUND_WON = Sound(notes(523, 659, 784, ring=0.4), peak=0.22)
ROUND_DRAWN = Sound(notes(392, 330, step=0.14, ring=0.4), peak=0.18)
ENGINE = Sound(noise(1.0, 45, 330), peak=0.2)


def sound_of(event: events.Event) -> Sound | None:
    match event:
        case events.Fired(lobbed=False):
            return SHOT
        case events.Destroyed():
            return SUN_DEATH if event.cause == "sun" else EXPLOSION
        case events.Burst():
            return MINE_BURST if event.what == "mine" else TORPEDO_BURST
        case events.RoundEnd():
            return ROUND_WON if event.winners else ROUND_DRAWN
    return _PLAIN.get(type(event))


_PLAIN: dict[type, Sound] = {
    events.FinHit: FIN_HIT,
    events.Jumped: JUMP,
    events.Arrived: ARRIVAL,
    events.Reincarnated: REINCARNATION,
    events.MinesReturned: MINES_BACK,
    events.RoundStart: GO,
}


class MatchSounds:
    def __init__(self, audio: Audio) -> None:
        self._audio = audio
        audio.prepare(GO, COUNT, ENGINE, EXPLOSION, SUN_DEATH)
        self._announced: tuple[str, int] | None = None
        self._tick = 0
        self._still_for = 0.0

    def on_event(self, event: events.Event) -> None:
        if sound := sound_of(event):
            self._audio.play(sound, getattr(event, "x", 0.0) / HALF)

    def update(self, view: View, seconds: float) -> None:
        """Sound "OPT!", each number of the countdown, and the engines for as long as the game moves."""
        moment = view.phase, countdown_number(view.wait) if view.phase == "countdown" else 0
        if moment != self._announced and view.phase in ("options", "countdown"):
            self._audio.play(OPTIONS if view.phase == "options" else COUNT)
        self._announced = moment
        self._still_for = self._still_for + seconds if view.tick == self._tick else 0.0
        self._tick = view.tick
        burning = [ship.x / HALF for ship in view.ships if ship.thrusting]
        if burning and self._still_for < _STALLED_SECONDS:
            self._audio.hum(ENGINE, sum(burning) / len(burning), 0.5 + 0.1 * len(burning))
