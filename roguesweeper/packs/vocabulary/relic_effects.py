"""Effects that give, take, transform or improve a relic."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from roguesweeper.engine.english import with_article
from roguesweeper.packs.fields import Name, RelicId
from roguesweeper.packs.terms import Rarity
from roguesweeper.packs.vocabulary.effect_base import BaseEffect
from roguesweeper.packs.vocabulary.picks import Picking, Which
from roguesweeper.packs.vocabulary.word import Names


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
        if self.relic or self.which in (Which.THIS, Which.PREVIOUS, Which.NEXT):
            return f"improve {self.relics(names)}"
        return f"improve {self.relics(names).replace('your', 'the', 1)} in your rack that can be"
