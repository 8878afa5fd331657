"""The goal of the current island, as the view tells it: what it asks, and how near it is."""

from collections.abc import Iterable, Iterator

from roguesweeper.campaign.ground import joined, passable
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.state import VoyageView
from roguesweeper.goals.base import Standing
from roguesweeper.packs.vocabulary.checks import Number
from roguesweeper.packs.vocabulary.conditions import AnyCondition, AnyOf


def instruction(view: VoyageView) -> str:
    return f"{feat(view)} {view.ashore().visit.goal.rules.instruction}".lstrip()


def feat(view: VoyageView) -> str:
    """What a feat asks; empty for any other goal."""
    if not (view.stop and _conditions(view)):
        return ""
    return f"Dig until {view.stop.template(view.content).feat(view.content)}."


def is_met_off_the_board(view: VoyageView) -> bool:
    """Whether a feat's conditions hold, or a battle is won."""
    visit, conditions = view.ashore().visit, _conditions(view)
    if visit.goal.rules.sinks_foes:
        return not visit.fleet.harmful
    return bool(conditions) and situation(view).holds(conditions)


def progress(view: VoyageView) -> str:
    """A few characters on how near the goal is, while it is not met."""
    visit, board = view.ashore()
    if counts := list(_counts(situation(view), _conditions(view))):
        return " ".join(counts)
    ground, foes = (passable(view), joined(view)), len(visit.fleet.harmful)
    standing = Standing(board, visit.targets, visit.caches_claimed, *ground, foes)
    return visit.goal.rules.progress(standing)


def _counts(seen: Situation, conditions: Iterable[AnyCondition]) -> Iterator[str]:
    for it in conditions:
        if isinstance(it, Number) and it.at_least:
            count = min(it.at_least, seen.measure(it.of, it.counter, it.tag))
            yield f"{count}/{it.at_least}{it.sign}"
        elif isinstance(it, AnyOf) and (either := " or ".join(_counts(seen, it.of))):
            yield either


def _conditions(view: VoyageView) -> tuple[AnyCondition, ...]:
    stop = view.stop if view.ashore().visit.goal.rules.has_conditions else None
    return stop.template(view.content).until if stop else ()
