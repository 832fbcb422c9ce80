"""The sounds of menus."""

from potshot.shell.audio import Sound
from potshot.shell.synth import notes

MOVE = Sound(notes(660, step=0.06, ring=0.05), peak=0.06)
CONFIRM = Sound(notes(587, 880, step=0.06, ring=0.14), peak=0.14)
REFUSE = Sound(notes(233, 196, step=0.08, ring=0.14), peak=0.18)
SUCCESS = Sound(notes(523, 659, 784, 1047, step=0.11, ring=0.5), peak=0.28)
YOUR_TURN = Sound(notes(784, 1047, step=0.09, ring=0.3), peak=0.2)
