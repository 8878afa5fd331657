"""What must hold between the current island of a save and its board."""

from dataclasses import replace

from roguesweeper.campaign.score import MAX_FACTOR, Score
from roguesweeper.campaign.turn_events import Reason
from roguesweeper.campaign.visit import Advice, Visit
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.layout import Layout
from roguesweeper.foes.fleet import Fleet
from roguesweeper.goals.base import Targets
from roguesweeper.packs.models.content import Content
from roguesweeper.storage.documents import InvalidField
from roguesweeper.storage.snapshot.cells import require_within
from roguesweeper.storage.snapshot.checks import require_entry, require_named

_SCORERS = (
    *("islands", "bosses", "seas", "ranks", "ships"),
    *("relics", "tools", "mines", "foes", "challenges", "assists"),
)
"""The tables whose entries can add to a score."""


def check_island(visit: Visit, board: Board, content: Content) -> None:
    grid, safe = board.grid, board.layout.safe
    chests = grid.mask(chest.cell for chest in visit.chests)
    kind = visit.goal.rules.targets
    targets = {
        Targets.SAFE_CELLS: (safe, "holds a mine"),
        Targets.MINES: (board.shown, "shows no mine"),
    }
    for field, cells, (allowed, otherwise) in (
        ("landing", grid.bit(visit.landing), (board.opened, "is not open")),
        ("chests", chests, (safe, "holds a mine")),
        ("targets", visit.targets, targets.get(kind, (grid.land, "is in the water"))),
        ("caches_claimed", visit.caches_claimed, (visit.targets, "is not one of the targets")),
        ("paved", visit.paved, (board.shown, "shows no mine")),
    ):
        require_within(grid, cells, allowed, f"island.{field}", otherwise)
    if visit.advice:
        _check_advice(visit.advice, board)
    if chests.bit_count() < len(visit.chests):
        raise InvalidField("island.chests", "two of them lie on one cell")
    if kind is not Targets.NONE and not visit.targets:
        raise InvalidField("island.targets", f"the goal {visit.goal} needs at least one")
    if visit.has_tide and not visit.full_tide:
        raise InvalidField("island.full_tide", "it must be 1 or more")
    _check_score(visit.score, board.layout, content)
    check_fleet(visit.fleet, grid, "island.fleet")
    for number, foe in enumerate(visit.fleet.foes, 1):
        require_entry(content, "foes", foe.kind.id, f"island.fleet.foes[{number}].kind")


def completed(visit: Visit, board: Board, content: Content) -> Visit:
    """With what a save leaves out: each foe's kind and, in an older one, the insights that wait."""
    foes = tuple(
        replace(foe, kind=visit.foe_terms.kind(content, foe.kind.id)) for foe in visit.fleet.foes
    )
    insights = visit.score.insights
    if not insights.waiting:
        insights = insights.updated(board.view, by_insight=False).insights
    score = replace(visit.score, insights=insights)
    return replace(visit, fleet=replace(visit.fleet, foes=foes), score=score)


def check_fleet(fleet: Fleet, grid: Grid, within: str) -> None:
    rows, columns = range(-1, grid.height + 1), range(-1, grid.width + 1)
    for number, foe in enumerate(fleet.foes, 1):
        field = f"{within}.foes[{number}]"
        if not all(row in rows and column in columns for row, column in foe.path):
            raise InvalidField(f"{field}.course", "it leads more than one cell off the board")
        if foe.steps_left < 1:
            raise InvalidField(f"{field}.step", "it must be short of the end of its course")


def _check_advice(advice: Advice, board: Board) -> None:
    grid, field, safe = board.grid, "island.advice", board.layout.safe
    require_within(grid, advice.known_safe, safe, f"{field}.known_safe", "holds a mine")
    require_within(grid, advice.chain, board.layout.mines, f"{field}.chain", "holds no mine")
    if advice.kind in ("hit", "lucky", "misfire"):
        require_within(grid, advice.focus, advice.revealed, f"{field}.focus", "was not dug")
    else:
        named = advice.chain or safe & board.hidden
        require_within(grid, advice.focus, named, f"{field}.focus", "is not what the hint says")
    if advice.focus.bit_count() != 1:
        raise InvalidField(f"{field}.focus", "it must be one cell")
    for cells, truth in zip(advice.credit, (safe, *board.layout.placed), strict=False):
        require_within(grid, cells, ~truth, f"{field}.credit", "is not what it is said to be")
    if len(advice.supposed) not in (0, len(board.layout.placed)):
        raise InvalidField(f"{field}.supposed", "it needs one set of cells for each kind of mine")


def _check_score(score: Score, layout: Layout, content: Content) -> None:
    field, grid = "island.score", layout.grid
    for cause in score.shares.keys() - set(Reason):
        require_named(content, _SCORERS, cause, f"{field}.shares")
    if not (0 <= score.haul <= MAX_FACTOR and 1 <= score.wind <= MAX_FACTOR):
        raise InvalidField(
            f"{field}.shares", "they add up to no haul and wind that an island can have"
        )
    truth = (layout.safe, *layout.placed)
    credits = {f"{field}.insights.credit": score.insights.credit}
    for number, lead in enumerate(score.insights.waiting, 1):
        credits[f"{field}.insights.waiting[{number}].credit"] = lead.insight.credit
    for name, credit in credits.items():
        if len(credit) > len(truth):
            raise InvalidField(name, "it has more sets of cells than the island has kinds")
        for ruled_out, cells in zip(credit, truth, strict=False):
            require_within(grid, ruled_out, ~cells, name, "is not what it is said to be")
