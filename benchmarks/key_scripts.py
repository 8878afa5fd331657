"""The keys that the keys benchmark presses, worked out beforehand from the rules."""

from roguesweeper.campaign.actions import Action, Fire, Travel
from roguesweeper.campaign.ashore.scoring import grade_of
from roguesweeper.campaign.state import Phase, Voyage
from roguesweeper.campaign.voyage import apply
from roguesweeper.classic import game as classic
from roguesweeper.classic.terms import PRESETS
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.solver.grading.grades import Insight, Lucky
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.ui.board.moves import step
from roguesweeper.ui.voyage.chart import places

Script = list[tuple[bytes, str]]
"""Keys, each with the row in which it is counted."""

MOST_TURNS, LUCKY_TURN, TURNS_TO_A_FIRE = 12, 4, 3
_ESCAPE = b"\x1b[27u"
"""As a modern terminal sends it. After a bare escape, Textual waits to see what follows."""
_MOVES = {b"k": (-1, 0), b"j": (1, 0), b"h": (0, -1), b"l": (0, 1)}
_GRADES: dict[type, str] = {Insight: "An insight", Lucky: "A lucky dig"}
_INSPECTING = ((b"i", "Opening the inspector"), (_ESCAPE, "Closing it"))
_LEAVING = ((b"x", "Asking to sail"), (b"y", "Sailing, to the tally"), (b" ", "On to the chart"))


def classic_script(digs: int) -> Script:
    game, cursor, script = classic.Game.new(PRESETS["expert"], "bench"), (8, 15), []
    for _ in range(digs):
        script.append((b" ", "A dig, Classic expert"))
        game, _ = classic.apply(game, Dig(cursor))
        board = game.board
        beside = board.grid.grow(board.opened) & board.hidden & board.layout.safe
        cursor, keys = nearest(board.grid, cursor, beside)
        script += [(key, "A move, Classic expert") for key in keys]
    return script


def stop_script(voyage: Voyage, travel: Travel) -> Script:
    """From the chart to that stop. An island is played for a while, and left."""
    view = voyage.view
    lanes = [place.lane for place in places.onward(view, places.way_sailed(view)[-1])]
    downs = (lanes.index(travel.lane) - (len(lanes) - 1) // 2) % len(lanes)
    script = [*_INSPECTING, *[(b"j", "A move on the chart")] * downs]
    voyage, _ = apply(voyage, travel)
    if voyage.view.visit is None:
        return [*script, (b" ", "To a port or an event"), (_ESCAPE, "To the title")]
    return [*script, (b" ", "Landing"), *_INSPECTING, *island_script(voyage), *_LEAVING]


def island_script(voyage: Voyage) -> Script:
    """Insights wherever there is one, a lucky dig, and a fire every few turns."""
    cursor, script = voyage.view.ashore().visit.landing, []
    for turn in range(1, MOST_TURNS + 1):
        view, board = voyage.view, voyage.view.ashore().board
        prover = Prover(board)
        prover.settle(TOP_TIER)
        mines = prover.mines & board.hidden if turn % TURNS_TO_A_FIRE == 0 else 0
        if not (cells := mines or _cells_to_dig(voyage, prover.safe, turn == LUCKY_TURN)):
            break
        cell, keys = nearest(board.grid, cursor, cells)
        presses: list[tuple[Action, bytes, str]] = (
            [(Flag(cell), b"z", "A flag, with its preview"), (Fire(cell), b"z", "A fire")]
            if mines
            else [(Dig(cell), b" ", _GRADES.get(type(grade_of(view, cell)), "A plain dig"))]
        )
        for action, _, _ in presses:
            voyage, _ = apply(voyage, action)
        if voyage.view.phase is not Phase.ISLAND or voyage.view.hull < view.hull:
            break
        script += [(key, "A move") for key in keys]
        script += [(key, name) for _, key, name in presses]
        cursor = cell
    return script


def _cells_to_dig(voyage: Voyage, proved: Mask, is_lucky: bool) -> Mask:
    board = voyage.board
    assert board
    if is_lucky:
        return board.grid.grow(board.opened) & board.hidden & board.layout.safe & ~proved
    return proved & voyage.view.ashore().visit.score.insights.cells or proved


def nearest(grid: Grid, start: Cell, cells: Mask) -> tuple[Cell, list[bytes]]:
    """The one that the fewest keys lead to, and those keys."""
    routes: dict[Cell, list[bytes]] = {start: []}
    waiting = [start]
    while not grid.bit(cell := waiting.pop(0)) & cells:
        for key, direction in _MOVES.items():
            if (reached := step(grid, cell, direction)) not in routes:
                routes[reached] = [*routes[cell], key]
                waiting.append(reached)
    return cell, routes[cell]
