"""The sounds of Tank Wars, and which event makes which."""

from functools import cache

from potshot.games.tankwars.rules import events
from potshot.games.tankwars.rules.appearance import ItemSound, Noise, Tone
from potshot.games.tankwars.rules.catalogue import CATALOGUE, sound_recipes
from potshot.games.tankwars.rules.terrain import WIDTH
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing import nukes
from potshot.shell.audio import Audio, Sound
from potshot.shell.synth import Wave, delayed, fading, mixed, noise, notes, tone, wavering


def _boom(seconds: float, hertz: float, brightness: float) -> Wave:
    thump = fading(tone(hertz, seconds * 0.6, to=hertz / 2.6), 4)
    return mixed(thump * 0.7, fading(noise(seconds, 25, brightness), 4.5), fading(noise(0.16, 300, 3200, 1), 6) * 0.4)


def _whistle(step: int) -> Wave:
    return tone(500 + 50 * step, 0.2)


SHOT = Sound(_boom(0.28, 170, 900), peak=0.34)
POP = Sound(_boom(0.22, 260, 1800), peak=0.28)
BLAST = Sound(_boom(0.75, 110, 520), peak=0.48)
BIG_BLAST = Sound(_boom(1.4, 80, 340), peak=0.58)
NUKE = Sound(mixed(_boom(2.4, 58, 220), delayed(fading(noise(2.0, 20, 130, 2), 3, 0.4), 0.4)), peak=0.68)
THUD = Sound(fading(tone(120, 0.14, to=60), 5), peak=0.26)
CLANG = Sound(fading(mixed(tone(410, 0.25), tone(655, 0.25) * 0.6, tone(1130, 0.2) * 0.3), 7), peak=0.22)
SHIELDED = Sound(fading(tone(760, 0.35, to=1250, overtones=(0.3,)), 5), peak=0.2)
BOUNCE = Sound(fading(tone(300, 0.2, to=440, overtones=(0.5, 0.2)), 6), peak=0.2)
LOCK = Sound(notes(1175, 1568, step=0.05, ring=0.08), peak=0.16)
DIRT = Sound(fading(noise(0.6, 90, 700, 3), 3, 0.06), peak=0.32)
RUMBLE = Sound(fading(noise(1.1, 40, 380, 4), 2.5, 0.15), peak=0.3)
QUAKE = Sound(fading(noise(2.8, 20, 110, 10), 2.2, 0.5), peak=0.3)
SIZZLE = Sound(mixed(wavering(noise(1.0, 900, 4200, 5), noise(1.0, 8, 40, 6), 0.4), noise(1.0, 30, 140, 7)), peak=0.3)
CRACKLE = Sound(fading(noise(0.12, 1200, 5000, 8), 6), peak=0.14)
TANK_DEATH = Sound(mixed(fading(tone(440, 0.6, to=70, overtones=(0.5, 0.3)), 3), _boom(0.4, 140, 1200)), peak=0.38)
SHELL_LOST = Sound(fading(tone(620, 0.3, to=380), 3, 0.04), peak=0.08)
YOUR_TURN = Sound(notes(659, 880, step=0.07, ring=0.16), peak=0.12)
ROUND_START = Sound(notes(392, 523, 659, step=0.09, ring=0.25), peak=0.18)
FANFARE = Sound(notes(392, 523, 659, 784, 659, 784, step=0.12, ring=0.45), peak=0.28)
DRAW = Sound(notes(392, 349, 294, step=0.18, ring=0.45), peak=0.22)
PURCHASE = Sound(notes(1319, 1760, step=0.06, ring=0.3), peak=0.18)
RATCHET = Sound(fading(noise(0.02, 900, 3000, 9), 5, 0.002), peak=0.05)
WHISTLES = tuple(Sound(_whistle(step), peak=0.05) for step in range(16))

