"""How a review names and colours its entries, and sums up a board."""

from collections import Counter
from typing import NamedTuple

from textual.content import Content

from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_short
from roguesweeper.engine.notation import cell_name
from roguesweeper.review.analysis import Analysis, Finding, Kind
from roguesweeper.review.log import BoardLog, Deed
from roguesweeper.review.position import Verdict
from roguesweeper.solver.grading.grades import Insight, InsightPattern
from roguesweeper.ui.widgets.typeset import joined, muted, signed


class Badge(NamedTuple):
    sign: str
    tone: str
    word: str

    def __call__(self, text: str) -> Content:
        return Content.styled(text, f"${self.tone}")


BADGES = {
    Kind.PLAIN: Badge("·", "muted", "plain"),
    Kind.INSIGHT: Badge("✦", "primary", "insight"),
    Kind.MISSED: Badge("○", "gold", "missed"),
    Kind.LUCKY: Badge("?", "bad", "lucky"),
    Kind.HIT: Badge("✗", "bad", "hit"),
    Kind.AID: Badge("»", "tide", "aid"),
}
_AIDS = {Deed.HINT: "hint", Deed.GAP: "not logged"}


def grade_name(verdict: Verdict) -> str:
    return verdict.label if isinstance(verdict, Insight) else BADGES[Kind.of(verdict)].word


def short_name(entry: Finding) -> str:
    """With its sign. That of a missed insight does not say where it lay."""
    if entry.insight and entry.kind is Kind.MISSED:
        name = f"missed {entry.insight.pattern.label}"
    elif entry.verdict:
        name = grade_name(entry.verdict)
    else:
        name = entry.move.tool or _AIDS.get(entry.move.deed, "tool") if entry.move else ""
    return f"{BADGES[entry.kind].sign} {name}"


def row(entry: Finding) -> Content:
    where = cell_name(entry.cell) if entry.cell and entry.kind is not Kind.MISSED else ""
    lead = f"{entry.number or '':>2} {where:<3}" if where else ""
    return joined((muted(lead), BADGES[entry.kind](short_name(entry))))


def wind_change(entry: Finding) -> str:
    by = entry.after.wind - entry.before.wind
    return (signed(1 if by > 0 else -1)[0] + in_short(by).lstrip("-")) if by else ""


def headline(entry: Finding) -> Content:
    badge, insight = BADGES[entry.kind], entry.insight
    if insight and entry.kind is Kind.MISSED:
        return badge(f"{badge.sign} Missed: {insight.label}").stylize("bold")
    where = f"Dig {entry.number}, {cell_name(entry.cell)}" if entry.number and entry.cell else ""
    depth = f"depth {insight.depth}" if insight else ""
    was, now = in_short(entry.before.wind), in_short(entry.after.wind)
    wind = f"wind {was} → {now}" if was != now else f"wind {now}"
    haul = f"haul {in_short(entry.after.haul)}"
    figures = joined((depth, *((wind, haul) if entry.after.wind else ())), " · ")
    name = badge(short_name(entry)).stylize("bold")
    return joined((Content.styled(where, "bold"), name, figures.stylize("$muted")), "  ")


def outcome(log: BoardLog) -> Content:
    if (parting := log.parting) is None:
        return muted("Its end was not logged")
    quota = f" of {in_short(parting.quota)}" if parting.quota else ""
    scored = Content.styled(f"score {in_short(parting.score)}", "$gold") + quota
    return joined((Content.styled(parting.words, "bold"), scored if parting.score else ""), ", ")


def marks(analysis: Analysis) -> Content:
    """How many there were of each kind that matters, by sign."""
    kinds = (Kind.INSIGHT, Kind.MISSED, Kind.LUCKY, Kind.HIT)
    counts = ((BADGES[kind], analysis.count(kind)) for kind in kinds)
    return joined(badge(f"{badge.sign}{count}") for badge, count in counts if count)


def summary(analysis: Analysis) -> Content:
    nouns = {
        Kind.PLAIN: "plain dig(s)",
        Kind.INSIGHT: "insight(s)",
        Kind.MISSED: "missed",
        Kind.LUCKY: "lucky",
        Kind.HIT: "hit(s)",
    }
    counts = (
        BADGES[kind](f"{BADGES[kind].sign} {counted(count, noun)}")
        for kind, noun in nouns.items()
        if (count := analysis.count(kind))
    )
    lines = joined(counts, "   "), patterns(analysis.found, analysis.there), _verdict(analysis)
    return joined(lines, "\n")


def patterns(found: Counter[InsightPattern], there: Counter[InsightPattern]) -> Content:
    parts = (
        joined((pattern.label, Content.styled(f"{found[pattern]}/{count}", "bold")))
        for pattern, count in there.most_common()
    )
    return joined((muted("Found"), joined(parts, ", "))) if there else Content()


def _verdict(analysis: Analysis) -> str:
    slips, missed = analysis.count(Kind.LUCKY, Kind.HIT), analysis.patterns(Kind.MISSED)
    if not analysis.count(Kind.PLAIN, Kind.INSIGHT) and not slips:
        return "No dig was made here."
    said = f"{counted(slips, 'dig(s)')} went without a proof." if slips else "Every dig was proved."
    if missed:
        weakest = max(missed, key=lambda pattern: (missed[pattern], -analysis.found[pattern]))
        return f"{said} The one to look for is the {weakest.label}."
    return f"{said} No insight got past you." if analysis.there else said
