"""How a review names and colours its entries, and sums up a board."""

from collections import Counter
from typing import NamedTuple

from textual.content import Content

from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_short
from roguesweeper.engine.notation import cell_name
from roguesweeper.review.analysis import Analysis
from roguesweeper.review.finding import Finding, Kind
from roguesweeper.review.log import BoardLog, MoveKind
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
    Kind.MISFIRE: Badge("✗", "bad", "misfire"),
    Kind.FIRE: Badge("*", "good", "fire"),
    Kind.MISSED_SHOT: Badge("○", "gold", "missed shot"),
    Kind.ARRIVAL: Badge("!", "bad", "arrival"),
    Kind.AID: Badge("»", "tide", "aid"),
}
_AIDS = {MoveKind.HINT: "hint", MoveKind.GAP: "not logged"}


def grade_name(verdict: Verdict) -> str:
    return verdict.label if isinstance(verdict, Insight) else BADGES[Kind.of(verdict)].word


def short_name(entry: Finding) -> str:
    """With its sign. That of a missed insight does not say where it lay."""
    if entry.insight and entry.kind is Kind.MISSED:
        name = f"missed {entry.insight.pattern.label}"
    elif entry.kind is Kind.MISSED_SHOT:
        name = "better shot" if entry.taken else "missed shot"
    elif entry.foe:
        name = f"{entry.position.scene.foe_name(entry.foe.kind.id)} arrived"
    elif entry.shot and entry.move:
        sunk, mines = len(entry.move.sunk), len(entry.shot.chain)
        name = f"sank {sunk}" if sunk else f"chain {mines}" if mines > 1 else "fire"
    elif entry.verdict:
        name = grade_name(entry.verdict)
    else:
        name = entry.move.tool or _AIDS.get(entry.move.kind, "tool") if entry.move else ""
    return f"{BADGES[entry.kind].sign} {name}"


def row(entry: Finding) -> Content:
    where = cell_name(entry.cell) if entry.cell and not entry.kind.is_missed else ""
    lead = f"{entry.number or '':>2} {where:<3}" if where else ""
    return joined((muted(lead), BADGES[entry.kind](short_name(entry))))


def wind_change(entry: Finding) -> str:
    by = (entry.after.wind - entry.before.wind) if entry.number or entry.kind is Kind.AID else 0
    return (signed(1 if by > 0 else -1)[0] + in_short(by).lstrip("-")) if by else ""


def headline(entry: Finding) -> Content:
    badge, insight = BADGES[entry.kind], entry.insight
    if insight and entry.kind is Kind.MISSED:
        return badge(f"{badge.sign} Missed: {insight.label}").stylize("bold")
    if entry.kind in (Kind.MISSED_SHOT, Kind.ARRIVAL):
        return badge(short_name(entry)).stylize("bold")
    verb = "Fire" if entry.is_fired else "Dig"
    move = f"{verb} {entry.number}, " if entry.number else "In the same move, "
    where = move + cell_name(entry.cell) if entry.cell and entry.kind is not Kind.AID else ""
    depth = f"depth {insight.depth}" if insight else ""
    was, now = in_short(entry.before.wind), in_short(entry.after.wind)
    wind = f"wind {was} → {now}" if was != now else f"wind {now}"
    haul = f"haul {in_short(entry.after.haul)}"
    tide = "" if entry.after.tide is None else f"tide {entry.after.tide}"
    figures = joined((depth, *((wind, haul) if entry.after.wind else ()), tide), " · ")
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
    groups = (
        (Kind.INSIGHT,),
        (Kind.MISSED, Kind.MISSED_SHOT),
        (Kind.LUCKY,),
        (Kind.HIT, Kind.MISFIRE),
        (Kind.ARRIVAL,),
    )
    counts = ((BADGES[kinds[0]], analysis.count(*kinds)) for kinds in groups)
    return joined(badge(f"{badge.sign}{count}") for badge, count in counts if count)


def summary(analysis: Analysis) -> Content:
    nouns = {
        Kind.PLAIN: "plain dig(s)",
        Kind.INSIGHT: "insight(s)",
        Kind.MISSED: "missed",
        Kind.LUCKY: "lucky",
        Kind.HIT: "hit(s)",
        Kind.MISFIRE: "misfire(s)",
    }
    counts = (
        BADGES[kind](f"{BADGES[kind].sign} {counted(count, noun)}")
        for kind, noun in nouns.items()
        if (count := analysis.count(kind))
    )
    found = "" if analysis.log.is_example else patterns(analysis.found, analysis.there)
    return joined((joined(counts, "   "), _fighting(analysis), found, _verdict(analysis)), "\n")


def _fighting(analysis: Analysis) -> Content:
    chains = [len(it.shot.chain) for it in analysis.entries if it.shot and it.kind is Kind.FIRE]
    sunk, best = sum(len(move.sunk) for move in analysis.log.moves), max(chains, default=0)
    fires = f"{counted(len(chains), 'fire(s)')}{f', best chain {best}' * (best > 1)}"
    counts = (
        (Kind.FIRE, len(chains), f"{fires}, {sunk} sunk"),
        (Kind.ARRIVAL, through := analysis.count(Kind.ARRIVAL), f"{through} got through"),
        (
            Kind.MISSED_SHOT,
            shots := analysis.count(Kind.MISSED_SHOT),
            counted(shots, "missed shot(s)"),
        ),
    )
    parts = (BADGES[kind](f"{BADGES[kind].sign} {said}") for kind, count, said in counts if count)
    return joined(parts, "   ")


def patterns(found: Counter[InsightPattern], there: Counter[InsightPattern]) -> Content:
    parts = (
        joined((pattern.label, Content.styled(f"{found[pattern]}/{count}", "bold")))
        for pattern, count in there.most_common()
    )
    return joined((muted("Found"), joined(parts, ", "))) if there else Content()


def _verdict(analysis: Analysis) -> str:
    slips = analysis.count(Kind.LUCKY, Kind.HIT, Kind.MISFIRE)
    missed = analysis.patterns(Kind.MISSED)
    if analysis.log.is_example:
        return "These moves need no gear and no guess."
    if not any(entry.number for entry in analysis.entries):
        return "No move was made here."
    said = (
        f"{counted(slips, 'move(s)')} went without a proof." if slips else "Every move was proved."
    )
    if missed:
        weakest = max(missed, key=lambda pattern: (missed[pattern], -analysis.found[pattern]))
        return f"{said} The one to look for is the {weakest.label}."
    return f"{said} No insight got past you." if analysis.there else said
