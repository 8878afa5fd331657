"""The boards from which drills are played out, each laid so that its topic is likely to come up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.drills.topics import Topic
from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import LEGIBLE_SUMS
from roguesweeper.engine.grid import ORTHOGONAL, Grid, Mask
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.generator.lawful import Mender
from roguesweeper.generator.recipe import Placement, Special
from roguesweeper.generator.setups import under_rule, zone_of
from roguesweeper.solver.geometry import pick, pick_many, within
from roguesweeper.solver.grading.grades import InsightPattern


class _Ground(NamedTuple):
    grid: Grid
    percents: tuple[int, int]
    """The least and the most mines."""
    first_clues: int = 0
    """How many clues are open at the start. With 0, play starts from a blank."""


# These are set by the benchmark. Most twists tell so much that only a dense board leaves one stuck,
# and where each cell bears on many, a large board is slow to deal and wearing to read.
_PLAIN = _Ground(Grid.rectangle(9, 7), (22, 30))
_TWISTED = _Ground(Grid.rectangle(7, 6), (32, 42), 4)
_CROWDED = _Ground(Grid.rectangle(6, 5), (38, 48), 6)
_WIDE = _Ground(Grid.rectangle(5, 4), (32, 42), 4)
_GROUNDS = {
    InsightPattern.ONE_ONE: _PLAIN,
    InsightPattern.ONE_TWO: _PLAIN,
    InsightPattern.OVERLAP: _Ground(_PLAIN.grid, (32, 42)),
    InsightPattern.CHAIN: _Ground(_CROWDED.grid, (28, 40), 4),
    InsightPattern.WHAT_IF: _Ground(Grid.rectangle(5, 5), (18, 26), 4),
    InsightPattern.LAW: _Ground(_CROWDED.grid, (30, 42), 4),
    InsightPattern.LINE_TOTAL: _CROWDED,
}
_SQUARE_GRID = Grid.rectangle(6, 6)
"""For a law that an oblong cannot obey, such as one that fills each row and column alike."""
_RIM_PERCENT, _FAR_PERCENT = 70, 12
_MOST_MOVES = 30
_WALLS = {InsightPattern.ONE_TWO_ONE: ".*.*.", InsightPattern.ONE_TWO_TWO_ONE: "*..**..*"}
"""The cells behind a run of clues. Without its outer mines, a 1-2-2-1 would cascade open."""
_BEFORE_WALL_PERCENT = 12


def opening(topic: Topic, rng: Rng) -> Board | None:
    """A board to play a drill out from, or None if this try made none."""
    if topic.pattern in _WALLS:
        return _at_a_wall(_WALLS[topic.pattern], rng)
    if topic.pattern is InsightPattern.MINE_COUNT:
        return _last_of_a_kind(topic.special, rng) if topic.special else _endgame(rng)
    return _landed(topic, rng)


def _ground_for(topic: Topic) -> _Ground:
    if topic.special:
        return _WIDE if topic.is_wide else _CROWDED
    return _GROUNDS.get(topic.pattern, _TWISTED) if topic.pattern else _TWISTED


def _landed(topic: Topic, rng: Rng) -> Board | None:
    grid, percents, first_clues = _ground_for(topic)
    rule, total = topic.rule, _some_mines(grid.land, percents, rng)
    setup = under_rule(Setup(grid, (Stock(PLAIN, total, grid.land),)), rule, rng)
    if any(law.objection(grid, law.nearest_total(grid, total)) for law in setup.laws):
        grid = _SQUARE_GRID
        setup = under_rule(Setup(grid, (Stock(PLAIN, total, grid.land),)), rule, rng)
    for law in setup.laws:
        total = law.nearest_total(grid, total)
    stocks = [replace(setup.stocks[0], count=total)]
    if special := topic.special:
        zone = zone_of(special.placement, grid, pick(grid.land & ~grid.coast, rng))
        stocks = [
            Stock(PLAIN, total - special.count, grid.land),
            Stock(special.kind, special.count, zone),
        ]
    setup = replace(setup, stocks=tuple(stocks))
    start = pick(grid.land, rng)
    landing = _patch(grid, start, first_clues, grid.land, rng) if first_clues else grid.grow(start)
    rooms = [stock.zone & ~landing for stock in stocks]
    if (placed := _placed(setup, rooms, rng)) is None:
        return None
    counted = (replace(it, count=at.bit_count()) for it, at in zip(stocks, placed, strict=True))
    layout = Layout(replace(setup, stocks=tuple(counted)), placed, salt=rng.word())
    is_legible = all(shown in LEGIBLE_SUMS for shown in layout.sums)
    return Board(layout, layout.cascade(landing)) if is_legible else None


def _placed(setup: Setup, rooms: Sequence[Mask], rng: Rng) -> tuple[Mask, ...] | None:
    """The cells of each kind of mine. For want of room, there may be fewer than its stock."""
    if setup.laws:
        mender = Mender(setup, rooms, rng)
        return mender.mended([mender.laid(setup.mines)], 0, _MOST_MOVES)
    placed: list[Mask] = []
    for stock, room in reversed([*zip(setup.stocks, rooms, strict=True)]):
        placed.insert(0, pick_many(room & ~sum(placed), stock.count, rng))
    return tuple(placed)


def _at_a_wall(wall: str, rng: Rng) -> Board | None:
    """A board with the pattern along a straight wall. A mine before the wall reduces it."""
    grid, forward = _PLAIN.grid, rng.choice(ORTHOGONAL)
    is_level = forward[0] != 0
    length, depth = (grid.width, grid.height) if is_level else (grid.height, grid.width)
    line, spare = rng.between(2, depth - 3), len(wall) - len(wall.strip("*"))
    start = rng.between(-spare // 2, length - len(wall) + spare // 2)
    cells = [(line, at) if is_level else (at, line) for at in range(start, start + len(wall))]
    drawn = {cell: sign for cell, sign in zip(cells, wall, strict=True) if cell in grid}
    behind = grid.mask(drawn)
    planted = grid.mask(cell for cell, sign in drawn.items() if sign == "*")
    inner = cells[spare // 2 : len(cells) - spare // 2]
    clues = grid.shift(grid.mask(inner[1:-1]), forward)
    before = grid.shift(grid.mask(inner), forward)
    for _ in range(2):
        before |= grid.shift(before, forward)
    rest = grid.land & ~(behind | before)
    mines = planted | pick_many(rest, _some_mines(rest, _PLAIN.percents, rng), rng)
    mines |= grid.mask(c for c in grid.cells(before & ~clues) if rng.chance(_BEFORE_WALL_PERCENT))
    layout = _plain_layout(mines)
    opened = layout.cascade(before & layout.safe)
    return Board(layout, opened) if opened & layout.blanks and not opened & behind else None


def _endgame(rng: Rng) -> Board:
    """All is open but the mines and a pocket by the edge."""
    grid = _PLAIN.grid
    seed = pick(grid.coast, rng)
    pocket = _patch(grid, grid.grow(seed), rng.between(9, 12), within(grid, seed, 3), rng)
    mines = pick_many(pocket, rng.between(3, 5), rng) | _mines_round(grid, pocket, rng)
    layout = _plain_layout(mines)
    return Board(layout, layout.cascade(layout.safe & ~pocket))


def _last_of_a_kind(special: Special, rng: Rng) -> Board:
    """An endgame astride the edge of the kind's zone, in which no other kind is still hidden."""
    grid = _TWISTED.grid
    chest = pick(grid.land & ~grid.coast, rng)
    zone = zone_of(special.placement, grid, chest)
    if special.placement is Placement.CHEST:
        # A chest's own clue would count its whole ring, and leave the zone nothing to tell.
        grid = Grid(grid.width, grid.height, grid.land & ~chest)
    near = within(grid, pick(zone & grid.grow(grid.land & ~zone), rng), 2)
    inside = pick_many(near & zone, rng.between(6, 8), rng)
    pocket = inside | pick_many(grid.grow(inside) & ~zone, rng.between(2, 3), rng)
    hidden, found = pick_many(inside, inside.bit_count() // 2, rng), _mines_round(grid, pocket, rng)
    stocks = (
        Stock(PLAIN, found.bit_count(), grid.land),
        Stock(special.kind, hidden.bit_count(), zone),
    )
    layout = Layout(Setup(grid, stocks), (found, hidden))
    return Board(layout, layout.cascade(layout.safe & ~pocket), shown=found)


def _patch(grid: Grid, cells: Mask, size: int, bounds: Mask, rng: Rng) -> Mask:
    while cells.bit_count() < size:
        cells |= pick(grid.spread(cells, ORTHOGONAL) & bounds & ~cells, rng)
    return cells


def _mines_round(grid: Grid, pocket: Mask, rng: Rng) -> Mask:
    """Mines outside the pocket, thickest on its rim so that few clues look into it."""
    rim, far = grid.grow(pocket) & ~pocket, grid.land & ~grid.grow(pocket)
    shares = (rim, _RIM_PERCENT), (far, _FAR_PERCENT)
    return sum(pick_many(cells, cells.bit_count() * share // 100, rng) for cells, share in shares)


def _some_mines(cells: Mask, percents: tuple[int, int], rng: Rng) -> int:
    return cells.bit_count() * rng.between(*percents) // 100


def _plain_layout(mines: Mask) -> Layout:
    return Layout(Setup.plain(_PLAIN.grid.width, _PLAIN.grid.height, mines.bit_count()), (mines,))
