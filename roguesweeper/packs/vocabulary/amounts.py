"""Numbers that may depend on the state of the voyage."""

from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from pydantic import Discriminator, Tag, model_validator

from roguesweeper.engine.english import agree, counted
from roguesweeper.packs.fields import Count, Name, Positive, Signed
from roguesweeper.packs.vocabulary.word import (
    ASHORE,
    AT_CELL,
    AT_CHAIN,
    AT_FOE,
    AT_INSIGHT,
    NOTHING,
    Fact,
    Facts,
    Word,
)


class Measure(StrEnum):
    HULL = "hull"
    MISSING_HULL = "missing_hull"
    COINS = "coins"
    RELICS = "relics"
    EMPTY_SLOTS = "empty_slots"
    CHARGES = "charges"
    SEA = "sea"
    COUNTER = "counter"
    TIDE = "tide"
    DIGS = "digs"
    STREAK = "streak"
    HITS = "hits"
    TOOL_USES = "tool_uses"
    CHESTS_CLAIMED = "chests_claimed"
    CHESTS_LEFT = "chests_left"
    SPECIAL_KINDS = "special_kinds"
    MINES_SHOWN = "mines_shown"
    OPEN_PERCENT = "open_percent"
    FULL_ROWS = "full_rows"
    DISTANCE = "distance"
    LEAP = "leap"
    HIDDEN_NEIGHBOURS = "hidden_neighbours"
    CLUE = "clue"
    CELLS_OPENED = "cells_opened"
    MINES_UNCOVERED = "mines_uncovered"
    WORTH = "worth"
    TOOLS = "tools"
    TAGS = "tags"
    IMPROVEMENTS = "improvements"
    CURSES = "curses"
    STUDIES = "studies"
    HAUL = "haul"
    WIND = "wind"
    QUOTA_PERCENT = "quota_percent"
    INSIGHTS = "insights"
    INSIGHT_RUN = "insight_run"
    PATTERNS = "patterns"
    DEEPEST = "deepest"
    PLAIN_DIGS = "plain_digs"
    PLAIN_RUN = "plain_run"
    LUCKY_DIGS = "lucky_digs"
    HINTS = "hints"
    DEPTH = "depth"
    MINES_PROVED = "mines_proved"
    SAFE_PROVED = "safe_proved"
    FIRES = "fires"
    CRATERS = "craters"
    LONGEST_CHAIN = "longest_chain"
    FOES = "foes"
    FOES_SUNK = "foes_sunk"
    VOYAGE_SUNK = "voyage_sunk"
    FOES_ARRIVED = "foes_arrived"
    CHAIN = "chain"
    VOLLEY = "volley"
    STEPS_LEFT = "steps_left"


class MeasureInfo(NamedTuple):
    unit: str
    """Follows "for each"."""
    phrase: str
    """A comparison, with `{}` where its number goes."""
    needs: Facts


_OUTCOME = ASHORE | {Fact.OUTCOME}

