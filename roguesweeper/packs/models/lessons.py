"""The tutorial: small drawn islands, and what the coach says on them."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, StrictInt, StrictStr, model_validator

from roguesweeper.engine.grid import Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.fields import (
    MAX_LIST,
    Count,
    FoeId,
    MineId,
    Model,
    Paragraph,
    Positive,
    RelicId,
    ToolId,
)
from roguesweeper.packs.models.entry import Entry
from roguesweeper.packs.models.foes import MAX_FOES
from roguesweeper.packs.models.maps import Drawing, Paths, SmallMap, parse_map
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS
from roguesweeper.packs.terms import Goal

_CellName = Annotated[StrictStr, Field(pattern=r"^[A-Z][1-9][0-9]?$")]
_Cells = Annotated[tuple[_CellName, ...], Field(max_length=MAX_LIST)]


class Prompt(Model):
    """What the coach says, until its cells are dug, flagged, fired and claimed; or for good."""

    say: Paragraph
    """`{flag}`, `{choose}` and the like become the player's keys."""
    clues: _Cells = ()
    """Cells to light as the evidence, such as "C4"."""
    dig: _Cells = ()
    """Safe cells to light, and to wait for."""
    flag: _Cells = ()
    """Mines to light, and to wait for."""
    fire: _Cells = ()
    """Mines to light, and to wait for until they are fired."""
    claim: _Cells = ()
    """Chests to light, and to wait for."""


_Prompts = Annotated[tuple[Prompt, ...], Field(min_length=1, max_length=MAX_LIST)]


class Lesson(Entry):
    """One island of the tutorial. It is played only if it can be cleared without a guess."""

    order: Count
    """Lessons are played from the lowest."""
    map: SmallMap
    """`~` is water, `.` ground, `_` open ground, `@` the landing, `$` a chest, `+` a cache or the
    far shore, `*` a plain mine, `!` one that is marked for a Hunt, and a letter a special mine."""
    goal: Goal
    tier: Annotated[StrictInt, Field(ge=1, le=3)] = 1
    """The hardest deduction that it may need."""
    tide: Positive = 20
    """A Sweep has none."""
    mines: Annotated[tuple[MineId, ...], Field(max_length=MAX_SPECIAL_KINDS)] = ()
    """The special kinds whose symbols are on the map."""
    foes: Annotated[tuple[FoeId, ...], Field(max_length=MAX_FOES)] = ()
    paths: Paths = ()
    """One for each foe: its corners, and after how many moves it comes: "A2 F2 F5 after 3"."""
    chests: Annotated[tuple[Positive, ...], Field(max_length=6)] = ()
    """The worth of each `$`, in reading order."""
    tools: Annotated[tuple[ToolId, ...], Field(max_length=3)] = ()
    coins: Count = 5
    """Paid on sailing after the goal."""
    quota: Count = 0
    """The score to reach. At 0 there is none, and the scoreboard is hidden."""
    relics: Annotated[tuple[RelicId, ...], Field(max_length=3)] = ()
    before_goal: _Prompts
    after_goal: _Prompts

    @model_validator(mode="after")
    def _points_at_the_right_cells(self) -> Self:
        if self.goal.rules.has_conditions:
            raise ValueError(f"goal cannot be {self.goal} in a lesson, which has no `until`")
        chests = self.drawn.grid.mask(self.drawn.chests)
        for prompt in (*self.before_goal, *self.after_goal):
            for name in prompt.claim:
                if not self._land.get(name, 0) & chests:
                    raise ValueError(f"{name} is not a chest, so it cannot be claimed")
            mines = (*prompt.flag, *prompt.fire)
            for name in (*prompt.clues, *prompt.dig, *mines):
                if name not in self._land:
                    raise ValueError(f"{name} is not land on the map")
                if (is_safe := bool(self._land[name] & self.drawn.safe)) == (name in mines):
                    truth = "is safe" if is_safe else "is a mine"
                    raise ValueError(f"{name} {truth}, so the coach cannot point at it like that")
        return self

    @cached_property
    def drawn(self) -> Drawing:
        return parse_map(self.map, self.goal, self.chests, self.foes, self.paths)

    def cells(self, names: tuple[str, ...]) -> Mask:
        return sum({self._land[name] for name in names})

    @cached_property
    def _land(self) -> dict[str, Mask]:
        """Each cell of land, by its name."""
        grid = self.drawn.grid
        return {cell_name(cell): grid.bit(cell) for cell in grid.cells(grid.land)}
