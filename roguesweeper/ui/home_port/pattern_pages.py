"""The logbook's pages on patterns: how often each was there, was found, and how that has moved."""

from collections.abc import Sequence

from textual.content import Content

from roguesweeper.campaign.sightings import LATELY, Seen, Sightings, seen
from roguesweeper.engine.english import counted
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.ui.widgets.menu import Item
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, pips, spread

_BAR = 16
_LABEL = 14
_HEIGHTS = "▁▂▃▄▅▆▇█"
_CHARTED = 40
_NOTABLE = 0.05
"""A share that has moved less than this is said to be steady."""
_FEWEST = 3
"""With fewer sightings than this on either side, no change is claimed."""


def items(voyages: Sequence[Sightings]) -> list[Item]:
    """Those that were there most often come first."""
    rows = []
    for pattern in sorted(InsightPattern, key=lambda it: -seen(voyages, it).there):
        there, found = seen(voyages, pattern)
        note = joined((f"{found}/{there}", _trend(voyages, pattern)[0])) if there else ""
        rows.append(Item(pattern, pattern.label if there else muted(pattern.label), note))
    return rows


def page(voyages: Sequence[Sightings], pattern: InsightPattern) -> Content:
    heading = joined((Content.styled(pattern.label, "bold $gold"), muted(pattern.meaning)), "\n")
    ever = seen(voyages, pattern)
    if not ever.there:
        return paragraphs(heading, "You have not met it yet. Each island counts once it is left.")
    said = f"It was there {counted(ever.there, 'time(s)')}, and you found {ever.found}."
    spans = {"Ever": ever}
    if earlier := _split(voyages)[0]:
        lately = _split(voyages)[1]
        spans["Earlier"] = seen(earlier, pattern)
        spans[f"Last {len(lately)} voyages" if lately[1:] else "Last voyage"] = seen(
            lately, pattern
        )
    bars = joined((_bar(name, span) for name, span in spans.items() if span.there), "\n")
    return paragraphs(heading, said, bars, _trend(voyages, pattern)[1], _chart(voyages, pattern))


def _split(voyages: Sequence[Sightings]) -> tuple[Sequence[Sightings], Sequence[Sightings]]:
    """The earlier voyages and the latest, which are never more than half."""
    latest = max(1, min(LATELY, len(voyages) // 2))
    return voyages[:-latest], voyages[-latest:]


def _trend(voyages: Sequence[Sightings], pattern: InsightPattern) -> tuple[Content, Content]:
    """As a sign, and in words."""
    earlier, lately = (seen(part, pattern) for part in _split(voyages))
    if min(earlier.there, lately.there) < _FEWEST:
        return Content(" "), muted("It is too soon to tell a change.")
    if abs(lately.share - earlier.share) < _NOTABLE:
        return Content("="), Content("You find it about as often as you did.")
    better = lately.share > earlier.share
    sign, tone, word = ("▲", "$good", "more") if better else ("▼", "$bad", "less")
    return Content.styled(sign, tone), Content.styled(f"You find it {word} often now.", tone)


def _bar(name: str, span: Seen) -> Content:
    bar = pips(round(_BAR * span.share), _BAR, "$primary", "▰▱")
    return joined((spread(muted(name), "", _LABEL), bar, f"{span.share:>4.0%}"))


def _chart(voyages: Sequence[Sightings], pattern: InsightPattern) -> Content:
    each = [seen([voyage], pattern) for voyage in voyages[-_CHARTED:]]
    if len(each) < 2:
        return Content()
    top = len(_HEIGHTS) - 1
    line = "".join(_HEIGHTS[round(top * it.share)] if it.there else "·" for it in each)
    return joined(
        (muted("The share found, voyage by voyage"), Content.styled(line, "$primary")), "\n"
    )