MEASURES: dict[Measure, MeasureInfo] = {
    Measure.HULL: MeasureInfo("hull you have", "with {} hull", NOTHING),
    Measure.MISSING_HULL: MeasureInfo("hull you are missing", "with {} hull missing", NOTHING),
    Measure.COINS: MeasureInfo("coin(s) you hold", "with {} coin(s) in hand", NOTHING),
    Measure.RELICS: MeasureInfo("relic(s) you carry", "with {} relic(s) aboard", NOTHING),
    Measure.EMPTY_SLOTS: MeasureInfo("empty relic slot(s)", "with {} empty relic slot(s)", NOTHING),
    Measure.CHARGES: MeasureInfo(
        "tool charge(s) you hold", "with {} charge(s) in your tools", NOTHING
    ),
    Measure.SEA: MeasureInfo("sea(s) reached", "with {} sea(s) reached", NOTHING),
    Measure.COUNTER: MeasureInfo("<counter>(s)", "with {} <counter>(s)", NOTHING),
    Measure.TIDE: MeasureInfo("tide left", "with {} tide left", ASHORE),
    Measure.DIGS: MeasureInfo("dig(s) on the island", "with {} dig(s) made", ASHORE),
    Measure.STREAK: MeasureInfo(
        "dig(s) since the last hit", "with {} dig(s) in a row without a hit", ASHORE
    ),
    Measure.HITS: MeasureInfo("hit(s) on the island", "with {} hit(s) on the island", ASHORE),
    Measure.TOOL_USES: MeasureInfo(
        "tool use(s) on the island", "with {} tool use(s) on the island", ASHORE
    ),
    Measure.CHESTS_CLAIMED: MeasureInfo(
        "chest(s) claimed on the island", "with {} chest(s) claimed on the island", ASHORE
    ),
    Measure.CHESTS_LEFT: MeasureInfo(
        "unclaimed chest(s)", "with {} chest(s) left to claim", ASHORE
    ),
    Measure.SPECIAL_KINDS: MeasureInfo(
        "special kind(s) of mine on the island",
        "on an island with {} special kind(s) of mine",
        ASHORE,
    ),
    Measure.MINES_SHOWN: MeasureInfo(
        "mine(s) you uncovered without a hit", "with {} mine(s) uncovered without a hit", ASHORE
    ),
    Measure.OPEN_PERCENT: MeasureInfo(
        "percent of the safe ground open", "with {} of the safe ground open", ASHORE
    ),
    Measure.FULL_ROWS: MeasureInfo(
        "row(s) with nothing hidden", "with {} row(s) fully uncovered", ASHORE
    ),
    Measure.DISTANCE: MeasureInfo(
        "cell(s) it lies from the landing", "{} cell(s) from the landing", AT_CELL
    ),
    Measure.LEAP: MeasureInfo(
        "cell(s) it lies from your last dig", "{} cell(s) from your last dig", AT_CELL
    ),
    Measure.HIDDEN_NEIGHBOURS: MeasureInfo(
        "hidden cell(s) next to it", "next to {} hidden cell(s)", AT_CELL
    ),
    Measure.CLUE: MeasureInfo("point(s) of its clue", "shows {}", _OUTCOME | AT_CELL),
    Measure.CELLS_OPENED: MeasureInfo("cell(s) it opens", "opens {} cell(s)", _OUTCOME),
    Measure.MINES_UNCOVERED: MeasureInfo(
        "mine(s) it uncovers", "uncovers {} mine(s)", _OUTCOME | {Fact.TOOL}
    ),
    Measure.WORTH: MeasureInfo("coin(s) it is worth", "worth {} coin(s)", ASHORE | {Fact.CHEST}),
    Measure.TOOLS: MeasureInfo("tool(s) you carry", "with {} tool(s) aboard", NOTHING),
    Measure.TAGS: MeasureInfo(
        "different tag(s) among your relics", "with {} different tag(s) among your relics", NOTHING
    ),
    Measure.IMPROVEMENTS: MeasureInfo(
        "improvement(s) to your relics", "with {} improvement(s) to your relics", NOTHING
    ),
    Measure.CURSES: MeasureInfo("curse(s) you bear", "with {} curse(s) aboard", NOTHING),
    Measure.STUDIES: MeasureInfo("time(s) you have studied", "having studied {} time(s)", NOTHING),
    Measure.HAUL: MeasureInfo("haul", "with {} haul", ASHORE),
    Measure.WIND: MeasureInfo("wind", "with {} wind", ASHORE),
    Measure.QUOTA_PERCENT: MeasureInfo(
        "percent of the quota scored", "with {} of the quota scored", ASHORE
    ),
    Measure.INSIGHTS: MeasureInfo(
        "insight(s) on the island", "with {} insight(s) on the island", ASHORE
    ),
    Measure.INSIGHT_RUN: MeasureInfo("insight(s) in a row", "on a run of {} insight(s)", ASHORE),
    Measure.PATTERNS: MeasureInfo(
        "different pattern(s) on the island",
        "with {} different pattern(s) on the island",
        ASHORE,
    ),
    Measure.DEEPEST: MeasureInfo(
        "point(s) of the island's greatest depth",
        "with a deepest insight of depth {}",
        ASHORE,
    ),
    Measure.PLAIN_DIGS: MeasureInfo(
        "plain dig(s) on the island", "with {} plain dig(s) on the island", ASHORE
    ),
    Measure.PLAIN_RUN: MeasureInfo(
        "plain dig(s) in a row before it", "after {} plain dig(s) in a row", AT_CELL
    ),
    Measure.LUCKY_DIGS: MeasureInfo(
        "lucky dig(s) on the island", "with {} lucky dig(s) on the island", ASHORE
    ),
    Measure.HINTS: MeasureInfo("hint(s) on the island", "with {} hint(s) on the island", ASHORE),
    Measure.DEPTH: MeasureInfo("point(s) of depth", "of depth {}", AT_INSIGHT),
    Measure.MINES_PROVED: MeasureInfo("mine(s) proved", "proving {} mine(s)", AT_INSIGHT),
    Measure.SAFE_PROVED: MeasureInfo("cell(s) proved safe", "proving {} cell(s) safe", AT_INSIGHT),
    Measure.FIRES: MeasureInfo("chain(s) fired on the island", "with {} chain(s) fired", ASHORE),
    Measure.CRATERS: MeasureInfo("crater(s) on the island", "with {} crater(s)", ASHORE),
    Measure.LONGEST_CHAIN: MeasureInfo(
        "mine(s) in the island's longest chain", "with a longest chain of {}", ASHORE
    ),
    Measure.FOES: MeasureInfo("foe(s) on the board", "with {} foe(s) on the board", ASHORE),
    Measure.FOES_SUNK: MeasureInfo("foe(s) sunk on the island", "with {} foe(s) sunk", ASHORE),
    Measure.VOYAGE_SUNK: MeasureInfo(
        "foe(s) sunk on this voyage", "with {} foe(s) sunk on this voyage", NOTHING
    ),
    Measure.FOES_ARRIVED: MeasureInfo(
        "foe(s) that got through", "with {} foe(s) that got through", ASHORE
    ),
    Measure.CHAIN: MeasureInfo("mine(s) in the chain", "in a chain of {}", AT_CHAIN),
    Measure.VOLLEY: MeasureInfo(
        "foe(s) that the chain sank", "in a chain that sinks {} foe(s)", AT_CHAIN
    ),
    Measure.STEPS_LEFT: MeasureInfo("step(s) it had left", "{} step(s) from its aim", AT_FOE),
}


