"""What effects have in common."""

from typing import ClassVar

from roguesweeper.packs.vocabulary.amounts import Amount, quantity
from roguesweeper.packs.vocabulary.word import Names, Word


class BaseEffect(Word):
    IS_COST: ClassVar[bool] = False


class Measured(BaseEffect):
    """An effect that is a verb and an amount of something."""

    PHRASE: ClassVar[str]
    NOUN: ClassVar[str]
    amount: Amount = 1

    def describe(self, names: Names) -> str:
        return self.PHRASE.format(quantity(self.amount, self.NOUN))
