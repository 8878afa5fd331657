"""Island rules, and the parts that they are made of."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from roguesweeper.engine.clues import Display, Mark
from roguesweeper.engine.english import counted, listed, sentence
from roguesweeper.generator import recipe
from roguesweeper.generator.recipe import Cover, Pattern
from roguesweeper.packs.fields import Model
from roguesweeper.packs.models.entry import Entry, Seas
from roguesweeper.packs.models.mines import Picture, area_of, describe_area
from roguesweeper.packs.vocabulary.word import Names

_Lines = Annotated[StrictInt, Field(ge=0, le=30)]


class _Covering(Model):
    pattern: Pattern = Pattern.PATCHES
    """How the marked cells are laid out."""
    percent: Annotated[StrictInt, Field(ge=1, le=100)] = 25
    """How many of the cells that the pattern offers are marked."""

    def cover(self) -> Cover:
        return Cover(self.pattern, self.percent)

    def marked(self) -> str:
        """Says where they lie if that tells them from the cells of another part."""
        where = {Pattern.COAST: "coastal ", Pattern.INLAND: "inland "}.get(self.pattern, "")
        return f"marked {where}cells"


class Blur(_Covering):
    """Marked cells show less than their exact sum."""

    part: Literal["blur"]
    shows: Literal["range", "parity", "mirage"]
    """A range of sums, odd or even, or a sum that is off by `spread`."""
    spread: Annotated[StrictInt, Field(ge=1, le=3)] = 1
    """How far a range extends above its number, or how far off a mirage is."""

    def order(self) -> recipe.Blur:
        return recipe.Blur(Mark(Display(self.shows), self.spread), self.cover())

    def describe(self) -> str:
        more = "1 more" if self.spread == 1 else f"up to {self.spread} more"
        shown = {
            "range": f"show a range: the true sum is their number or {more}",
            "parity": "show only whether their sum is odd or even",
            "mirage": f"are off by exactly {self.spread}, up or down",
        }[self.shows]
        return sentence(f"{self.marked()} {shown}")


class Boost(_Covering):
    """Mines on marked cells have their weight multiplied."""

    part: Literal["boost"]
    factor: Annotated[StrictInt, Field(ge=2, le=3)] = 2

    def order(self) -> recipe.Boost:
        return recipe.Boost(self.factor, self.cover())

    def describe(self) -> str:
        return f"Mines on {self.marked()} count {'double' if self.factor == 2 else 'triple'}."


class Totals(Model):
    """Some rows or columns show how many mines they hold."""

    part: Literal["totals"]
    rows: _Lines = 3
    columns: _Lines = 0

    def order(self) -> recipe.Totals:
        return recipe.Totals(self.rows, self.columns)

    def describe(self) -> str:
        lines = ((self.rows, "row(s)"), (self.columns, "column(s)"))
        shown = listed(counted(*line) for line in lines if line[0]) or "no row"
        return f"The number of mines is shown for {shown}."


class Reshape(Model):
    """Plain mines are counted in another area."""

    part: Literal["reshape"]
    area: Picture
    """Drawn as a mine's is."""

    def order(self) -> recipe.Reshape:
        return recipe.Reshape(area_of(self.area))

    def describe(self) -> str:
        return f"Plain mines are counted {describe_area(area_of(self.area))}."


Part = Annotated[Blur | Boost | Totals | Reshape, Field(discriminator="part")]


class Rule(Entry):
    """A twist on how an island's clues are read."""

    parts: Annotated[tuple[Part, ...], Field(min_length=1, max_length=4)]
    seas: Seas = ()
    """The seas whose islands may draw it through their `rule_chance`."""

    def describe(self, names: Names) -> str:
        return " ".join(part.describe() for part in self.parts)
