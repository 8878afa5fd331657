"""Doing what effects say, and telling beforehand what they would take or waste.

Each family of `packs/vocabulary/effects/` has its handlers in the file of the same name here.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.effects import chests, foes, gear, ground, memory, score, supplies
from roguesweeper.campaign.powers.effects.handlers import HANDLERS, Doing, Occasion
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.powers.tolls import Toll
from roguesweeper.campaign.state import MAX_PICKS, WaitingPick
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Cause, Source
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.gear import GainRelic, PickingEffect
from roguesweeper.packs.vocabulary.effects.score import Scoring
from roguesweeper.packs.vocabulary.picks import Picking

_FAMILIES = (chests, foes, gear, ground, memory, score, supplies)
"""Importing one registers its handlers."""
assert set(HANDLERS) == set(get_args(AnyEffect)), "each effect needs one handler"


def perform(
    turn: Turn,
    effects: Iterable[AnyEffect],
    cause: Cause,
    moment: Moment,
    quoted: Situation | None = None,
    *,
    is_tally: bool = False,
) -> None:
    """`quoted` is the situation in which the costs were shown, if they were."""
    has_asked = False
    for effect in effects:
        handler = HANDLERS[type(effect)]
        if handler.needs_truth and turn.is_rehearsal:
            continue
        now = situation(turn.view, moment, for_score=is_tally or adds_to_score(effect))
        seen = quoted if quoted and effect.may_harm else now
        doing = Doing(seen, cause, turn)
        if _asks_the_player(effect, doing):
            has_asked = True
        elif has_asked and isinstance(effect, GainRelic):
            # Its slot may be that of the relic which is still to be picked.
            *earlier, last = turn.view.picks
            turn.update(picks=(*earlier, replace(last, then=(*last.then, effect))))
        else:
            handler.perform(effect, doing)


def adds_to_score(effect: AnyEffect) -> bool:
    return isinstance(effect, Scoring) and not effect.may_harm


def toll_of(seen: Situation, effects: Iterable[AnyEffect], owner: Cause) -> Toll:
    """The most that they would take."""
    toll, occasion = Toll(), Occasion(seen, owner)
    for effect in effects:
        if effect.may_harm and (takes := HANDLERS[type(effect)].takes):
            loss, amount = takes
            toll[loss] += amount(effect, occasion)
    return +toll


def why_wasted(effect: AnyEffect, occasion: Occasion) -> str | None:
    wasted = HANDLERS[type(effect)].wasted
    return wasted(effect, occasion) if wasted else None


def _asks_the_player(effect: AnyEffect, doing: Doing) -> bool:
    """Leaves the effect waiting for an answer, if the player has a choice to make."""
    if not (isinstance(effect, PickingEffect) and isinstance(doing.owner, Source)):
        return False
    picks, count = doing.turn.view.picks, effect.choices
    if not 0 < count < len(gear.candidates(effect, doing)) or len(picks) + count > MAX_PICKS:
        return False
    # An amount may rest on facts that will be gone by the time of the answer.
    if isinstance(effect, Picking):
        single: PickingEffect = effect.model_copy(update={"count": 1})
    else:
        single = effect.model_copy(update={"amount": min(9, doing.amount(effect.amount))})
    doing.turn.update(picks=picks + (WaitingPick(single, ".".join(doing.owner)),) * count)
    return True
