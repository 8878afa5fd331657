"""Why a move had its grade: the reason in words, and the cells to light."""

from dataclasses import dataclass, replace
from itertools import dropwhile

from roguesweeper.engine.argument import Link
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.shots import Shot
from roguesweeper.foes.wording import chain_named, foes_named, what_it_does, what_it_pays
from roguesweeper.review.finding import Finding, Kind
from roguesweeper.review.log import LoggedMove, MoveKind, State
from roguesweeper.review.position import Misfire, ReviewPosition, Struck, Verdict
from roguesweeper.solver.grading.grades import Insight, Lucky, Plain
from roguesweeper.solver.reasons import (
    Hindsight,
    Reason,
    explain_hit,
    explain_misfire,
    next_safe,
    reason_at,
)
from roguesweeper.solver.suppositions import (
    by_every_layout,
    clues_counting,
    mines_round,
    why_unproved,
)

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
    chain: tuple[Cell, ...] = ()
    """Mines whose blasts are to be shown."""

    @classmethod
    def of(cls, link: Link) -> "Remark":
        return cls(link.words, link.clues, link.safe, link.mines)


def remark_on(entry: Finding) -> Remark:
    position, move = entry.position, entry.move
    if entry.verdict and entry.cell:
        return why(position, entry.cell, entry.verdict)
    assert move, "only a missed insight lacks a move"
    if entry.shot and entry.kind is Kind.MISSED_SHOT:
        return on_shot(position, entry.shot)
    if entry.shot:
        return _on_fire(position, entry.shot, move)
    if entry.foe:
        name = foes_named([entry.foe], position.scene.foe_name)
        return Remark(f"Nothing stopped {name}, and it arrived after this move.")
    return _on_aid(entry.before, move)


def why(position: ReviewPosition, cell: Cell, verdict: Verdict) -> Remark:
    view, credit = position.board.view, position.insights.credit
    match verdict:
        case Plain():
            return _proof(position, cell)
        case Insight():
            proof = _proof(position, cell, verdict.clues)
            safe, mines = proof.safe | verdict.safe, proof.mines | verdict.mines
            clues = verdict.clues or proof.clues
            return Remark(proof.words, clues, safe & view.hidden, mines & view.hidden)
        case Lucky():
            return _on_luck(position, cell, verdict)
        case Struck():
            return _in_hindsight(position, explain_hit(view, cell, credit))
        case Misfire():
            return _in_hindsight(position, explain_misfire(view, cell, credit))


def on_shot(position: ReviewPosition, shot: Shot) -> Remark:
    """What a chain that was not fired would do."""
    does = what_it_does(shot.blows, position.scene.foe_name) or "harm no foe"
    pays = what_it_pays(shot.blows, len(shot.chain))
    words = f"Firing {chain_named(shot.chain)} would {does}{f': {pays}' if pays else ''}."
    return _with_proof(position, shot, words)


def unproved(position: ReviewPosition, cell: Cell, placed: tuple[Mask, ...]) -> Remark:
    """`placed` is a layout that fits the view, and has the cell otherwise than was hoped."""
    view = position.board.view
    supposed = tuple(mines & ~position.view.flags for mines in mines_round(view, cell, placed))
    return Remark(why_unproved(view, cell, supposed), clues_counting(view, cell), supposed=supposed)


def must_be_a_mine(position: ReviewPosition, cell: Cell) -> Remark | None:
    """None unless the prover can show it. The cell must be a mine."""
    view = position.board.view
    if (reason := reason_at(view, cell, position.insights.credit)) is None:
        return None
    reason = _beyond_the_flags(reason)
    return Remark(reason.words(view), reason.evidence, mines=view.grid.bit(cell))


def fate_of(missed: Finding) -> str:
    """What became of a missed insight or shot, without giving it away."""
    if missed.shot and missed.foe:
        name = foes_named([missed.foe], missed.position.scene.foe_name)
        if missed.taken is None:
            return f"A chain here would have sunk {name}, which got through."
        had, there = missed.taken.haul, missed.shot.haul
        return f"You sank {name} for {had}, and a chain here would have made {there}."
    move, waited = missed.move, f"It was there for {counted(missed.waited, 'turn(s)')}"
    if move is None:
        return f"{waited}, and was left behind."
    if move.kind in (MoveKind.DIG, MoveKind.FIRE) and move.cell:
        is_hit = move.kind is MoveKind.DIG and missed.position.board.layout.kind_at(move.cell)
        what = "hit" if is_hit else move.kind
        return f"{waited}, until the {what} at {cell_name(move.cell)} gave it away."
    return f"{waited}, until {move.tool or f'a {move.kind}'} gave it away."


