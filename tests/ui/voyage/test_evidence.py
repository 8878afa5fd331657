"""Notes, hints a step at a time, and a screen that shows all that a proof uses."""

import re
from dataclasses import replace
from functools import cache
from string import ascii_uppercase

import pytest

from roguesweeper.campaign.ashore.goal import progress as goal_progress
from roguesweeper.campaign.ashore.scoring import grade_of
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.trial import trial
from roguesweeper.drills.dealer import numbered
from roguesweeper.drills.topics import topic_named, topics_of
from roguesweeper.engine.actions import Dig, Flag, Note
from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import Clue, Display
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.notes import Verdict
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.engine.view import View
from roguesweeper.generator.examples import worked_example
from roguesweeper.packs.library import base_content
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.grading.grades import Plain
from roguesweeper.ui.board import foe_signs, signs
from roguesweeper.ui.board.faces import clue_figure, face_of
from roguesweeper.ui.board.layers import Read, bound_by_law, haunts, unfinished_clues
from roguesweeper.ui.board.overlay import Marker, Scenery
from roguesweeper.ui.board.terrain import terrain
from roguesweeper.ui.board.words import describe_cell
from roguesweeper.ui.cards import rule_card
from roguesweeper.ui.look.ascii import to_ascii
from roguesweeper.ui.look.themes import Depth, Look
from roguesweeper.ui.pictures.diagrams import worked_rule
from tests.modding import on_paper, paper_content
from tests.ui.driving import MIDDLE, RIGHT
from tests.ui.voyage.sailing import aboard, dig, keys_to, view_of, words
from tests.voyages import ashore, changed, play, small_content

INLET = "..K.K L...X ..*.*"
KEG, SAFE, MINE = (0, 2), (1, 2), (2, 2)
CHAIN = "L.* ..~ ~~X"


def test_a_flag_takes_each_kind_in_turn_and_the_panel_counts_it():
    with aboard(ashore(INLET), ascii=True) as player:
        player.press(*keys_to(player, KEG), "b")
        assert "FK" in player.cell_text(KEG)
        assert "Keg counts 2 1/2" in words(player)
        assert "flagged as a keg" in words(player)
        player.press("b")
        assert "Mine 1/2" in words(player)
        player.press("b")
        assert "1/2" not in words(player).partition("Tools")[0]


def test_safe_and_tentative_notes_by_keyboard():
    with aboard(ashore(INLET)) as player:
        player.press(*keys_to(player, KEG), "q", "b")
        assert "noted as perhaps a keg" in words(player)
        player.press(".")
        assert "○" in player.cell_text(KEG)
        player.press(".")
        assert view_of(player).board == ashore(INLET).view.board


def test_the_mouse_writes_every_note():
    with aboard(ashore(INLET), ascii=True) as player:
        seen = []
        for _ in range(5):
            player.click_cell(SAFE, MIDDLE)
            seen.append(player.cell_text(SAFE).strip("[] "))
        assert seen == ["o", "?", "K?", "*?", "."]
        player.click_cell(SAFE, MIDDLE)
        player.click_cell((0, 1), RIGHT)
        assert "FK" in player.cell_text(KEG)


def test_a_hint_is_walked_both_ways_for_one_price():
    with aboard(ashore(CHAIN, Goal.CROSSING), depth=Depth.NONE) as player:
        player.press("t", "t")
        paid, links = view_of(player), explanation_of(view_of(player)).links
        assert len(links) > 1
        for keys, place in (((), 0), (("t",), 1), (("backspace",), 0)):
            player.press(*keys)
            assert f"{place + 1}/{len(links)} {links[place].words}" in words(player)
            clues = paid.board.grid.cells(paid.board.opened)
            lit = [cell for cell in clues if "=" in player.cell_text(cell)]
            assert lit == paid.board.grid.cells(links[place].clues)
        assert view_of(player) is paid


def test_a_clue_is_dimmed_only_when_its_flags_have_no_kind_left_to_tell():
    def is_finished(*notes):
        board = play(ashore("L.K ~~~ *.X"), *notes)[0].view.board
        return not unfinished_clues(board) & board.grid.bit((0, 1))

    assert not is_finished(Flag(KEG))
    assert is_finished(Note(KEG, Verdict.MINE, 1))


