"""Set puzzles, and the kits that keep them as they were composed."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.packs.fields import Id, Name, Positive, Ref
from roguesweeper.packs.models.entry import Entry
from roguesweeper.packs.models.foes import MAX_FOES, Foe
from roguesweeper.packs.models.gear import Relic, Tool
from roguesweeper.packs.models.maps import Drawing, Paths, SmallMap, parse_map, with_regions
from roguesweeper.packs.models.mines import Mine
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS
from roguesweeper.packs.models.rules import Rule
from roguesweeper.packs.terms import Goal

MOST_MOVES, MOST_GEAR, MOST_CHESTS = 30, 3, 6
KIT_TYPES = ("mines", "foes", "rules", "relics", "tools")


class Kit(Entry):
    """Entries for puzzles alone. No voyage meets them, so rebalancing the game breaks no puzzle."""

    mines: dict[Id, Mine] = Field(default_factory=dict)
    """One with the symbol `*` is the plain mine."""
    foes: dict[Id, Foe] = Field(default_factory=dict)
    rules: dict[Id, Rule] = Field(default_factory=dict)
    relics: dict[Id, Relic] = Field(default_factory=dict)
    tools: dict[Id, Tool] = Field(default_factory=dict)


class Puzzle(Entry):
    """A drawn island whose goal is to be met in so many moves, with no guess and no arrival."""

    set: Name | None = None
    """The heading that it is listed under; its mod's name if left out."""
    limit: Annotated[StrictInt, Field(ge=1, le=MOST_MOVES)]
    """The most moves: digs, fires and uses of tools."""
    goal: Goal = Goal.BATTLE
    """Any but `feat`."""
    map: SmallMap
    """Drawn as a lesson's is."""
    regions: SmallMap | None = None
    """Drawn as an island's are."""
    kit: Annotated[Id, Ref("kits")] | None = None
    """Where its mines, foes, rule and gear are looked for, before the game's own."""
    mines: Annotated[tuple[Id, ...], Field(max_length=MAX_SPECIAL_KINDS)] = ()
    """The special kinds whose symbols are on the map."""
    rule: Id | None = None
    foes: Annotated[tuple[Id, ...], Field(max_length=MAX_FOES)] = ()
    paths: Paths = ()
    """One for each foe: its corners, and after how many moves it comes: "A2 F2 F5 after 3"."""
    chests: Annotated[tuple[Positive, ...], Field(max_length=MOST_CHESTS)] = ()
    """The worth of each `$`, in reading order."""
    relics: Annotated[tuple[Id, ...], Field(max_length=MOST_GEAR)] = ()
    tools: Annotated[tuple[Id, ...], Field(max_length=MOST_GEAR)] = ()

    @model_validator(mode="after")
    def _is_drawn_whole(self) -> Self:
        if self.goal.rules.has_conditions:
            raise ValueError(f"goal cannot be {self.goal} in a puzzle, which has no `until`")
        _ = self.drawn
        return self

    @cached_property
    def drawn(self) -> Drawing:
        drawn = parse_map(self.map, self.goal, self.chests, self.foes, self.paths)
        return with_regions(drawn, self.regions)

    def named(self) -> list[tuple[str, str]]:
        """The type and the id of each entry that it names."""
        rules = (self.rule,) if self.rule else ()
        ids = self.mines, self.foes, rules, self.relics, self.tools
        return [(table, it) for table, names in zip(KIT_TYPES, ids, strict=True) for it in names]
