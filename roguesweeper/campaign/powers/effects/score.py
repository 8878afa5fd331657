"""The handlers of effects on an island's score."""

from fractions import Fraction
from math import ceil

from roguesweeper.campaign import refits
from roguesweeper.campaign.powers.effects.handlers import Doing, Occasion, handles, its_amount
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.campaign.score import Share
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.figures import Exact, as_written
from roguesweeper.packs.vocabulary.effects import score as words

_LEAST = {"haul": 0, "wind": 1}


@handles(words.GainHaul, words.GainWind)
def _gain(effect: words.GainHaul | words.GainWind, doing: Doing) -> None:
    _change(effect, doing, doing.amount(effect.amount))


@handles(words.LoseHaul, takes=(Loss.HAUL, its_amount))
@handles(words.LoseWind, takes=(Loss.WIND, its_amount))
def _lose(effect: words.LoseHaul | words.LoseWind, doing: Doing) -> None:
    _change(effect, doing, -doing.amount(effect.amount))


def _lost_by_setting(effect: words.Setting, occasion: Occasion) -> int:
    amount = max(_LEAST[effect.NOUN], occasion.amount(effect.amount))
    return max(0, ceil(_now(effect, occasion.view) - amount))


@handles(words.SetHaul, takes=(Loss.HAUL, _lost_by_setting))
@handles(words.SetWind, takes=(Loss.WIND, _lost_by_setting))
def _set(effect: words.Setting, doing: Doing) -> None:
    by = doing.amount(effect.amount) - _now(effect, doing.turn.view)
    _change(effect, doing, max(by, -_lost_by_setting(effect, doing)))


def _lost_by_multiplying(effect: words.Multiplying, occasion: Occasion) -> int:
    now = _now(effect, occasion.view)
    return max(0, ceil(min(now * (1 - _factor(effect, occasion)), now - _LEAST[effect.NOUN])))


@handles(words.MultiplyHaul, takes=(Loss.HAUL, _lost_by_multiplying))
@handles(words.MultiplyWind, takes=(Loss.WIND, _lost_by_multiplying))
def _multiply(effect: words.Multiplying, doing: Doing) -> None:
    factor = _factor(effect, doing)
    by = _now(effect, doing.turn.view) * (factor - 1)
    if by < 0 and -by > (shown := _lost_by_multiplying(effect, doing)):
        _change(effect, doing, -shown)
    else:
        _change(effect, doing, by, factor)


@handles(words.Study)
def _study(effect: words.Study, doing: Doing) -> None:
    insight = doing.moment.insight
    if pattern := effect.pattern or (insight and insight.pattern):
        refits.study(doing.turn, pattern)


def _factor(effect: words.Multiplying, occasion: Occasion) -> Fraction:
    return as_written(effect.by) + Fraction(occasion.amount(effect.percent), 100)


def _now(effect: words.Scoring, view: VoyageView) -> Exact:
    score = view.ashore().visit.score
    return score.haul if effect.NOUN == "haul" else score.wind


def _change(effect: words.Scoring, doing: Doing, by: Exact, factor: Fraction | None = None) -> None:
    if by < 0 and by < (floor := min(0, _LEAST[effect.NOUN] - _now(effect, doing.turn.view))):
        by, factor = floor, None
    doing.turn.change_score(Share(**{effect.NOUN: by}), doing.owner, factor)
