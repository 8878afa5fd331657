"""Whole voyages played by a captain, and what they add up to."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial

from roguesweeper.campaign import racks, setting_out
from roguesweeper.campaign.actions import Decline
from roguesweeper.campaign.chart import island_stop
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.mode import USUAL, Mode
from roguesweeper.campaign.powers.stats import slots
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.score import voyage_score
from roguesweeper.campaign.state import Phase, Status, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import CoinsChanged, Gained, Reason
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.packs.migrations import RENAMED_TAGS
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.simulation.jobs import run_jobs
from roguesweeper.simulation.statistics import Difference
from roguesweeper.simulation.stop_log import StopLog, StopLogger


@dataclass(frozen=True)
class Orders:
    content: Content
    captain: str = EXPERT
    ship: str | None = None
    rank: int = 0
    build: str | None = None
    relics: tuple[str, ...] = ()
    """Aboard from the start, after those of the ship."""
    mode: Mode = USUAL
    island: str | None = None
    """An island or a boss to play alone, with none of the ship's gear."""


@dataclass(frozen=True)
class Outcome:
    """How one voyage ended."""

    seed: str
    won: bool
    coins_left: int
    forced_guesses: int
    relics: tuple[str, ...]
    stops: tuple[StopLog, ...]
    sunk: bool = False
    """An island that is played alone can also be lost by leaving it before its goal."""

    @property
    def score(self) -> int:
        return voyage_score(stop.result for stop in self.stops)


@dataclass
class Summary:
    """Totals over any number of voyages. Seas are counted from 0."""

    runs: int = 0
    wins: int = 0
    forced_guesses: int = 0
    totals: Counter[Total] = field(default_factory=Counter)
    entered: Counter[int] = field(default_factory=Counter)
    """How many voyages reached each sea."""
    earned: Counter[int] = field(default_factory=Counter)
    """The coins won in each sea."""
    spent: Counter[int] = field(default_factory=Counter)
    """The coins paid to its ports, less what they paid back."""
    sinkings: Counter[tuple[int, str | None]] = field(default_factory=Counter)
    """By sea and boss; None for an ordinary island."""
    held: Counter[str] = field(default_factory=Counter)
    """In how many voyages each relic came aboard."""
    held_and_won: Counter[str] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)
    offered: Counter[str] = field(default_factory=Counter)
    """At how many stops each relic was on offer or for sale."""
    taken: Counter[str] = field(default_factory=Counter)
    """At how many of those it came aboard."""
    outcomes: list[Outcome] = field(default_factory=list)
    """In the order of the seeds."""

    @property
    def scores(self) -> list[int]:
        return [outcome.score for outcome in self.outcomes]

    @property
    def stops(self) -> list[StopLog]:
        return [stop for outcome in self.outcomes for stop in outcome.stops]

    @property
    def play(self) -> dict[str, int]:
        """How the islands were played, in totals."""
        stops = self.stops
        own = ("moves", "in_storm", "fired", "foes", "arrived", "sunk_near")
        return {name: sum(getattr(stop, name) for stop in stops) for name in own} | {
            "fires": sum(stop.result.fires for stop in stops),
            "sunk": sum(stop.result.sunk for stop in stops),
        }

    @property
    def held_at_wins(self) -> Counter[str]:
        """In how many won voyages each relic was aboard at the end."""
        return Counter(relic for it in self.outcomes if it.won for relic in it.relics)

    def add(self, other: "Summary") -> None:
        for name, total in vars(other).items():
            if isinstance(total, Counter):
                getattr(self, name).update(total)
            elif isinstance(total, list):
                getattr(self, name).extend(total)
            else:
                setattr(self, name, getattr(self, name) + total)


@dataclass(frozen=True)
class Comparison:
    """The same seeds, sailed with something and without it."""

    having: Summary
    lacking: Summary

    @property
    def wins(self) -> Difference:
        pairs = zip(self.having.outcomes, self.lacking.outcomes, strict=True)
        return Difference.of((one.won, other.won) for one, other in pairs)

    @property
    def score(self) -> Difference:
        return Difference.of(zip(self.having.scores, self.lacking.scores, strict=True))


def builds(content: Content) -> list[str]:
    wares = (*content.relics.values(), *content.tools.values())
    return sorted({build for ware in wares for build in ware.tags})


def find_build(content: Content, name: str) -> str:
    """The build of that name, in whatever case it was written."""
    known = builds(content)
    for build in known:
        if build.casefold() == name.casefold():
            return build
    if (renamed := RENAMED_TAGS.get(name.title())) in known:
        raise BadInput(f"the build {name!r} is now called {renamed}")
    raise BadInput(f"there is no build {name!r}; the builds are {listed(known) or 'none'}")


def seeds(seed: str, runs: int) -> Iterator[str]:
    """Each can be given to `play --seed`, to sail the same charts and islands."""
    return (f"{seed}-{number}" for number in range(1, runs + 1))


def simulate(
    orders: Orders,
    runs: int,
    seed: str,
    jobs: int = 1,
    advance: Callable[[int], None] = lambda _: None,
) -> Summary:
    """`advance` is told of each finished voyage. `jobs` never changes the result."""
    summary = Summary()
    for voyage in sail_each(orders, runs, seed, jobs):
        summary.add(voyage)
        advance(1)
    return summary


