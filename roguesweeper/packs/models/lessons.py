"""The tutorial: small drawn islands, and what the coach says on them."""

from typing import Annotated, Self

from pydantic import Field, StrictInt, StrictStr, model_validator

from roguesweeper.engine.english import counted
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.notation import SAFE, WATER, cell_name
from roguesweeper.packs.fields import (
    MAX_LIST,
    Count,
    MineId,
    Model,
    Paragraph,
    Positive,
    RelicId,
    ToolId,
)
from roguesweeper.packs.models.entry import Entry
from roguesweeper.packs.models.maps import LANDING, QUARRY, TARGET, TARGET_SIGNS
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS
from roguesweeper.packs.terms import Goal

CHEST = "$"
_SAFE_SIGNS = SAFE + LANDING + CHEST + TARGET

_CellName = Annotated[StrictStr, Field(pattern=r"^[A-Z][1-9][0-9]?$")]
_Cells = Annotated[tuple[_CellName, ...], Field(max_length=MAX_LIST)]
_Row = Annotated[StrictStr, Field(min_length=1, max_length=20)]


class Prompt(Model):
    """What the coach says, until its cells are dug, flagged and claimed. Without any, it stays."""

    say: Paragraph
    """`{flag}`, `{choose}` and the like become the player's keys."""
    clues: _Cells = ()
    """Cells to light as the evidence, such as "C4"."""
    dig: _Cells = ()
    """Safe cells to light, and to wait for."""
    flag: _Cells = ()
    """Mines to light, and to wait for."""
    claim: _Cells = ()
    """Chests to light, and to wait for."""


_Prompts = Annotated[tuple[Prompt, ...], Field(min_length=1, max_length=MAX_LIST)]


class Lesson(Entry):
    """One island of the tutorial. It is played only if it can be cleared without a guess."""

    order: Count
    """Lessons are played from the lowest."""
    map: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=12)]
    """`~` is water, `.` ground, `@` the landing, `$` a chest, `+` a cache or the far shore, `*` a
    plain mine, `!` a plain mine that is marked for a Hunt, and a letter a special mine."""
    goal: Goal
    tier: Annotated[StrictInt, Field(ge=1, le=3)] = 1
    """The hardest deduction that it may need."""
    tide: Positive = 20
    """A Sweep has none."""
    mines: Annotated[tuple[MineId, ...], Field(max_length=MAX_SPECIAL_KINDS)] = ()
    """The special kinds whose symbols are on the map."""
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
    def _is_drawn_well(self) -> Self:
        if len({len(row) for row in self.map}) > 1:
            raise ValueError("the rows of the map differ in length")
        if len(self.drawn(LANDING)) != 1:
            raise ValueError(f"draw exactly one {LANDING}, for the landing")
        if (drawn := len(self.drawn(CHEST))) != len(self.chests):
            raise ValueError(f"the map has {counted(drawn, 'chest(s)')}; give each its worth")
        for sign in (TARGET, QUARRY):
            wanted = TARGET_SIGNS.get(self.goal.rules.targets) == sign
            if wanted != bool(self.drawn(sign)):
                raise ValueError(f"a {self.goal} {'needs a' if wanted else 'has no'} {sign}")
        return self

    @model_validator(mode="after")
    def _points_at_the_right_cells(self) -> Self:
        safe = {cell_name(cell) for cell in self.drawn(_SAFE_SIGNS)}
        chests, land = {cell_name(cell) for cell in self.drawn(CHEST)}, self._land()
        for prompt in (*self.before_goal, *self.after_goal):
            if strays := [name for name in prompt.claim if name not in chests]:
                raise ValueError(f"{strays[0]} is not a chest, so it cannot be claimed")
            for name in (*prompt.clues, *prompt.dig, *prompt.flag):
                if name not in land:
                    raise ValueError(f"{name} is not land on the map")
                if (name in safe) == (name in prompt.flag):
                    truth = "is safe" if name in safe else "is a mine"
                    raise ValueError(f"{name} {truth}, so the coach cannot point at it like that")
        return self

    def drawn(self, signs: str) -> list[Cell]:
        """The cells that show one of the signs, in reading order."""
        rows = enumerate(self.map)
        return [(r, c) for r, row in rows for c, sign in enumerate(row) if sign in signs]

    def cells(self, names: tuple[str, ...]) -> list[Cell]:
        land = self._land()
        return [land[name] for name in names]

    def layout_text(self) -> str:
        """The map in the text form of a layout."""
        plain = str.maketrans(_SAFE_SIGNS + QUARRY, SAFE * len(_SAFE_SIGNS) + PLAIN.symbol)
        return "\n".join(self.map).translate(plain)

    def _land(self) -> dict[str, Cell]:
        signs = "".join(self.map).replace(WATER, "")
        return {cell_name(cell): cell for cell in self.drawn(signs)}
