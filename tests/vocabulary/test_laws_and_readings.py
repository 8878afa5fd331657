"""The words for laws and readings."""

from dataclasses import replace

from roguesweeper.engine.actions import Dig
from roguesweeper.engine.clues import Display
from roguesweeper.engine.grid import ORTHOGONAL
from roguesweeper.engine.random import Rng
from roguesweeper.generator.recipe import Cover, Pattern
from roguesweeper.generator.setups import under_rule
from roguesweeper.solver.grading.grades import InsightPattern
from tests.rules import READINGS, RULES, ring_runs
from tests.vocabulary.scenes import ISLE, after, arrived, noted, noting
from tests.vocabulary.scored import scored
from tests.vocabulary.words import covers, each
from tests.voyages import on_board

EVERY_OTHER = Cover(Pattern.CHEQUER, 100)


def ruled(part):
    rule = f'[rules.twist]\nname = "Twist"\nparts = [{{ {part} }}]'
    voyage = arrived(replace(ISLE, rule="twist"), extra=rule)
    assert not voyage.view.visit.rule_dropped
    return voyage


@each(
    "part",
    ("part", "fields", "is_obeyed"),
    [
        (
            "shapes",
            'shapes = [["x.x"]], turned = false, most = 1',
            lambda grid, mines: not mines & grid.shift(mines, (0, 2)),
        ),
        (
            "neighbours",
            'area = [".x.", "xox", ".x."], least = 1',
            lambda grid, mines: not mines & ~grid.spread(mines, ORTHOGONAL),
        ),
        (
            "lines",
            "mines = 2, columns = false",
            lambda grid, mines: {(row & mines).bit_count() for row in grid.rows()} == {2},
        ),
        (
            "connected",
            "corners = true",
            lambda grid, mines: grid.flood(mines & -mines, mines) == mines,
        ),
    ],
)
def test_an_island_obeys_its_law(part, fields, is_obeyed):
    layout = ruled(f'part = "{part}", {fields}').board.layout
    assert layout.mines
    assert is_obeyed(layout.grid, layout.mines)


def shows_everywhere(part, definition):
    layout = ruled(f"{part}, percent = 40").board.layout
    grid, marked = layout.grid, layout.setup.marked & layout.safe & ~layout.blanks
    mines, land = {*grid.cells(layout.mines)}, {*grid.cells(grid.land)}
    shown = [layout.clue(cell)[:2] for cell in grid.cells(marked)]
    return shown and shown == [
        (Display.READING, definition(cell, mines, land)) for cell in grid.cells(marked)
    ]


@covers("part", "runs")
@each("RunMeasure", ("shows", "measure"), [("count", len), ("longest", max), ("shortest", min)])
def test_what_a_clue_tells_of_the_runs_in_its_ring(shows, measure):
    part = f'part = "runs", shows = "{shows}"'
    assert shows_everywhere(part, lambda cell, mines, land: measure(ring_runs(cell, mines)))


@each("part", ("part", "name"), [("sight", "lookout"), ("difference", "colours")])
def test_what_a_reading_shows(part, name):
    assert shows_everywhere(f'part = "{part}"', READINGS[name][1])


@covers("Pattern", "chequer")
def test_the_chequer_marks_every_other_cell():
    setup = ruled('part = "boost", pattern = "chequer", percent = 100').view.board.setup
    assert setup.grid.cells(setup.boosted) == [
        cell for cell in setup.grid.cells(setup.grid.land) if sum(cell) % 2
    ]


@each(
    "InsightPattern",
    ("pattern", "rule", "drawing", "cell"),
    [
        ("law", "loners", "..*.* .*... ..... ..*.. ....X L....", (0, 1)),
        ("reading", "flotilla", ".... *X.* .... L...", (1, 1)),
    ],
)
def test_a_relic_can_wait_for_an_insight_under_a_rule(pattern, rule, drawing, cell):
    def noted_for(wanted):
        condition = f'if = [{{ check = "pattern", patterns = ["{wanted}"] }}]'
        voyage = scored(noting("insight", more=condition), drawing=drawing)
        layout, board = voyage.board.layout, voyage.board
        parts = [
            replace(it, cover=EVERY_OTHER) if hasattr(it, "cover") else it for it in RULES[rule]
        ]
        layout = replace(layout, setup=under_rule(layout.setup, parts, Rng(0)))
        board = replace(board, layout=layout)
        voyage = on_board(voyage, board)
        return noted(after(voyage, Dig(cell)))

    assert [other for other in InsightPattern if noted_for(other)] == [pattern]


@covers("part", "table")
def test_marked_cells_show_their_sum_through_the_table():
    layout = ruled('part = "table", shows = [0, 1, 2], percent = 50').board.layout
    coded = layout.setup.coded & layout.safe & ~layout.blanks
    assert coded
    for total, cells in layout.sums.items():
        for cell in layout.grid.cells(cells & coded):
            assert layout.clue(cell)[:2] == (Display.TABLE, total % 3)
