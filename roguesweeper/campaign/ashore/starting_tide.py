"""The tide that an island starts with: its par times the slack, after modifiers."""

from collections.abc import Callable

from roguesweeper.campaign.saved_types import MAX_AMOUNT
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.packs.vocabulary.stats import Stat


def starting_tide(view: VoyageView, stat: Callable[[Stat, int | None], int]) -> int:
    """`stat` gives the value of a stat, from a base if it has none of its own."""
    slack = stat(Stat.BOSS_SLACK if view.at_boss else Stat.SLACK, None)
    rounded_up = -(-view.ashore().visit.par * slack // 100)
    return max(1, stat(Stat.TIDE, rounded_up) + view.next_tide)


def set_starting_tide(turn: Turn, spare: int = 0) -> None:
    """`spare` is added on top: what a boss's previous stage left, or what the foes make needful."""
    if not turn.visit.has_tide:
        return
    tide = min(MAX_AMOUNT, starting_tide(turn.view, turn.stat) + spare)
    turn.update(next_tide=0)
    turn.update_visit(tide=tide, full_tide=tide)
