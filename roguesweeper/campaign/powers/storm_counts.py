"""The storm scores nothing, so a power that adds to the score counts nothing done in it."""

from dataclasses import replace

from roguesweeper.campaign.powers.measures import StatReader, measure
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import VoyageView
from roguesweeper.packs.vocabulary.amounts import Measure

_OF_A_BOARD = (Measure.CRATERS, Measure.MINES_SHOWN, Measure.OPEN_PERCENT, Measure.FULL_ROWS)
_COUNTS = (
    *_OF_A_BOARD, Measure.DIGS, Measure.PLAIN_DIGS, Measure.STREAK, Measure.INSIGHT_RUN,
    Measure.TOOL_USES, Measure.FIRES, Measure.CHESTS_CLAIMED, Measure.FOES_SUNK,
    Measure.VOYAGE_SUNK,
)  # fmt: skip
"""Those of achievements. A mistake counts wherever it is made."""
_OF_INSIGHTS = (Measure.INSIGHTS, Measure.PATTERNS, Measure.DEEPEST)


def scoring_measure(what: Measure, view: VoyageView, moment: Moment, stat: StatReader) -> int:
    """As `measure`, without the storm's part."""
    if view.visit is None:
        return measure(what, view, moment, stat)
    score = view.visit.score
    if what is Measure.LONGEST_CHAIN:
        return score.longest_chain
    if what in _OF_INSIGHTS and any(it.in_storm for it in score.found):
        score = replace(score, found=tuple(it for it in score.found if not it.in_storm))
        view = replace(view, visit=replace(view.visit, score=score))
    return _less_the_storm(view, what.value, measure(what, view, moment, stat))


def scoring_counter(counter: str, view: VoyageView) -> int:
    return _less_the_storm(view, _key(counter), view.counters.get(counter, 0))


def after_move(before: VoyageView, after: VoyageView, stat: StatReader) -> dict[str, int]:
    """What `Score.storm_counts` becomes. A count that falls, as a broken run does, caps it."""
    visit = before.ashore().visit
    was, now = _counts(before, stat), _counts(after, stat)
    counts = {}
    for key, count in now.items():
        gained = max(0, count - was.get(key, 0)) if visit.storm else 0
        if part := min(count, visit.score.storm_counts.get(key, 0) + gained):
            counts[key] = part
    return counts


def for_next_stage(score: Score) -> dict[str, int]:
    return {key: count for key, count in score.storm_counts.items() if key not in _OF_A_BOARD}


def _counts(view: VoyageView, stat: StatReader) -> dict[str, int]:
    counts = {what.value: measure(what, view, Moment(), stat) for what in _COUNTS}
    return counts | {_key(counter): count for counter, count in view.counters.items()}


def _less_the_storm(view: VoyageView, key: str, count: int) -> int:
    part = view.visit and view.visit.score.storm_counts.get(key)
    return max(0, count - part) if part else count


def _key(counter: str) -> str:
    return f"counter.{counter}"
