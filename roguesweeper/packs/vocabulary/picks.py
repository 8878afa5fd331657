"""Which relics or tools of the racks a word is about."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import sentence, with_article
from roguesweeper.packs.fields import Name, RelicId, ToolId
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
    CHOOSE = "choose"
    RANDOM = "random"


_FROM_ITS_OWNER = (Which.THIS, Which.PREVIOUS, Which.NEXT)


class Picking(Word):
    RACK: ClassVar[Literal["relics"]] = "relics"
    which: Which = Which.FIRST
    """`first` and `last` go by the rack's order. `this`, `previous` and `next` are told from the
    relic whose power this is. `choose` asks the player, once the action is over. `random` is
    settled by the seed before the action, so an event can say which it will be."""
    count: Annotated[StrictInt, Field(ge=1, le=8)] = 1
    """How many, where `which` allows several."""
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

    @property
    def goes_by_order(self) -> bool:
        return not self.relic and self.which not in (*_FROM_ITS_OWNER, Which.CHOOSE, Which.RANDOM)

    @property
    def is_named(self) -> bool:
        return self.relic is not None

    @property
    def choices(self) -> int:
        """How many the player is asked to pick."""
        return self.count if self.which is Which.CHOOSE and not self.relic else 0

    def naming(self, relic: str) -> Self:
        return self.model_copy(update={"relic": relic, "count": 1, "tag": None})

    def relics(self, names: Names, adjective: str = "") -> str:
        """Such as "your first 2 Chain relics"."""
        if self.relic:
            return names.name_of("relics", self.relic)
        noun = " ".join(filter(None, (adjective, self.tag, "relic" + "s" * self.is_plural)))
        match self.which:
            case Which.THIS:
                return "this relic"
            case Which.PREVIOUS | Which.NEXT:
                return f"the {self.which} relic in the rack"
            case Which.CHOOSE | Which.RANDOM:
                return _left_open(self.which, noun, self.count)
            case Which.ALL:
                return f"all your {noun}"
            case _:
                return f"your {self.which} {f'{self.count} ' if self.count > 1 else ''}{noun}"


class ToolPicking(Word):
    RACK: ClassVar[Literal["tools"]] = "tools"
    which: Literal["choose", "random"] | None = None
    """A tool that the player picks, or that the seed does, as for a [Silence](#silence)."""
    tool: ToolId | None = None
    """That tool and no other."""

    @model_validator(mode="after")
    def _names_or_picks(self) -> Self:
        if self.tool and self.which:
            raise ValueError("tool names the one that is meant; take out which")
        return self

    @property
    def is_named(self) -> bool:
        return self.tool is not None

    @property
    def choices(self) -> int:
        return int(self.which == "choose")

    def naming(self, tool: str) -> Self:
        return self.model_copy(update={"tool": tool, "which": None})

    def picked_tool(self, names: Names, noun: str) -> str:
        """Empty if the word's own way of picking holds."""
        if self.tool:
            return names.name_of("tools", self.tool)
        return _left_open(self.which, noun, 1) if self.which else ""


def _left_open(which: str, noun: str, count: int) -> str:
    words = f"{noun} of your choice" if which == Which.CHOOSE else f"random {noun}"
    return f"{count} {words}" if count > 1 else with_article(words)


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
