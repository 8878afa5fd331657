"""A made-up island, played by a fixed script and the real rules, to see what a boat makes of it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle
from typing import NamedTuple

from roguesweeper.campaign import ground, racks
from roguesweeper.campaign.ashore import blasts, firing, leaving, tools
from roguesweeper.campaign.ashore.starting_tide import set_starting_tide
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.picks import silenced_on_landing
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.record import Record
from roguesweeper.campaign.state import Stop, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Event, Reason
from roguesweeper.campaign.visit import Chest, Visit
from roguesweeper.engine.actions import Detonate
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.foes.paths import through
from roguesweeper.goals.base import Targets
from roguesweeper.packs.models import foes as foe_models
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.entry import Powers
from roguesweeper.packs.models.places import Boss, StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rehearsal
from roguesweeper.solver.geometry import nearest
from roguesweeper.solver.grading.grades import Insight
from roguesweeper.solver.grading.grades import InsightPattern as Pattern

_MAP = (
    "..*..1.*..33.",
    "..,..11,.$3.*",
    "L..*..,...33,",
    "...,.*..2,.X.",
    "*....,.2.*.!.",
    ".*.$.22..,...",
    "..*,....*.4.*",
    "*...*.*...4.$",
)
"""`*` and `!` are mines, and so are the digits, which make chains. `,` is a marked cell."""
_GRID = Grid.rectangle(len(_MAP[0]), len(_MAP))
_FOES = {"1": ((1, 7),), "2": ((2, 5),), "3": ((1, 4), (1, 6))}
"""The pips and the steps left of the foes that stand in each chain's way."""
_FIRES = {4: "1", 9: "2", 13: "4", 16: "3"}
_TOOL_USES = (2, 7, 11, 14, 17)
_HALFWAY, _MOST_MOVES = 10, 45
"""With the two above, these count moves."""
_PAR, _CHESTS, _GOAL_PAY = 16, (7, 4, 12), 6
_NAME = "stand_in"


class Scene(NamedTuple):
    """The terms on which the island is met."""

    goal: Goal
    patterns: tuple[tuple[Pattern, int], ...]
    """Those of its insights in turn, with their depths."""
    boss: bool = False
    damage: int = 1
    coins: int = 25
    spare_tide: int = 1
    is_ruled: bool = False


_ONE_ONE, _ONE_TWO = (Pattern.ONE_ONE, 1), (Pattern.ONE_TWO, 1)
USUAL = Scene(
    Goal.SALVAGE,
    (_ONE_ONE, _ONE_TWO, (Pattern.ONE_TWO_ONE, 2), _ONE_ONE, _ONE_ONE, (Pattern.OVERLAP, 1)),
)
SCENES = (
    USUAL,
    Scene(Goal.CROSSING, (_ONE_TWO, _ONE_ONE, (Pattern.CHAIN, 3)), True, 3, 10, spare_tide=0),
    Scene(Goal.HUNT, (_ONE_ONE, (Pattern.LAW, 1), (Pattern.READING, 1)), is_ruled=True, damage=0),
    Scene(Goal.BATTLE, (_ONE_ONE, _ONE_ONE, _ONE_TWO), damage=0, coins=70, spare_tide=5),
    Scene(Goal.SWEEP, (_ONE_ONE, (Pattern.MINE_COUNT, 2), _ONE_TWO), damage=6, is_ruled=True),
)


class Played(NamedTuple):
    arrival: VoyageView
    """Before anything has answered the landing."""
    landed: VoyageView
    halfway: Voyage
    before_tally: VoyageView
    left: VoyageView
    moves: int
    cells_learnt: int
    """Those that gear opened, showed or counted."""
    events: list[Event]
    """Those before the tally."""