def compare(
    having: Orders,
    lacking: Orders,
    runs: int,
    seed: str,
    jobs: int = 1,
    advance: Callable[[int], None] = lambda _: None,
) -> Comparison:
    comparison = Comparison(Summary(), Summary())
    for one, other in run_jobs(partial(sail_all, (having, lacking)), seeds(seed, runs), jobs):
        comparison.having.add(one)
        comparison.lacking.add(other)
        advance(2)
    return comparison


def sail_all(orders: Iterable[Orders], seed: str) -> list[Summary]:
    """One seed under several orders. In one process, the islands that they share are dealt once."""
    return [sail(each, seed) for each in orders]


def sail_each(orders: Orders, runs: int, seed: str, jobs: int = 1) -> Iterator[Summary]:
    """The voyages one by one. Wrong orders are refused at once, before any process starts."""
    set_out(orders, seed)
    return run_jobs(partial(sail, orders), seeds(seed, runs), jobs)


def set_out(orders: Orders, seed: str) -> Voyage:
    """The voyage on its first chart. Raises `BadInput` if the orders cannot be followed."""
    if orders.captain not in STYLES:
        raise BadInput(f"there is no captain {orders.captain!r}; the captains are {listed(STYLES)}")
    if orders.island is None:
        turn = Turn(
            setting_out.set_out(orders.content, seed, orders.ship, orders.rank, orders.mode)
        )
    else:
        turn = Turn(_bound_for(orders.island, orders, seed))
    for relic in orders.relics:
        if relic not in orders.content.relics:
            raise _unknown("relic", relic, orders.content.relics)
        if orders.relics.count(relic) > 1:
            raise BadInput(f"the relic {relic} is named twice, and a boat carries only one of each")
        if relic not in turn.view.relics:
            racks.gain(turn, Item("relics", relic))
    if orders.relics and len(turn.view.relics) > (room := slots(turn.view, "relics")):
        aboard = counted(len(turn.view.relics), "relic(s)")
        raise BadInput(f"that makes {aboard} with any of the ship's own, and the rack holds {room}")
    return turn.result()[0]


def _bound_for(island: str, orders: Orders, seed: str) -> Voyage:
    """A voyage of one stop, in the first sea that has it."""
    content = orders.content
    if island not in content.islands and island not in content.bosses:
        raise _unknown("island or boss", island, [*content.islands, *content.bosses])
    if orders.mode != USUAL:
        raise BadInput("one island is neither a challenge nor a short voyage")
    kind = StopKind.ISLAND if island in content.islands else StopKind.BOSS
    homes = (content.islands if kind is StopKind.ISLAND else content.bosses)[island].seas
    sea = (*(it for it in content.voyage.seas if it in homes), *homes, *content.voyage.seas)[0]
    ships = {
        name: ship.model_copy(update={"relics": (), "tools": ()})
        for name, ship in content.ships.items()
    }
    terms = content.voyage.model_copy(update={"seas": (sea,)})
    content = content.model_copy(update={"ships": ships, "voyage": terms})
    stop = island_stop(content, sea, kind, island, Rng.of(seed, "island"))
    return start(content, seed, orders.ship, orders.rank, charts=(((stop,),),))


def _unknown(kind: str, name: str, known: Iterable[str]) -> BadInput:
    alike = get_close_matches(name.casefold(), known, n=1)
    advice = f"; did you mean {alike[0]}?" if alike else ""
    return BadInput(f"there is no {kind} {name!r}{advice}")


def sail(orders: Orders, seed: str) -> Summary:
    """One voyage, from its first chart to its end."""
    voyage = set_out(orders, seed)
    captain = Captain(STYLES[orders.captain], seed, orders.build)
    log = Summary(runs=1, held=Counter(voyage.view.relics))
    offered: set[tuple[int, int, str]] = set()
    logger = StopLogger()
    while voyage.view.status is Status.SAILING and not (orders.island and logger.stops):
        sea, step, on_offer = voyage.view.sea, len(voyage.view.path), _on_offer(voyage.view)
        offered.update((sea, step, relic) for relic in on_offer)
        before = voyage.view
        is_barred = orders.island and before.phase is Phase.OFFER
        voyage, events = apply(voyage, Decline() if is_barred else captain.choose(before))
        logger.note(before, voyage.view, events)
        for event in events:
            match event:
                case CoinsChanged(by, Reason.TRADE):
                    log.spent[sea] -= by
                case CoinsChanged(by) if by > 0:
                    log.earned[sea] += by
                case Gained(item) if item.rack == "relics":
                    log.held[item.id] = 1
                    log.taken.update(on_offer & {item.id})

    view = voyage.view
    log.forced_guesses = captain.forced_guesses
    log.offered.update(relic for _, _, relic in sorted(offered))
    won, stops = view.status is Status.WON, tuple(logger.stops)
    if orders.island:
        won = view.status is not Status.SUNK and stops[-1].result.goal_met
    sunk = view.status is Status.SUNK
    log.outcomes.append(
        Outcome(seed, won, view.coins, log.forced_guesses, view.relics, stops, sunk)
    )
    log.totals.update(view.record.totals)
    log.fired.update(view.record.triggered)
    log.entered.update(range(view.sea + 1))
    if won:
        log.wins, log.held_and_won = 1, log.held.copy()
    elif sunk:
        log.sinkings[view.sea, view.stop.entry if view.stop and view.at_boss else None] = 1
    return log


def _on_offer(view: VoyageView) -> set[str]:
    items = view.offers[0] if view.offers else view.port.wares if view.port else ()
    return {item.id for item in items if item.rack == "relics"}
