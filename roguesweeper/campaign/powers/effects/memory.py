"""The handlers of effects on counters and deeds."""

from roguesweeper.campaign.powers.effects.handlers import Doing, handles
from roguesweeper.campaign.saved_types import MAX_AMOUNT
from roguesweeper.packs.vocabulary.effects import memory as words


@handles(words.AddCount)
def _count(effect: words.AddCount, doing: Doing) -> None:
    doing.turn.change_counter(effect.counter, doing.amount(effect.amount))


@handles(words.SpendCount)
def _spend(effect: words.SpendCount, doing: Doing) -> None:
    doing.turn.change_counter(effect.counter, -(effect.amount or MAX_AMOUNT))


@handles(words.Remember)
def _remember(effect: words.Remember, doing: Doing) -> None:
    doing.turn.update(deeds=tuple(dict.fromkeys((*doing.view.deeds, effect.deed))))
