"""`start` makes a voyage, and `apply` plays one action on it."""

from collections.abc import Iterable
from dataclasses import replace

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import alterations, port, racks, sea_events
from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.ashore import advice, digging, firing, hints, landing, leaving, tools
from roguesweeper.campaign.chart import draw_charts
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.mode import USUAL, Mode
from roguesweeper.campaign.open_sea import sailing_on
from roguesweeper.campaign.powers import choosing
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.powers.uses import forget_uses
from roguesweeper.campaign.record import Total, Waypoint
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import Chart, Phase, Port, Status, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Arrived, Ended, Event, SeaEntered
from roguesweeper.engine.actions import Chord, Dig, Flag, FlagRound, Note
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.reactions import Trigger

_NOT_NOW = {
    Phase.CHART: "Choose the next stop first.",
    Phase.ISLAND: "That cannot be done on an island.",
    Phase.PORT: "That cannot be done in port.",
    Phase.EVENT: "Make your choice first.",
    Phase.OFFER: "Take or decline what is offered first.",
    Phase.PICK: "Pick a relic or a tool first.",
    Phase.ENDED: "The voyage is over.",
}


def start(
    content: Content,
    seed: str,
    ship: str | None = None,
    rank: int = 0,
    *,
    daily: bool = False,
    locked: Iterable[str] = (),
    charts: tuple[Chart, ...] | None = None,
    mode: Mode = USUAL,
) -> Voyage:
    """A voyage on its first chart. `locked` relics stay out of the pool."""
    ship = content.voyage.ship if ship is None else ship
    if ship not in content.ships:
        raise BadInput(f"there is no ship {ship!r}; the ships are {', '.join(content.ships)}")
    if not 0 <= rank <= content.top_rank:
        raise BadInput(f"there is no rank {rank}; ranks run from 0 to {content.top_rank}")
    boat = content.ships[ship]
    view = VoyageView(
        content=content,
        seed=seed,
        ship=ship,
        rank=rank,
        daily=daily,
        mode=mode,
        locked=tuple(sorted(locked)),
        charts=charts or draw_charts(content, seed),
        hull=boat.hull,
        coins=boat.coins,
    )
    turn = Turn(Voyage(view, Rng.of(seed, "loot").state))
    gear = [Item("relics", relic) for relic in boat.relics] + [Item("tools", t) for t in boat.tools]
    for item in dict.fromkeys(gear):
        racks.gain(turn, item)
    turn.update(hull=max_hull(turn.view))
    _enter_sea(turn, 0)
    _update_chart(turn)
    return turn.result()[0]


def apply(voyage: Voyage, action: Action) -> tuple[Voyage, list[Event]]:
    """The voyage after the action, and what happened. Raises `Refused` if it is not allowed."""
    turn = Turn(voyage)
    view = turn.view
    match view.phase, action:
        case phase, do.Arrange(relic, place) if phase is not Phase.ENDED:
            racks.arrange(turn, relic, place)
        case Phase.ENDED, do.SailOn():
            turn.view = sailing_on(view)
            _enter_sea(turn, view.sea + 1)
        case Phase.OFFER, do.Take(item, dropping):
            racks.take(turn, item, dropping)
        case Phase.OFFER, do.Decline():
            racks.decline(turn)
        case Phase.PICK, do.Pick(item):
            choosing.answer(turn, item)
        case Phase.CHART, do.Travel(lane):
            _travel(turn, lane)
        case Phase.ISLAND, _:
            _act_ashore(turn, action)
        case Phase.PORT, _ if view.port:
            _act_in_port(turn, view.port, action)
        case Phase.EVENT, do.Choose(number) if view.event:
            sea_events.choose(turn, view.event, number)
            if turn.view.event is None:
                _log_waypoint(turn)
        case _:
            raise Refused(_NOT_NOW[view.phase])
    choosing.drop_empty_picks(turn)
    if turn.view.hull == 0:
        _end(turn, Status.SUNK)
    elif turn.view.at_boss and turn.view.phase is Phase.CHART:
        # The boss is behind the boat, and its reward has been picked.
        _enter_sea(turn, view.sea + 1)
    _update_chart(turn)
    turn.update(actions=view.actions + 1)
    return turn.result()


