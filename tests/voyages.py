"""Voyages for tests: a small frozen pack, islands drawn as text, and a plain way to play on."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.powers.choosing import choosable
from roguesweeper.campaign.score import Score, Share
from roguesweeper.campaign.state import Phase, Stop
from roguesweeper.campaign.visit import Chest, Visit
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.board import Board
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.routes import best_digs

SMALL_PACK = Path(__file__).parent / "fixtures" / "small_pack.toml"


@cache
def small_content(extra=""):
    """The small pack, with the entries of the TOML text `extra` added or replaced."""
    tables = tomllib.loads(SMALL_PACK.read_text("utf-8"))
    for table, entries in tomllib.loads(extra).items():
        tables[table] = tables.get(table, {}) | entries
    return Content.model_validate(tables)


def changed(voyage, **fields):
    return replace(voyage, view=replace(voyage.view, **fields))


def at_stop(stop, content=None, **fields):
    """A voyage that has just sailed to that stop, which the boss follows."""
    charts = (((replace(stop, onward=(0,)),), (Stop(StopKind.BOSS, "old_claw"),)),)
    voyage = start(content or small_content(), "test", charts=charts)
    return apply(changed(voyage, **fields), do.Travel(0))[0]


def ashore(drawing, goal=Goal.SALVAGE, tide=10, content=None, boss=False, **fields):
    """A voyage on a drawn island; `fields` are those of its view.

    Beside a layout's own characters, `L` is the landing, `$` a chest worth 6, `X` a cache or the
    far shore, and `M` a mine that is marked for a Hunt.
    """
    content = content or small_content()
    rows = drawing.split()
    text = "\n".join(rows)

    def cells(sign):
        return [(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == sign]

    kinds = [mine.kind(name) for name, mine in content.mines.items() if mine.symbol in text]
    layout = read_layout(text.translate(str.maketrans("L$XM", "...*")), kinds)
    grid, (landing,) = layout.grid, cells("L")
    known = grid.mask(cells("$") + (cells("X") if goal is Goal.SALVAGE else []))
    layout = replace(layout, setup=replace(layout.setup, safe=known))
    board = replace(Board.landed(layout, landing), shown=grid.mask(cells("M")))
    tide = 0 if goal is Goal.SWEEP else tide
    chests = tuple(Chest(cell, 6) for cell in cells("$"))
    visit = Visit(goal, landing, grid.mask(cells("X") + cells("M")), chests, 5, tide, tide)
    visit = replace(
        visit, score=Score(shares={"landing": Share(wind=1)}, insights=Insights.of(board.view))
    )

    specials = tuple(stock.kind.id for stock in layout.setup.stocks[1:])
    island = Stop(StopKind.ISLAND, "wreckers_bay", (0,), specials)
    charts = (((island,), (Stop(StopKind.BOSS, "old_claw", (), specials),)),)
    voyage = replace(start(content, "test", charts=charts), board=board)
    return changed(voyage, path=(0, 0) if boss else (0,), visit=visit, board=board.view, **fields)


def on_board(voyage, board):
    """With that board in place of its own, and the insights that wait there."""
    visit = voyage.view.visit
    score = replace(visit.score, insights=Insights.of(board.view, visit.score.insights.credit))
    visit = replace(visit, score=score)
    return changed(replace(voyage, board=board), board=board.view, visit=visit)


def without_luck(voyage):
    """With every safe cell marked as safe, so that each dig is plain."""
    board = replace(voyage.board, sounded=voyage.board.layout.safe)
    return on_board(voyage, board)


def play(voyage, *actions):
    """The voyage after the actions, and the events of the last."""
    events = []
    for action in actions:
        voyage, events = apply(voyage, action)
    return voyage, events


def careful_action(view):
    """A legal next action that depends on the view alone, heads for the goal and never guesses."""
    match view.phase:
        case Phase.CHART:
            return do.Travel(view.onward[0])
        case Phase.OFFER:
            return do.Decline()
        case Phase.PICK:
            return do.Pick(choosable(view)[0])
        case Phase.EVENT:
            return do.Choose(len(view.scene.choices) - 1)
    if view.phase is Phase.PORT or view.visit.goal_met:
        return do.Sail()
    if view.visit.can_finish:
        return do.Finish()
    visit, board = view.ashore()
    aim = visit.goal.rules.aim(board.grid.bit(visit.landing), visit.targets)
    best = best_digs(Prover(board), board, aim, TOP_TIER)
    return Dig(board.grid.cells(pick(best, Rng(view.actions)))[0])


def play_until(voyage, phase):
    """Play carefully until the voyage is in that phase, or over."""
    while voyage.view.phase not in (phase, Phase.ENDED):
        voyage, _ = apply(voyage, careful_action(voyage.view))
    return voyage
