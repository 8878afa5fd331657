"""Effects on the racks of relics and tools."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import with_article
from roguesweeper.packs.fields import Name, RelicId, ToolId
from roguesweeper.packs.terms import Rarity
from roguesweeper.packs.vocabulary.amounts import Amount, quantity
from roguesweeper.packs.vocabulary.effects.base import BaseEffect, Price
from roguesweeper.packs.vocabulary.picks import Picking, ToolPicking, Which
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.packs.vocabulary.word import ASHORE, Fact, Facts, Names

THE_TOOL = "the tool"


class Drawing(BaseEffect):
    """An effect that brings the named relic, or one from the pool."""

    relic: RelicId | None = None
    rarity: Rarity | None = None
    """Draw only relics of this rarity."""
    tag: Name | None = None
    """Draw only relics with this tag."""

    def admits(self, rarity: Rarity, tags: tuple[str, ...]) -> bool:
        return self.rarity in (None, rarity) and self.tag in (None, *tags)

    def sort(self) -> str:
        return " ".join(filter(None, (self.rarity, self.tag, "relic")))


class OfferRelic(Drawing):
    """Offer a relic: the named one, or a pick of `choices` from the pool."""

    effect: Literal["offer_relic"]
    choices: Annotated[StrictInt, Field(ge=1, le=4)] = 1

    def describe(self, names: Names) -> str:
        if self.relic:
            return f"gain {names.name_of('relics', self.relic)}"
        if self.choices > 1:
            return f"pick one of {self.choices} {self.sort()}s"
        return f"gain a random {self.sort()}"


class GainRelic(Drawing):
    """Put a relic in the rack, wanted or not. It needs a free slot, and stands only where a cost
    can."""

    IS_FORCED = True
    effect: Literal["gain_relic"]

    def describe(self, names: Names) -> str:
        relic = names.name_of("relics", self.relic) if self.relic else f"a random {self.sort()}"
        return f"take {relic} aboard"


class LoseRelic(BaseEffect, Picking):
    """Lose relics, even those that cannot be sold."""

    IS_COST = True
    effect: Literal["lose_relic"]
    which: Which = Which.NEWEST
    """As for a [Silence](#silence)."""

    def describe(self, names: Names) -> str:
        return f"lose {self.relics(names)}"


class TransformRelic(BaseEffect, Picking):
    """Put another relic in the place of each: the named one, or one from the pool."""

    IS_COST = True
    effect: Literal["transform_relic"]
    into: RelicId | None = None
    rarity: Rarity | None = None
    """Without `into`, draw only relics of this rarity."""

    def describe(self, names: Names) -> str:
        drawn = f"random {self.rarity or 'new'} one"
        other = f"{drawn}s" if self.is_plural else with_article(drawn)
        return f"turn {self.relics(names)} into " + (
            names.name_of("relics", self.into) if self.into else other
        )


class ImproveRelic(BaseEffect, Picking):
    """Improve relics, as a port does. Those that cannot be improved are passed over."""

    effect: Literal["improve_relic"]

    def describe(self, names: Names) -> str:
        if self.goes_by_order:
            return (
                f"improve {self.relics(names).replace('your', 'the', 1)} in your rack that can be"
            )
        return f"improve {self.relics(names)}"


class LiftCurse(BaseEffect, Picking):
    """Lift the curses of relics. Those that bear none are passed over."""

    effect: Literal["lift_curse"]

    def describe(self, names: Names) -> str:
        if self == LiftCurse(effect=self.effect):
            return "lift the first curse in your rack"
        return f"lift the curse{'s' * self.is_plural} of {self.relics(names, 'cursed')}"


class SilenceRelic(BaseEffect, Picking):
    """Silence relics from now on, as a [Silence](#silence) does from the landing. Those that are
    silenced already are passed over."""

    IS_COST, NEEDS = True, ASHORE
    effect: Literal["silence_relic"]

    def describe(self, names: Names) -> str:
        return f"silence {self.relics(names, 'working' if self.goes_by_order else '')}"


class EndSilences(BaseEffect):
    """Let every silenced relic work again, whatever silenced it."""

    NEEDS = ASHORE
    effect: Literal["end_silences"]

    def describe(self, names: Names) -> str:
        return "wake your silenced relics"


class GainSlot(BaseEffect):
    """Gain a relic slot for the rest of the voyage, up to the most that a rack can have."""

    effect: Literal["gain_slot"]

    def describe(self, names: Names) -> str:
        return "gain a relic slot"


class OfferTool(BaseEffect):
    """Offer a tool: the named one, or a pick of `choices` from the pool."""

    effect: Literal["offer_tool"]
    tool: ToolId | None = None
    choices: Annotated[StrictInt, Field(ge=1, le=4)] = 1

    def describe(self, names: Names) -> str:
        if self.tool:
            return f"gain {names.name_of('tools', self.tool)}"
        return f"pick one of {self.choices} tools" if self.choices > 1 else "gain a random tool"


class Recharge(BaseEffect, ToolPicking):
    """Return charges to tools, up to their maximum."""

    effect: Literal["recharge"]
    amount: Amount = 1
    tools: Literal["emptiest", "all", "this"] = "emptiest"
    """"this" is the tool in use, or the tool whose reaction this is."""
    family: Name | None = None
    """Consider only tools of this family."""

    @model_validator(mode="after")
    def _picks_one_way(self) -> Self:
        if self.tools != "emptiest" and (self.which or self.tool):
            raise ValueError("which and tool take the place of tools; keep one of them")
        return self

    def own_needs(self) -> Facts:
        return frozenset({Fact.TOOL}) if self.tools == "this" else self.NEEDS

    def describe(self, names: Names) -> str:
        tool, charges = self.family or "tool", quantity(self.amount, "charge(s)")
        if self.tools == "this":
            return f"restore {charges} to {THE_TOOL}"
        usual = f"each {tool}" if self.tools == "all" else f"your emptiest {tool}"
        whom = self.picked_tool(names, tool) or usual
        fills = isinstance(self.amount, int) and self.amount >= STATS[Stat.TOOL_CHARGES].high
        return f"refill {whom}" if fills else f"restore {charges} to {whom}"


class Drain(Price, ToolPicking):
    """Take charges from a tool: the one that has the most, unless another is picked."""

    PHRASE, NOUN = "lose {}", "charge(s)"
    effect: Literal["drain"]

    def describe(self, names: Names) -> str:
        whom = self.picked_tool(names, "tool") or "your fullest tool"
        return f"{super().describe(names)} from {whom}"


GearEffect = (
    OfferRelic | GainRelic | LoseRelic | TransformRelic | ImproveRelic | LiftCurse
    | SilenceRelic | EndSilences | GainSlot | OfferTool | Recharge | Drain
)  # fmt: skip
PickingEffect = (
    LoseRelic | TransformRelic | ImproveRelic | LiftCurse | SilenceRelic | Recharge | Drain
)