def _proof(position: ReviewPosition, cell: Cell, clues: Mask = 0) -> Remark:
    """For a cell that is certain, be it safe or a mine."""
    view, credit, bit = position.board.view, position.insights.credit, position.board.grid.bit(cell)
    mine = bit & position.board.layout.mines
    if bit & view.uncovered:
        return Remark(f"The mine at {cell_name(cell)} was in sight.", mines=bit)
    if (reason := reason_at(view, cell, credit, clues)) is None:
        return Remark.of(by_every_layout(view, cell, credit, is_mine=bool(mine)))
    reason = _beyond_the_flags(reason)
    return Remark(reason.words(view), reason.evidence, bit & ~mine, mine)


def _on_fire(position: ReviewPosition, shot: Shot, move: LoggedMove) -> Remark:
    """The sinkings are the log's, since relics may have had a part in them."""
    sunk = [foe for foe in position.fleet.foes if foe.number in move.sunk]
    hit = {it.foe.number: it.foe for it in shot.blows if it.foe.number not in move.sunk}
    done = (("sank", sunk), ("hit", list(hit.values())))
    did = listed(f"{verb} {foes_named(it, position.scene.foe_name)}" for verb, it in done if it)
    mines = listed(map(cell_name, shot.chain))
    return _with_proof(position, shot, f"{mines} went off, and {did or 'harmed no foe'}.")


def _with_proof(position: ReviewPosition, shot: Shot, words: str) -> Remark:
    """In words for the first mine, and with the clues of them all lit."""
    proofs, clues = [_proof(position, cell) for cell in shot.chain], 0
    for proof in proofs:
        clues |= proof.clues
    mines = position.board.grid.mask(shot.chain)
    return Remark(f"{words} {proofs[0].words}", clues, mines=mines, chain=shot.chain)


def _on_luck(position: ReviewPosition, cell: Cell, luck: Lucky) -> Remark:
    view, doubt = position.board.view, unproved(position, cell, luck.placed)
    if (instead := next_safe(view, view.grid.bit(cell))) is None:
        return replace(doubt, words=f"{doubt.words} {_NO_BETTER}")
    words = f"{doubt.words} {cell_name(instead.cell)} was sure to be safe."
    return replace(doubt, words=words, safe=view.grid.bit(instead.cell))


def _in_hindsight(position: ReviewPosition, whole: Hindsight) -> Remark:
    view, clues = position.board.view, 0
    mine, safe = (it and _beyond_the_flags(it) for it in (whole.mine, whole.safe))
    hindsight, bit = replace(whole, mine=mine, safe=safe), view.grid.bit
    for reason in hindsight.reasons:
        clues |= reason.evidence
    words = hindsight.words(view) + ("" if hindsight.reasons else f" {_NO_BETTER}")
    mines = (bit(mine.cell) if mine else 0) if whole.was_fired else bit(whole.cell)
    return Remark(words, clues, bit(safe.cell) if safe else 0, mines)


def _on_aid(before: State, move: LoggedMove) -> Remark:
    was, now = before.board, move.after.board
    opened, shown = now.opened & ~was.opened, now.shown & ~was.shown
    sounded, surveyed = now.sounded & ~was.sounded, now.surveyed[len(was.surveyed) :]
    counts = (
        (opened.bit_count(), "opened {}", "cell(s)"),
        (shown.bit_count(), "uncovered {}", "mine(s)"),
        (sounded.bit_count(), "showed {} to be safe", "cell(s)"),
        (len(surveyed), "counted the mines of {}", "area(s)"),
    )
    did = listed(verb.format(counted(count, noun)) for count, verb, noun in counts if count)
    touched = opened | shown | sounded
    for cells in surveyed:
        touched |= cells
    words = {
        MoveKind.HINT: "You took a hint. The deduction that it shows is plain from then on.",
        MoveKind.GAP: "The game was stopped before some moves were logged. This is where they led.",
    }.get(move.kind, f"{move.tool} {did or 'showed nothing new on the board'}.")
    return Remark(words, touched=touched)


def _beyond_the_flags(reason: Reason) -> Reason:
    """Without the opening steps that only find plain mines, since those are flagged."""
    told = dropwhile(lambda step: step.tier == 1 and not step.safe, reason.steps[:-1])
    return Reason(reason.cell, (*told, reason.step))
