"""What must hold between the fields of a save, so that no edit of one can crash the game later."""

from collections.abc import Sequence
from dataclasses import replace

from roguesweeper.campaign.open_sea import MOST_SEAS
from roguesweeper.campaign.powers.choosing import choosable
from roguesweeper.campaign.state import Chart, Status, Stop, VoyageView
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.shapes import entry_types, is_single
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.packs.vocabulary.word import ASHORE, NOTHING
from roguesweeper.storage.documents import InvalidField

_TABLE_OF = {StopKind.ISLAND: "islands", StopKind.BOSS: "bosses", StopKind.EVENT: "events"}


def require_entry(content: Content, table: str, entry: str, field: str) -> None:
    if entry not in getattr(content, table):
        raise InvalidField(field, f"{entry!r} is not one of this run's {table}")


def require_named(content: Content, tables: Sequence[str], name: str, field: str) -> None:
    """`name` holds its table too, as in `relics.tide_glass`."""
    table, _, entry = name.partition(".")
    if table not in tables:
        raise InvalidField(field, f"{name!r} must start with one of {', '.join(tables)}")
    require_entry(content, table, entry, field)


def check_voyage(view: VoyageView) -> None:
    _check_ids(view)
    _check_items(view)
    seas = len(view.content.voyage.seas)
    if view.mode.open_sea and view.sea < seas:
        raise InvalidField("mode.open_sea", "the boat has not passed the voyage's last sea")
    if len(view.charts) > seas + (MOST_SEAS if view.mode.open_sea else 0):
        raise InvalidField("charts", "there are more of them than content.voyage.seas has seas")
    for sea, chart in enumerate(view.charts, 1):
        _check_chart(view.content, chart, f"charts[{sea}].steps")
    if view.altered_chart:
        _check_chart(view.content, view.altered_chart, "altered_chart.steps")
    _check_position(view)
    _check_stage(view)
    _check_phase(view)
    _check_picks(view)
    # The ship's own maximum is no bound: a conditional modifier can lower it under the hull.
    if view.hull > (most := STATS[Stat.MAX_HULL].high):
        raise InvalidField("hull", f"no ship can have more than {most}")
    if (view.hull == 0) != (view.status is Status.SUNK):
        raise InvalidField("hull", f"it is {view.hull}, but the status is {view.status}")


def _check_ids(view: VoyageView) -> None:
    content = view.content
    for field, table, entries in (
        ("ship", "ships", (view.ship,)),
        ("event", "events", (view.event,) if view.event else ()),
        ("mode.challenge", "challenges", (view.mode.challenge,) if view.mode.challenge else ()),
        ("mode.assists", "assists", view.mode.assists),
        ("relics", "relics", view.relics),
        ("tools", "tools", view.tools),
        ("island.silenced", "relics", view.visit.silenced if view.visit else ()),
        ("pool.locked", "relics", view.locked),
        ("record.triggered", "relics", view.record.triggered),
    ):
        for entry in entries:
            require_entry(content, table, entry, field)
    if view.page and not (view.event and view.page in content.events[view.event].pages):
        raise InvalidField("page", "the event has no such page")
    if len(set(view.relics)) < len(view.relics):
        raise InvalidField("relics", "one of them is named twice")
    for field, relics in (
        ("lifted", view.lifted),
        ("levels", view.levels),
    ):
        if len(set(relics) & set(view.relics)) < len(relics):
            raise InvalidField(field, "it must name only relics that are aboard, each once")
    for relic, level in view.levels.items():
        if level > len(content.relics[relic].improvements):
            raise InvalidField(f"levels.{relic}", "the relic has not so many improvements")
    for name in view.record.met:
        require_named(content, ("mines", "foes", "rules", "relics", "tools"), name, "record.met")
    if view.rank > content.top_rank:
        raise InvalidField("rank", f"this run's ranks end at {content.top_rank}")


def _check_items(view: VoyageView) -> None:
    lists = {f"offers[{number}].items": items for number, items in enumerate(view.offers, 1)}
    lists["port.wares"] = view.port.wares if view.port else ()
    for field, items in lists.items():
        for item in items:
            require_named(view.content, ("relics", "tools"), ".".join(item), field)
        if len(set(items)) < len(items):
            raise InvalidField(field, "one of them is named twice")


