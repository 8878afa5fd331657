"""The `do` of a reaction, a tool, a hit or a choice. None moves a mine or hides a clue."""

from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictBool, StrictInt

from roguesweeper.engine.english import agree, counted, listed
from roguesweeper.packs.fields import MAX_LIST, Deed, Name, Positive, ToolId
from roguesweeper.packs.vocabulary.amounts import Amount, quantity
from roguesweeper.packs.vocabulary.effect_base import BaseEffect, Measured, Price
from roguesweeper.packs.vocabulary.relic_effects import (
    GainRelic,
    ImproveRelic,
    LoseRelic,
    OfferRelic,
    TransformRelic,
)
from roguesweeper.packs.vocabulary.score_effects import (
    GainHaul,
    GainSlot,
    GainWind,
    LiftCurse,
    MultiplyHaul,
    MultiplyWind,
    Study,
)
from roguesweeper.packs.vocabulary.selectors import Selector
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.packs.vocabulary.word import ASHORE, AT_CELL, Fact, Facts, Names

THE_TOOL = "the tool"
_REMEMBERED = "this will be remembered"


class GainCoins(Measured):
    """Gain coins."""

    PHRASE, NOUN = "gain {}", "coin(s)"
    effect: Literal["gain_coins"]


class LoseCoins(Price):
    """Lose coins, down to none."""

    PHRASE, NOUN = "lose {}", "coin(s)"
    effect: Literal["lose_coins"]


class Repair(Measured):
    """Mend hull, up to its maximum."""

    PHRASE, NOUN = "mend {}", "hull"
    effect: Literal["repair"]


class Damage(Price):
    """Lose hull. It can sink the boat only as part of a hit; otherwise 1 hull is left."""

    PHRASE, NOUN = "lose {}", "hull"
    effect: Literal["damage"]


class GainMaxHull(Measured):
    """Raise the hull and its maximum for the rest of the voyage."""

    PHRASE, NOUN = "gain {}", "maximum hull"
    effect: Literal["gain_max_hull"]

    def bound(self, names: Names) -> str:
        most, start = STATS[Stat.MAX_HULL].high, names.start_of(Stat.MAX_HULL) or 0
        is_cut_short = isinstance(self.amount, int) and start + self.amount > most
        return f"to at most {most}" if is_cut_short else ""

    def describe(self, names: Names) -> str:
        bound = self.bound(names)
        return super().describe(names) + (f" ({bound})" if bound else "")


class LoseMaxHull(Price):
    """Lower the maximum hull, to no less than 1, for the rest of the voyage."""

    PHRASE, NOUN = "lose {}", "maximum hull"
    effect: Literal["lose_max_hull"]


class GainTide(Measured):
    """Gain tide on this island. A Sweep has none to gain."""

    PHRASE, NOUN, NEEDS = "gain {}", "tide", ASHORE
    effect: Literal["gain_tide"]


class LoseTide(Price):
    """Lose tide on this island, down to none."""

    PHRASE, NOUN, NEEDS = "lose {}", "tide", ASHORE
    effect: Literal["lose_tide"]


class GainNextTide(Measured):
    """Lengthen the tide of the next island that has one."""

    PHRASE, NOUN = "gain {}", "tide on the next island"
    effect: Literal["gain_next_tide"]


class LoseNextTide(Measured):
    """Shorten the tide of the next island that has one."""

    PHRASE, NOUN, IS_COST = "lose {}", "tide on the next island", True
    effect: Literal["lose_next_tide"]


class Drain(Price):
    """Take charges from the tool that has the most."""

    PHRASE, NOUN = "lose {} from your fullest tool", "charge(s)"
    effect: Literal["drain"]


class RaiseChests(Measured):
    """Add to the worth of every unclaimed chest."""

    PHRASE, NOUN, NEEDS = "raise the worth of unclaimed chests by {}", "coin(s)", ASHORE
    effect: Literal["raise_chests"]


class Recharge(BaseEffect):
    """Return charges to tools, up to their maximum."""

    effect: Literal["recharge"]
    amount: Amount = 1
    tools: Literal["emptiest", "all", "this"] = "emptiest"
    """"this" is the tool in use, or the tool whose reaction this is."""
    family: Name | None = None
    """Consider only tools of this family."""

    def own_needs(self) -> Facts:
        return frozenset({Fact.TOOL}) if self.tools == "this" else self.NEEDS

    def describe(self, names: Names) -> str:
        tool, charges = self.family or "tool", quantity(self.amount, "charge(s)")
        if self.tools == "this":
            return f"restore {charges} to {THE_TOOL}"
        whom = f"each {tool}" if self.tools == "all" else f"your emptiest {tool}"
        fills = isinstance(self.amount, int) and self.amount >= STATS[Stat.TOOL_CHARGES].high
        return f"refill {whom}" if fills else f"restore {charges} to {whom}"


class AddCount(BaseEffect):
    """Add to a counter. Counters are saved, and shared by all that use the same name."""

    effect: Literal["count"]
    counter: Name
    """A noun that takes a plain -s, such as "ember"."""
    amount: Amount = 1

    def describe(self, names: Names) -> str:
        return f"gain {quantity(self.amount, self.counter + '(s)')}"


class SpendCount(BaseEffect):
    """Take from a counter."""

    effect: Literal["spend"]
    counter: Name
    amount: Positive | None = None
    """All of it, if left out."""
    up_to: StrictBool = False
    """Take what there is, and go on. Otherwise a price that cannot be paid buys nothing."""

    @property
    def is_price(self) -> bool:
        return self.amount is not None and not self.up_to

    def describe(self, names: Names) -> str:
        if self.amount is None:
            return f"spend all your {self.counter}s"
        return f"spend {'up to ' if self.up_to else ''}{counted(self.amount, self.counter + '(s)')}"


