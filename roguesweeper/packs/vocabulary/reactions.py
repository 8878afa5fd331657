"""Things that happen in answer to a moment of play."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import ordinal, sentence, times
from roguesweeper.packs.fields import MAX_LIST, Model, Positive
from roguesweeper.packs.vocabulary.conditions import Conditions
from roguesweeper.packs.vocabulary.effects import Effect, describe_effects
from roguesweeper.packs.vocabulary.effects.gear import THE_TOOL
from roguesweeper.packs.vocabulary.effects.score import Scoring
from roguesweeper.packs.vocabulary.phrasing import Phrasing
from roguesweeper.packs.vocabulary.word import (
    ASHORE,
    AT_CELL,
    AT_CHAIN,
    AT_FOE,
    AT_INSIGHT,
    NOTHING,
    Fact,
    Facts,
    Names,
    require,
)

MAX_CHAIN = 200
"""The most reactions that other reactions can set off in one action."""


class Trigger(StrEnum):
    SEA = "sea"
    PORT = "port"
    BUY = "buy"
    EVENT = "event"
    LAND = "land"
    DIG = "dig"
    HIT = "hit"
    TOOL = "tool"
    CHEST = "chest"
    GOAL = "goal"
    CLEAR = "clear"
    STORM = "storm"
    WAVE = "wave"
    SAIL = "sail"
    SINKING = "sinking"
    PLAIN = "plain"
    INSIGHT = "insight"
    LUCKY = "lucky"
    TALLY = "tally"
    FIRE = "fire"
    BLAST = "blast"
    FOE_HIT = "foe_hit"
    FOE_SUNK = "foe_sunk"
    FOE_STEPS = "foe_steps"
    FOE_ARRIVES = "foe_arrives"


class TriggerInfo(NamedTuple):
    clause: str
    supplies: Facts
    noun: str = ""
    """The noun of the clause that conditions may name and place."""


TRIGGERS: dict[Trigger, TriggerInfo] = {
    Trigger.SEA: TriggerInfo("you enter a sea", NOTHING),
    Trigger.PORT: TriggerInfo("you reach a port", NOTHING),
    Trigger.BUY: TriggerInfo("you buy a relic or a tool", NOTHING),
    Trigger.EVENT: TriggerInfo("you come to an event", NOTHING),
    Trigger.LAND: TriggerInfo("you land", ASHORE),
    Trigger.DIG: TriggerInfo("you dig a safe cell", AT_CELL | {Fact.OUTCOME}, "safe cell"),
    Trigger.HIT: TriggerInfo("you hit a mine", AT_CELL | {Fact.MINE}, "mine"),
    Trigger.TOOL: TriggerInfo("you use a tool", AT_CELL | {Fact.OUTCOME, Fact.TOOL}, "tool"),
    Trigger.CHEST: TriggerInfo("you claim a chest", AT_CELL | {Fact.CHEST}, "chest"),
    Trigger.GOAL: TriggerInfo("you meet the goal", ASHORE),
    Trigger.CLEAR: TriggerInfo("you open every safe cell of an island", ASHORE),
    Trigger.STORM: TriggerInfo("the tide runs out", ASHORE),
    Trigger.WAVE: TriggerInfo("the storm makes a dig cost hull", AT_CELL, "dig"),
    Trigger.SAIL: TriggerInfo("you sail after the goal", ASHORE),
    Trigger.SINKING: TriggerInfo("you would sink", ASHORE),
    Trigger.PLAIN: TriggerInfo("you make a plain dig", AT_CELL | {Fact.OUTCOME}, "plain dig"),
    Trigger.INSIGHT: TriggerInfo("you find an insight", AT_INSIGHT | {Fact.OUTCOME}, "insight"),
    Trigger.LUCKY: TriggerInfo("you make a lucky move", AT_CELL | {Fact.OUTCOME}, "lucky move"),
    Trigger.TALLY: TriggerInfo("the score is counted", ASHORE),
    Trigger.FIRE: TriggerInfo("you fire a chain", AT_CHAIN, "chain"),
    Trigger.BLAST: TriggerInfo("a chain sets off a mine", AT_CHAIN | {Fact.MINE}, "mine"),
    Trigger.FOE_HIT: TriggerInfo("you wound a foe", AT_CHAIN | AT_FOE, "foe"),
    Trigger.FOE_SUNK: TriggerInfo("you sink a foe", AT_CHAIN | AT_FOE, "foe"),
    Trigger.FOE_STEPS: TriggerInfo("a foe steps onto a cell", AT_FOE, "cell"),
    Trigger.FOE_ARRIVES: TriggerInfo("a foe gets through", AT_FOE, "foe"),
}
_INSTEAD = {"lose_tide": "use a modifier of dig_cost"}
_DEFER = 'count a counter here, and charge for it with on = "{}"'
UNFORESEEABLE = (
    Trigger.DIG, Trigger.PLAIN, Trigger.INSIGHT, Trigger.LUCKY,
    Trigger.FIRE, Trigger.BLAST, Trigger.FOE_HIT, Trigger.FOE_SUNK, Trigger.FOE_STEPS,
)  # fmt: skip
"""What a move turns out to be. No cost may follow from these."""


class Limit(Model):
    """How often a reaction may fire."""

    times: Positive = 1
    per: Literal["island", "sea", "voyage"] = "island"

    def describe(self) -> str:
        cap = "up to " if self.times > 1 else ""
        return f"{cap}{times(self.times)} per {self.per}"


class Reaction(Model):
    """When `on` happens and every `if` holds, each `do` is done in order. One that mixes costs
    with gains fires only if the costs can be paid in full."""

    on: Trigger
    conditions: Conditions = Field(default=(), alias="if")
    do: Annotated[tuple[Effect, ...], Field(min_length=1, max_length=MAX_LIST)]
    every: Positive = 1
    """Fire only each nth time that the conditions hold."""
    chance: Annotated[StrictInt, Field(ge=1, le=100)] = 100
    """How often, in a hundred, it then fires. The seed decides, and no cost may hang on it."""
    limit: Limit | None = None
    """Without one, it may fire any number of times."""

    @model_validator(mode="after")
    def _can_fire(self) -> Self:
        words = (*self.conditions, *self.do)
        # Whether a tool is supplied depends on the owner too, which checks it.
        others = {str(trigger): info.supplies for trigger, info in TRIGGERS.items()}
        require(words, others[self.on] | {Fact.TOOL}, f"the trigger {self.on}", others)
        unforeseeable = self.on in UNFORESEEABLE or any(Fact.OUTCOME in w.needs() for w in words)
        if unforeseeable and self.may_harm:
            cost = next(effect for effect in self.do if effect.may_harm)
            later = _DEFER.format(Trigger.TALLY if isinstance(cost, Scoring) else Trigger.SAIL)
            raise ValueError(
                f"a cost must be known before it is paid, so {cost.effect} cannot follow from a "
                f"dig, a blast or what a tool finds; {_INSTEAD.get(cost.effect, later)}"
            )
        if self.chance < 100 and self.may_harm:
            raise ValueError("chance cannot decide a cost, which must be known before it is paid")
        scoring = [isinstance(effect, Scoring) for effect in self.do]
        if self.on is Trigger.TALLY and not all(scoring):
            raise ValueError("the tally changes only the haul and the wind; use sail for the rest")
        if self.on is Trigger.SAIL and any(scoring):
            raise ValueError("the score is counted before sail; use tally")
        return self

    @cached_property
    def may_harm(self) -> bool:
        return any(effect.may_harm for effect in self.do)

    def describe(self, names: Names) -> str:
        opening = f"every {ordinal(self.every)} time" if self.every > 1 else "when"
        trigger = TRIGGERS[self.on]
        phrasing = Phrasing(self.conditions, trigger.noun, names)
        cause = phrasing.told(trigger.clause, "dig" if self.on is Trigger.DIG else trigger.noun)
        if self.on is Trigger.TALLY and self.every == 1:
            opening, cause = "at", "scoring," if phrasing.setting else "scoring"
        effects = describe_effects(self.do, names)
        if self.on is Trigger.TOOL:
            effects = effects.replace(THE_TOOL, "it")
        if self.chance < 100:
            effects = f"{self.chance}% of the time, {effects}"
        limit = f" ({self.limit.describe()})" if self.limit else ""
        effects = f"{effects}{limit}".replace(") (", "; ")
        return sentence(f"{opening} {cause} {phrasing.setting}".strip() + f", {effects}")
