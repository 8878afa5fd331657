"""Where a voyage goes: seas, islands, bosses and events."""

from enum import StrEnum
from functools import cached_property
from math import sqrt
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, StrictInt, TypeAdapter, model_validator

from roguesweeper.engine.english import listed
from roguesweeper.generator.recipe import Shape
from roguesweeper.packs.fields import (
    Colour,
    Count,
    FoeId,
    MineId,
    Model,
    Name,
    Percent,
    Positive,
    RuleId,
)
from roguesweeper.packs.models.entry import Passing, Seas
from roguesweeper.packs.models.foes import MAX_FOES
from roguesweeper.packs.models.maps import (
    CHEST,
    MOST_MARKS,
    Drawing,
    Map,
    Paths,
    draws_mines,
    parse_voyage_map,
    with_regions,
)
from roguesweeper.packs.models.ownership import OwnInSea
from roguesweeper.packs.models.sprites import Pictured
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.conditions import Conditions
from roguesweeper.packs.vocabulary.effects import Effects
from roguesweeper.packs.vocabulary.word import ASHORE, NOTHING, Names, supplied_by

MAX_SPECIAL_KINDS = 3
MAX_STEPS = 7
MAX_STAGES = 3
MOST_PAR, MOST_SCORE = 200, 99_999

_GOALS = {goal.value: goal for goal in Goal}
_MAP = TypeAdapter[tuple[str, ...]](Map, config=ConfigDict(defer_build=True))
_Step = Annotated[StrictInt, Field(ge=1, le=MAX_STEPS)]


class Terrain(Passing):
    """What one board is dealt from."""

    width: Annotated[StrictInt, Field(ge=6, le=30)] = 14
    height: Annotated[StrictInt, Field(ge=5, le=20)] = 11
    shape: Shape = Shape.BAYS
    """Its coastline, within `width` and `height`."""
    map: Map | None = None
    """Its coastline drawn out, in place of `width`, `height` and `shape`: `~` is water and `.`
    ground. It may fix the landing, `@`, and with it the marks: `+` for a cache or the far shore,
    `!` for a hunted mine, and `$` for each of its `chests`, in reading order. If it draws a mine,
    as `*` or a kind's letter, then it draws everything, and may draw open ground, `_`."""
    regions: Map | None = None
    """A second picture of its `map`, with the letters a to f on the cells of each region, and `.`
    or `~` elsewhere. Each region shows how many mines it holds, of whatever kind."""
    goal: Goal
    """`sweep` opens every safe cell, with no tide. `salvage` joins caches to the landing, and
    `crossing` the far shore. `hunt` opens the safe cells around hunted mines. A `feat` is met
    once all of `until` holds, and a `battle` once every harmful foe is sunk; opening every safe
    cell meets either too. In a battle each wave of the storm takes a pip from every foe."""
    until: Annotated[Conditions, supplied_by("a goal", ASHORE)] = ()
    """The conditions of a `feat`."""
    marks: Annotated[StrictInt, Field(ge=1, le=MOST_MARKS)] = 2
    """How many caches a Salvage has, or how many hunted mines a Hunt."""
    mine_percent: Annotated[StrictInt, Field(ge=5, le=30)] = 18
    """How many of its cells hold a mine. 16 to 21 is usual."""
    tier: Annotated[StrictInt, Field(ge=1, le=3)] = 2
    """The hardest deduction that it may need."""
    insights: Annotated[StrictInt, Field(ge=0, le=10)] = 0
    """How often, at least, its proof needs that tier."""
    mines: Annotated[tuple[MineId, ...], Field(max_length=MAX_SPECIAL_KINDS)] = ()
    """The special kinds that it always has."""
    rule: RuleId | None = None
    """The rule that it always has."""
    foes: Annotated[tuple[FoeId, ...], Field(max_length=MAX_FOES)] = ()
    """The foes that it always has, in the order in which they come. One may be named twice."""
    paths: Paths = ()
    """On a `map`, one for each of its `foes`: its corners, and after how many moves it comes, as
    in "A2 F2 F5 after 3". Without any, they are dealt."""
    chests: Annotated[tuple[Positive, ...], Field(max_length=6)] = (3, 6, 15)
    """Their worth. The richest lies farthest out of the way; a cramped island drops the poorest."""
    par: Annotated[StrictInt, Field(ge=0, le=MOST_PAR)] = 0
    """The digs that its goal should take. Its tide follows from this and from its foes, and boards
    are dealt to fit it. At 0, par is measured on each board."""
    score: Annotated[StrictInt, Field(ge=0, le=MOST_SCORE)] = 0
    """What a bot without relics scores on it. Only boards close to that are dealt, and its quota
    is a share of it. At 0 it has no quota. `mods check` suggests this and `par`."""

    @model_validator(mode="before")
    @classmethod
    def _sized_by_its_map(cls, table: Any) -> Any:
        """A valid map gives the size and the number of marks. A faulty one has its own errors."""
        try:
            rows, goal = _MAP.validate_python(table["map"]), _GOALS[table["goal"]]
            if draws_mines(rows) and CHEST not in "".join(rows):
                table = {"chests": (), **table}
            drawn = parse_voyage_map(rows, goal, [1] * "".join(rows).count(CHEST), (), ())
        except (LookupError, TypeError, ValueError):
            return table
        grid, targets = drawn.grid, drawn.targets
        marks = {"marks": targets.bit_count()} if targets and goal.rules.marks_noun else {}
        return {**table, "width": grid.width, "height": grid.height, **marks}

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        if not self.drawing() and self.paths:
            raise ValueError("paths are drawn on a map; give one, or leave them to be dealt")
        if self.regions and not self.map:
            raise ValueError('regions are drawn on a map; give one, or use a rule with "totals"')
        if len(set(self.mines)) < len(self.mines):
            raise ValueError("mines names one kind twice")
        if self.goal.rules.has_conditions != bool(self.until):
            raise ValueError('until goes with goal = "feat": give both, or neither')
        if not (self.goal.rules.is_measured or self.par):
            raise ValueError(
                f"par cannot be measured for a {self.goal}; give the digs that it should take"
            )
        if self.goal.rules.sinks_foes and not self.foes:
            raise ValueError("a battle needs foes to sink")
        return self

    def drawing(self) -> Drawing | None:
        if not self.map:
            return None
        drawn = parse_voyage_map(self.map, self.goal, self.chests, self.foes, self.paths)
        return with_regions(drawn, self.regions)

    def feat(self, names: Names) -> str:
        """Such as "you have 4 or more insights on the island"; empty for any other goal."""
        return listed(condition.clause(names) for condition in self.until)


