"""Which relics of the rack a word is about."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import sentence
from roguesweeper.packs.fields import Name, RelicId
from roguesweeper.packs.vocabulary.conditions import Conditions
from roguesweeper.packs.vocabulary.phrasing import Phrasing
from roguesweeper.packs.vocabulary.word import ASHORE, Names, Word, require


class Which(StrEnum):
    FIRST = "first"
    LAST = "last"
    OLDEST = "oldest"
    NEWEST = "newest"
    ALL = "all"
    THIS = "this"
    PREVIOUS = "previous"
    NEXT = "next"


_FROM_ITS_OWNER = (Which.THIS, Which.PREVIOUS, Which.NEXT)


class Picking(Word):
    which: Which = Which.FIRST
    """`first` and `last` go by the rack's order. `this`, `previous` and `next` are told from the
    relic whose power this is."""
    count: Annotated[StrictInt, Field(ge=1, le=8)] = 1
    """How many of the first, last, oldest or newest."""
    tag: Name | None = None
    """Consider only relics with this tag."""
    relic: RelicId | None = None
    """That relic and no other, wherever it is in the rack."""

    @model_validator(mode="after")
    def _can_be_counted(self) -> Self:
        if self.count > 1 and self.which in (Which.ALL, *_FROM_ITS_OWNER):
            raise ValueError(f'count means nothing with which = "{self.which}"; take it out')
        if self.relic and (self.tag or self.count > 1 or self.which in _FROM_ITS_OWNER):
            raise ValueError("relic names the one that is meant; take out which, count and tag")
        if self.tag and self.which in _FROM_ITS_OWNER:
            raise ValueError(f'tag means nothing with which = "{self.which}"; take it out')
        return self

    @property
    def is_plural(self) -> bool:
        return not self.relic and (self.count > 1 or self.which is Which.ALL)

    def relics(self, names: Names) -> str:
        """Such as "your first 2 Navigator relics"."""
        if self.relic:
            return names.name_of("relics", self.relic)
        noun = f"{self.tag or ''} relic{'s' if self.is_plural else ''}".lstrip()
        match self.which:
            case Which.THIS:
                return "this relic"
            case Which.PREVIOUS | Which.NEXT:
                return f"the {self.which} relic in the rack"
            case Which.ALL:
                return f"all your {noun}"
            case _:
                return f"your {self.which} {f'{self.count} ' if self.count > 1 else ''}{noun}"


class Silence(Picking):
    """Silences relics from landing until sailing, or until a boss's next stage. They keep
    their curses, their hull, slots and charges, and what they did to the chart."""

    conditions: Conditions = Field(default=(), alias="if")
    """Read once, on landing."""

    @model_validator(mode="after")
    def _is_read_on_landing(self) -> Self:
        require(self.conditions, ASHORE, "a silence")
        return self

    def describe(self, names: Names) -> str:
        setting = Phrasing(self.conditions, "", names).setting
        clause = f"{self.relics(names)} {'are' if self.is_plural else 'is'} silenced"
        return sentence(f"{setting}, {clause}" if setting else clause)
