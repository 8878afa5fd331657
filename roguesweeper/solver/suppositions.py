"""Words for a cell that is supposed otherwise than it is: a layout that fits, or a dead end."""

from roguesweeper.engine.argument import Link
from roguesweeper.engine.english import listed
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.solver.deduction import steps_of
from roguesweeper.solver.grading.credit import Credit
from roguesweeper.solver.knowledge import SAFE, Contradiction
from roguesweeper.solver.prover import TOP_TIER
from roguesweeper.solver.reasons import prover_with


def clues_counting(view: View, cell: Cell) -> Mask:
    """The open cells whose clues a mine on that cell would change."""
    grid, bit = view.grid, view.grid.bit(cell)
    return grid.mask(at for at in grid.cells(view.opened) if view.setup.influences(at) & bit)


def mines_round(view: View, cell: Cell, placed: tuple[Mask, ...]) -> tuple[Mask, ...]:
    """Of each stock's mines in a layout, those on the cell or under a clue that counts it."""
    near = view.grid.bit(cell)
    for clue in view.grid.cells(clues_counting(view, cell)):
        near |= view.setup.influences(clue) & view.hidden
    return tuple(mines & near for mines in placed)


def why_unproved(view: View, cell: Cell, supposed: tuple[Mask, ...]) -> str:
    """`supposed` has a mine on a cell that was dug, and none on one that was fired."""
    name, bit = cell_name(cell), view.grid.bit(cell)
    others = [cell_name(at) for at in view.grid.cells(sum(supposed) & ~bit)]
    if sum(supposed) & bit:
        mines = f"mines at {listed([name, *others])}" if others else "a mine there"
        return f"{name} was not proved safe: {mines} would have fitted every clue too."
    mines = f", with {'mines' if others[1:] else 'a mine'} at {listed(others)}," if others else ""
    return (
        f"{name} was not proved a mine: safe ground there{mines} would have fitted every clue too."
    )


def refutation(view: View, cell: Cell, credit: Credit = (), *, is_mine: bool) -> Link | None:
    """Supposes the opposite, and follows the clues to a dead end, if they lead to one."""
    prover, bit, name = prover_with(view, credit), view.grid.bit(cell), cell_name(cell)
    prover.settle(1)
    clues, follows = 0, []
    try:
        prover.learn([(bit, SAFE if is_mine else ~SAFE)])
        for step in steps_of(prover, TOP_TIER):
            clues |= step.evidence
            for cells, one, many in ((step.safe, "safe", "safe"), (step.mines, "a mine", "mines")):
                if names := [cell_name(at) for at in sorted(cells)]:
                    follows.append(f"{listed(names)} {many if names[1:] else one}")
    except Contradiction as dead_end:
        suppose = f"Suppose that {name} is safe." if is_mine else f"Suppose a mine at {name}."
        then = f" That makes {'; then '.join(follows)}." if follows else ""
        so = f"So {name} is {'a mine' if is_mine else 'safe'}."
        words = f"{suppose}{then} But then {dead_end.cause}. {so}"
        return Link(words, clues, mines=bit) if is_mine else Link(words, clues, safe=bit)
    return None


def by_every_layout(view: View, cell: Cell, credit: Credit, *, is_mine: bool) -> Link:
    """The argument for a certain cell that no chain of deductions settles."""
    if refuted := refutation(view, cell, credit, is_mine=is_mine):
        return refuted
    name, bit, clues = cell_name(cell), view.grid.bit(cell), clues_counting(view, cell)
    if is_mine:
        words = f"Every layout of the mines that fits the clues has one at {name}."
        return Link(words, clues, mines=bit)
    return Link(f"No layout of the mines that fits every clue has one at {name}.", clues, bit)
