"""The current island in a save: its goal, chests, tide and advice."""

from dataclasses import replace

from roguesweeper.campaign.state import Advice, Chest, Visit
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.notation import cell_name
from roguesweeper.goals.base import Targets
from roguesweeper.packs.models.content import Content
from roguesweeper.storage.documents import InvalidField
from roguesweeper.storage.snapshot.cells import cells_text, read_cell, read_cells, require_within
from roguesweeper.storage.snapshot.models import SavedAdvice, SavedIsland
from roguesweeper.storage.snapshot.scores import read_score, score_table
from roguesweeper.storage.toml_text import Table

_CELLS_OF_ADVICE = ("focus", "known_safe", "revealed", "among")
_SETS_OF_CELLS = ("targets", "caches_claimed", "paved", "moorings")


def island_table(visit: Visit, board: Board) -> Table:
    advice, grid = visit.advice, board.grid
    return {
        **{name: getattr(visit, name) for name in SavedIsland.model_fields},
        **{name: cells_text(grid, getattr(visit, name)) for name in _SETS_OF_CELLS},
        "landing": cell_name(visit.landing),
        "last_dig": visit.last_dig and cell_name(visit.last_dig),
        "chests": [{**vars(chest), "cell": cell_name(chest.cell)} for chest in visit.chests],
        "advice": advice and _advice_table(advice, grid),
        "score": score_table(visit.score, grid),
    }


def read_island(saved: SavedIsland, board: Board, content: Content) -> Visit:
    grid, fields = board.grid, dict(saved)
    for name in _SETS_OF_CELLS:
        fields[name] = read_cells(grid, fields[name], f"island.{name}")
    for name in ("landing", "last_dig"):
        if fields[name] is not None:
            fields[name] = read_cell(grid, fields[name], f"island.{name}")
    fields["chests"] = tuple(
        replace(Chest(**dict(it)), cell=read_cell(grid, it.cell, f"island.chests[{n}].cell"))
        for n, it in enumerate(saved.chests, 1)
    )
    fields["advice"] = saved.advice and _read_advice(saved.advice, grid)
    fields["score"] = read_score(saved.score, board.layout, content)
    visit = Visit(**fields)
    _check(visit, board)
    return visit


def _advice_table(advice: Advice, grid: Grid) -> Table:
    cells = {name: cells_text(grid, getattr(advice, name)) for name in _CELLS_OF_ADVICE}
    supposed = [cells_text(grid, mines) for mines in advice.supposed] or None
    return vars(advice) | cells | {"supposed": supposed}


def _read_advice(saved: SavedAdvice, grid: Grid) -> Advice:
    fields = dict(saved)
    for name in _CELLS_OF_ADVICE:
        fields[name] = read_cells(grid, fields[name], f"island.advice.{name}")
    fields["supposed"] = tuple(
        read_cells(grid, cells, "island.advice.supposed") for cells in saved.supposed
    )
    return Advice(**fields)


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


def _check(visit: Visit, board: Board) -> None:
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
