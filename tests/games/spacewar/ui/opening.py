"""Opening Spacewar in the real program."""

import pygame

from potshot.core.codec import checksum


def opened(drive, players="human,human", **options):
    settings = [word for name, value in {"mines": 0, **options}.items() for word in ("--set", f"{name}={value}")]
    return drive("spacewar", "--start", "--seed", "1", "--players", players, *settings)


def in_play(drive, players="human,human", **options):
    d = opened(drive, players, **options)
    d.until(lambda: d.session.view.phase == "play")
    return d


def picture_checksum(d):
    d.texts()
    return checksum(pygame.image.tobytes(d.window.get_surface(), "RGB"))
