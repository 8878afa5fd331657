"""What effects have in common."""

from typing import ClassVar

from pydantic import Field, StrictBool

from roguesweeper.packs.vocabulary.amounts import Amount, quantity
from roguesweeper.packs.vocabulary.selectors import Selector
from roguesweeper.packs.vocabulary.word import Names, Word


class BaseEffect(Word):
    IS_COST: ClassVar[bool] = False
    IS_FORCED: ClassVar[bool] = False
    """Whether it brings something that the player may not want."""

    @property
    def is_cost(self) -> bool:
        return self.IS_COST

    @property
    def may_harm(self) -> bool:
        """If so, the player must know of it beforehand."""
        return self.is_cost or self.IS_FORCED

    @property
    def is_price(self) -> bool:
        """If so, the effects beside it are done only where it can be done in full."""
        return self.may_harm

    def describe(self, names: Names) -> str:
        """A clause that tells the player what to do, such as "gain 3 coins"."""
        raise NotImplementedError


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


class Aimed(BaseEffect):
    """An effect that is a verb and some cells."""

    PHRASE: ClassVar[str]
    cells: Selector = Field(default_factory=Selector)

    def describe(self, names: Names) -> str:
        return self.PHRASE.format(cells=self.cells.describe(), where=self.cells.where())
