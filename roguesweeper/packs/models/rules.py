"""Island rules, and the parts that they are made of."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr, model_validator

from roguesweeper.engine import readings
from roguesweeper.engine.clues import Display, Mark
from roguesweeper.engine.english import counted, listed, sentence
from roguesweeper.engine.grid import AROUND, Area
from roguesweeper.engine.setup import MOST_REGIONS
from roguesweeper.engine.tables import SumTable
from roguesweeper.generator import recipe
from roguesweeper.generator.recipe import Cover, Pattern
from roguesweeper.packs.fields import Model, Name
from roguesweeper.packs.models.entry import Entry, Seas
from roguesweeper.packs.models.laws import (
    Connected,
    LawPart,
    Lines,
    Neighbours,
    Shapes,
    check_together,
)
from roguesweeper.packs.models.mines import describe_area
from roguesweeper.packs.vocabulary.pictures import Picture, area_of
from roguesweeper.packs.vocabulary.word import Names

_Lines = Annotated[StrictInt, Field(ge=0, le=30)]
_MOST_DIRECTIONS = 4
"""With more, the ways to meet one clue are too many to list."""


class _Covering(Model):
    pattern: Pattern = Pattern.PATCHES
    """How the marked cells are laid out. `chequer` offers those whose row and column, from 0, add
    up to an odd number."""
    percent: Annotated[StrictInt, Field(ge=1, le=100)] = 25
    """How many of the cells that the pattern offers are marked."""

    def cover(self) -> Cover:
        return Cover(self.pattern, self.percent)

    def marked(self) -> str:
        """Says where they lie if that tells them from the cells of another part."""
        if self.pattern is Pattern.CHEQUER and self.percent == 100:
            return "marked cells, which alternate as on a chequerboard,"
        where = {Pattern.COAST: "coastal ", Pattern.INLAND: "inland "}.get(self.pattern, "")
        return f"marked {where}cells"


class Blur(_Covering):
    """Marked cells show less than their exact sum."""

    part: Literal["blur"]
    shows: Literal["range", "parity", "mirage"]
    """A range of sums, odd or even, or a sum that is off by `spread`."""
    spread: Annotated[StrictInt, Field(ge=1, le=3)] = 1
    """How far a range extends above its number, or how far off a mirage is."""

    def for_recipe(self) -> recipe.Blur:
        return recipe.Blur(Mark(Display(self.shows), self.spread), self.cover())

    def describe(self) -> str:
        more = "1 more" if self.spread == 1 else f"up to {self.spread} more"
        shown = {
            "range": f"show a range: the true sum is their number or {more}",
            "parity": "show only whether their sum is odd or even",
            "mirage": f"are off by exactly {self.spread}, up or down",
        }[self.shows]
        return sentence(f"{self.marked()} {shown}")


def _tells_something(figures: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(figures)) < 2:
        raise ValueError("give two different figures at least, or the clue tells nothing")
    return figures


Figures = Annotated[
    tuple[Annotated[StrictInt, Field(ge=0, le=9)], ...],
    Field(max_length=12),
    AfterValidator(_tells_something),
]


class Table(_Covering):
    """Marked cells show their sum through a table. Weights and areas count as in any sum."""

    part: Literal["table"]
    pattern: Pattern = Pattern.SCATTER
    """How the marked cells are laid out."""
    name: Name = "coded clue"
    """What hints call such a clue, as in "the thirds 1 at C4"."""
    shows: Figures
    """The figure for a sum of 0, then for 1, and so on. `[0, 1, 2]` is the sum modulo 3."""
    repeats: StrictBool = True
    """Whether the table starts again beyond each end. Otherwise the figure at that end holds."""

    def table(self) -> SumTable:
        return SumTable(self.name, self.shows, self.repeats)

    def for_recipe(self) -> recipe.Blur:
        return recipe.Blur(Mark(Display.TABLE, table=self.table()), self.cover())

    def describe(self) -> str:
        return sentence(f"{self.marked()} show {self.table().words}")


class Boost(_Covering):
    """Mines on marked cells have their weight multiplied."""

    part: Literal["boost"]
    factor: Annotated[StrictInt, Field(ge=2, le=3)] = 2

    def for_recipe(self) -> recipe.Boost:
        return recipe.Boost(self.factor, self.cover())

    def describe(self) -> str:
        return f"Mines on {self.marked()} count {'double' if self.factor == 2 else 'triple'}."


class Totals(Model):
    """Some rows, columns or regions show how many mines they hold."""

    part: Literal["totals"]
    rows: _Lines = 3
    columns: _Lines = 0
    regions: Annotated[StrictInt, Field(ge=0, le=MOST_REGIONS)] = 0
    """How many patches of ground are dealt. An island with a `map` may draw its own `regions`."""

    def for_recipe(self) -> recipe.Totals:
        return recipe.Totals(self.rows, self.columns, self.regions)

    def describe(self) -> str:
        lines = ((self.rows, "row(s)"), (self.columns, "column(s)"), (self.regions, "region(s)"))
        shown = listed(counted(*line) for line in lines if line[0]) or "no row"
        return f"The number of mines is shown for {shown}."


class Reshape(Model):
    """Plain mines are counted in another area."""

    part: Literal["reshape"]
    area: Picture
    """Drawn as a mine's is."""

    def for_recipe(self) -> recipe.Reshape:
        return recipe.Reshape(area_of(self.area))

    def describe(self) -> str:
        return f"Plain mines are counted {describe_area(area_of(self.area))}."