_NAMED = {"shot": SHOT, "pop": POP, "thud": THUD, "dirt": DIRT, "sizzle": SIZZLE}
_PLAIN = {
    events.LockedOn: LOCK,
    events.LockedIn: RATCHET,
    events.Lost: SHELL_LOST,
    events.Crumbled: RUMBLE,
    events.RoundStart: ROUND_START,
}
_AT_A_TANK = {events.Landed: THUD, events.Sparked: CRACKLE, events.BlewUp: TANK_DEATH}
LONG = (SHOT, BLAST, BIG_BLAST, NUKE, DIRT, RUMBLE, SIZZLE, TANK_DEATH, QUAKE, CLANG)


def _wave_of(part: Tone | Noise) -> Wave:
    if isinstance(part, Noise):
        return noise(*part)
    return tone(part.hertz, part.seconds, to=part.to, overtones=part.overtones)


@cache
def item_sound(sound: ItemSound) -> Sound:
    if isinstance(sound, str):
        return _NAMED[sound]
    return Sound(fading(mixed(*map(_wave_of, sound.parts)), sound.decay, sound.attack_seconds), peak=sound.peak)


ITEM_SOUNDS = tuple(map(item_sound, sound_recipes()))
"""A browser has only the sounds that are declared at the top of this module."""


def _pan(x: float) -> float:
    return 2 * x / WIDTH - 1


def sound_of(event: events.Event, view: View) -> tuple[Sound | None, float]:
    """An event's sound, and the column that it comes from."""
    match event:
        case events.Fired(seat=seat, weapon=weapon) if weapon in CATALOGUE.weapons:
            return item_sound(CATALOGUE.weapons[weapon].fire_sound), view.tanks[seat].x
        case events.Exploded(x=x, radius=radius):
            return POP if radius < 10 else BLAST if radius < 30 else BIG_BLAST if radius < 60 else NUKE, x
        case events.Deflected(seat=seat, item=item) if item in CATALOGUE.defences:
            sound = CATALOGUE.defences[item].deflect_sound
            return item_sound(sound) if sound else None, view.tanks[seat].x
        case events.Impact(x=x, weapon=weapon) if weapon in nukes.RADII:
            return QUAKE, x
        case events.Impact(x=x, weapon=weapon) if weapon in CATALOGUE.weapons:
            sound = CATALOGUE.weapons[weapon].impact_sound
            return item_sound(sound) if sound else None, x
        case events.Cratered(x=x):
            return POP, x
        case events.Bounced(x=x):
            return BOUNCE, x
        case events.Hurt(seat=seat, hull=hull):
            return CLANG if hull else SHIELDED, view.tanks[seat].x
        case events.Landed(seat=seat) | events.Sparked(seat=seat) | events.BlewUp(seat=seat):
            return _AT_A_TANK[type(event)], view.tanks[seat].x
        case events.TurnStart(seat=seat) | events.Bought(seat=seat) if view.tanks[seat].human:
            return PURCHASE if isinstance(event, events.Bought) else YOUR_TURN, WIDTH / 2
        case events.RoundEnd(winner=winner):
            return DRAW if winner is None else FANFARE, WIDTH / 2
    return _PLAIN.get(type(event)), WIDTH / 2


def play_event(audio: Audio, event: events.Event, view: View) -> None:
    sound, x = sound_of(event, view)
    if sound:
        audio.play(sound, _pan(x))


def play_hums(audio: Audio, view: View, *, fly_sound: bool) -> None:
    """The sounds that last as long as an effect or a flight. An invisible shell whistles at one pitch, from nowhere."""
    for effect in view.effects:
        if hum := effect.hum():
            audio.hum(item_sound(hum.sound), _pan(hum.x), hum.level)
    if view.flight_ticks is not None and fly_sound:
        x, y = (view.shells[0].x, view.shells[0].y) if view.shells else (WIDTH / 2, 100.0)
        audio.hum(WHISTLES[max(0, min(len(WHISTLES) - 1, int(y / 14)))], _pan(x))
