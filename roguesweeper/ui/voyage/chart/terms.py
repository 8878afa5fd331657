"""What an island would give and take, worked out before the boat is there."""

from dataclasses import replace

from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat


def tide(view: VoyageView, stop: Stop) -> int:
    """0 if the island has none, or if only its board will tell."""
    island = stop.template(view.content)
    if not (island.par and island.goal.rules.has_tide):
        return 0
    there = _with_twist(view, stop)
    slack = value(there, Stat.BOSS_SLACK if stop.kind is StopKind.BOSS else Stat.SLACK)
    return max(1, value(there, Stat.TIDE, -(-island.par * slack // 100)) + view.next_tide)


def shortfall(view: VoyageView, stop: Stop) -> int:
    """The hull that scoring nothing would cost."""
    return value(_with_twist(view, stop), Stat.SHORTFALL_HULL)


def goal_pay(view: VoyageView, stop: Stop) -> int:
    listed = stop.template(view.content).coins
    if not view.content.voyage.scoring:
        return listed
    return value(_with_twist(view, stop), Stat.GOAL_PAY, listed)


def _with_twist(view: VoyageView, stop: Stop) -> VoyageView:
    """The view with the island's own modifiers in play, as if they were its sea's."""
    content, name = view.content, view.sea_id
    sea = content.seas[name]
    sea = sea.model_copy(update={"modifiers": stop.template(content).modifiers + sea.modifiers})
    return replace(view, content=content.model_copy(update={"seas": content.seas | {name: sea}}))
