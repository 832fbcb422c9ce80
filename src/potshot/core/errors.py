"""The errors that Potshot raises on purpose. Each message is written for the player."""


class PotshotError(Exception):
    """Something failed for a reason that the message gives. The command line exits with status 1."""


class UsageError(PotshotError, ValueError):
    """A wrong option, value, switch, player or ID. The command line exits with status 2."""


class IllegalCommand(PotshotError):
    """A command or order that the rules refuse. The state is as it was."""

    def __init__(self, reason: str, seat: int | None = None) -> None:
        super().__init__(reason)
        self.seat = seat


class InvalidState(PotshotError):
    """A state or scenario that no play could have reached."""


def require(holds: object, complaint: str) -> None:
    """For `Rules.validate`: refuse the state unless `holds`."""
    if not holds:
        raise InvalidState(complaint)
