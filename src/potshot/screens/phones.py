from potshot.core.plan import Plan
from potshot.screens.program import Program
from potshot.shell.scene import Door


class PhoneDesk:
    def update(self) -> None: ...
    def close(self) -> None: ...


def phone_door(app: Program, plan: Plan | None = None) -> Door:
    return Door("Add a phone", "Use a phone as a button box.", lambda: None)
