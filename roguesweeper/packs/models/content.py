"""All the entries of the loaded packs, merged."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from roguesweeper.foes.kinds import FoeKind
from roguesweeper.packs.fields import Count, Id, MineId, Model, Positive, SeaId, ShipId
from roguesweeper.packs.models.entry import Entry
from roguesweeper.packs.models.foes import Foe
from roguesweeper.packs.models.gear import Rank, Relic, Ship, Tool
from roguesweeper.packs.models.lessons import Lesson
from roguesweeper.packs.models.mines import Mine
from roguesweeper.packs.models.modes import Assist, Challenge
from roguesweeper.packs.models.ownership import OwnInVoyage
from roguesweeper.packs.models.places import Bonuses, Boss, Island, Sea
from roguesweeper.packs.models.puzzles import Kit, Puzzle
from roguesweeper.packs.models.rules import Rule
from roguesweeper.packs.models.sea_events import SeaEvent
from roguesweeper.packs.models.sprites import Sprite
from roguesweeper.packs.models.story import Story, Title
from roguesweeper.packs.models.themes import Theme, ThemeId
from roguesweeper.packs.vocabulary.stats import STATS, TUNED, USUAL, Stat
from roguesweeper.solver.grading.grades import InsightPattern

NOT_OF_VOYAGES = ("lessons", "puzzles", "kits")
"""The types of entry that a save leaves out."""


class Pearls(Model):
    """What a finished voyage earns."""

    voyage: Count
    island: Count
    """For each goal met."""
    boss: Count
    win: Count
    rank: Count
    """For each rank of a won voyage."""


class Terms(Model):
    """The `[voyage]` table: what every voyage starts from."""

    seas: Annotated[tuple[SeaId, ...], Field(min_length=1, max_length=9)]
    """In the order in which they are sailed."""
    ship: ShipId
    """The default ship, and that of the daily voyage."""
    plain_mine: MineId
    """The kind that every island has. Its symbol is `*`."""
    reroll_rise: Annotated[Count, Field(ge=1)]
    """How much dearer each further reroll at one port is."""
    pearls: Pearls
    stats: dict[Stat, Count]
    """Where each stat starts."""
    studies: dict[InsightPattern, Positive] = Field(default_factory=dict)
    """The patterns that ports teach, and the wind that one study adds to each such insight.
    A study of any other pattern adds 1."""
    higher_bonuses: Bonuses = ()
    """What every island and boss with a quota pays beyond its own `bonus`."""
    open_sea: Count = 0
    """By how many times the first open sea multiplies the last sea's quotas. Each further one
    multiplies them by twice as much as the one before. At 0 a won voyage cannot sail on."""
    only_own: OwnInVoyage = False
    """Keeps every sea, and the gear, ships and challenges, to the entries that this mod, or one
    that it requires, adds or patches: `true` for every type, or a list of types."""

    def sea_at(self, number: int) -> str:
        """Counted from 0. The open sea goes round and round all the seas but the first."""
        beyond, again = number - len(self.seas), self.seas[1:] or self.seas
        return self.seas[number] if beyond < 0 else again[beyond % len(again)]

    def start_of(self, stat: Stat) -> int:
        return self.stats.get(stat, STATS[stat].default or 0)

    def study_wind(self, pattern: InsightPattern) -> int:
        return self.studies.get(pattern, 1)

    @model_validator(mode="after")
    def _tunes_every_stat(self) -> Self:
        required = (stat for stat in TUNED if STATS[stat].default is None)
        if missing := [stat for stat in required if stat not in self.stats]:
            raise ValueError(f"stats lacks {', '.join(missing)}")
        if extra := [stat for stat in self.stats if stat not in TUNED]:
            raise ValueError(f"{extra[0]} has no starting value to set; use a modifier")
        for stat, start in self.stats.items():
            if not STATS[stat].low <= start <= STATS[stat].high:
                raise ValueError(f"{stat} must be from {STATS[stat].low} to {STATS[stat].high}")
        return self


class Content(Model):
    voyage: Terms
    seas: dict[Id, Sea] = Field(default_factory=dict)
    mines: dict[Id, Mine] = Field(default_factory=dict)
    rules: dict[Id, Rule] = Field(default_factory=dict)
    foes: dict[Id, Foe] = Field(default_factory=dict)
    islands: dict[Id, Island] = Field(default_factory=dict)
    bosses: dict[Id, Boss] = Field(default_factory=dict)
    relics: dict[Id, Relic] = Field(default_factory=dict)
    tools: dict[Id, Tool] = Field(default_factory=dict)
    events: dict[Id, SeaEvent] = Field(default_factory=dict)
    ships: dict[Id, Ship] = Field(default_factory=dict)
    ranks: dict[Id, Rank] = Field(default_factory=dict)
    lessons: dict[Id, Lesson] = Field(default_factory=dict)
    challenges: dict[Id, Challenge] = Field(default_factory=dict)
    assists: dict[Id, Assist] = Field(default_factory=dict)
    sprites: dict[Id, Sprite] = Field(default_factory=dict)
    themes: dict[ThemeId, Theme] = Field(default_factory=dict)
    story: Story = Field(default_factory=Story)
    title: Title = Field(default_factory=Title)
    puzzles: dict[Id, Puzzle] = Field(default_factory=dict)
    kits: dict[Id, Kit] = Field(default_factory=dict)

    def name_of(self, table: str, entry: str) -> str:
        found: Entry | None = getattr(self, table).get(entry)
        return found.name if found else entry

    def foe_kind(self, foe: str) -> FoeKind:
        return self.foes[foe].kind(foe, self.foes)

    def start_of(self, stat: str) -> int | None:
        if stat == Stat.MAX_HULL and (ship := self.ships.get(self.voyage.ship)):
            return ship.hull
        return self.voyage.start_of(Stat(stat)) if stat in TUNED else USUAL.get(Stat(stat))

    @property
    def top_rank(self) -> int:
        return max((rank.level for rank in self.ranks.values()), default=0)
