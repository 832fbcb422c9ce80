"""SDL's keys, by our names."""

import sys

import pygame

from potshot.shell import keys
from potshot.shell.display import Keyboard, KeyDown, Window

SCANCODES: dict[str, int] = {name: getattr(pygame, f"KSCAN_{name.upper()}") for name in keys.NAMES}
_NAMES = {scancode: name for name, scancode in SCANCODES.items()}
_PRINTED_ON_KEYS = (*range(0x21, 0x7F), *range(0xA1, 0x180), *range(0x3B1, 0x3CA), *range(0x430, 0x460))


def on_mac() -> bool:
    return sys.platform == "darwin"


def name_of(scancode: int) -> str:
    return _NAMES.get(scancode, f"key{scancode}")


def layout() -> Keyboard:
    """pygame tells only which key has a character, so we try the likely characters."""
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return Keyboard({name_of(scancode_of[code]): chr(code) for code in reversed(_PRINTED_ON_KEYS)}, on_mac())


def key_down(event: pygame.Event, window: Window | None = None) -> KeyDown:
    typed = event.unicode if event.unicode.isprintable() else ""
    return KeyDown(
        name_of(event.scancode),
        typed or (chr(event.key) if 0 < event.key < 128 else ""),
        shift=bool(event.mod & pygame.KMOD_SHIFT),
        ctrl=bool(event.mod & pygame.KMOD_CTRL),
        command=bool(event.mod & pygame.KMOD_GUI),
        alt=bool(event.mod & pygame.KMOD_ALT),
        num_lock=bool(event.mod & pygame.KMOD_NUM),
        window=window,
    )