class Aimed(BaseEffect):
    """An effect that is a verb and some cells."""

    PHRASE: ClassVar[str]
    cells: Selector = Field(default_factory=Selector)

    def describe(self, names: Names) -> str:
        return self.PHRASE.format(cells=self.cells.describe(), where=self.cells.where())


class Uncover(Aimed):
    """Open the safe cells and show the mines, without harm. Shown mines still count in clues."""

    PHRASE = "uncover {cells} without harm"
    effect: Literal["uncover"]


class Sound(Aimed):
    """Show the mines, and mark the other cells as safe without opening them."""

    PHRASE = "show the mines and mark the safe cells {where}"
    effect: Literal["sound"]


class Survey(Aimed):
    """Show how many mines lie there. Each anchor gets a total of its own."""

    PHRASE = "learn how many mines lie {where}"
    effect: Literal["survey"]


class Pave(Aimed):
    """Let uncovered mines there be crossed like open ground."""

    PHRASE = "make any uncovered mine {where} passable"
    effect: Literal["pave"]

    def describe(self, names: Names) -> str:
        return "make that cell passable" if self.cells == Selector() else super().describe(names)


class Haul(Aimed):
    """Claim the chests there, joined or not. Never a cache."""

    PHRASE = "claim any chest {where}"
    effect: Literal["haul"]


class DestroyChest(Aimed):
    """Destroy one unclaimed chest there. Never a goal's cache."""

    PHRASE, IS_COST = "lose a chest {where}", True
    effect: Literal["destroy_chest"]


class _Nearest(BaseEffect):
    """An effect on the hidden cells of one sort that lie nearest to an anchor."""

    PHRASE: ClassVar[str]
    count: Annotated[StrictInt, Field(ge=1, le=20)] = 1
    near: Selector = Field(default_factory=Selector)

    def describe(self, names: Names) -> str:
        number = f"{self.count} " if self.count > 1 else ""
        return agree(self.PHRASE, self.count).format(number, self.near.describe())


class FindMines(_Nearest):
    """Show the nearest hidden mines."""

    PHRASE = "uncover the {}hidden mine(s) nearest to {}"
    effect: Literal["find_mines"]


class OpenSafe(_Nearest):
    """Open the nearest hidden safe cells, at no cost."""

    PHRASE = "open the {}safe cell(s) nearest to {}"
    effect: Literal["open_safe"]


class Moor(BaseEffect):
    """Make the cell a second landing. It counts for chests, never for the goal."""

    NEEDS = AT_CELL
    effect: Literal["moor"]

    def describe(self, names: Names) -> str:
        return "use it as a second landing for claiming chests"


class Calm(BaseEffect):
    """Restart the count of digs until the storm next costs hull."""

    NEEDS = ASHORE
    effect: Literal["calm"]

    def describe(self, names: Names) -> str:
        return "restart the storm's count"


class OfferTool(BaseEffect):
    """Offer a tool: the named one, or a pick of `choices` from the pool."""

    effect: Literal["offer_tool"]
    tool: ToolId | None = None
    choices: Annotated[StrictInt, Field(ge=1, le=4)] = 1

    def describe(self, names: Names) -> str:
        if self.tool:
            return f"gain {names.name_of('tools', self.tool)}"
        return f"pick one of {self.choices} tools" if self.choices > 1 else "gain a random tool"


class Remember(BaseEffect):
    """Remember a deed for the rest of the voyage, for the condition `remembered`."""

    effect: Literal["remember"]
    deed: Deed
    """Words that follow "you", such as "fed the albatross"."""

    def describe(self, names: Names) -> str:
        return _REMEMBERED


AnyEffect = (
    GainCoins | LoseCoins | Repair | Damage | GainMaxHull | LoseMaxHull
    | GainTide | LoseTide | GainNextTide | LoseNextTide | Calm
    | Recharge | Drain | AddCount | SpendCount | Remember
    | Uncover | Sound | Survey | Pave | FindMines | OpenSafe
    | Haul | DestroyChest | RaiseChests | Moor
    | OfferRelic | OfferTool | GainRelic | LoseRelic | TransformRelic
    | GainHaul | GainWind | MultiplyHaul | MultiplyWind
    | Study | ImproveRelic | LiftCurse | GainSlot
)  # fmt: skip
Effect = Annotated[AnyEffect, Field(discriminator="effect")]
Effects = Annotated[tuple[Effect, ...], Field(max_length=MAX_LIST)]


def describe_effects(effects: tuple[AnyEffect, ...], names: Names) -> str:
    """A list that repeats neither a place nor a verb: "lose 2 tide and 5 coins"."""
    rest = tuple(effect for effect in effects if not isinstance(effect, Remember))
    if rest and rest != effects:
        return f"{describe_effects(rest, names)}. {_REMEMBERED.capitalize()}"
    if effects and not rest:
        return _REMEMBERED
    clauses = [effect.describe(names) for effect in effects]
    for number, (earlier, effect) in enumerate(pairwise(effects), start=1):
        if (
            isinstance(earlier, Aimed)
            and isinstance(effect, Aimed)
            and earlier.cells == effect.cells
        ):
            clauses[number] = clauses[number].replace(effect.cells.where(), "there")
        if isinstance(earlier, Study) and isinstance(effect, Study):
            clauses[number] = clauses[number].removeprefix("study ")
    plain = all(isinstance(e, Measured) and isinstance(e.amount, int) for e in effects)
    if plain and len({clause.split()[0] for clause in clauses}) == 1:
        clauses[1:] = (clause.partition(" ")[2] for clause in clauses[1:])
    return listed(clauses)
