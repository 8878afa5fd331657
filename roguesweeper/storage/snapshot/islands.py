"""What must hold between the current island of a save and its board."""

from roguesweeper.campaign.score import MAX_FACTOR, Score
from roguesweeper.campaign.state import Advice, Visit
from roguesweeper.campaign.turn_events import Reason
from roguesweeper.engine.board import Board
from roguesweeper.engine.layout import Layout
from roguesweeper.goals.base import Targets
from roguesweeper.packs.models.content import Content
from roguesweeper.storage.documents import InvalidField
from roguesweeper.storage.snapshot.cells import require_within
from roguesweeper.storage.snapshot.checks import require_named

_SCORERS = (
    *("islands", "bosses", "seas", "ranks", "ships"),
    *("relics", "tools", "mines", "challenges", "assists"),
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


def _check_advice(advice: Advice, board: Board) -> None:
    grid, field, safe = board.grid, "island.advice", board.layout.safe
    require_within(grid, advice.known_safe, safe, f"{field}.known_safe", "holds a mine")
    require_within(grid, advice.among, safe, f"{field}.among", "holds a mine")
    if advice.kind in ("hit", "lucky"):
        require_within(grid, advice.focus, advice.revealed, f"{field}.focus", "was not dug")
        if advice.focus.bit_count() != 1:
            raise InvalidField(f"{field}.focus", "it must be one cell")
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
    if len(score.credit) > len(truth):
        raise InvalidField(f"{field}.credit", "it has more sets of cells than the island has kinds")
    for ruled_out, cells in zip(score.credit, truth, strict=False):
        require_within(grid, ruled_out, ~cells, f"{field}.credit", "is not what it is said to be")
