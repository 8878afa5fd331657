"""Why a dig had its grade: the reason in words, and the cells to light."""

from dataclasses import dataclass, replace
from itertools import dropwhile

from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.review.analysis import Finding, Kind
from roguesweeper.review.log import Deed, Move, State
from roguesweeper.review.position import ReviewPosition, Struck, Verdict
from roguesweeper.solver.deduction import pair_steps, steps_of
from roguesweeper.solver.grading.credit import as_narrowing
from roguesweeper.solver.grading.grades import Insight, Lucky, Plain
from roguesweeper.solver.knowledge import SAFE, Contradiction
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.reasons import Hindsight, Reason, explain_hit, next_safe, reason_for
from roguesweeper.solver.steps import Step

_NO_BETTER = "No safe cell was to be seen, so this was a fair guess."


@dataclass(frozen=True)
class Remark:
    words: str
    clues: Mask = 0
    safe: Mask = 0
    mines: Mask = 0
    supposed: tuple[Mask, ...] = ()
    """Where each stock's mines could have lain."""
    touched: Mask = 0


def remark_on(entry: Finding) -> Remark:
    if entry.verdict and entry.cell:
        return why(entry.position, entry.cell, entry.verdict)
    assert entry.move, "only a missed insight lacks a move"
    return _on_aid(entry.before, entry.move)


def why(position: ReviewPosition, cell: Cell, verdict: Verdict) -> Remark:
    match verdict:
        case Plain():
            return _on_plain(position, cell)
        case Insight():
            return _on_insight(position, cell, verdict)
        case Lucky():
            return _on_luck(position, cell, verdict)
        case Struck():
            return _on_hit(position, cell)


def could_be_a_mine(position: ReviewPosition, cell: Cell, placed: tuple[Mask, ...]) -> Remark:
    """`placed` is a layout that fits the view, and has a mine on the cell."""
    view = position.board.view
    grid, setup, bit = view.grid, view.setup, view.grid.bit(cell)
    clues = [at for at in grid.cells(view.opened) if setup.influences(at) & bit]
    near = bit
    for clue in clues:
        near |= setup.influences(clue) & view.hidden
    supposed = tuple(mines & near & ~position.view.flags for mines in placed)
    names = [cell_name(at) for at in grid.cells(sum(supposed))]
    mines = f"mines at {listed(names)}" if len(names) > 1 else "a mine there"
    words = f"{cell_name(cell)} was not proved safe: {mines} would have fitted every clue too."
    return Remark(words, grid.mask(clues), supposed=supposed)


def must_be_a_mine(position: ReviewPosition, cell: Cell) -> Remark | None:
    """None unless the prover can show it."""
    view = position.board.view
    if (reason := explain_hit(view, cell).mine) is None:
        return None
    reason = _beyond_the_flags(reason)
    return Remark(reason.words(view), reason.evidence, mines=view.grid.bit(cell))


def fate_of(missed: Finding) -> str:
    """What became of a missed insight, without giving it away."""
    assert missed.kind is Kind.MISSED
    move, waited = missed.move, f"It was there for {counted(missed.waited, 'turn(s)')}"
    if move is None:
        return f"{waited}, and was left behind."
    if move.deed is Deed.DIG and move.cell:
        deed = "hit" if missed.position.board.layout.kind_at(move.cell) else "dig"
        return f"{waited}, until the {deed} at {cell_name(move.cell)} gave it away."
    return f"{waited}, until {move.tool or f'a {move.deed}'} gave it away."


def _on_plain(position: ReviewPosition, cell: Cell) -> Remark:
    view, bit = position.board.view, position.board.grid.bit(cell)
    if view.known_safe & bit:
        return Remark(f"{cell_name(cell)} was marked as safe.", safe=bit)
    prover = Prover(view)
    prover.learn(as_narrowing(position.credit))
    if not prover.safe & bit and (reason := _reason(prover, cell, 1)):
        reason = _beyond_the_flags(reason)
        return Remark(reason.words(view), reason.evidence, bit)
    return Remark(f"An earlier deduction had already proved {cell_name(cell)} safe.", safe=bit)


def _on_insight(position: ReviewPosition, cell: Cell, insight: Insight) -> Remark:
    view, plain = position.board.view, position.grader.prover
    # The reason must be the one that was graded, where there are several.
    graded = (step for step in pair_steps(plain) if _is_of(step, insight, position))
    reason = _reason(position.explorer(), cell, TOP_TIER, next(graded, None))
    if not reason and (refuted := supposing_a_mine(position, cell)):
        return refuted
    words = f"No layout of the mines that fits every clue has one at {cell_name(cell)}."
    words = reason.words(view) if reason else words
    safe = insight.safe | view.grid.bit(cell)
    return Remark(words, insight.clues, safe, insight.mines & view.hidden)


