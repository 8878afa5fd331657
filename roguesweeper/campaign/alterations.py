"""What a voyage changes in the stops ahead: added mines, rules and foes, and events of deeds.

They are written into the chart that the player sees, so that it and the stop cannot disagree.
"""

from dataclasses import replace

from roguesweeper.campaign.chart import event_pool, pool, with_more_foes
from roguesweeper.campaign.powers.stats import situation, value
from roguesweeper.campaign.state import Chart, Stop, VoyageView
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat

_ROOM_FOR_KINDS = 2
"""The stat adds kinds up to so many. A third is for an island that was made to have it."""


def altered_chart(view: VoyageView) -> Chart | None:
    """The present sea's chart as things stand; None if it is as it was drawn."""
    kinds, rule_chance = value(view, Stat.EXTRA_KINDS), value(view, Stat.RULE_CHANCE)
    foes = value(view, Stat.EXTRA_FOES)
    drawn, passed = view.charts[view.sea], len(view.path)
    due, reachable = _due_events(view), set(view.onward)
    chart = list(view.chart[:passed])
    for step, stops in enumerate(drawn[passed:], passed):
        altered = []
        for lane, stop in enumerate(stops):
            purpose = view.seed, "hazards", view.sea, step, lane
            if stop.kind is StopKind.ISLAND and (kinds or rule_chance or foes):
                harder = _harder(view, stop, kinds, rule_chance, Rng.of(*purpose))
                altered.append(_with_foes(view, harder, foes, Rng.of(*purpose, "foes")))
            elif stop.kind is StopKind.EVENT and due and lane in reachable:
                altered.append(replace(stop, entry=due.pop()))
            elif stop.kind is StopKind.EVENT and _is_spent(view, stop.entry):
                altered.append(replace(stop, entry=_stand_in(view, Rng.of(*purpose)) or stop.entry))
            else:
                altered.append(stop)
        chart.append(tuple(altered))
        reachable = {onward for lane in reachable for onward in stops[lane].onward}
    return None if tuple(chart) == drawn else tuple(chart)


def _due_events(view: VoyageView) -> list[str]:
    """The sea's events whose conditions hold. The last is placed first."""
    events, sea = view.content.events, view.sea_id
    waiting = (it for it in pool(events, sea) if events[it].conditions and not _is_spent(view, it))
    due = [event for event in waiting if situation(view).holds(events[event].conditions)]
    due = Rng.of(view.seed, "due", view.sea).shuffled(due) if due else []
    return sorted(due, key=lambda event: not events[event].gives_way)


def _is_spent(view: VoyageView, event: str) -> bool:
    return view.content.events[event].once and event in view.events_met


def _stand_in(view: VoyageView, rng: Rng) -> str | None:
    events = event_pool(view.content, view.sea_id)
    left = [event for event in rng.shuffled(events) if not _is_spent(view, event)]
    return min(left, key=view.events_met.count, default=None)


def _with_foes(view: VoyageView, stop: Stop, count: int, rng: Rng) -> Stop:
    """An island of pure logic stays so, and one whose paths are drawn keeps to them."""
    if not (count and stop.foes) or stop.template(view.content).paths:
        return stop
    return replace(stop, foes=with_more_foes(view.content, view.sea_id, stop.foes, count, rng))


def _harder(view: VoyageView, stop: Stop, kinds: int, rule_chance: int, rng: Rng) -> Stop:
    """The stop with any extra mines and rule. All are drawn, used or not, so none shifts a draw."""
    content, sea = view.content, view.sea_id
    taken = (content.voyage.plain_mine, *stop.mines)
    spare = rng.shuffled([mine for mine in pool(content.mines, sea) if mine not in taken])
    rules = rng.shuffled(pool(content.rules, sea))
    roll = rng.below(max(1, 100 - stop.template(content).rule_chance))
    return replace(
        stop,
        mines=(*stop.mines, *spare[:kinds])[: max(_ROOM_FOR_KINDS, len(stop.mines))],
        rule=stop.rule or (rules[0] if rules and roll < rule_chance else None),
    )
