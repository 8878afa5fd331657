"""The handlers of effects on coins, hull and tide."""

from roguesweeper.campaign.powers.effects.handlers import Doing, Occasion, handles, its_amount
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.campaign.saved_types import MAX_AMOUNT
from roguesweeper.campaign.turn_events import MaxHullChanged, NextTideChanged
from roguesweeper.packs.vocabulary.effects import supplies as words
from roguesweeper.packs.vocabulary.effects.base import BaseEffect


@handles(words.GainCoins)
def _gain_coins(effect: words.GainCoins, doing: Doing) -> None:
    doing.turn.change_coins(doing.amount(effect.amount), doing.owner)


@handles(words.LoseCoins, takes=(Loss.COINS, its_amount))
def _lose_coins(effect: words.LoseCoins, doing: Doing) -> None:
    doing.turn.change_coins(-doing.amount(effect.amount), doing.owner)


@handles(words.Repair)
def _repair(effect: words.Repair, doing: Doing) -> None:
    doing.turn.change_hull(doing.amount(effect.amount), doing.owner)


@handles(words.Damage, takes=(Loss.HULL, its_amount))
def _damage(effect: words.Damage, doing: Doing) -> None:
    hull = doing.turn.view.hull
    bearable = hull if doing.moment.can_sink else max(0, hull - 1)
    doing.turn.change_hull(-min(bearable, doing.amount(effect.amount)), doing.owner)


@handles(words.GainMaxHull)
def _gain_max_hull(effect: words.GainMaxHull, doing: Doing) -> None:
    _change_max_hull(doing, doing.amount(effect.amount))


@handles(words.LoseMaxHull, takes=(Loss.MAX_HULL, its_amount))
def _lose_max_hull(effect: words.LoseMaxHull, doing: Doing) -> None:
    _change_max_hull(doing, -min(doing.amount(effect.amount), max_hull(doing.turn.view) - 1))


def _change_max_hull(doing: Doing, by: int) -> None:
    turn = doing.turn
    turn.update(extra_hull=turn.view.extra_hull + by)
    turn.events.append(MaxHullChanged(by, doing.owner))
    room = max_hull(turn.view) - turn.view.hull
    turn.change_hull(by if by >= 0 else max(by, min(0, room)), doing.owner)


def _has_no_tide(effect: BaseEffect, occasion: Occasion) -> str | None:
    return None if occasion.view.ashore().visit.has_tide else "This island has no tide."


@handles(words.GainTide, wasted=_has_no_tide)
def _gain_tide(effect: words.GainTide, doing: Doing) -> None:
    doing.turn.change_tide(doing.amount(effect.amount), doing.owner)


@handles(words.LoseTide, takes=(Loss.TIDE, its_amount))
def _lose_tide(effect: words.LoseTide, doing: Doing) -> None:
    doing.turn.change_tide(-doing.amount(effect.amount), doing.owner)


@handles(words.Calm, wasted=_has_no_tide)
def _calm(effect: words.Calm, doing: Doing) -> None:
    doing.turn.update_visit(storm_digs=0)


@handles(words.GainNextTide)
def _gain_next_tide(effect: words.GainNextTide, doing: Doing) -> None:
    _change_next_tide(doing, doing.amount(effect.amount))


@handles(words.LoseNextTide, takes=(Loss.NEXT_TIDE, its_amount))
def _lose_next_tide(effect: words.LoseNextTide, doing: Doing) -> None:
    _change_next_tide(doing, -doing.amount(effect.amount))


def _change_next_tide(doing: Doing, by: int) -> None:
    if by:
        turn = doing.turn
        turn.update(next_tide=max(-MAX_AMOUNT, min(MAX_AMOUNT, turn.view.next_tide + by)))
        turn.events.append(NextTideChanged(by, doing.owner))
