"""Sailing on after a win, through ever larger quotas."""

from dataclasses import replace

from roguesweeper.campaign.chart import draw_charts
from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.engine.errors import Refused

MOST_SEAS = 9
"""The edge of the world, which bounds the save. Quotas have long been out of reach there."""
_STEEPENING = 2
"""Each open sea multiplies the quota by this much more than the one before did."""


def can_sail_on(view: VoyageView) -> bool:
    terms, mode = view.content.voyage, view.mode
    is_whole = len(view.charts) == len(terms.seas) and not (mode.short or mode.challenge)
    return view.status is Status.WON and is_whole and terms.open_sea > 0


def sailing_on(view: VoyageView) -> VoyageView:
    """The won voyage under sail again, with the charts of the open sea after its own."""
    if not can_sail_on(view):
        raise Refused("The voyage is over.")
    charts = draw_charts(view.content, view.seed, len(view.charts) + MOST_SEAS)
    return replace(
        view,
        status=Status.SAILING,
        mode=replace(view.mode, open_sea=True),
        charts=(*view.charts, *charts[len(view.charts) :]),
    )


def seas_out(view: VoyageView) -> int:
    """Which open sea this is, from 1; 0 within the voyage itself."""
    return max(0, view.sea + 1 - len(view.content.voyage.seas))


def quota_factor(view: VoyageView) -> int:
    """How many times the quotas of the voyage's last sea this sea asks."""
    out = seas_out(view)
    factor: int = view.content.voyage.open_sea**out * _STEEPENING ** (out * (out - 1) // 2)
    return factor


def sea_count(view: VoyageView) -> str:
    """Such as "sea 2 of 3"."""
    out = seas_out(view)
    return f"open sea {out}" if out else f"sea {view.sea + 1} of {len(view.charts)}"
