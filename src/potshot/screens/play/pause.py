"""The pause menu, and the one that waits for a pad or phone."""

from collections.abc import Callable, Sequence

from potshot.shell.app import App
from potshot.shell.inputs import Action, Input, InputCooldown, Press, Unplugged, action_of
from potshot.shell.menu import Dialog, MenuItem


class PauseMenu(Dialog):
    phone_start = "Resume"

    def __init__(self, app: App, title: str, text: str, items: Sequence[MenuItem]) -> None:
        super().__init__(app, title, text, items, stays=True)
        self._opened_by, self._cooldown = app.devices.last_used, InputCooldown()

    def update(self, seconds: float) -> None:
        self._cooldown.update(seconds)

    def _is_still_playing(self, press: Press) -> bool:
        """The others are still pressing Fire when somebody pauses."""
        return press.button is not None and press.device != self._opened_by and self._cooldown.blocks(press)

    def handle(self, given: Input) -> bool:
        if action_of(given) is Action.PAUSE:
            self.app.pop(self)
            return True
        return (isinstance(given, Press) and self._is_still_playing(given)) or super().handle(given)


class WaitingMenu(PauseMenu):
    """No button of the game closes it: Fire chooses the first item, which only waits, and Thrust is not Back."""

    def __init__(
        self, app: App, title: str, text: str, items: Sequence[MenuItem], device: str, back: Callable[[], None]
    ) -> None:
        """`back` is called once `device` is connected again, and so is any other that has gone meanwhile."""
        super().__init__(app, title, text, [MenuItem("Wait", "This changes when it is back.", lambda: None), *items])
        self._missing, self._back = {device}, back

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._missing <= {*self.app.devices.handhelds}:
            self.app.pop(self)
            self._back()

    def _is_still_playing(self, press: Press) -> bool:
        return press.button == "b" or (press.key != "escape" and self._cooldown.blocks(press))

    def handle(self, given: Input) -> bool:
        if isinstance(given, Unplugged) and given.device not in self.app.devices.watching:
            self._missing.add(given.device)
        return super().handle(given)
