"""Reading a measure, and so an amount, off the view."""

from collections.abc import Callable

from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.visit import Visit
from roguesweeper.engine.clues import Display
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.view import View
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import Insight

StatReader = Callable[[Stat], int]


def measure(what: Measure, view: VoyageView, moment: Moment, stat: StatReader) -> int:
    """Any measure but a counter, which needs its name."""
    match what:
        case Measure.HULL:
            return view.hull
        case Measure.MISSING_HULL:
            return max(0, stat(Stat.MAX_HULL) - view.hull)
        case Measure.COINS:
            return view.coins
        case Measure.RELICS:
            return len(view.relics)
        case Measure.EMPTY_SLOTS:
            return max(0, stat(Stat.RELIC_SLOTS) - len(view.relics))
        case Measure.CHARGES:
            return sum(view.tools.values())
        case Measure.SEA:
            return view.sea + 1
        case Measure.HITS:
            return view.hits
        case Measure.MINES_SHOWN:
            visit, board = view.ashore()
            return (board.live & ~visit.targets).bit_count()
        case Measure.TOOLS:
            return len(view.tools)
        case Measure.TAGS:
            return len({tag for it in view.relics for tag in view.content.relics[it].tags})
        case Measure.IMPROVEMENTS:
            return sum(view.levels.values())
        case Measure.CURSES:
            return sum(map(view.is_cursed, view.relics))
        case Measure.STUDIES:
            return sum(view.studies.values())
        case Measure.VOYAGE_SUNK:
            return view.record.totals.get(Total.FOES_SUNK, 0)
        case Measure.PLAIN_RUN:
            return (moment.before or view).ashore().visit.score.plain_run
        case _ if what in _OF_SCORE:
            return _OF_SCORE[what](view.ashore().visit.score)
        case _ if what in _OF_INSIGHT:
            return _OF_INSIGHT[what](moment.insight) if moment.insight else 0
        case _:
            return _ASHORE[what](*view.ashore(), moment)


def steps_between(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _leap(visit: Visit, board: View, moment: Moment) -> int:
    earlier = moment.before.ashore().visit if moment.before else visit
    return steps_between(moment.cell, earlier.last_dig or earlier.landing)


def _clue(visit: Visit, board: View, moment: Moment) -> int:
    """The number that the cell shows. Odd and even are not numbers."""
    clue = board.clue(moment.cell)
    return clue.value if clue and clue.display is not Display.PARITY else 0


def _open_percent(visit: Visit, board: View, moment: Moment) -> int:
    return 100 * board.opened.bit_count() // (board.grid.land.bit_count() - board.mines)


def _full_rows(visit: Visit, board: View, moment: Moment) -> int:
    rows = map(board.grid.row, range(board.height))
    return sum(1 for row in rows if row and not row & board.hidden)


def _hidden_neighbours(visit: Visit, board: View, moment: Moment) -> int:
    hidden = (moment.before.ashore().board if moment.before else board).hidden
    return (board.grid.mask(board.neighbours(moment.cell)) & hidden).bit_count()


_ASHORE: dict[Measure, Callable[[Visit, View, Moment], int]] = {
    Measure.TIDE: lambda visit, board, moment: visit.tide,
    Measure.DIGS: lambda visit, board, moment: visit.digs,
    Measure.STREAK: lambda visit, board, moment: visit.streak,
    Measure.HINTS: lambda visit, board, moment: visit.hints,
    Measure.TOOL_USES: lambda visit, board, moment: visit.tool_uses,
    Measure.CHESTS_CLAIMED: lambda visit, *_: visit.chests_claimed,
    Measure.CHESTS_LEFT: lambda visit, board, moment: len(visit.waiting_chests),
    Measure.SPECIAL_KINDS: lambda visit, board, moment: len(board.setup.stocks) - 1,
    Measure.OPEN_PERCENT: _open_percent,
    Measure.FULL_ROWS: _full_rows,
    Measure.DISTANCE: lambda visit, board, moment: steps_between(moment.cell, visit.landing),
    Measure.LEAP: _leap,
    Measure.HIDDEN_NEIGHBOURS: _hidden_neighbours,
    Measure.CLUE: _clue,
    Measure.CELLS_OPENED: lambda visit, board, moment: moment.opened,
    Measure.MINES_UNCOVERED: lambda visit, board, moment: moment.uncovered,
    Measure.WORTH: lambda visit, board, moment: moment.worth,
    Measure.FIRES: lambda visit, board, moment: visit.fires,
    Measure.CRATERS: lambda visit, board, moment: board.craters.bit_count(),
    Measure.LONGEST_CHAIN: lambda visit, board, moment: visit.best_chain,
    Measure.FOES: lambda visit, *_: sum(foe.is_on_board for foe in visit.fleet.harmful),
    Measure.FOES_SUNK: lambda visit, board, moment: visit.sunk,
    Measure.FOES_ARRIVED: lambda visit, board, moment: visit.arrived,
    Measure.CHAIN: lambda visit, board, moment: moment.chain,
    Measure.VOLLEY: lambda visit, board, moment: moment.sunk,
    Measure.STEPS_LEFT: lambda visit, board, moment: moment.foe.worth if moment.foe else 0,
}
_OF_SCORE: dict[Measure, Callable[[Score], int]] = {
    Measure.HAUL: lambda score: int(score.haul),
    Measure.WIND: lambda score: int(score.wind),
    Measure.QUOTA_PERCENT: lambda score: 100 * score.total // score.quota if score.quota else 100,
    Measure.INSIGHTS: lambda score: len(score.found),
    Measure.INSIGHT_RUN: lambda score: score.insight_run,
    Measure.PATTERNS: lambda score: len({found.pattern for found in score.found}),
    Measure.DEEPEST: lambda score: max((found.depth for found in score.found), default=0),
    Measure.PLAIN_DIGS: lambda score: score.plain_digs,
    Measure.LUCKY_DIGS: lambda score: score.lucky_digs,
}
_OF_INSIGHT: dict[Measure, Callable[[Insight], int]] = {
    Measure.DEPTH: lambda insight: insight.depth,
    Measure.MINES_PROVED: lambda insight: insight.mines.bit_count(),
    Measure.SAFE_PROVED: lambda insight: insight.safe.bit_count(),
}