def test_a_claimed_chest_keeps_its_place():
    with aboard(ashore("L.*. ..$* *..X")) as player:
        dig(player, (1, 2))
        assert "a chest, claimed" in words(player)
        player.press("left")
        assert "▫" in player.cell_text((1, 2))


def test_the_coast_is_named_by_sides_alone_and_defined():
    with aboard(ashore("L.*.~ ..... ..*.X")) as player:
        player.press(*keys_to(player, (1, 3)))
        assert "coast" not in words(player)
        player.press("up")
        assert "not dug; coast" in words(player)
        assert "on one of its four sides" in player.screen.help_extra().plain


def test_the_ground_of_a_kind_with_a_limited_place_is_marked():
    with aboard(tried("mines", "barnacle")) as player:
        view = player.board.view
        (stock,) = (it for it in view.setup.stocks if it.kind.id == "barnacle")
        bare = view.hidden & ~view.known_safe & ~view_of(player).visit.targets
        dotted = [cell for cell in view.grid.cells(bare) if "∴" in player.cell_text(cell)]
        assert dotted == view.grid.cells(bare & stock.zone)
        assert "lies only under ∴" in player.text()


def test_a_blurred_clue_says_that_a_mine_is_near_and_stands_apart():
    with aboard(tried("rules", "fog"), large_cells=False) as player:
        assert player.board.geometry.cell.width == 3
        assert "not being blank, it has a mine near" in player.screen.help_extra().plain


@pytest.mark.parametrize("width", [3, 4, 5])
def test_no_figure_runs_into_its_neighbour(width):
    ground = terrain(Look(), Scenery())
    clues = Clue.exact(4), Clue.exact(12), Clue.exact(-1), Clue(Display.RANGE, 2, 1)
    reading = Clue(Display.READING, 12), Read("↔")
    for traits in (*((clue,) for clue in clues), (Marker.chest(12),), reading):
        assert face_of(traits, ground, 0, width).line(width)[0] in " $↔"


def test_a_chest_too_rich_for_its_cell_is_never_a_bare_figure():
    assert face_of((Marker.chest(12),), terrain(Look(), Scenery()), 0, 2).line(2) == "$$"


def test_no_sign_means_two_things_in_ascii():
    named = [value for name, value in vars(signs).items() if name.isupper() and type(value) is str]
    drawn = {*"".join(named), *signs.GROUND.values(), *"∩↔Δ$◊✱~▸:"} - {signs.LIT_SAFE}
    drawn |= {goal.rules.sign for goal in Goal if goal.rules.target_name}
    # The cursor's pointer and the arrow to the east are both `>`, but the cursor is a solid cell.
    drawn |= set(foe_signs.ARROWS.values()) - {"→"}
    plain = [to_ascii(sign.translate(signs.IN_ASCII)) for sign in drawn]
    assert len(set(plain)) == len(plain)
    letters = {mine.symbol for mine in base_content().mines.values()} & set(ascii_uppercase)
    assert not letters & set(plain)


def test_a_hunt_points_at_no_safe_cell_and_calls_the_last_one_no_luck():
    voyage = ashore("L.M~. ~~~.*", Goal.HUNT)
    voyage = changed(voyage, visit=replace(voyage.view.visit, score=Score()))
    assert goal_progress(play(voyage, Flag((1, 3)))[0].view) == goal_progress(voyage.view)
    assert grade_of(voyage.view, (1, 3)) == Plain()


@cache
def tried(table, entry):
    return trial(base_content(), [Key(table, entry)], "gull")


@pytest.mark.parametrize(("rule", "sign"), [("flotilla", "∩"), ("lookout", "↔")])
def test_a_reading_is_marked_before_and_after_it_is_dug(rule, sign):
    voyage = tried("rules", rule)
    board = voyage.board
    ((reading, cells),) = board.layout.setup.readings
    cell = board.grid.cells(cells & board.hidden & board.layout.safe & ~board.layout.blanks)[-1]
    with aboard(voyage, size=(120, 40)) as player:
        assert sign in player.cell_text(cell)
        assert reading.words in player.screen.help_extra().plain
    with aboard(play(voyage, Dig(cell))[0], size=(120, 40)) as player:
        player.do(player.board.move_to, cell)
        value = player.board.view.clue(cell).value
        assert f"{sign}{value}" in player.cell_text(cell)
        assert f"{rule} {value}, of the lit cells" in words(player)


