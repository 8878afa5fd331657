"""A voyage's score, islands, patterns and totals, as the ending and the logbook set them."""

from collections.abc import Mapping, Sequence

from textual.content import Content

from roguesweeper.campaign.profile import ShipBest
from roguesweeper.campaign.score import IslandResult, best_of
from roguesweeper.campaign.voyage_words import patterns_line, shown_totals
from roguesweeper.engine.figures import in_full, in_short
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.ui.widgets.typeset import joined, muted, spread

_GAP = 2


def figure(number: int, room: int = 19) -> str:
    """Exact if that fits the room."""
    exact = in_full(number)
    return exact if len(exact) <= room else in_short(number)


def score_line(name: str, score: int) -> Content:
    return joined((muted(name), Content.styled(figure(score), "bold $gold")))


def best_island_line(islands: Sequence[IslandResult]) -> Content:
    best = best_of(islands)
    return joined((score_line("Best island", best.score), f"at {best.name}")) if best else Content()


def ship_best(best: ShipBest) -> Content:
    won = "" if best.rank is None else f"Won at rank {best.rank}."
    return joined(
        (Content.styled(won, "$good"), score_line("Best score", best.score) if best.score else "")
    )


def patterns_found(patterns: Mapping[InsightPattern, int]) -> Content:
    return joined((muted("Patterns"), patterns_line(patterns))) if patterns else Content()


def totals_table(totals: Mapping[str, int], width: int, columns: int) -> list[Content]:
    each = (width - _GAP * (columns - 1)) // columns
    cells = [
        spread(muted(name), Content.styled(figure(count, 7), "bold"), each)
        for name, count in shown_totals(totals).items()
    ]
    return [joined(cells[at : at + columns], " " * _GAP) for at in range(0, len(cells), columns)]


def islands_table(islands: Sequence[IslandResult], width: int) -> list[Content]:
    """Each island's score against its quota."""
    room = width // 4
    quotas = [f"of {figure(it.quota, room)}" if it.quota else "" for it in islands]
    widest = max(map(len, quotas), default=0)
    lines = []
    for island, quota in zip(islands, quotas, strict=True):
        met = island.score >= island.quota
        sign = Content.styled("✗", "$bad") if fell_short(island) else Content.styled("✓", "$good")
        name = Content.styled(island.name, "bold" if island.boss else "")
        score = Content.styled(figure(island.score, room + 2), "bold $gold" if met else "$bad")
        lines.append(
            spread(joined((sign, name)), joined((score, muted(quota.ljust(widest)))), width)
        )
    return lines


def fell_short(island: IslandResult) -> bool:
    return not island.goal_met or island.score < island.quota
