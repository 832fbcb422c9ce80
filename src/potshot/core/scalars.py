"""NumPy's scalars as Python's own, without importing NumPy."""

from typing import Any


def plain(value: Any) -> Any:
    """The bool, int, float or str in a NumPy scalar or an array with no dimensions. Anything else is left as it is."""
    return value.item() if getattr(value, "shape", None) == () else value
