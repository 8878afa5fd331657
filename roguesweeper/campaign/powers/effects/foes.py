"""The handlers of effects on foes."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from roguesweeper.campaign.ashore.blows import land_blows
from roguesweeper.campaign.powers.effects.handlers import Doing, Occasion, handles
from roguesweeper.campaign.turn_events import FoeMoved, Hindrance
from roguesweeper.engine.firing import Blast
from roguesweeper.foes import hindrances
from roguesweeper.foes.fleet import Foe
from roguesweeper.packs.vocabulary.effects import foes as words
from roguesweeper.packs.vocabulary.selectors import Selector

W = TypeVar("W", bound=words.OnFoes)
_NO_FOE = "No foe there would feel it."


def _blast(effect: words.Strike, occasion: Occasion, foe: Foe) -> Blast:
    return Blast(foe.cell, frozenset(foe.cells), occasion.amount(effect.force))


def _harms_none(effect: words.Strike, occasion: Occasion) -> str | None:
    chain, foes = max(1, occasion.moment.chain), _targets(effect, occasion)
    harms = any(foe.is_harmed_by(_blast(effect, occasion, foe), chain) for foe in foes)
    return None if harms else _NO_FOE


@handles(words.Strike, wasted=_harms_none)
def _strike(effect: words.Strike, doing: Doing) -> None:
    turn, moment = doing.turn, replace(doing.moment, chain=max(1, doing.moment.chain))
    for foe in _targets(effect, doing):
        fleet, blows = hindrances.struck_alone(
            turn.visit.fleet, foe, _blast(effect, doing, foe), moment.chain
        )
        turn.update_visit(fleet=fleet)
        moment = replace(moment, sunk=land_blows(turn, blows, moment))


def _pushed(effect: words.Push, occasion: Occasion, foe: Foe) -> Foe:
    return hindrances.pushed(foe, occasion.amount(effect.steps))


def _held(effect: words.Hold, occasion: Occasion, foe: Foe) -> Foe:
    return hindrances.held(foe, occasion.amount(effect.moves))


def _lured(effect: words.Lure, occasion: Occasion, foe: Foe) -> Foe:
    return hindrances.lured(foe, occasion.moment.cell, occasion.view.ashore().board.grid)


def _handle_hindrance(
    word: type[W], how: Hindrance, after: Callable[[W, Occasion, Foe], Foe]
) -> None:
    def moves_none(effect: W, occasion: Occasion) -> str | None:
        moves = any(after(effect, occasion, foe) != foe for foe in _targets(effect, occasion))
        return None if moves else _NO_FOE

    @handles(word, wasted=moves_none)
    def hinder(effect: W, doing: Doing) -> None:
        turn = doing.turn
        for foe in _targets(effect, doing):
            if (moved := after(effect, doing, foe)) != foe:
                turn.update_visit(fleet=hindrances.with_foes_for(turn.visit.fleet, foe, (moved,)))
                turn.events.append(FoeMoved(foe, moved, how, doing.owner))


_handle_hindrance(words.Push, "pushed", _pushed)
_handle_hindrance(words.Hold, "held", _held)
_handle_hindrance(words.Lure, "lured", _lured)


def _targets(effect: words.OnFoes, occasion: Occasion) -> list[Foe]:
    foes = [foe for foe in occasion.view.ashore().visit.fleet.harmful if foe.is_on_board]
    if (meant := occasion.moment.foe) and effect.cells == Selector():
        return [foe for foe in foes if foe.number == meant.number]
    cells = occasion.land_and_water(effect.cells) if foes else set()
    return [foe for foe in foes if not cells.isdisjoint(foe.cells)]
