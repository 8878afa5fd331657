"""What all words share: each says what it needs to know, and describes itself."""

from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto
from typing import ClassVar, Protocol

from roguesweeper.packs.fields import Model


class Fact(StrEnum):
    """Something that a trigger or a stat supplies, and that a word may need."""

    ISLAND = "an island"
    CELL = "a cell"
    MINE = "a mine"
    TOOL = "a tool"
    CHEST = "a chest"
    OUTCOME = "the outcome of a dig or a tool"


Facts = frozenset[Fact]
NOTHING: Facts = frozenset()
ASHORE: Facts = frozenset({Fact.ISLAND})
AT_CELL: Facts = ASHORE | {Fact.CELL}


class Role(Enum):
    """Where the words of a condition go in a sentence."""

    NAME = auto()
    """In place of the noun: "blast" for "tool"."""
    PLACE = auto()
    """After the noun: "on the coast"."""
    DEED = auto()
    """As the verb: "opens 6 or more cells"."""
    SETTING = auto()
    """Beside the whole clause: "in the storm"."""


class Names(Protocol):
    def name_of(self, table: str, entry: str) -> str: ...


class Word(Model):
    NEEDS: ClassVar[Facts] = NOTHING

    def own_needs(self) -> Facts:
        return self.NEEDS

    def needs(self) -> Facts:
        """What this word, and the words inside it, must be told."""
        return self.own_needs().union(*(word.needs() for word in self._inner_words()))

    def _inner_words(self) -> Iterator["Word"]:
        return (value for _, value in self if isinstance(value, Word))


def require(words: Iterable[Word], supplied: Facts, supplier: str) -> None:
    """Raise `ValueError` if one of the words needs a fact that is not supplied."""
    for word in words:
        if missing := sorted(word.needs() - supplied):
            name = getattr(word, "effect", None) or getattr(word, "check", None) or "the amount"
            raise ValueError(f"{name} needs {missing[0]}, which {supplier} cannot supply")
