"""Kinds of mine."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictInt, StrictStr

from roguesweeper.engine.english import counted, sentence
from roguesweeper.engine.grid import AROUND, ORTHOGONAL, Area
from roguesweeper.engine.kinds import MineKind
from roguesweeper.generator.recipe import Placement
from roguesweeper.packs.fields import SYMBOL_PATTERN, BoardGlyph, Colour
from roguesweeper.packs.models.entry import Entry, Seas
from roguesweeper.packs.vocabulary.effects import Effects, describe_effects
from roguesweeper.packs.vocabulary.pictures import Picture, area_of
from roguesweeper.packs.vocabulary.reactions import TRIGGERS, Trigger
from roguesweeper.packs.vocabulary.word import Names, supplied_by

KNIGHTS_MOVES = area_of((".x.x.", "x...x", "..o..", "x...x", ".x.x."))
_KNOWN_AREAS = {
    frozenset(AROUND): "on all eight neighbours",
    frozenset(ORTHOGONAL): "only straight up, down, left and right",
    frozenset(AROUND) - frozenset(ORTHOGONAL): "only diagonally",
    frozenset(KNIGHTS_MOVES): "a knight's move away",
    frozenset(area_of(("..x", "..x", "xxoxx", "..x", "..x"))): "in a cross two cells long",
    frozenset(area_of(("..x", "", "x.o.x", "", "..x"))): "only two cells away in a straight line",
    frozenset(area_of(("xxoxx",))): "only along its row, two cells each way",
    frozenset(area_of(("..x", ".xxx", "xxoxx", ".xxx", "..x"))): (
        "on all eight neighbours and two cells away in a straight line"
    ),
}
_BLIND_SIDES = {
    frozenset({(-1, 0), (1, 0)}): "the ones straight above and below",
    frozenset({(0, -1), (0, 1)}): "the ones to its left and right",
    frozenset(offset for offset in AROUND if offset[0] < 0): "the three above",
    frozenset(offset for offset in AROUND if offset[0] > 0): "the three below",
}
_COAST = "cells with water or the edge on one of their four sides"
_PLACEMENTS = {
    Placement.COAST: f"It lies only on the coast: {_COAST}.",
    Placement.INLAND: f"It never lies on the coast: {_COAST}.",
    Placement.CHEST: "It lies only next to a chest.",
}


def describe_area(area: Area) -> str:
    cells, around = frozenset(area), frozenset(AROUND)
    if cells < around and (blind := _BLIND_SIDES.get(around - cells)):
        return f"on every neighbour but {blind}"
    return _KNOWN_AREAS.get(cells, f"on the {counted(len(area), 'cell(s)')} of its pattern")


def _countable(weight: int) -> int:
    if weight == 0:
        raise ValueError("a weight of 0 shows in no clue, so the mine could never be found; try 1")
    return weight


class Mine(Entry):
    """A kind of mine."""

    symbol: Annotated[StrictStr, Field(pattern=SYMBOL_PATTERN)]
    """Its letter in text boards and in ASCII mode. `*` is the plain mine's, and `F` a flag's."""
    glyph: BoardGlyph | None = None
    """How it is drawn, which cannot be a digit; its symbol if left out."""
    colour: Colour | None = None
    weight: Annotated[StrictInt, Field(ge=-3, le=9), AfterValidator(_countable)] = 1
    """What it adds to each clue that counts it."""
    area: Picture = ("xxx", "xox", "xxx")
    """Where it is counted: `o` is the mine, `x` a cell that counts it, `.` one that does not."""
    placement: Placement = Placement.ANYWHERE
    """Where it may lie. `chest` means next to one."""
    on_hit: Annotated[Effects, supplied_by("a hit", TRIGGERS[Trigger.HIT].supplies)] = ()
    """What a hit costs on top of the hull and tide that every hit costs."""
    share: Annotated[StrictInt, Field(ge=1, le=100)] = 20
    """The percentage of an island's mines that are of this kind."""
    seas: Seas = ()
    """The seas whose islands may draw it as one of their `extra_kinds`."""

    def kind(self, mine_id: str) -> MineKind:
        return MineKind(mine_id, self.symbol, self.weight, area_of(self.area), self.name.lower())

    def describe(self, names: Names) -> str:
        parts = (
            f"Counts as {self.weight}, {describe_area(area_of(self.area))}.",
            _PLACEMENTS.get(self.placement),
            self.on_hit and sentence(f"if you hit it, also {describe_effects(self.on_hit, names)}"),
        )
        return " ".join(part for part in parts if isinstance(part, str))
