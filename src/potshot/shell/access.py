"""Whether a press may act. Every press passes here before any screen gets it."""

from collections.abc import Collection

from potshot.shell.inputs import KEYBOARD, Action, Press


def may_act(press: Press, due: Collection[str] | None, watching: Collection[str]) -> bool:
    """`due` is the top scene's `due_devices`, and `watching` the phones that have no seat.

    The keyboard is everyone's, like the mouse, so a seat whose pad or phone has gone can still be played.
    """
    if press.device == KEYBOARD:
        return True
    if press.device in watching:
        return False
    return due is None or press.device in due or press.action in (Action.PAUSE, Action.HELP)
