"""Checking the code that guests and phones join with."""

import hmac
from collections import deque

from potshot.net.addresses import normalise_code

WRONG_TRIES = 10
WRONG_TRIES_SECONDS = 60.0


class JoinCodeCheck:
    """Checks the code, and refuses an address that keeps getting it wrong."""

    def __init__(self, code: str) -> None:
        self.code = normalise_code(code)
        self._wrong: deque[tuple[float, str]] = deque(maxlen=100 * WRONG_TRIES)
        self._now = 0.0

    def update(self, seconds: float) -> None:
        self._now += seconds

    def refusal(self, address: str, code: str) -> str | None:
        now = self._now
        while self._wrong and now - self._wrong[0][0] > WRONG_TRIES_SECONDS:
            self._wrong.popleft()
        if len(self._wrong) == self._wrong.maxlen or sum(who == address for _, who in self._wrong) >= WRONG_TRIES:
            return "Too many wrong codes. Wait a minute, then try again."
        if hmac.compare_digest(normalise_code(code).encode(), self.code.encode()):
            return None
        self._wrong.append((now, address))
        return "That code is wrong. The host's screen shows the right one."
