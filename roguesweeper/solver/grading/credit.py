"""What has been deduced and paid for, and so is plain from then on."""

from collections.abc import Iterable
from itertools import zip_longest

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.knowledge import Knowledge, Narrowing
from roguesweeper.solver.steps import Step

Credit = tuple[Mask, ...]
"""The cells known not to be safe, then those known not to hold each stock of mines."""


def credit_between(before: Knowledge, after: Knowledge) -> Credit:
    ruled_out = [0] * max(before.cells).bit_length()
    for was, old in before.cells.items():
        for now, new in after.cells.items():
            for state in indices(was & ~now) if old & new else ():
                ruled_out[state] |= old & new
    return tuple(ruled_out)


def credit_for(steps: Iterable[Step]) -> Credit:
    credit: Credit = ()
    for step in steps:
        credit = joined(credit, credit_between(step.before, step.after))
    return credit


def joined(one: Credit, other: Credit) -> Credit:
    return tuple(first | second for first, second in zip_longest(one, other, fillvalue=0))


def as_narrowing(credit: Credit) -> Narrowing:
    return [(cells, ~(1 << state)) for state, cells in enumerate(credit) if cells]
