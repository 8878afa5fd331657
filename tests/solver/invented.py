"""Kinds, rules and small boards invented at random, and the truth about them by brute force."""

from dataclasses import replace
from functools import cache
from itertools import combinations

from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import BLANK, Display, Mark
from roguesweeper.engine.grid import AROUND, Grid, indices
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.generator.lawful import Mender
from roguesweeper.generator.setups import under_rule
from roguesweeper.solver.geometry import pick, pick_many
from tests.rules import RULES, is_lawful

OFFSETS = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if down or right]
MARKS = [
    Mark(Display.RANGE),
    Mark(Display.RANGE, 2),
    Mark(Display.PARITY),
    Mark(Display.MIRAGE),
]


def invented_area(rng):
    return tuple(sorted(rng.sample(OFFSETS, rng.between(3, 9))))


def invented_kind(rng, symbol):
    area = AROUND if rng.chance(40) else invented_area(rng)
    return MineKind(f"kind_{symbol}", symbol, rng.choice([-2, -1, 1, 2, 3]), area)


def some_of(rng, cells, percent):
    return sum(1 << index for index in indices(cells) if rng.chance(percent))


def invented_board(rng, width=4, height=3, most=2, symbols=None):
    """A small board part of the way through a game, with every feature now and then."""
    frame = Grid.rectangle(width, height)
    grid = Grid(width, height, frame.land & ~some_of(rng, frame.land, 8))
    symbols = "AB"[: rng.below(3)] if symbols is None else symbols
    kinds = [PLAIN] + [invented_kind(rng, symbol) for symbol in symbols]
    free, stocks, placed = grid.land, [], []
    for kind in kinds:
        count = rng.between(1, most + (len(kinds) == 1))
        mines = sum(1 << index for index in rng.sample(list(indices(free)), count))
        zone = grid.land if rng.chance(70) else mines | some_of(rng, grid.land, 50)
        stocks.append(Stock(kind, mines.bit_count(), zone))
        placed.append(mines)
        free &= ~mines
    setup = Setup(
        grid,
        tuple(stocks),
        marks=((rng.choice(MARKS), some_of(rng, grid.land, 40)),) if rng.chance(40) else (),
        boosted=some_of(rng, grid.land, 30) if rng.chance(25) else 0,
        tallied=(grid.row(rng.below(height)),) if rng.chance(25) else (),
        safe=some_of(rng, free, 8),
    )
    layout = Layout(setup, tuple(placed), rng.word())
    opened = layout.cascade(some_of(rng, free, 50))
    return Board(layout, opened, some_of(rng, free & ~opened, 20), some_of(rng, layout.mines, 15))


def ruled_board(name, rng, width=4, height=4, mines=5, kinds=True):
    """The same under one of `RULES`, half the time with a special mine or two."""
    frame, placed = Grid.rectangle(width, height), None
    while placed is None:
        grid = Grid(width, height, frame.land & ~some_of(rng, frame.land, 6))
        setup = under_rule(Setup(grid, (Stock(PLAIN, 0, grid.land),)), RULES[name], rng)
        total = rng.between(mines - 1, mines + 1)
        for law in setup.laws:
            total = law.nearest_total(grid, total)
            setup = replace(setup, clearing=grid.grow(grid.bit((0, 0))))
        room = grid.land & ~setup.clearing if name == "blocks" else grid.land
        placed = Mender(setup, [room], rng).mended([pick_many(room, total, rng)], 0, 200)
    (cells,), stocks = placed, [Stock(PLAIN, total, grid.land)]
    if kinds and rng.chance(50):
        special = pick(cells, rng) | pick(cells, rng) * rng.below(2)
        count, placed = special.bit_count(), (cells ^ special, special)
        stocks = [Stock(PLAIN, total - count, grid.land)]
        stocks.append(Stock(invented_kind(rng, "A"), count, grid.land))
    tallied = setup.tallied + ((grid.row(rng.below(height)),) if rng.chance(15) else ())
    layout = Layout(replace(setup, stocks=tuple(stocks), tallied=tallied), placed, rng.word())
    opened = layout.cascade(some_of(rng, layout.safe, 40))
    return Board(layout, opened, shown=some_of(rng, layout.mines, 15))


def fitting_layouts(view):
    """Every layout that could show this view, judged by the engine's own sums and blanks."""

    @cache
    def may_lie(mines):
        tallied = all((mines & cells).bit_count() == count for cells, count in view.tallies)
        return tallied and is_lawful(view.setup, mines)

    beside_a_blank = view.grid.grow(view.clues.get(BLANK, 0))
    for placed in _placements(view, 0, view.hidden & ~view.known_safe & ~beside_a_blank):
        if may_lie(sum(placed)):
            layout = Layout(view.setup, placed)
            if all(_could_show(layout, clue, cells) for clue, cells in view.clues.items()):
                yield layout


def _placements(view, place, free):
    if place == len(view.shown):
        yield ()
        return
    cells = [1 << index for index in indices(free & view.setup.stocks[place].zone)]
    for chosen in combinations(cells, view.mines_left()[place]):
        for rest in _placements(view, place + 1, free & ~sum(chosen)):
            yield (sum(chosen) | view.shown[place], *rest)


def _could_show(layout, clue, cells):
    if clue.display is Display.BLANK:
        return not cells & ~layout.blanks
    if cells & layout.blanks:
        return False
    if clue.display is Display.READING:
        return not cells & ~layout.clues.get(clue, 0)
    return all(clue.allows(total) for total, where in layout.sums.items() if where & cells)
