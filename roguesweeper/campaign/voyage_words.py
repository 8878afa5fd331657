"""Short phrases about a voyage and its totals, for lists, the logbook and commands."""

from collections import Counter
from collections.abc import Iterable, Mapping

from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.solver.grading.grades import InsightPattern

TOTAL_NAMES = {
    Total.ISLANDS: "Islands",
    Total.GOALS: "Goals met",
    Total.BOSSES: "Bosses beaten",
    Total.DIGS: "Digs",
    Total.INSIGHTS: "Insights",
    Total.FIRES: "Chains fired",
    Total.MINES_FIRED: "Mines fired",
    Total.FOES_SUNK: "Foes sunk",
    Total.LUCKY: "Lucky moves",
    Total.HITS: "Mines hit",
    Total.CHESTS: "Chests",
    Total.COINS: "Coins earned",
    Total.WAVES: "Waves taken",
    Total.BOUNTIES: "Bounties",
    Total.CLEARS: "Full clears",
    Total.TOOL_USES: "Tools used",
    Total.HINTS: "Hints",
}


def sea_name(view: VoyageView) -> str:
    return "the open sea" if view.mode.open_sea else view.content.name_of("seas", view.sea_id)


def whereabouts(view: VoyageView) -> str:
    """Such as "ashore at Sandbar, in The Shallows"."""
    stop, sea = view.stop, sea_name(view)
    if view.status is Status.WON:
        return f"home from {sea}"
    if stop and view.visit:
        doing = "sunk" if view.status is Status.SUNK else "ashore"
        return f"{doing} at {stop.template(view.content).name}, in {sea}"
    if stop and view.port:
        return f"in port at {stop.entry}, in {sea}"
    if view.event:
        return f"at {view.content.name_of('events', view.event)}, in {sea}"
    return f"on the chart of {sea}"


def mods_line(mods: Iterable[object]) -> str:
    """Nothing for a voyage without mods."""
    names = ", ".join(map(str, mods))
    return f"Mods: {names}" if names else ""


def patterns_line(patterns: Mapping[InsightPattern, int]) -> str:
    """The most often found first."""
    return ", ".join(f"{it.label} ×{count}" for it, count in Counter(patterns).most_common())


def shown_totals(totals: Mapping[str, int]) -> dict[str, int]:
    """By name. Counts that only some versions kept are left out while they are 0."""
    idle = {Total.BOUNTIES} if not totals.get(Total.BOUNTIES) else set()
    if not (totals.get(Total.INSIGHTS) or totals.get(Total.LUCKY)):
        idle |= {Total.INSIGHTS, Total.LUCKY}
    if not totals.get(Total.FIRES):
        idle |= {Total.FIRES, Total.MINES_FIRED} | ({Total.FOES_SUNK} - totals.keys())
    return {name: totals.get(it, 0) for it, name in TOTAL_NAMES.items() if it not in idle}
