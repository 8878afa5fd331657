"""The kinds of mine and the rules that powers add to the islands ahead.

They are written into the chart that the player sees, so that it and the island cannot disagree.
"""

from dataclasses import replace

from roguesweeper.campaign.chart import pool
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Chart, Stop, VoyageView
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS, StopKind
from roguesweeper.packs.vocabulary.stats import Stat


def altered_chart(view: VoyageView) -> Chart | None:
    """The present sea's chart under the powers in play; None if they change nothing."""
    kinds, rule_chance = value(view, Stat.EXTRA_KINDS), value(view, Stat.RULE_CHANCE)
    if not (kinds or rule_chance or view.altered_chart):
        return None
    drawn, passed = view.charts[view.sea], len(view.path)
    ahead = (
        tuple(
            _harder(
                view, stop, kinds, rule_chance, Rng.of(view.seed, "hazards", view.sea, at, lane)
            )
            for lane, stop in enumerate(stops)
        )
        for at, stops in enumerate(drawn[passed:], passed)
    )
    chart = (*view.chart[:passed], *ahead)
    return None if chart == drawn else chart


def _harder(view: VoyageView, stop: Stop, kinds: int, rule_chance: int, rng: Rng) -> Stop:
    """All is drawn whether it is needed or not, so that one power never shifts another's draw."""
    if stop.kind is not StopKind.ISLAND:
        return stop
    content, sea = view.content, view.content.voyage.seas[view.sea]
    taken = (content.voyage.plain_mine, *stop.mines)
    spare = rng.shuffled([mine for mine in pool(content.mines, sea) if mine not in taken])
    rules = rng.shuffled(pool(content.rules, sea))
    roll = rng.below(max(1, 100 - stop.template(content).rule_chance))
    return replace(
        stop,
        mines=(*stop.mines, *spare[:kinds])[:MAX_SPECIAL_KINDS],
        rule=stop.rule or (rules[0] if rules and roll < rule_chance else None),
    )
