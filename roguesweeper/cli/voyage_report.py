"""The readable reports of `simulate`."""

from collections.abc import Iterable, Iterator

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from roguesweeper.campaign.record import Total
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.models.content import Content
from roguesweeper.simulation.statistics import Difference, percentile, win_interval
from roguesweeper.simulation.voyages import Comparison, Orders, Outcome, Summary

_Row = tuple[str, ...]
_SEA_HEADER = ("Sea", "Voyages", "Score", "Quota", "Missed", "Coins won", "Spent")
_RELIC_HEADER = ("Relic", "Offered", "Taken", "Fires", "Holders win", "Of wins")


def print_report(orders: Orders, seed: str, summary: Summary) -> None:
    content = orders.content
    console = Console(highlight=False, markup=False, emoji=False)
    for line in _headlines(orders, seed, summary):
        console.print(line)
    if orders.island:
        return
    for header, rows in (
        (("Where voyages end", "Voyages", "Share"), _ends(content, summary)),
        (_SEA_HEADER, _seas(content, summary)),
        (_RELIC_HEADER, _relics(content, summary)),
    ):
        if table := _table(header, rows):
            console.print()
            console.print(table)
    if unseen := content.relics.keys() - _met(summary):
        names = sorted(content.relics[relic].name for relic in unseen)
        console.print(f"\nNever offered: {listed(names)}.")


def print_comparison(orders: Orders, seed: str, subject: str, comparison: Comparison) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(_title(orders, seed))
    sides = {f"With {subject}": comparison.having, "Without": comparison.lacking}
    rows = (
        (name, f"{it.wins} of {it.runs}", in_short(percentile(it.scores, 50)))
        for name, it in sides.items()
    )
    console.print()
    console.print(_table(("Voyages", "Won", "Median score"), rows))
    console.print()
    console.print(_verdict("Wins", comparison.wins))
    console.print(_verdict("Score", comparison.score))


def in_a_line(outcome: Outcome) -> str:
    end = "won" if outcome.won else "left before the goal"
    if outcome.sunk:
        end = f"sunk in sea {outcome.stops[-1].result.sea + 1}"
    relics = ", ".join(outcome.relics) or "no relics"
    coins = counted(outcome.coins_left, "coin(s)")
    return f"{outcome.seed}: {end}, score {in_short(outcome.score)}, {coins} left; {relics}"


def _verdict(name: str, difference: Difference) -> str:
    verdict = "more than noise" if difference.is_real else "this could be noise"
    chance = "p < 0.001" if difference.chance < 0.001 else f"p = {difference.chance:.3f}"
    return (
        f"{name}: better on {counted(difference.better, 'seed(s)')} and worse on "
        f"{difference.worse}; {verdict} ({chance})."
    )


def _title(orders: Orders, seed: str) -> str:
    content = orders.content
    ship = content.ships[orders.ship or content.voyage.ship].name
    build = f", {orders.build} build" if orders.build else ""
    names = listed([content.relics[relic].name for relic in orders.relics])
    relics = f", with {names}" if names else ""
    terms = f"{ship}, rank {orders.rank}{', one sea' if orders.mode.short else ''}"
    if island := orders.island:
        terms += f", at {(content.islands.get(island) or content.bosses[island]).name}"
    if challenge := orders.mode.challenge:
        terms = f"the challenge {content.name_of('challenges', challenge)}"
    return f"Captain {orders.captain}, {terms}{build}{relics}, seed {seed}"


def _headlines(orders: Orders, seed: str, summary: Summary) -> Iterator[str]:
    totals, runs, play = summary.totals, summary.runs, summary.play
    low, high = win_interval(summary.wins, runs)
    yield _title(orders, seed)
    yield (
        f"Won {summary.wins} of {counted(runs, 'voyage(s)')}: {summary.wins / runs:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})"
    )
    yield (
        f"{counted(totals[Total.ISLANDS], 'island(s)')}, {counted(totals[Total.DIGS], 'dig(s)')}, "
        f"{counted(totals[Total.HITS], 'mine hit(s)')}, {summary.forced_guesses} forced guesses"
    )
    if any(summary.scores):
        least, median, most = (in_short(percentile(summary.scores, it)) for it in (10, 50, 90))
        yield f"Median score {median}; 10th percentile {least}, 90th {most}"
        share = totals[Total.INSIGHTS] / max(1, play["moves"])
        yield (
            f"{counted(totals[Total.INSIGHTS], 'insight(s)')} ({share:.0%} of moves), "
            f"{counted(totals[Total.LUCKY], 'lucky move(s)')}"
        )
    if play["fires"] or play["foes"]:
        yield (
            f"{counted(play['fires'], 'fire(s)')} ({_share(play['fires'], play['moves'])} of moves)"
            f" sank {play['sunk']} of {counted(play['foes'], 'foe(s)')}, "
            f"{play['sunk_near']} of them near the landing; {play['arrived']} got through"
        )


def _ends(content: Content, summary: Summary) -> Iterator[_Row]:
    for sea, boss in sorted(summary.sinkings, key=lambda end: (end[0], end[1] or "")):
        place = content.bosses[boss].name if boss else "an island"
        sunk = summary.sinkings[sea, boss]
        yield f"{_sea_name(content, sea)}, at {place}", str(sunk), f"{sunk / summary.runs:.0%}"
    yield "Victory", str(summary.wins), f"{summary.wins / summary.runs:.0%}"


def _seas(content: Content, summary: Summary) -> Iterator[_Row]:
    """The score and the quota are an island's median, and coins a voyage's mean."""
    for sea, voyages in sorted(summary.entered.items()):
        coins = (f"{total[sea] / voyages:.0f}" for total in (summary.earned, summary.spent))
        stops = [stop.result for stop in summary.stops if stop.result.sea == sea]
        score = in_short(percentile([stop.score for stop in stops], 50))
        quota = in_short(percentile([stop.quota for stop in stops], 50))
        missed = _share(sum(stop.score < stop.quota for stop in stops), len(stops))
        yield _sea_name(content, sea), str(voyages), score, quota, missed, *coins


def _relics(content: Content, summary: Summary) -> Iterator[_Row]:
    at_wins = summary.held_at_wins
    for relic in sorted(_met(summary), key=lambda it: (-at_wins[it], -summary.held[it], it)):
        held = summary.held[relic]
        yield (
            content.relics[relic].name,
            str(summary.offered[relic]),
            _share(summary.taken[relic], summary.offered[relic]),
            f"{summary.fired[relic] / held:.1f}" if held else "-",
            _share(summary.held_and_won[relic], held),
            _share(at_wins[relic], summary.wins),
        )


def _met(summary: Summary) -> set[str]:
    return {*summary.held, *summary.offered}


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def _sea_name(content: Content, sea: int) -> str:
    return content.seas[content.voyage.seas[sea]].name


def _table(header: _Row, rows: Iterable[_Row]) -> Table | None:
    figures = (Column(title, justify="right", no_wrap=True) for title in header[1:])
    table = Table(Column(header[0], overflow="fold"), *figures, box=SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    return table if table.rows else None
