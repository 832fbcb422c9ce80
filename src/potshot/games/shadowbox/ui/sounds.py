"""The sounds. A ray's sound depends only on its result, which the player sees anyway."""

from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Ray
from potshot.shell import synth
from potshot.shell.audio import Sound


def _knock(hertz: float) -> synth.Wave:
    body = synth.fading(synth.tone(hertz, 0.09, to=hertz * 0.8, overtones=(0.4, 0.2)), decay=7, attack=0.002)
    return synth.mixed(body, 0.25 * synth.fading(synth.noise(0.03, 600, 3000), decay=6, attack=0.002))


CAME_OUT = Sound(synth.notes(659, 988, step=0.1, ring=0.35), peak=0.2)
ABSORBED_RAY = Sound(synth.fading(synth.tone(260, 0.32, to=110, overtones=(0.3,))), peak=0.3)
REFLECTED_RAY = Sound(synth.notes(784, 587, 784, step=0.06, ring=0.16), peak=0.18)
PLACE = Sound(_knock(420), peak=0.22)
LIFT = Sound(_knock(560), peak=0.12)
MARK = Sound(synth.fading(synth.noise(0.07, 1800, 5000), attack=0.012), peak=0.07)
LID = Sound(synth.mixed(_knock(150), synth.delayed(0.6 * _knock(190), 0.09)), peak=0.3)
HINT = Sound(synth.notes(1175, 1568, step=0.07, ring=0.3), peak=0.1)
ALL_FOUND = Sound(synth.notes(392, 494, 587, 784, 988, step=0.1, ring=0.7), peak=0.26)
SOME_MISSED = Sound(synth.notes(440, 392, 330, step=0.15, ring=0.6), peak=0.22)


def sound_of(ray: Ray) -> Sound:
    return {ABSORBED: ABSORBED_RAY, REFLECTED: REFLECTED_RAY}.get(ray.result, CAME_OUT)
