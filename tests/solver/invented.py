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
_ZERO = 128
"""The byte that stands for a sum of 0, since sums can be negative."""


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
    summed = {
        1 << index: clue
        for clue, cells in view.clues.items()
        if clue.display not in (Display.BLANK, Display.READING)
        for index in indices(cells)
    }
    read = {clue: cells for clue, cells in view.clues.items() if clue.display is Display.READING}

    @cache
    def may_add_up(sums):
        totals = zip(summed.values(), sums.to_bytes(len(summed), "little"), strict=True)
        return all(clue.allows(total - _ZERO) for clue, total in totals)

    @cache
    def may_lie(mines):
        tallied = all((mines & cells).bit_count() == count for cells, count in view.tallies)
        return tallied and _reads(view, mines, read) and is_lawful(view.setup, mines)

    adds = [_adds_to_sums(view, place, summed) for place in range(len(view.shown))]
    zeros = int.from_bytes([_ZERO] * len(summed))
    beside_a_blank = view.grid.grow(view.clues.get(BLANK, 0))
    free = view.hidden & ~view.known_safe & ~beside_a_blank
    for placed, sums in _placements(view, adds, free, (), zeros):
        if may_add_up(sums) and may_lie(sum(placed)):
            layout = Layout(view.setup, placed)
            if not view.opened & layout.blanks ^ view.clues.get(BLANK, 0):
                yield layout


def _adds_to_sums(view, place, summed):
    """For each cell, what a mine of that stock there adds to all the sums, at one byte a sum."""
    adds = {}
    for mine in (1 << index for index in indices(view.grid.land & ~view.opened)):
        alone = Layout(view.setup, tuple(mine * (it == place) for it in range(len(view.shown))))
        adds[mine] = sum(
            total << 8 * byte
            for total, cells in alone.sums.items()
            for byte, bit in enumerate(summed)
            if bit & cells
        )
    return adds


def _placements(view, adds, free, placed, sums):
    """Each way to lay the stocks that are not yet `placed`, with the sums that it makes."""
    place = len(placed)
    shown, added = view.shown[place], adds[place].__getitem__
    sums += sum(added(1 << index) for index in indices(shown))
    cells = [1 << index for index in indices(free & view.setup.stocks[place].zone)]
    for chosen in combinations(cells, view.mines_left()[place]):
        mines = sum(chosen) | shown
        so_far = (*placed, mines), sums + sum(map(added, chosen))
        if place + 1 < len(adds):
            yield from _placements(view, adds, free & ~mines, *so_far)
        else:
            yield so_far


def _reads(view, mines, read):
    return all(
        reading.value(view.grid, index, mines) == clue.value
        for clue, cells in read.items()
        for reading, marked in view.setup.readings
        for index in indices(cells & marked)
    )
