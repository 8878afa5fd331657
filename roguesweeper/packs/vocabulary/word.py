"""What all words share: each says what it needs to know, and describes itself."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, StrEnum, auto
from typing import ClassVar, Protocol

from pydantic import AfterValidator

from roguesweeper.engine.english import listed
from roguesweeper.packs.fields import Model


class Fact(StrEnum):
    """Something that a trigger or a stat supplies, and that a word may need."""

    ISLAND = "an island"
    CELL = "a cell"
    MINE = "a mine"
    TOOL = "a tool"
    CHEST = "a chest"
    OUTCOME = "the outcome of a dig or a tool"
    INSIGHT = "an insight"
    CHAIN = "a chain"
    FOE = "a foe"


Facts = frozenset[Fact]
NOTHING: Facts = frozenset()
ASHORE: Facts = frozenset({Fact.ISLAND})
AT_CELL: Facts = ASHORE | {Fact.CELL}
AT_INSIGHT: Facts = AT_CELL | {Fact.INSIGHT}
AT_CHAIN: Facts = AT_CELL | {Fact.CHAIN}
AT_FOE: Facts = AT_CELL | {Fact.FOE}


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

    def start_of(self, stat: str) -> int | None:
        """Where a stat usually starts; None if that varies."""


class Word(Model):
    NEEDS: ClassVar[Facts] = NOTHING

    def own_needs(self) -> Facts:
        return self.NEEDS

    def needs(self) -> Facts:
        """What this word, and the words inside it, must be told."""
        return self.own_needs().union(*(word.needs() for word in self._inner_words()))

    def _inner_words(self) -> Iterator["Word"]:
        for _, value in self:
            items = value if isinstance(value, tuple) else (value,)
            yield from (item for item in items if isinstance(item, Word))


def require(
    words: Iterable[Word], supplied: Facts, supplier: str, others: Mapping[str, Facts] | None = None
) -> None:
    """Raise `ValueError` if a word needs a fact that is not supplied, and name `others` that do."""
    for word in words:
        if missing := sorted(word.needs() - supplied):
            name = getattr(word, "effect", None) or getattr(word, "check", None) or "the amount"
            able = [other for other, facts in (others or {}).items() if word.needs() <= facts]
            advice = f"try {listed(able, 'or')}" if able else "take it out, or use it elsewhere"
            raise ValueError(f"{name} needs {missing[0]}, which {supplier} cannot supply; {advice}")


def supplied_by(supplier: str, facts: Facts) -> AfterValidator:
    """`require` as the rule of one field, which is checked even if its neighbours are faulty."""

    def check(words: tuple[Word, ...]) -> tuple[Word, ...]:
        require(words, facts, supplier)
        return words

    return AfterValidator(check)