class Bonus(Model):
    """A further reward for a score far over the quota. Every one that is reached is paid."""

    at: Annotated[StrictInt, Field(ge=100, le=999_999)]
    """The score that earns it, as a percentage of the quota."""
    do: Annotated[Effects, Field(min_length=1), supplied_by("a bonus", NOTHING)]
    """Done on sailing after the goal."""


Bonuses = Annotated[tuple[Bonus, ...], Field(max_length=4)]


class Island(Terrain):
    """A template from which islands are dealt."""

    seas: Seas = ()
    """The seas on whose charts it may appear."""
    first_step: _Step = 1
    last_step: _Step = MAX_STEPS
    """With `first_step`, the part of a sea's chart that it keeps to."""
    extra_kinds: Annotated[StrictInt, Field(ge=0, le=MAX_SPECIAL_KINDS)] = 0
    """How many more it draws from the mines of its sea."""
    extra_foes: Annotated[StrictInt, Field(ge=0, le=MAX_FOES)] = 0
    """How many more foes it draws from those of its sea."""
    rule_chance: Percent = 0
    """Without a `rule`, how often it draws one from the rules of its sea."""
    relic_chance: Percent = 0
    """How often the farthest chest also holds a relic."""
    coins: Count = 10
    """Paid on sailing after the goal."""
    prize: Annotated[Effects, supplied_by("a prize", NOTHING)] = ()
    """Done on sailing after the goal."""
    demand: Annotated[StrictInt, Field(ge=10, le=999)] = 100
    """Its quota, as a percentage of what its sea would ask."""
    bonus: Annotated[Effects, supplied_by("a bonus", NOTHING)] = ()
    """Done on sailing after the goal, with a score of `bonus_at` percent of the quota."""
    higher_bonuses: Bonuses | None = None
    """In place of those of `[voyage]`; `[]` for none."""

    @model_validator(mode="after")
    def _can_be_charted(self) -> Self:
        if len(self.mines) + self.extra_kinds > MAX_SPECIAL_KINDS:
            raise ValueError(f"mines and extra_kinds come to more than {MAX_SPECIAL_KINDS} kinds")
        if len(self.foes) + self.extra_foes > MAX_FOES:
            raise ValueError(f"foes and extra_foes come to more than {MAX_FOES} foes")
        if self.paths and self.extra_foes:
            raise ValueError("its paths are drawn, so it can have no extra_foes")
        if self.map and draws_mines(self.map) and (self.extra_kinds or self.rule_chance):
            raise ValueError("its mines are drawn, so it can have no extra_kinds or rule_chance")
        if self.first_step > self.last_step:
            raise ValueError("first_step is after last_step")
        return self

    @property
    def terrains(self) -> tuple[Terrain, ...]:
        """One for each of its boards, in the order of play."""
        return (self,)

    @property
    def whole_score(self) -> int:
        """That of all its boards. Their hauls add up, and so do their winds."""
        return round(sum(sqrt(terrain.score) for terrain in self.terrains) ** 2)


