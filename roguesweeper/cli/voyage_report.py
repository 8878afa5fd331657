"""The readable report of `simulate`."""

from collections.abc import Iterable, Iterator

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from roguesweeper.campaign.state import Total
from roguesweeper.engine.english import counted, listed
from roguesweeper.packs.models.content import Content
from roguesweeper.simulation.statistics import win_interval
from roguesweeper.simulation.voyages import Orders, Summary

_Row = tuple[str, ...]


def print_report(orders: Orders, seed: str, summary: Summary) -> None:
    content = orders.content
    console = Console(highlight=False, markup=False, emoji=False)
    for line in _headlines(orders, seed, summary):
        console.print(line)
    for header, rows in (
        (("Where voyages end", "Voyages", "Share"), _ends(content, summary)),
        (("Sea", "Voyages", "Coins won", "Coins spent"), _seas(content, summary)),
        (("Relic", "Taken", "Fires a voyage", "Holders win"), _relics(content, summary)),
    ):
        if table := _table(header, rows):
            console.print()
            console.print(table)
    if untaken := [relic.name for id, relic in content.relics.items() if not summary.held[id]]:
        console.print(
            f"\nNever taken: {listed(sorted(untaken))}."
            if summary.held
            else "\nNo relic was taken."
        )


def _headlines(orders: Orders, seed: str, summary: Summary) -> Iterator[str]:
    content, totals, runs = orders.content, summary.totals, summary.runs
    ship = content.ships[orders.ship or content.voyage.ship].name
    build = f", {orders.build} build" if orders.build else ""
    low, high = win_interval(summary.wins, runs)
    yield f"Captain {orders.captain}, {ship}, rank {orders.rank}{build}, seed {seed}"
    yield (
        f"Won {summary.wins} of {counted(runs, 'voyage(s)')}: {summary.wins / runs:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})"
    )
    yield (
        f"{counted(totals[Total.ISLANDS], 'island(s)')}, {counted(totals[Total.DIGS], 'dig(s)')}, "
        f"{counted(totals[Total.HITS], 'mine hit(s)')}, {summary.forced_guesses} forced guesses"
    )
    if summary.strongboxes:
        yield f"Strongboxes hoisted: {summary.hoisted} of {summary.strongboxes}"


def _ends(content: Content, summary: Summary) -> Iterator[_Row]:
    for sea, boss in sorted(summary.sinkings, key=lambda end: (end[0], end[1] or "")):
        place = content.bosses[boss].name if boss else "an island"
        sunk = summary.sinkings[sea, boss]
        yield f"{_sea_name(content, sea)}, at {place}", str(sunk), f"{sunk / summary.runs:.0%}"
    yield "Victory", str(summary.wins), f"{summary.wins / summary.runs:.0%}"


def _seas(content: Content, summary: Summary) -> Iterator[_Row]:
    """Coins are the mean of the voyages that reached the sea."""
    for sea, voyages in sorted(summary.entered.items()):
        coins = (f"{total[sea] / voyages:.0f}" for total in (summary.earned, summary.spent))
        yield _sea_name(content, sea), str(voyages), *coins


def _relics(content: Content, summary: Summary) -> Iterator[_Row]:
    for relic, held in sorted(summary.held.items(), key=lambda pair: (-pair[1], pair[0])):
        fired, won = summary.fired[relic] / held, summary.held_and_won[relic] / held
        yield content.relics[relic].name, str(held), f"{fired:.1f}", f"{won:.0%}"


def _sea_name(content: Content, sea: int) -> str:
    return content.seas[content.voyage.seas[sea]].name


def _table(header: _Row, rows: Iterable[_Row]) -> Table | None:
    figures = (Column(title, justify="right", no_wrap=True) for title in header[1:])
    table = Table(Column(header[0], overflow="fold"), *figures, box=SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    return table if table.rows else None