def supposing_a_mine(position: ReviewPosition, cell: Cell) -> Remark | None:
    """Supposes a mine on the cell, and follows the clues to a dead end, if they lead to one."""
    prover, grid, name = position.explorer(), position.board.grid, cell_name(cell)
    clues, follows = 0, []
    try:
        prover.learn([(grid.bit(cell), ~SAFE)])
        for step in steps_of(prover, TOP_TIER):
            clues |= step.evidence
            for cells, one, many in ((step.safe, "safe", "safe"), (step.mines, "a mine", "mines")):
                if names := [cell_name(at) for at in sorted(cells)]:
                    follows.append(f"{listed(names)} {many if names[1:] else one}")
    except Contradiction as dead_end:
        then = f" That makes {'; then '.join(follows)}." if follows else ""
        words = f"Suppose a mine at {name}.{then} But then {dead_end.cause}. So {name} is safe."
        return Remark(words, clues, grid.bit(cell))
    return None


def _is_of(step: Step, insight: Insight, position: ReviewPosition) -> bool:
    mask = position.board.grid.mask
    settled = step.evidence, mask(step.safe), mask(step.mines)
    return settled == (insight.clues, insight.safe, insight.mines)


def _on_luck(position: ReviewPosition, cell: Cell, luck: Lucky) -> Remark:
    view, doubt = position.board.view, could_be_a_mine(position, cell, luck.placed)
    if (instead := next_safe(view, view.grid.bit(cell))) is None:
        return replace(doubt, words=f"{doubt.words} {_NO_BETTER}")
    words = f"{doubt.words} {cell_name(instead.cell)} was sure to be safe."
    return replace(doubt, words=words, safe=view.grid.bit(instead.cell))


def _on_hit(position: ReviewPosition, cell: Cell) -> Remark:
    view = position.board.view
    whole, clues = explain_hit(view, cell), 0
    mine, instead = (it and _beyond_the_flags(it) for it in (whole.mine, whole.safe))
    hindsight = Hindsight(cell, mine, instead)
    for reason in filter(None, (hindsight.mine, hindsight.safe)):
        clues |= reason.evidence
    safe = view.grid.bit(hindsight.safe.cell) if hindsight.safe else 0
    excuse = "" if hindsight.mine or hindsight.safe else f" {_NO_BETTER}"
    return Remark(hindsight.words(view) + excuse, clues, safe, view.grid.bit(cell))


def _on_aid(before: State, move: Move) -> Remark:
    was, now = before.board, move.after.board
    opened, shown = now.opened & ~was.opened, now.shown & ~was.shown
    sounded, surveyed = now.sounded & ~was.sounded, now.surveyed[len(was.surveyed) :]
    counts = (
        (opened.bit_count(), "opened {}", "cell(s)"),
        (shown.bit_count(), "uncovered {}", "mine(s)"),
        (sounded.bit_count(), "marked {} as safe", "cell(s)"),
        (len(surveyed), "counted the mines of {}", "area(s)"),
    )
    did = listed(verb.format(counted(count, noun)) for count, verb, noun in counts if count)
    touched = opened | shown | sounded
    for cells in surveyed:
        touched |= cells
    words = {
        Deed.HINT: "You took a hint. The deduction that it shows is plain from then on.",
        Deed.GAP: "The game was stopped before some moves were logged. This is where they led.",
    }.get(move.deed, f"{move.tool} {did or 'showed nothing new on the board'}.")
    return Remark(words, touched=touched)


def _beyond_the_flags(reason: Reason) -> Reason:
    """Without the opening steps that only find plain mines, since those are flagged."""
    told = dropwhile(lambda step: step.tier == 1 and not step.safe, reason.steps[:-1])
    return Reason(reason.cell, (*told, reason.step))


def _reason(prover: Prover, cell: Cell, tier: int, first: Step | None = None) -> Reason | None:
    """Drives the prover, after the `first` step if one is given, until the cell is safe."""
    view, start, steps = prover.view, prover.knowledge.copy(), []
    if first:
        steps.append(first)
        prover.learn([(cells, kept) for kept, cells in first.after.cells.items()])
        if cell in first.safe:
            return Reason(cell, (first,))
    for step in steps_of(prover, tier):
        steps.append(step)
        if cell in step.safe:
            return reason_for(view, start, steps, cell)
    return None