class Stage(Terrain):
    """Fresh ground that follows a boss's goal. It takes no field from the boss, nor its twist."""


class Boss(Pictured, Island):
    """The island that ends a sea. Its modifiers, reactions and silences are its twist."""

    stages: Annotated[tuple[Stage, ...], Field(max_length=MAX_STAGES - 1)] = ()
    """The boards after its first. The score, the quota and spare tide carry over to each, and the
    boss pays after the last."""

    @property
    def terrains(self) -> tuple[Terrain, ...]:
        return (self, *self.stages)

    @cached_property
    def later_forms(self) -> tuple[Self, ...]:
        """The boss as it is in each of its `stages`, under its own name."""
        return tuple(self.model_copy(update={**dict(it), "name": self.name}) for it in self.stages)


class StopKind(StrEnum):
    ISLAND = "island"
    PORT = "port"
    EVENT = "event"
    BOSS = "boss"


Lane = Literal["island", "elite", "port", "event"]
_Lanes = Annotated[tuple[Lane, ...], Field(min_length=1, max_length=4)]
Steps = Annotated[tuple[_Lanes, ...], Field(min_length=1, max_length=MAX_STEPS)]


class Elite(Model):
    """What makes an `elite` stop harder than the island that is drawn for it, and what it pays."""

    extra_foes: Annotated[StrictInt, Field(ge=0, le=MAX_FOES)] = 1
    """How many more harmful foes it draws from those of its sea, as far as it has room."""
    demand: Annotated[StrictInt, Field(ge=100, le=999)] = 150
    """Its quota, as a percentage of what the island would ask."""
    prize: Annotated[Effects, Field(min_length=1), supplied_by("a prize", NOTHING)]
    """Done on sailing after the goal, with the quota met."""


class Sea(Passing):
    """One chart of a voyage. Its modifiers and reactions hold while the boat is in it."""

    steps: Steps
    """The stops to choose between at each step. The boss follows the last."""
    other_steps: Annotated[tuple[Steps, ...], Field(max_length=9)] = ()
    """Other shapes for its chart, each written as `steps` is. A voyage draws one of them all."""
    elite: Elite | None = None
    """The terms of its `elite` stops, which are islands."""
    ports: Annotated[tuple[Name, ...], Field(min_length=1, max_length=20)] = ("Port",)
    """Names for its ports."""
    quota: Annotated[StrictInt, Field(ge=0, le=999_999)] = 0
    """The quota at its first step, as a percentage of the island's `score`. At 0 it has none."""
    quota_rise: Percent = 0
    """By what percentage the quota grows with each step."""
    quota_per_rank: Percent = 0
    """By what percentage it grows with each rank."""
    only_own: OwnInSea = False
    """Keeps what it draws to the entries that this mod, or one that it requires, adds or patches:
    `true` for every type, or a list of types."""
    water: Colour = "#14506e"
    """With `land`, the colours of its chart and its islands."""
    land: Colour = "#6f9a4d"

    @model_validator(mode="after")
    def _has_terms_for_elites(self) -> Self:
        if self.elite is None and self.steps_with("elite"):
            raise ValueError("an elite stop needs the table elite, with its prize")
        return self

    @property
    def shapes(self) -> tuple[Steps, ...]:
        return (self.steps, *self.other_steps)

    def steps_with(self, *stops: Lane) -> list[int]:
        """The steps, counted from 1, at which some shape has one of these stops."""
        rows = (row for shape in self.shapes for row in enumerate(shape, 1))
        return sorted({number for number, lanes in rows if any(it in lanes for it in stops)})