class ReadingPart(_Covering):
    pattern: Pattern = Pattern.SCATTER
    """How the marked cells are laid out."""
    name: Name = "marked clue"
    """What hints call such a clue, as in "the lookout 5 at C4"."""

    def reading(self) -> readings.Reading:
        raise NotImplementedError

    def for_recipe(self) -> recipe.Read:
        return recipe.Read(self.reading(), self.cover())

    def describe(self) -> str:
        where = {Pattern.COAST: "coastal ", Pattern.INLAND: "inland "}.get(self.pattern, "")
        return f"A marked {where}cell shows {self.reading().words}."


class Runs(ReadingPart):
    """A reading: marked cells tell of the unbroken runs of mines round their ring of eight.

    Water breaks a run, and a mine of any kind counts as one.
    """

    part: Literal["runs"]
    shows: readings.RunMeasure = readings.RunMeasure.COUNT
    """How many runs there are, or the length of the longest or the shortest."""

    def reading(self) -> readings.Runs:
        return readings.Runs(self.name, self.shows)


def _signed_cells(ring: tuple[str, ...], sign: str) -> Area:
    return tuple((down, right) for down, right in AROUND if ring[down + 1][right + 1] == sign)


def _is_ring(ring: tuple[str, ...]) -> tuple[str, ...]:
    if [*map(len, ring)] != [3, 3, 3] or ring[1][1] != "o":
        raise ValueError("draw three rows of three, with an o in the middle for the clue")
    plus, minus, skipped = (_signed_cells(ring, sign) for sign in "+-.")
    if not (plus and minus) or len(plus + minus + skipped) < len(AROUND):
        raise ValueError("draw +, - or . round the o, with at least one + and one -")
    return ring


class Difference(ReadingPart):
    """A reading: marked cells show the mines in one part of their ring less those in another.

    As drawn by default, the parts are the two colours of a chequerboard. A mine of any kind
    counts as one.
    """

    part: Literal["difference"]
    ring: Annotated[tuple[StrictStr, ...], AfterValidator(_is_ring)] = ("-+-", "+o+", "-+-")
    """`o` is the clue. A mine on a `+` adds one, on a `-` takes one away, and on a `.` neither."""
    signed: StrictBool = False
    """Whether the clue may be negative, and so tells which part has more."""

    def reading(self) -> readings.Difference:
        plus, minus = _signed_cells(self.ring, "+"), _signed_cells(self.ring, "-")
        return readings.Difference(self.name, plus, minus, self.signed)


def _are_directions(picture: tuple[str, ...]) -> tuple[str, ...]:
    area = area_of(picture)
    if not {*area} <= {*AROUND} or len(area) > _MOST_DIRECTIONS:
        raise ValueError(f"draw at most {_MOST_DIRECTIONS} x, each next to the o")
    return picture


class Sight(ReadingPart):
    """A reading: marked cells show how many safe cells they see, up to a mine, water or the edge.

    The cell itself is not counted.
    """

    part: Literal["sight"]
    directions: Annotated[Picture, AfterValidator(_are_directions)] = (".x.", "xox", ".x.")
    """`o` is the clue, and each `x` beside it, of up to four, a direction in which it looks."""
    farthest: Annotated[StrictInt, Field(ge=1, le=30)] | None = None
    """The most cells that it sees each way; no limit if left out."""

    def reading(self) -> readings.Sight:
        return readings.Sight(self.name, area_of(self.directions), self.farthest)


_Law = Shapes | Neighbours | Lines | Connected
AnyLaw = Annotated[_Law, Field(discriminator="part")]
AnyReading = Annotated[Runs | Difference | Sight, Field(discriminator="part")]
Part = Annotated[
    Blur | Table | Boost | Totals | Reshape | _Law | Runs | Difference | Sight,
    Field(discriminator="part"),
]


class Rule(Entry):
    """A twist on how an island's clues are read, or on how its mines may lie."""

    parts: Annotated[tuple[Part, ...], Field(min_length=1, max_length=4)]
    seas: Seas = ()
    """The seas whose islands may draw it through their `rule_chance`."""

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if sum(isinstance(part, Table) for part in self.parts) > 1:
            raise ValueError("parts has two tables, whose clues would look alike; keep one")
        if laws := [part.for_recipe() for part in self.parts if isinstance(part, LawPart)]:
            check_together(laws)
        return self

    def describe(self, names: Names) -> str:
        return " ".join(part.describe() for part in self.parts)
