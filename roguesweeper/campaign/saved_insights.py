"""How a save holds the insights that wait. The solver knows no pydantic."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictInt

from roguesweeper.campaign.saved_types import LandCells, SavedAs
from roguesweeper.packs.fields import Line
from roguesweeper.solver.grading.grades import MAX_DEPTH, Insight, InsightPattern, Lead
from roguesweeper.solver.grading.insights import Insights

Depth = Annotated[StrictInt, Field(ge=1, le=MAX_DEPTH)]


@dataclass(frozen=True)
class _LeadTable:
    cells: LandCells
    pattern: InsightPattern
    depth: Depth
    clues: LandCells
    safe: LandCells
    mines: LandCells
    credit: tuple[LandCells, ...]
    name: Line

    @classmethod
    def of(cls, lead: Lead) -> "_LeadTable":
        return cls(lead.cells, **vars(lead.insight))

    def lead(self) -> Lead:
        insight = {name: it for name, it in vars(self).items() if name != "cells"}
        return Lead(Insight(**insight), self.cells)


@dataclass(frozen=True)
class _InsightsTable:
    credit: tuple[LandCells, ...]
    waiting: tuple[Annotated[Lead, SavedAs(_LeadTable, _LeadTable.lead, _LeadTable.of)], ...]
    spared: LandCells


SavedInsights = Annotated[
    Insights,
    SavedAs(_InsightsTable, lambda it: Insights(**vars(it)), lambda it: _InsightsTable(**vars(it))),
]
