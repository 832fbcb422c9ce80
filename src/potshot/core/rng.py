"""The random generator: integer arithmetic only, so a seed gives the same match everywhere."""

import hashlib
import secrets
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Self, TypeVar

from msgspec import Meta, Struct, field

T = TypeVar("T")

MAX_SEED = (1 << 64) - 1
_STEP, _FIRST_FACTOR, _SECOND_FACTOR = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_BATCH = 128
_SLOTS = struct.Struct("<" + "Q8x" * _BATCH)
"""A batch as one integer. Each number has 128 bits, so that a product does not reach its neighbour."""
_ONES = int.from_bytes(_SLOTS.pack(*[1] * _BATCH), "little")
_STEPS = int.from_bytes(_SLOTS.pack(*range(_BATCH, 0, -1)), "little") * _STEP
_MASKS = MAX_SEED * _ONES


def derive_seed(seed: int, purpose: str) -> int:
    """A seed for a separate stream. The hash is one-way, so it does not give `seed` away."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}".encode()).digest()[:8], "big")


def fresh_seed() -> int:
    return secrets.randbits(63)


class Rng(Struct, array_like=True):
    """SplitMix64. It lives in the state that it serves, and is saved with it."""

    state: Annotated[int, Meta(ge=0)]

    @classmethod
    def seeded(cls, seed: int, purpose: str = "rules") -> Self:
        return cls(derive_seed(seed, purpose))

    def bits(self) -> int:
        """64 random bits."""
        self.state = mixed = (self.state + _STEP) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 30)) * _FIRST_FACTOR) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 27)) * _SECOND_FACTOR) & MAX_SEED
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        return (self.bits() * limit) >> 64

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + (self.bits() * (high - low + 1) >> 64)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * ((self.bits() >> 11) / (1 << 53))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.bits() * len(items) >> 64]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

    @contextmanager
    def in_batches(self) -> Iterator["Rng"]:
        """A stand-in that gives the same numbers more quickly, if hundreds are wanted. Use no other meanwhile."""
        batched = _BatchedRng(self.state)
        try:
            yield batched
        finally:
            self.state = (batched.state - len(batched.unused) * _STEP) & MAX_SEED


class _BatchedRng(Rng):
    unused: list[int] = field(default_factory=list)
    """The next is last."""

    def bits(self) -> int:
        if not self.unused:
            mixed = (self.state * _ONES + _STEPS) & _MASKS
            mixed = ((mixed ^ (mixed >> 30)) & _MASKS) * _FIRST_FACTOR & _MASKS
            mixed = ((mixed ^ (mixed >> 27)) & _MASKS) * _SECOND_FACTOR & _MASKS
            self.unused = list(_SLOTS.unpack((mixed ^ (mixed >> 31)).to_bytes(_SLOTS.size, "little")))
            self.state = (self.state + _BATCH * _STEP) & MAX_SEED
        return self.unused.pop()