def check_subject(measure: Measure, counter: str | None, tag: str | None) -> None:
    if (measure is Measure.COUNTER) != (counter is not None):
        raise ValueError('`counter` names a counter exactly when the measure is "counter"')
    if tag is not None and measure is not Measure.RELICS:
        raise ValueError('`tag` narrows only the measure "relics"')


def with_subject(words: str, counter: str | None, tag: str | None) -> str:
    """A measure's words, for the counter or the tag that it is about."""
    if tag is not None:
        return words.replace("relic", f"{tag} relic", 1)
    return words.replace("<counter>", counter or "")


class Scaled(Word):
    """An amount that grows with a measure: `base + each * (measure // every)`."""

    base: Signed = 0
    per: Measure
    """What is measured."""
    each: Signed = 1
    every: Positive = 1
    most: Count | None = None
    """A cap on the size of the part that grows."""
    counter: Name | None = None
    """Which counter, when `per` is "counter"."""
    tag: Name | None = None
    """Count only relics with this tag, when `per` is "relics"."""

    @model_validator(mode="after")
    def _names_its_counter(self) -> Self:
        check_subject(self.per, self.counter, self.tag)
        return self

    def own_needs(self) -> Facts:
        return MEASURES[self.per].needs

    def given(self, measured: int) -> int:
        grown = self.each * (measured // self.every)
        return self.base + (grown if self.most is None else max(-self.most, min(self.most, grown)))

    @property
    def can_be_above_0(self) -> bool:
        grows = self.each > 0 and (self.most is None or self.base + self.most > 0)
        # Of all the measures, only a clue can be below 0.
        return self.base > 0 or grows or (self.each < 0 and self.per is Measure.CLUE)

    def extremes(self) -> list[int]:
        """The amount after one step of its measure, and at its cap."""
        return [self.given(self.every * steps) for steps in (1, self.most or 1)]

    def on_top(self, sign: str = "") -> str:
        """The part that grows, to follow the base: "plus 2 for each ember"."""
        return f"{'plus' if self.each >= 0 else 'less'} {abs(self.each)}{sign} {self.rate(sign)}"

    def rate(self, sign: str = "") -> str:
        """Such as "for every 3 cells it opens (up to 5)". `sign` follows the cap."""
        unit = with_subject(MEASURES[self.per].unit, self.counter, self.tag)
        per = f"every {counted(self.every, unit)}" if self.every > 1 else f"each {agree(unit, 1)}"
        return f"for {per}" + ("" if self.most is None else f" (up to {self.most}{sign})")


def _form_of(amount: object) -> str:
    """Chooses the form by the value's type, so that a mistake is reported against one alone."""
    return "scaled" if isinstance(amount, dict | Scaled) else "number"


_Scaled = Annotated[Scaled, Tag("scaled")]
Amount = Annotated[Annotated[Count, Tag("number")] | _Scaled, Discriminator(_form_of)]
"""Never below 0: the effect's name gives the direction."""
SignedAmount = Annotated[Annotated[Signed, Tag("number")] | _Scaled, Discriminator(_form_of)]


def quantity(amount: int | Scaled, noun: str) -> str:
    """Such as "3 coins", or "1 coin for each relic you carry"."""
    if isinstance(amount, int):
        return counted(amount, noun)
    if not amount.base:
        return f"{counted(amount.each, noun)} {amount.rate()}"
    return f"{counted(amount.base, noun)}, {amount.on_top()}"
