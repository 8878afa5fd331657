"""What effects have in common."""

from typing import ClassVar

from pydantic import StrictBool

from roguesweeper.packs.vocabulary.amounts import Amount, quantity
from roguesweeper.packs.vocabulary.word import Names, Word


class BaseEffect(Word):
    IS_COST: ClassVar[bool] = False
    IS_FORCED: ClassVar[bool] = False
    """Whether it brings something that the player may not want."""

    @property
    def may_harm(self) -> bool:
        """If so, the player must know of it beforehand."""
        return self.IS_COST or self.IS_FORCED

    @property
    def is_price(self) -> bool:
        """If so, the effects beside it are done only where it can be done in full."""
        return self.may_harm


class Measured(BaseEffect):
    """An effect that is a verb and an amount of something."""

    PHRASE: ClassVar[str]
    NOUN: ClassVar[str]
    amount: Amount = 1

    def describe(self, names: Names) -> str:
        return self.PHRASE.format(quantity(self.amount, self.NOUN))


class Price(Measured):
    """A loss that the boat may be unable to bear in full."""

    IS_COST = True
    up_to: StrictBool = False
    """Take what there is, and go on. Otherwise a price that cannot be paid buys nothing."""

    @property
    def is_price(self) -> bool:
        return not self.up_to

    def describe(self, names: Names) -> str:
        amount = quantity(self.amount, self.NOUN)
        return self.PHRASE.format(f"up to {amount}" if self.up_to else amount)
