"""A score as a table: each cause with its haul and its wind, and the score that they make."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from textual.content import Content

from roguesweeper.campaign.ashore.departure import ScoreLine, Tally
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Reason, Source
from roguesweeper.engine.figures import Exact, factors_of, in_short, rounded
from roguesweeper.ui.cards import ware_label
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.run.narration import HAUL, WIND, plus_or_minus, times_by
from roguesweeper.ui.widgets.text import literal
from roguesweeper.ui.widgets.typeset import Words, muted, ruled, spread

_REASONS = {
    Reason.DIG: "Your digging",
    Reason.LANDING: "Base",
    Reason.GROUND: "Cells opened",
    Reason.CHEST: "Chests",
    Reason.GOAL: "The goal",
    Reason.INSIGHT: "Insights",
    Reason.HIT: "Hits",
    Reason.LUCK: "Guesses",
    Reason.BLAST: "Mines fired",
    Reason.SINKING: "Foes sunk",
    Reason.VOLLEY: "Several at once",
    Reason.FRIEND: "A friend struck",
}
_COLUMN = 9
_WITH_RUNNING_SCORE = 44


def heading(width: int) -> Content:
    return _row("", muted("haul"), muted("wind"), muted("score"), width)


def rows(view: VoyageView, tally: Tally, width: int, most: int = 99) -> Iterator[Content]:
    """What was played, and then what fires at the tally, each with the score so far.

    If they are more than `most`, all that the rules alone gave shares one.
    """
    lines = [*_in_order(tally.played), *tally.closing]
    if len(lines) > most:
        own = [line for line in lines if isinstance(line.cause, Reason)]
        whole = ScoreLine(Reason.DIG, sum(it.haul for it in own), sum(it.wind for it in own))
        lines = [whole, *(line for line in lines if line not in own)]
    haul: Exact = 0
    wind: Exact = 0
    for line in lines:
        haul, wind = haul + line.haul, wind + line.wind
        parts = _part(line.haul, line.factor, HAUL), _part(line.wind, line.factor, WIND)
        so_far = in_short(rounded(haul * wind)) if haul * wind else ""
        yield _row(_label(view, line), *parts, so_far, width)


def total(tally: Tally, width: int) -> Content:
    score = tally.score
    figures = factors_of(score.haul, score.wind)
    haul = Content.styled(figures[0], f"reverse {HAUL}")
    wind = Content.styled(figures[1], f"reverse {WIND}")
    return _row("Score", haul, wind, in_short(score.total), width).stylize("bold")


def in_the_panel(view: VoyageView, tally: Tally, width: int) -> list[Content]:
    lines = rows(view, tally, width)
    heads = Content.assemble("haul", "wind".rjust(_COLUMN))
    return [inspectable(line, "score") for line in (ruled("Score", heads, width), *lines)]


def _in_order(played: Sequence[ScoreLine]) -> list[ScoreLine]:
    places = {reason: place for place, reason in enumerate(_REASONS)}

    def place(line: ScoreLine) -> int:
        return places.get(line.cause, 0) if isinstance(line.cause, Reason) else len(places)

    return sorted((line for line in played if line.haul or line.wind), key=place)


def _label(view: VoyageView, line: ScoreLine) -> Words:
    match line.cause:
        case Source("relics", name):
            return ware_label(view.content, Item("relics", name))
        case Source():
            return view.content.name_of(*line.cause)
        case _:
            return _REASONS.get(line.cause, line.cause.capitalize())


def _part(by: Exact, factor: Fraction | None, tone: str) -> Content:
    if by and factor:
        return Content.styled(times_by(factor), f"bold {tone}")
    return Content.styled(plus_or_minus(by) if by else "", tone if by > 0 else "$bad")


def _row(label: Words, haul: Words, wind: Words, score: Words, width: int) -> Content:
    cells = map(literal, (haul, wind, score) if width >= _WITH_RUNNING_SCORE else (haul, wind))
    columns = (cell.pad_left(max(1, _COLUMN - cell.cell_length)) for cell in cells)
    return spread(label, Content.assemble(*columns), width)
