"""The fields of a save in today's format. A change here that an older file would not meet needs a
migration, and a test says so."""

from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, Field, StrictBool, StrictInt, StrictStr

from roguesweeper.campaign.state import Status, Total
from roguesweeper.packs.fields import Deed, Id, Line, Model, Name
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.models.rules import AnyLaw, AnyReading
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.pictures import Picture
from roguesweeper.solver.grading.grades import MAX_DEPTH, InsightPattern
from roguesweeper.storage.toml_text import unescape

MOST_SIDE = 64
MOST_DIGITS = 320
POINTS_PATTERN = rf"^[0-9]{{1,{MOST_DIGITS}}}$"


Moment = Annotated[AwareDatetime, Field(strict=True)]
"""Any year will do, since the game writes whatever the clock says."""
AnyText = Annotated[StrictStr, AfterValidator(unescape)]
RunId = Annotated[StrictStr, Field(pattern=r"^[0-9a-f]{16}$")]
Bits = Annotated[StrictStr, Field(pattern=r"^[0-9a-f]{1,16}$")]
"""64 bits in hexadecimal, since TOML's integers stop at 63."""
Amount = Annotated[StrictInt, Field(ge=0, le=999_999)]
Tally = Annotated[StrictInt, Field(ge=0, le=10**15)]
Change = Annotated[StrictInt, Field(ge=-(10**15), le=10**15)]
Points = Annotated[StrictStr, Field(pattern=POINTS_PATTERN)]
"""A haul, a wind or a score in decimal digits, since it may outgrow TOML's integers."""
Index = Annotated[StrictInt, Field(ge=0, le=99)]
PointsChange = Annotated[StrictStr, Field(pattern=r"^-?[0-9]{1,320}$")]
EntryName = Annotated[StrictStr, Field(pattern=r"^[a-z]{1,20}\.[a-z0-9][a-z0-9_-]{0,39}$")]
"""An entry with its table, such as `mines.keg`."""
CellName = StrictStr
Cells = StrictStr
Rows = Annotated[
    tuple[Annotated[StrictStr, Field(min_length=1, max_length=MOST_SIDE)], ...],
    Field(min_length=1, max_length=MOST_SIDE),
]


class SavedStop(Model):
    kind: StopKind
    entry: Annotated[Line, Field(min_length=1)]
    onward: tuple[Index, ...] = ()
    mines: Annotated[tuple[Id, ...], Field(max_length=2)] = ()
    rule: Id | None = None
    relic_chest: StrictBool = False


class SavedStep(Model):
    stops: Annotated[tuple[SavedStop, ...], Field(min_length=1, max_length=4)]


class SavedChart(Model):
    steps: Annotated[tuple[SavedStep, ...], Field(min_length=1, max_length=8)]


class SavedStock(Model):
    mine: Id
    symbol: Annotated[StrictStr, Field(pattern=r"^[*A-Za-z]$")]
    count: Amount
    area: Picture
    """Drawn as in a pack. The island's rule may have changed it from the mine's own."""
    zone: Cells | None = None
    """Left out if the kind may lie anywhere."""


class SavedMark(Model):
    shows: Literal["range", "parity", "mirage"]
    spread: Annotated[StrictInt, Field(ge=1, le=3)]
    cells: Cells


class SavedReading(Model):
    cells: Cells
    shows: AnyReading


class SavedLayout(Model):
    mines: Rows
    salt: Bits
    stocks: Annotated[tuple[SavedStock, ...], Field(min_length=1, max_length=3)]
    marks: tuple[SavedMark, ...] = ()
    boosted: Cells = ""
    boost: Annotated[StrictInt, Field(ge=2, le=3)] = 2
    tallied: tuple[Cells, ...] = ()
    safe: Cells = ""
    readings: Annotated[tuple[SavedReading, ...], Field(max_length=4)] = ()
    laws: Annotated[tuple[AnyLaw, ...], Field(max_length=4)] = ()
    clearing: Cells = ""


class SavedBoard(Model):
    ground: Rows
    sounded: Cells = ""
    surveyed: tuple[Cells, ...] = ()
    noted_safe: Cells = ""
    noted_maybe: Cells = ""
    noted_kinds: tuple[Cells, ...] = ()
    """For each stock, the flags and tentative notes that name it."""


class SavedChest(Model):
    cell: CellName
    worth: Amount
    relic: StrictBool
    fate: Literal["waiting", "claimed", "destroyed"]


