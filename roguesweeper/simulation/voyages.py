"""Whole voyages played by a captain, and what they add up to."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from roguesweeper.campaign.actions import Hoist, Travel
from roguesweeper.campaign.events import CoinsChanged, Gained, Reason
from roguesweeper.campaign.state import Status, Total
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.models.content import Content
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.simulation.jobs import run_jobs


@dataclass(frozen=True)
class Orders:
    content: Content
    captain: str = EXPERT
    ship: str | None = None
    rank: int = 0
    build: str | None = None


@dataclass
class Summary:
    """Totals over any number of voyages. Seas are counted from 0."""

    runs: int = 0
    wins: int = 0
    forced_guesses: int = 0
    strongboxes: int = 0
    hoisted: int = 0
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

    def add(self, other: "Summary") -> None:
        for name, total in vars(other).items():
            if isinstance(total, Counter):
                getattr(self, name).update(total)
            else:
                setattr(self, name, getattr(self, name) + total)


def builds(content: Content) -> list[str]:
    wares = (*content.relics.values(), *content.tools.values())
    return sorted({build for ware in wares for build in ware.all_tags})


def find_build(content: Content, name: str) -> str:
    """The build of that name, in whatever case it was written."""
    known = builds(content)
    for build in known:
        if build.casefold() == name.casefold():
            return build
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
    if orders.captain not in STYLES:
        raise BadInput(f"there is no captain {orders.captain!r}; the captains are {listed(STYLES)}")
    # A wrong ship or rank is refused here, before any process starts.
    start(orders.content, seed, orders.ship, orders.rank)
    summary = Summary()
    for voyage in run_jobs(partial(sail, orders), seeds(seed, runs), jobs):
        summary.add(voyage)
        advance(1)
    return summary


def sail(orders: Orders, seed: str) -> Summary:
    """One voyage, from its first chart to its end."""
    voyage = start(orders.content, seed, orders.ship, orders.rank)
    captain = Captain(STYLES[orders.captain], seed, orders.build)
    log = Summary(runs=1, held=Counter(voyage.view.relics))
    while voyage.view.status is Status.SAILING:
        sea = voyage.view.sea
        action = captain.choose(voyage.view)
        voyage, events = apply(voyage, action)
        log.hoisted += isinstance(action, Hoist)
        if isinstance(action, Travel) and voyage.view.visit:
            log.strongboxes += voyage.view.visit.strongbox is not None
        for event in events:
            match event:
                case CoinsChanged(by, Reason.TRADE):
                    log.spent[sea] -= by
                case CoinsChanged(by) if by > 0:
                    log.earned[sea] += by
                case Gained(item) if item.rack == "relics":
                    log.held[item.id] = 1

    view = voyage.view
    log.forced_guesses = captain.forced_guesses
    log.totals.update(view.record.totals)
    log.fired.update(view.record.fired)
    log.entered.update(range(view.sea + 1))
    if view.status is Status.WON:
        log.wins, log.held_and_won = 1, log.held.copy()
    else:
        log.sinkings[view.sea, view.stop.entry if view.stop and view.at_boss else None] = 1
    return log
