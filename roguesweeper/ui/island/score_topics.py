"""What the inspector, the legend and the help say of the score."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.refits import studied_wind
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_full
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import MAX_DEPTH, InsightPattern
from roguesweeper.ui.board.signs import FAVOURED
from roguesweeper.ui.island import ledger, sailing
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.scoreboard import INSIGHT_SIGN, exact_sum
from roguesweeper.ui.run.inspector import Topic
from roguesweeper.ui.run.narration import HAUL, WIND
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs

_PAGE_WIDTH = 48
_GRADES = (
    ("Plain", "$foreground", "One clue at a time proves it. The wind stays."),
    ("Insight", WIND, "It takes clues compared with each other. The wind rises."),
    ("Lucky", "$bad", "Nothing proved it safe. The wind drops, as at a hit."),
)
_DEPTH = (
    "An insight adds its depth to the wind: the number of clues that had to be compared with "
    f"another, up to {MAX_DEPTH}. A 1-1 has depth 1, and a 1-2-1 has depth 2."
)
_ONCE = (
    "A deduction pays once: all that it settles is plain from then on. One that a hint has "
    "pointed to pays nothing. Flags play no part."
)
_PROSPECTS = (
    "The line under the board says what they would add to a dig at the cursor, if it proves plain "
    f"and if it is an insight. {FAVOURED} marks the cells where they add more than elsewhere. "
    "Neither says that a cell is safe."
)
_KEPT = "Another insight has made {} plain. It still pays, when you dig it or fire it."
_COUNTING = (
    "The count is of those that could be dug one after another without any new clue. A deep one "
    "takes three or four clues at once, or the count of mines."
)


def score_topics(outlook: Outlook) -> Iterator[Topic]:
    yield Topic("score", "Score and haul", partial(_score_card, outlook))
    yield Topic("wind", "Wind and grades", partial(_wind_card, outlook))
    yield Topic("insights", "Insights to find", partial(_insights_card, outlook))
    yield Topic("quota", "Quota and bonuses", partial(_quota_card, outlook))


def score_legend(outlook: Outlook) -> Content:
    view = outlook.view
    return paragraphs(
        joined((_term("Haul.", HAUL), _haul_rules(view))),
        joined((joined((_term("Wind.", WIND), _wind_rules(view))), _grades()), "\n"),
        joined((_term(f"{INSIGHT_SIGN} Insights.", WIND), _DEPTH, _ONCE, _COUNTING)),
        _patterns(outlook),
        joined((_term("◊ Relics.", HAUL), _PROSPECTS)) if view.relics else "",
        joined((_term("Quota.", "$gold"), _quota_rules(view))),
        sailing.reward_ladder(outlook),
    )


def _term(text: str, tone: str) -> Content:
    return Content.styled(text, f"bold {tone}")


def _haul_rules(view: VoyageView) -> str:
    ground, goal = value(view, Stat.GROUND_HAUL), value(view, Stat.GOAL_HAUL)
    return (
        f"The score is the haul times the wind. Each cell opened adds {ground} haul, a chest its "
        f"worth, and the goal {in_full(goal)}."
    )


def _wind_rules(view: VoyageView) -> str:
    return (
        "It starts afresh on each island. A hit or a lucky dig leaves "
        f"{value(view, Stat.WIND_KEPT)}% of it. Each dig is graded once it is made:"
    )


def _quota_rules(view: VoyageView) -> str:
    return (
        "Sailing short of the quota costs hull in proportion to what is missing, rounded up: "
        f"{value(view, Stat.SHORTFALL_HULL)} hull for no score at all."
    )


def _grades() -> Content:
    lines = (Content.assemble(_term(f"{name}. ", tone), means) for name, tone, means in _GRADES)
    return joined(lines, "\n")


def _patterns(outlook: Outlook) -> Content:
    def line(pattern: InsightPattern) -> Content:
        studied = studied_wind(outlook.view, pattern)
        extra = Content.styled(f"Studied: +{in_full(studied)} wind." if studied else "", "$gold")
        return joined((_term(f"{pattern.label}:", WIND), f"{pattern.meaning}.", extra))

    heading = muted("Patterns go by what each clue still needs, after the mines already known.")
    return joined((heading, *map(line, InsightPattern)), "\n")


def _score_card(outlook: Outlook) -> Content:
    view, tally, score = outlook.view, outlook.tally, outlook.score
    rows = ledger.rows(view, tally, _PAGE_WIDTH)
    table = (ledger.heading(_PAGE_WIDTH), *rows, ledger.total(tally, _PAGE_WIDTH))
    counted_last = (
        "This is what sailing now would give. Relics that act at scoring are counted last, in the "
        "order of the rack, and afresh after each move."
    )
    return paragraphs(
        exact_sum(score.haul, score.wind),
        _haul_rules(view),
        counted_last if tally.closing else "",
        joined(table, "\n"),
    )


def _wind_card(outlook: Outlook) -> Content:
    view, wind = outlook.view, outlook.score.wind
    lost = outlook.wind_at_risk
    return paragraphs(
        _term(f"Wind {in_full(wind)}", WIND),
        joined((f"It multiplies the haul. {_wind_rules(view)}", _grades()), "\n"),
        f"A hit or a lucky dig would now cost {in_full(lost)} wind." if lost else "",
        _DEPTH,
    )


def _insights_card(outlook: Outlook) -> Content:
    near, deep = outlook.waiting
    found = sailing.patterns_found(outlook)
    title = f"{counted(near + deep, 'insight(s)')} to find{f', {deep} deep' if deep else ''}"
    return paragraphs(
        _term(title, WIND),
        _COUNTING if near + deep else "Plain digs will open new clues, and with them new insights.",
        _KEPT.format(cell_name(outlook.kept_insight)) if outlook.kept_insight else "",
        f"Found here: {found}." if found else "",
        _ONCE,
        _patterns(outlook),
    )


def _quota_card(outlook: Outlook) -> Content:
    if not outlook.score.quota:
        return Content("This island asks no score. What you make still counts for the voyage.")
    hull = outlook.shortfall_hull
    return paragraphs(
        _term(f"Quota {in_full(outlook.score.quota)}", "$gold"),
        joined(("If you sail now:", sailing.verdict(outlook))),
        Content.styled(f"The shortfall would cost {hull} hull." if hull else "", "bold $bad"),
        _quota_rules(outlook.view),
        sailing.reward_ladder(outlook),
    )