class SavedAdvice(Model):
    kind: Literal["where", "why", "hit", "lucky"]
    focus: Cells
    known_safe: Cells
    tallies: Amount
    revealed: Cells
    among: Cells
    supposed: tuple[Cells, ...] = ()


class SavedFound(Model):
    pattern: InsightPattern
    depth: Annotated[StrictInt, Field(ge=1, le=MAX_DEPTH)]


class SavedScore(Model):
    quota: Points
    bonus_at: Points
    shares: dict[StrictStr, tuple[PointsChange, PointsChange]]
    """The haul and the wind that each cause has added."""
    found: tuple[SavedFound, ...]
    insight_run: Amount
    plain_run: Amount
    plain_digs: Amount
    lucky_digs: Amount
    credit: tuple[Cells, ...]


class SavedResult(Model):
    sea: Index
    name: Name
    boss: StrictBool
    goal_met: StrictBool
    score: Points
    quota: Points
    digs: Amount
    insights: Amount
    lucky: Amount
    hull_lost: Amount


class SavedIsland(Model):
    goal: Goal
    landing: CellName
    targets: Cells
    chests: Annotated[tuple[SavedChest, ...], Field(max_length=12)]
    par: Amount
    tide: Amount
    full_tide: Tally
    storm_digs: Amount
    goal_met: StrictBool
    cleared: StrictBool
    caches_claimed: Cells
    paved: Cells
    moorings: Cells
    digs: Amount
    streak: Amount
    tool_uses: Amount
    last_dig: CellName | None = None
    advice: SavedAdvice | None = None
    can_finish: StrictBool
    thinned: Amount
    rule_dropped: StrictBool
    hints: Tally = 0
    hull_lost: Amount = 0
    score: SavedScore
    dumb: tuple[Id, ...] = ()
    stage: Index = 0
    earlier_hits: Amount = 0
    earlier_chests: Amount = 0


class SavedPort(Model):
    wares: tuple[EntryName, ...]
    rerolls: Amount
    studies: tuple[InsightPattern, ...] = ()


class SavedOffer(Model):
    items: Annotated[tuple[EntryName, ...], Field(min_length=1)]


class SavedWaypoint(Model):
    sea: Index
    lane: Index
    hull: Amount
    coins: Amount


class SavedRecord(Model):
    trail: tuple[SavedWaypoint, ...]
    totals: dict[Total, Tally]
    met: tuple[EntryName, ...]
    fired: dict[Id, Tally]
    islands: tuple[SavedResult, ...] = ()
    patterns: dict[InsightPattern, Tally] = Field(default_factory=dict)


class SavedMod(Model):
    id: Id
    name: Line
    version: Name


class SavedMode(Model):
    challenge: Id | None = None
    short: StrictBool = False
    assists: tuple[Id, ...] = ()
    practice: StrictBool = False
    open_sea: StrictBool = False


class SavedPool(Model):
    locked: tuple[Id, ...]
    mods: tuple[SavedMod, ...] = ()


class SavedRun(Model):
    id: RunId
    saved: Moment
    seed: AnyText
    status: Status
    ship: Id
    rank: Index
    daily: StrictBool
    actions: Tally
    hull: Amount
    coins: Amount
    sea: Index
    path: tuple[Index, ...]
    cursor: CellName | None = None
    event: Id | None = None
    page: Id | None = None
    events_met: tuple[Id, ...] = ()
    deeds: tuple[Deed, ...] = ()
    relics: tuple[Id, ...]
    arrivals: tuple[Id, ...] = ()
    lifted: tuple[Id, ...] = ()
    levels: dict[Id, Index] = Field(default_factory=dict)
    studies: dict[InsightPattern, Amount] = Field(default_factory=dict)
    extra_slots: Amount = 0
    extra_hull: Change
    next_tide: Change
    loot: Bits
    tools: dict[Id, Amount]
    counters: dict[Name, Amount]
    uses: dict[StrictStr, Tally]
    offers: tuple[SavedOffer, ...] = ()
    port: SavedPort | None = None
    island: SavedIsland | None = None
    board: SavedBoard | None = None
    record: SavedRecord
    layout: SavedLayout | None = None
    altered_chart: SavedChart | None = None
    mode: SavedMode = SavedMode()
    pool: SavedPool
    charts: Annotated[tuple[SavedChart, ...], Field(min_length=1)]
    content: Content