def test_a_lookout_is_unfinished_while_it_can_see_undug_ground():
    layout = tried("rules", "lookout").board.layout
    ((reading, cells),), grid = layout.setup.readings, layout.grid
    for cell in grid.cells(cells & layout.safe & ~layout.blanks):
        ring = grid.grow(grid.bit(cell))
        view = Board(layout, ring & layout.safe, flags=layout.mines).view
        far = reading.scope(grid, grid.index(cell), layout.mines) & layout.safe & ~ring
        assert bool(unfinished_clues(view) & grid.bit(cell)) == bool(far)


def test_the_cursor_on_a_flag_lights_what_the_law_ties_to_it():
    voyage = tried("rules", "loners")
    grid = voyage.board.grid
    row, column = cell = grid.cells(voyage.board.hidden & ~grid.coast)[0]
    assert not bound_by_law(voyage.view.board, cell)
    sides = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    assert grid.cells(bound_by_law(play(voyage, Flag(cell))[0].view.board, cell)) == sides


@pytest.mark.parametrize(
    "part",
    [
        'part = "shapes", shapes = [["xx", "xx"]], least = 1',
        'part = "shapes", shapes = [["xx", "x."]], most = 2',
        'part = "neighbours", least = 1',
        'part = "neighbours", area = ["x.o.x"], most = 0',
        'part = "lines", mines = 2',
        'part = "runs", shows = "longest"',
        'part = "difference"',
    ],
)
def test_a_modders_law_or_reading_has_a_worked_picture(part):
    content = small_content(f'[rules.own]\nname = "Own"\nparts = [{{ {part} }}]')
    (model,) = content.rules["own"].parts
    example = worked_example(model.reading() if hasattr(model, "reading") else model.for_recipe())
    card = rule_card(content, "own", Look()).plain
    assert example.words in card
    assert "What the rule settles" in card


def test_a_region_has_its_letter_on_its_cells_and_its_total_beside_the_board():
    voyage = on_paper("colouring_in")
    (region, mines), *_ = voyage.view.board.tallies
    cell = voyage.board.grid.cells(region & voyage.board.hidden)[0]
    with aboard(voyage) as player:
        player.do(player.board.move_to, cell)
        assert "a" in player.cell_text(cell)
        assert f"a={mines}" in words(player)
        assert re.search(rf"{mines} mines? in region a", words(player))


def test_a_clue_through_a_table_is_marked_and_says_what_it_stands_for():
    view = on_paper("short_division").board
    coded = view.layout.setup.coded & view.layout.safe & ~view.layout.blanks
    view, cell = replace(view, opened=view.layout.safe).view, view.grid.cells(coded)[0]
    figure = view.clue(cell).value
    assert clue_figure(view.clue(cell)) == f"{figure}≡"
    assert f"add up to {figure}, {figure + 3}, {figure + 6} and so on" in describe_cell(view, cell)


def test_three_kinds_with_limited_places_each_mark_their_ground():
    grid = Grid.rectangle(4, 1)
    zones = (0b0001, 0b0010, 0b1110)
    stocks = [Stock(MineKind(it, it), 1, zone) for it, zone in zip("ABC", zones, strict=True)]
    view = View(Setup(grid, tuple(stocks)), {}, (0, 0, 0))
    found = {
        it.sign: (cells, "".join(kind.id for kind in kinds)) for it, cells, kinds in haunts(view)
    }
    assert found == {"∴": (0b0001, "A"), "∷": (0b0010, "BC"), "⋮": (0b1100, "C")}


@pytest.mark.parametrize("rule", ["remainders", "joined_up", "sets"])
def test_a_table_a_connection_and_regions_have_a_worked_picture_and_a_drill(rule):
    content = paper_content()
    shown = worked_rule(content.rules[rule].parts[0], Look()).plain
    assert {"remainders": "and so on", "joined_up": "connected", "sets": "a=3"}[rule] in shown
    drill = numbered(topic_named(rule, topics_of(content)), "a", 0)
    assert drill.board.layout.setup.has_logic_rule
