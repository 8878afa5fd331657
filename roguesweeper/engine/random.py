"""Random numbers that are the same on every system and in every Python: SplitMix64."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_WORD = (1 << 64) - 1
_STEP = 0x9E3779B97F4A7C15


def scramble(number: int) -> int:
    """64 bits that look unrelated to those of a nearby number."""
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    number = (number ^ number >> 27) * 0x94D049BB133111EB & _WORD
    return number ^ number >> 31


class Rng:
    """A stream of random numbers. `Rng(rng.state)` goes on exactly as `rng` would."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state & _WORD

    @classmethod
    def of(cls, *purpose: str | int) -> Rng:
        """The stream named by a seed and a purpose, such as `Rng.of(seed, "island", 3)`."""
        name = "".join(f"{len(part)}:{part}" for part in map(str, purpose))
        digest = blake2b(name.encode("utf-8", "surrogatepass"), digest_size=8).digest()
        return cls(int.from_bytes(digest, "big"))

    def word(self) -> int:
        self.state = self.state + _STEP & _WORD
        return scramble(self.state)

    def below(self, limit: int) -> int:
        return self.word() * limit >> 64

    def between(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def fraction(self) -> float:
        return (self.word() >> 11) / (1 << 53)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[T], weights: Sequence[int]) -> T:
        roll = self.below(sum(weights))
        for item, weight in zip(items, weights, strict=True):
            roll -= weight
            if roll < 0:
                return item
        raise ValueError("no item has a weight")

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """`count` different items in a random order, or all of them if there are fewer."""
        pool = list(items)
        count = min(count, len(pool))
        for place in range(count):
            other = place + self.below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