def _check_picks(view: VoyageView) -> None:
    for number, pick in enumerate(view.picks, 1):
        field = f"picks[{number}]"
        require_named(
            view.content,
            [it for it in entry_types() if not is_single(it)],
            pick.owner,
            f"{field}.owner",
        )
        if not pick.effect.choices or pick.effect.needs() - (ASHORE if view.visit else NOTHING):
            raise InvalidField(f"{field}.effect", "it is not one that can wait for a pick here")
        for relic in (getattr(pick.effect, "into", None), *(it.relic for it in pick.then)):
            if relic:
                require_entry(view.content, "relics", relic, field)
    if view.picks and not choosable(view):
        raise InvalidField("picks[1]", "nothing aboard can be picked for it")


def _check_chart(content: Content, chart: Chart, field: str) -> None:
    for step, stops in enumerate(chart, 1):
        lanes_ahead = len(chart[step]) if step < len(chart) else 0
        for lane, stop in enumerate(stops, 1):
            _check_stop(content, stop, lanes_ahead, f"{field}[{step}].stops[{lane}]")


def _check_stop(content: Content, stop: Stop, lanes_ahead: int, field: str) -> None:
    if stop.stage:
        raise InvalidField(f"{field}.stage", "a chart holds only the first stage of a boss")
    if stop.kind is StopKind.BOSS and lanes_ahead:
        raise InvalidField(f"{field}.kind", "a boss must be the last step of its sea")
    if stop.kind in _TABLE_OF:
        require_entry(content, _TABLE_OF[stop.kind], stop.entry, f"{field}.entry")
    for mine in stop.mines:
        require_entry(content, "mines", mine, f"{field}.mines")
    if len({content.voyage.plain_mine, *stop.mines}) <= len(stop.mines):
        raise InvalidField(f"{field}.mines", "they must be different kinds, and not the plain one")
    for foe in stop.foes:
        require_entry(content, "foes", foe, f"{field}.foes")
    if stop.rule:
        require_entry(content, "rules", stop.rule, f"{field}.rule")
    if not lanes_ahead and stop.kind is not StopKind.BOSS:
        raise InvalidField(f"{field}.kind", "the last step of a sea must be its boss")
    if any(lane >= lanes_ahead for lane in stop.onward) or (lanes_ahead and not stop.onward):
        raise InvalidField(f"{field}.onward", f"it must name some of the next {lanes_ahead} lanes")


def _check_position(view: VoyageView) -> None:
    if view.sea >= len(view.charts):
        raise InvalidField("sea", f"the seas are numbered from 0 to {len(view.charts) - 1}")
    if _routes(view.chart) != _routes(view.charts[view.sea]):
        raise InvalidField("altered_chart", "its stops are not those of this sea's chart")
    onward: Sequence[int] = range(len(view.chart[0]))
    for step, lane in enumerate(view.path):
        if lane not in onward:
            raise InvalidField(f"path[{step + 1}]", f"no route leads to lane {lane}")
        onward = view.chart[step][lane].onward
    steps = [0] * len(view.charts)
    for number, waypoint in enumerate(view.record.trail, 1):
        chart = view.charts[waypoint.sea] if waypoint.sea <= view.sea else ()
        if not chart or steps[waypoint.sea] >= len(chart):
            raise InvalidField(f"record.trail[{number}].sea", "the boat has not made that stop")
        if waypoint.lane >= len(chart[steps[waypoint.sea]]):
            raise InvalidField(f"record.trail[{number}].lane", "the chart has no such lane")
        steps[waypoint.sea] += 1


def _routes(chart: Chart) -> list[list[Stop]]:
    return [[Stop(stop.kind, "", stop.onward) for stop in step] for step in chart]


def _check_stage(view: VoyageView) -> None:
    stop = replace(view, visit=None).stop
    if view.stage >= (len(stop.stages(view.content)) if stop else 1):
        raise InvalidField("island.stage", "the stop has not so many stages")


def _check_phase(view: VoyageView) -> None:
    kind = view.stop.kind if view.stop else None
    for field, present, kinds in (
        ("island", view.visit, (StopKind.ISLAND, StopKind.BOSS)),
        ("port", view.port, (StopKind.PORT,)),
        ("event", view.event, (StopKind.EVENT,)),
    ):
        if present and kind not in kinds:
            raise InvalidField(field, f"the path does not end at a stop of the kind {field}")
    picks_reward = (view.offers or view.picks) and view.sea + 1 < len(view.charts)
    if view.status is Status.SAILING and view.at_boss and not (view.visit or picks_reward):
        raise InvalidField("island", "it is missing, though the path ends at a boss")
    if view.status is not Status.SAILING and not (view.path and view.record.trail):
        raise InvalidField("status", f"it is {view.status}, but the path or the trail is empty")
    if view.status is Status.WON and not (view.at_boss and view.sea + 1 == len(view.charts)):
        raise InvalidField("status", "it is won, but the path does not end at the last boss")
