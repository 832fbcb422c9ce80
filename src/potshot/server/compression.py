"""zlib as aiohttp should use it for views. aiohttp has no setting for this, but it does take another zlib."""

import zlib
from typing import Any

_LEVEL = 3
"""aiohttp's own, 1, finds less of the view before, and sends twice as much of Tank Wars."""
_MEMORY_LEVEL = 5
"""144 KB for each connection, where zlib's usual 8 takes 256 KB. The window is as large."""


class LeanZlib:
    def compressobj(self, *, wbits: int = zlib.MAX_WBITS, **ignored: int) -> Any:
        return zlib.compressobj(_LEVEL, zlib.DEFLATED, wbits, _MEMORY_LEVEL)

    def __getattr__(self, name: str) -> Any:
        return getattr(zlib, name)
