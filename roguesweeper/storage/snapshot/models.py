"""The tables of a save whose shape is not that of a runtime class. The rest are derived.

A change that an older file would not meet needs a migration, and a test says so.
"""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StrictStr

from roguesweeper.campaign.items import SavedItem
from roguesweeper.campaign.mode import PlayedMod
from roguesweeper.campaign.saved_foes import SavedMoves
from roguesweeper.campaign.saved_types import Amount, RunId, SavedAs, Timestamp
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.campaign.visit import Visit
from roguesweeper.packs.fields import Id, Name
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS
from roguesweeper.packs.models.rules import AnyLaw, AnyReading, Figures
from roguesweeper.packs.vocabulary.pictures import Picture
from roguesweeper.storage.derived_models import SavedModel, with_fields_of

MOST_SIDE = 64
_Hex = Annotated[StrictStr, Field(pattern=r"^[0-9a-f]{1,16}$")]
Bits = Annotated[int, SavedAs(_Hex, lambda text: int(text, 16), "{:x}".format)]
"""64 bits in hexadecimal, since TOML's integers stop at 63."""
Cells = StrictStr
"""A set of cells, which can be read only once the picture beside it has given the grid."""
Rows = Annotated[
    tuple[Annotated[StrictStr, Field(min_length=1, max_length=MOST_SIDE)], ...],
    Field(min_length=1, max_length=MOST_SIDE),
]


class SavedStep(SavedModel):
    stops: Annotated[tuple[Stop, ...], Field(min_length=1, max_length=4)]


class SavedChart(SavedModel):
    steps: Annotated[tuple[SavedStep, ...], Field(min_length=1, max_length=8)]


class SavedStock(SavedModel):
    mine: Id
    symbol: Annotated[StrictStr, Field(pattern=r"^[*A-Za-z]$")]
    count: Amount
    area: Picture
    """Drawn as in a pack. The island's rule may have changed it from the mine's own."""
    zone: Cells | None = None
    """Left out if the kind may lie anywhere."""


class SavedMark(SavedModel):
    shows: Literal["range", "parity", "mirage"]
    spread: Annotated[StrictInt, Field(ge=1, le=3)]
    cells: Cells


class SavedTable(SavedModel):
    name: Name
    figures: Figures
    repeats: StrictBool
    cells: Cells


class SavedReading(SavedModel):
    cells: Cells
    shows: AnyReading


class SavedLayout(SavedModel):
    mines: Rows
    salt: Bits
    """It fixes what blurred clues show."""
    stocks: Annotated[tuple[SavedStock, ...], Field(min_length=1, max_length=1 + MAX_SPECIAL_KINDS)]
    marks: tuple[SavedMark, ...] = ()
    table: SavedTable | None = None
    boosted: Cells = ""
    boost: Annotated[StrictInt, Field(ge=2, le=3)] = 2
    tallied: tuple[Cells, ...] = ()
    safe: Cells = ""
    readings: Annotated[tuple[SavedReading, ...], Field(max_length=4)] = ()
    laws: Annotated[tuple[AnyLaw, ...], Field(max_length=4)] = ()
    clearing: Cells = ""


class SavedBoard(SavedModel):
    ground: Rows
    sounded: Cells = ""
    surveyed: tuple[Cells, ...] = ()
    noted_safe: Cells = ""
    noted_maybe: Cells = ""
    noted_kinds: tuple[Cells, ...] = ()
    """For each stock, the flags and tentative notes that name it."""


class SavedOffer(SavedModel):
    items: Annotated[tuple[SavedItem, ...], Field(min_length=1)]


class SavedPool(SavedModel):
    locked: tuple[Id, ...]
    """The relics that were still locked when the run began."""
    mods: tuple[PlayedMod, ...] = ()


class RunFile(SavedModel):
    """What a save holds beside the fields of `VoyageView`, or in another shape than theirs."""

    id: RunId
    """Random. The profile knows the run by it."""
    saved: Timestamp
    cursor: StrictStr | None = None
    loot: Bits
    """The state of the random stream for ports, chests and gambles."""
    solution: SavedMoves = ()
    offers: tuple[SavedOffer, ...] = ()
    island: Visit | None = None
    board: SavedBoard | None = None
    layout: SavedLayout | None = None
    altered_chart: SavedChart | None = None
    pool: SavedPool
    charts: Annotated[tuple[SavedChart, ...], Field(min_length=1)]


SavedRun = with_fields_of(VoyageView, RunFile, without=("visit", "locked", "mods"))

REQUIRED_KEYS = {
    "": "status actions sea path relics extra_hull next_tide tools counters uses record",
    "record": "trail totals met triggered",
    "port": "rerolls",
    "island": "storm_digs goal_met cleared caches_claimed paved moorings digs streak tool_uses "
    "can_finish thinned rule_dropped score",
    "island.chests": "relic fate",
    "island.advice": "revealed",
    "island.score": "quota bonus_at shares found insight_run plain_run plain_digs lucky_digs "
    "insights",
}
"""Every save has these, so one without is damaged. New fields stay out: older saves lack them."""
