"""The words that shape a chart and its islands."""

from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.clues import Display
from roguesweeper.engine.grid import ORTHOGONAL
from roguesweeper.engine.random import Rng
from roguesweeper.generator.shapes import coastline
from roguesweeper.packs.library import load_library
from roguesweeper.packs.merging.own_entries import others_put_aside
from roguesweeper.packs.models.ownership import DRAWN_BY_SEA, OF_THE_VOYAGE
from roguesweeper.packs.reading.changes import Change, Key, Verb
from roguesweeper.packs.terms import Goal
from tests.vocabulary.scenes import ISLE, after, arrived, game, island, picture
from tests.vocabulary.words import covers, each
from tests.voyages import play, small_content

STOPS = [
    ("island", Phase.ISLAND),
    ("elite", Phase.ISLAND),
    ("port", Phase.PORT),
    ("event", Phase.EVENT),
]
SEA = '[seas.shallows]\nname = "Sea"\nelite = { prize = [{ effect = "gain_slot" }] }\n'


@each("Sea.other_steps", ("stop", "phase"), STOPS)
def test_a_chart_may_have_another_shape(stop, phase):
    content = small_content(f'{SEA}steps = [["port"], ["port"]]\nother_steps = [[["{stop}"]]]')
    voyages = {len(it.view.chart): it for it in (start(content, seed) for seed in "abcdef")}
    assert sorted(voyages) == [2, 3]
    assert after(voyages[2], do.Travel(0)).phase is phase


@each(
    "Sea.steps",
    ("stop", "phase"),
    STOPS,
)
def test_a_step_of_a_sea_leads_to_its_stop(stop, phase):
    content = small_content(f'{SEA}steps = [["{stop}"]]')
    assert after(start(content, "test"), do.Travel(0)).phase is phase


@each(
    "Goal",
    ("goal", "drawing", "digs"),
    [
        ("sweep", "L...* *****", 3),
        ("salvage", "L.XX. *****", 3),
        ("crossing", "L.XX. *****", 2),
        ("hunt", "L.... *M***", 2),
    ],
)
def test_how_many_digs_along_the_top_row_meet_a_goal(goal, drawing, digs):
    voyage = island(drawing, goal=Goal(goal))
    walk = [Dig((0, column)) for column in range(1, digs + 1)]
    assert not after(voyage, *walk[:-1]).visit.goal_met
    assert after(voyage, *walk).visit.goal_met


@each(
    "Shape",
    ("shape", "expected"),
    [
        (
            "rectangle",
            ".......... .......... .......... .......... .......... .......... ..........",
        ),
        ("round", "~~~~....~~ ~........~ .......... .......... .......... .......... ~........~"),
        ("bays", "~...~~~..~ ....~~~... .......... .......... .......... .....~~... ~...~~~~~~"),
        ("lagoon", "~~......~~ .......... .......... ...~~~~... ...~~~~... ......~... ~.....~..~"),
        ("neck", "~~~~~~..~~ .........~ .......... .......... .......... ~..~~..... ~~~~~....~"),
        (
            "crescent",
            "~.......~~ .......... .......... .......... ...~~~.... ...~~~~... ~..~~~~..~",
        ),
    ],
)
def test_a_coastline(shape, expected):
    """Each is drawn from one seed, so a change to the generator redraws them."""
    entry = f'[islands.cay]\nname = "Cay"\ngoal = "sweep"\nshape = "{shape}"'
    grid = coastline(game(extra=entry).islands["cay"].shape, 10, 7, Rng.of("test"))
    assert picture(grid, 0) == expected


def beside_chests(view):
    grid = view.board.grid
    chests = grid.mask(chest.cell for chest in view.visit.chests)
    return grid.grow(chests)


@each(
    "Placement",
    ("placement", "ground"),
    [
        ("anywhere", lambda view: view.board.grid.land),
        ("coast", lambda view: view.board.grid.coast),
        ("inland", lambda view: view.board.grid.land & ~view.board.grid.coast),
        ("chest", beside_chests),
    ],
)
def test_where_a_kind_of_mine_may_lie(placement, ground):
    mine = f'[mines.crab]\nname = "Crab"\nsymbol = "C"\nweight = 2\nplacement = "{placement}"'
    voyage = arrived(replace(ISLE, mines=("crab",)), extra=mine)
    setup, crabs = voyage.view.board.setup, voyage.board.layout.placed[1]
    assert setup.stocks[1].zone & ~setup.safe == ground(voyage.view) & ~setup.safe
    assert (crabs & ground(voyage.view)).bit_count() == 2


def ruled(part):
    rule = f'[rules.twist]\nname = "Twist"\nparts = [{{ {part} }}]'
    return arrived(replace(ISLE, rule="twist"), extra=rule)