def with_stand_in(content: Content, powers: Powers | None = None) -> Content:
    """The content with the island and its foe. `powers` become the island's own."""
    island = Boss(name="Stand-in", goal=Goal.SALVAGE, coins=_GOAL_PAY)
    if powers:
        island = island.model_copy(update={it: getattr(powers, it) for it in Powers.model_fields})
    foe = foe_models.Foe(name="Stand-in", symbol="x")
    added = {"islands": island, "bosses": island, "foes": foe}
    return content.model_copy(
        update={table: {**getattr(content, table), _NAME: it} for table, it in added.items()}
    )


def play(boat: VoyageView, scene: Scene, insight_share: float) -> Played:
    """The boat's content must come from `with_stand_in`."""
    turn = _arrive(boat, scene)
    arrival = turn.chosen_in = turn.view
    turn.score_stat(Stat.START_WIND, Reason.LANDING)
    set_starting_tide(turn)
    turn.announce(Trigger.LAND)
    resolve(turn)
    landed, halfway = turn.view, turn.result()[0]
    grades, moves = _grades(scene, insight_share), 0
    dug = arrival.ashore().board.opened
    while moves < _MOST_MOVES and turn.view.hull and not turn.board.cleared:
        if turn.visit.has_tide and turn.visit.tide <= scene.spare_tide:
            break
        turn.chosen_in = turn.view
        if moves in _TOOL_USES:
            _use_tools(turn, scene)
        if moves in _FIRES:
            _fire(turn, _FIRES[moves])
        elif cell := _next_dig(turn):
            dug |= turn.board.layout.cascade(_GRID.bit(cell), turn.board.opened)
            rehearsal.dig(turn, cell, next(grades))
        resolve(turn)
        moves += 1
        if moves == _HALFWAY:
            halfway = turn.result()[0]
    turn.update_visit(goal_met=True)
    before_tally, events = turn.view, turn.events.copy()
    leaving.leave(turn)
    board = turn.board
    learnt = (board.opened | board.shown | board.sounded) & ~(dug | board.craters)
    count = (learnt & ~turn.visit.targets).bit_count() + 2 * len(board.surveyed)
    return Played(arrival, landed, halfway, before_tally, turn.view, max(1, moves), count, events)


def any_moment(voyage: Voyage) -> Moment:
    """One that supplies every fact, for announcing a trigger that the script does not bring."""
    view, cell = voyage.view, _GRID.cells(_cells("$"))[0]
    foe = _foe(0, cell, pips=1, steps=5)
    mine, tool = view.content.voyage.plain_mine, next(iter(view.tools), "")
    insight = rehearsal.USUAL_INSIGHT
    return Moment(cell, mine, tool, _CHESTS[0], insight=insight, chain=2, foe=foe, before=view)


def _arrive(boat: VoyageView, scene: Scene) -> Turn:
    content, rules = boat.content, scene.goal.rules
    targets = {Targets.NONE: 0, Targets.MINES: _cells("!")}.get(rules.targets, _cells("X"))
    landing = _GRID.cells(_cells("L"))[0]
    plain = content.voyage.plain_mine
    special = next((mine for mine in content.mines if mine != plain), plain)
    board = Board.landed(_layout(plain, special, scene.is_ruled), landing)
    kind = StopKind.BOSS if scene.boss else StopKind.ISLAND
    stop = Stop(kind, _NAME, rule=_NAME if scene.is_ruled else None)
    chests = tuple(map(Chest, _GRID.cells(_cells("$")), _CHESTS))
    view = replace(
        boat,
        seed=rehearsal.SEED,
        charts=boat.charts or (((stop,),),),
        altered_chart=((stop,),),
        path=(0,),
        coins=scene.coins,
        next_tide=0,
        uses={},
        offers=(),
        picks=(),
        record=Record(),
        visit=Visit(scene.goal, landing, targets, chests, _PAR, 0, 0, fleet=_fleet()),
    )
    turn = Turn.rehearsal(view)
    turn.set_board(replace(board, shown=rules.shown_mines(targets)))
    turn.update_visit(silenced=silenced_on_landing(turn.view))
    turn.update(hull=max(1, max_hull(turn.view) - scene.damage), tools=dict.fromkeys(boat.tools, 0))
    racks.refill(turn, "island", "port", "sea", "never")
    return turn