def _update_chart(turn: Turn) -> None:
    if turn.view.visit is None:
        turn.update(altered_chart=alterations.altered_chart(turn.view))


def _travel(turn: Turn, lane: int) -> None:
    view = turn.view
    if lane not in view.onward:
        raise Refused("No route leads there.")
    stop = view.chart[len(view.path)][lane]
    turn.update(path=(*view.path, lane))
    turn.events.append(Arrived(stop))
    forget_uses(turn, "island")
    if stop.kind is StopKind.PORT:
        port.dock(turn)
    elif stop.kind is StopKind.EVENT:
        sea_events.begin(turn, stop.entry)
    else:
        landing.land(turn, stop, landing.deal_ahead(view, lane), landing.opening_score(view, lane))
    resolve(turn)


def _act_ashore(turn: Turn, action: Action) -> None:
    match action:
        case Flag() | Note() | FlagRound():
            turn.play(action)
            return
        case do.AskHint(of_insight):
            hints.hint(turn, of_insight=of_insight)
        case do.Sail():
            _sail(turn)
            return
        case Dig(cell):
            digging.dig(turn, cell)
        case Chord(cell):
            digging.chord(turn, cell)
        case do.Fire(cell):
            firing.fire(turn, cell)
        case do.Finish():
            digging.finish(turn)
        case do.UseTool(tool, cell):
            tools.use(turn, tool, cell)
        case _:
            raise Refused(_NOT_NOW[Phase.ISLAND])
    advice.review_sweep(turn)


def _act_in_port(turn: Turn, here: Port, action: Action) -> None:
    match action:
        case do.Buy(item, selling):
            port.buy(turn, here, item, selling)
        case do.Sell(item):
            port.sell(turn, item)
        case do.Mend():
            port.mend(turn)
        case do.Reroll():
            port.reroll(turn, here)
        case do.Improve() | do.Lift() | do.Study() | do.BuySlot():
            port.buy_service(turn, action)
        case do.Sail():
            turn.update(port=None)
            _log_waypoint(turn)
        case _:
            raise Refused(_NOT_NOW[Phase.PORT])
    resolve(turn)


def _sail(turn: Turn) -> None:
    view = turn.view
    leaving.leave(turn)
    if turn.view.hull == 0:
        return
    if stage := view.next_stage:
        landing.press_on(turn, stage)
        return
    _log_island(turn)
    turn.set_board(None)
    turn.update(visit=None)
    turn.solution = ()
    if view.at_boss:
        turn.count(Total.BOSSES)
    if view.at_boss and view.sea + 1 == len(view.charts):
        _end(turn, Status.WON)
    else:
        _log_waypoint(turn)


def _enter_sea(turn: Turn, sea: int) -> None:
    turn.update(sea=sea, path=(), altered_chart=None)
    turn.events.append(SeaEntered(sea))
    forget_uses(turn, "sea")
    racks.refill(turn, "sea")
    turn.announce(Trigger.SEA)
    resolve(turn)


def _end(turn: Turn, status: Status) -> None:
    _log_island(turn)
    _log_waypoint(turn)
    turn.update(status=status, offers=(), picks=())
    turn.events.append(Ended(status))


def _log_waypoint(turn: Turn) -> None:
    view = turn.view
    here = Waypoint(view.sea, view.path[-1], view.hull, view.coins)
    turn.update(record=replace(view.record, trail=(*view.record.trail, here)))


def _log_island(turn: Turn) -> None:
    view = turn.view
    if view.visit and view.stop:
        visit, score = view.visit, view.visit.score
        result = IslandResult(
            sea=view.sea,
            name=view.stop.template(view.content).name,
            boss=view.at_boss,
            goal_met=visit.goal_met,
            score=score.total,
            quota=score.quota,
            digs=visit.digs,
            insights=len(score.found),
            lucky=score.lucky_digs,
            hull_lost=visit.hull_lost,
            fires=visit.fires,
            sunk=visit.sunk,
            arrived=visit.arrived,
            best_chain=visit.best_chain,
        )
        turn.update(record=replace(view.record, islands=(*view.record.islands, result)))