def cleared(voyage):
    """Each safe cell's clue, with the mask of that cell."""
    grid, safe = voyage.view.board.grid, voyage.board.layout.safe
    for cell in grid.cells(safe):
        if voyage.view.board.clue(cell) is None:
            voyage = replace(voyage, view=replace(voyage.view, hull=8))
            voyage, _ = play(voyage, Dig(cell))
    return [(grid.bit(cell), voyage.view.board.clue(cell)) for cell in grid.cells(safe)]


@covers("part", "blur")
@each(
    "Blur.shows",
    ("shows", "allowed"),
    [
        ("range", lambda total: {total - 1, total}),
        ("parity", lambda total: {total % 2}),
        ("mirage", lambda total: {total - 1, total + 1}),
    ],
)
def test_what_blurred_cells_show(shows, allowed):
    voyage = ruled(f'part = "blur", shows = "{shows}", pattern = "coast", percent = 50')
    grid, mines = voyage.view.board.grid, voyage.board.layout.mines
    ((_, marked),) = voyage.view.board.setup.marks
    clues = [(bit, clue) for bit, clue in cleared(voyage) if grid.grow(bit) & mines]
    assert {clue.display for bit, clue in clues if bit & marked} == {Display(shows)}
    for bit, clue in clues:
        total = (grid.grow(bit) & mines).bit_count()
        assert clue.value in (allowed(total) if bit & marked else {total})


@covers("part", "boost")
def test_a_boost_multiplies_the_mines_on_its_cells():
    voyage = ruled('part = "boost", factor = 3, pattern = "coast", percent = 100')
    grid, mines = voyage.view.board.grid, voyage.board.layout.mines
    assert mines & grid.coast
    for bit, clue in cleared(voyage):
        near = grid.grow(bit) & mines
        assert clue.value == near.bit_count() + 2 * (near & grid.coast).bit_count()


@covers("part", "reshape")
def test_a_reshape_changes_where_plain_mines_are_counted():
    voyage = ruled('part = "reshape", area = [".x.", "xox", ".x."]')
    grid, mines = voyage.view.board.grid, voyage.board.layout.mines
    for bit, clue in cleared(voyage):
        assert clue.value == (grid.spread(bit, ORTHOGONAL) & mines).bit_count()


@covers("part", "totals")
def test_totals_count_the_mines_of_some_rows_and_columns():
    voyage = ruled('part = "totals", rows = 2, columns = 1')
    tallies, mines = voyage.view.board.tallies, voyage.board.layout.mines
    assert sorted(tally.cells.bit_count() for tally in tallies) == [8, 10, 10]
    assert all(tally.mines == (tally.cells & mines).bit_count() for tally in tallies)


def traits(grid, cells):
    rows = [grid.row(row) for row in range(grid.height)]
    columns = [grid.column(column) for column in range(grid.width)]
    holding = {
        "coast": cells & grid.coast,
        "inland": cells & ~grid.coast,
        "rows": all(line & cells in (0, line) for line in rows),
        "columns": all(line & cells in (0, line) for line in columns),
        "lone": cells & ~grid.spread(cells, ORTHOGONAL),
    }
    return " ".join(trait for trait, holds in holding.items() if holds)


@each(
    "Pattern",
    ("pattern", "percent", "count", "expected"),
    [
        ("scatter", 25, 20, "coast inland lone"),
        ("patches", 40, 32, "coast inland"),
        ("rows", 25, 20, "coast inland rows"),
        ("columns", 20, 16, "coast inland columns"),
        ("coast", 100, 32, "coast"),
        ("inland", 100, 48, "inland"),
    ],
)
def test_the_cells_that_a_pattern_marks(pattern, percent, count, expected):
    setup = ruled(f'part = "boost", pattern = "{pattern}", percent = {percent}').view.board.setup
    assert (setup.boosted.bit_count(), traits(setup.grid, setup.boosted)) == (count, expected)


@covers("Sea.only_own", *DRAWN_BY_SEA)
@covers("Terms.only_own", *OF_THE_VOYAGE)
@pytest.mark.parametrize("entry_type", OF_THE_VOYAGE)
def test_only_own_puts_aside_the_type_that_it_names_and_no_other(entry_type):
    base, aside = load_library().reports[0], set()
    for key in (Key("voyage"), Key("seas", "murk")):
        order = Change("m", Verb.PATCH, key, {"only_own": [entry_type]}, base.pack.place)
        found = others_put_aside(base.whole.drafts, order, ["m"])
        aside |= {(key.type, other.type) for other, _ in found}
    in_a_sea = {("seas", entry_type)} if entry_type in DRAWN_BY_SEA else set()
    with_ships = {("voyage", "challenges")} if entry_type == "ships" else set()
    assert aside == {("voyage", entry_type), *in_a_sea, *with_ships}