def _grades(scene: Scene, insight_share: float) -> Iterator[Insight | None]:
    """Insights tend to come in pairs."""
    due, patterns = 1.4, cycle(scene.patterns)
    while True:
        due += insight_share
        if due < 2:
            yield None
            continue
        due -= 2 - insight_share
        for mines in (0, 1):
            yield Insight(*next(patterns), clues=0, safe=3, mines=mines, credit=())


def _next_dig(turn: Turn) -> Cell | None:
    """Toward the goal, then toward the chests, and then anywhere."""
    board, visit = turn.board, turn.visit
    safe = board.layout.safe & board.hidden
    edge = _GRID.grow(ground.joined(turn.view)) & safe or safe
    wanted = _GRID.grow(visit.targets) if visit.targets & board.shown else visit.targets
    aim = wanted & safe or _cells("$") & safe or edge
    return _GRID.cells(nearest(_GRID, aim, edge))[-1] if edge else None


def _fire(turn: Turn, chain: str) -> None:
    """Its foes are put back in its way, whatever gear has done to them."""
    board, fleet = turn.board, turn.visit.fleet
    if not (cells := _GRID.cells(_cells(chain) & ~board.craters)):
        return
    own = {foe.number: foe for foe in _fleet().foes if foe.cell in cells}
    others = (foe for foe in fleet.foes if foe.number not in own)
    turn.update_visit(fleet=replace(fleet, foes=(*others, *own.values())))
    moment = Moment(cells[0], before=turn.view)
    firing.begin_fire(turn, cells, moment)
    for cell in cells:
        turn.play(Detonate(cell))
    links = [blasts.ChainLink(cell, kind) for cell in cells if (kind := board.layout.kind_at(cell))]
    blasts.set_off(turn, links, moment)


def _use_tools(turn: Turn, scene: Scene) -> None:
    """A tool that is slow to refill is kept for a boss, but for one charge."""
    for tool, charges in turn.view.tools.items():
        is_kept = turn.content.tools[tool].refill != "island" and not scene.boss
        if not charges or (is_kept and racks.missing_charges(turn.view, tool)):
            continue
        view = turn.view
        foes = _GRID.mask(foe.cell for foe in turn.visit.fleet.foes if foe.cell in _GRID)
        aims = nearest(_GRID, foes or _cells("$"), tools.aimable(view, tool))
        for cell in _GRID.cells(aims)[:3]:
            if not tools.obstacle(view, tool, cell):
                rehearsal.use_tool(turn, tool, cell)
                resolve(turn)
                break


@cache
def _cells(symbols: str) -> Mask:
    drawn = ((row, column) for row, line in enumerate(_MAP) for column in range(len(line)))
    return _GRID.mask(cell for cell in drawn if _MAP[cell[0]][cell[1]] in symbols)


@cache
def _layout(plain: str, special: str, is_ruled: bool) -> Layout:
    placed = {MineKind(plain, "*"): _cells("*!123"), MineKind(special, "s"): _cells("4")}
    stocks = tuple(Stock(kind, mines.bit_count(), _GRID.land) for kind, mines in placed.items())
    setup = Setup(_GRID, stocks, boosted=_cells(",") * is_ruled, safe=_cells("$"))
    return Layout(setup, tuple(placed.values()))


@cache
def _fleet() -> Fleet:
    """They stand still, each on the first mine of its chain."""
    placed = [(_GRID.cells(_cells(chain))[0], *it) for chain, foes in _FOES.items() for it in foes]
    return Fleet.of([_foe(number, *it) for number, it in enumerate(placed)])


def _foe(number: int, cell: Cell, pips: int, steps: int) -> Foe:
    row, column = cell
    corner = row + 1, column - steps + 1
    path = through([(row, column + 2), cell, (row + 1, column), corner])
    return replace(Foe.setting_out(number, FoeKind(_NAME, pips=pips), path, delay=0), step=2)
