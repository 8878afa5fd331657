"""The pearls that a finished voyage earns."""

from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import VoyageView


def pearls_earned(view: VoyageView) -> int:
    """What the voyage pays. The open sea adds nothing, and a short win pays a share of a full."""
    terms, totals = view.content.voyage, view.record.totals
    rates, beyond = terms.pearls, [it for it in view.record.islands if it.sea >= len(terms.seas)]
    goals = totals.get(Total.GOALS, 0) - sum(it.goal_met for it in beyond)
    bosses = len(terms.seas) if view.mode.open_sea else totals.get(Total.BOSSES, 0)
    win = (rates.win + rates.rank * view.rank) // (len(terms.seas) if view.mode.short else 1)
    earned = rates.voyage + rates.island * goals + rates.boss * bosses + (win if view.is_won else 0)
    return 0 if view.mode.practice else earned
