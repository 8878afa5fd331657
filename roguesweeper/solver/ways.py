"""Deductions that are not arithmetic: list the ways to meet each clue, and keep what all share.

A way says only which cells are mines, so these deductions never narrow down a kind.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from math import prod

from roguesweeper.engine.clues import Clue
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.engine.laws import Enforcer
from roguesweeper.engine.readings import Way
from roguesweeper.solver.constraints import Constraint
from roguesweeper.solver.equations import Census, solve_one
from roguesweeper.solver.knowledge import SAFE, Domain, Knowledge, Narrowing

MOST_CELLS = 10
"""A sum with more undecided cells than this is not compared with a reading or a law."""
MOST_COMBINATIONS = 200_000
"""Nor are clues compared whose ways make more than this. Both limits loosen as a board opens."""
NOTHING: Way = (0, 0)
_REMEMBERED = 1 << 12

_Known = tuple[tuple[Domain, Mask], ...]


def as_narrowing(way: Way) -> Narrowing:
    return [(cells, kept) for cells, kept in zip(way, (~SAFE, SAFE), strict=True) if cells]


def ways_of(clue: Constraint, knowledge: Knowledge, over: Mask = -1) -> Sequence[Way]:
    """The ways to fill its undecided cells; for a sum, those of them in `over`."""
    scope = clue.scope
    known = tuple(
        [(domain, at) for domain, all_ in knowledge.cells.items() if (at := all_ & scope)]
    )
    return _ways(clue, known, -1 if clue.ways else over)


def agreed(choices: Sequence[Sequence[Way]]) -> Way | None:
    """What holds whichever ways are chosen, one for each clue; None if no choice fits together."""
    if prod(map(len, choices)) > MOST_COMBINATIONS:
        return NOTHING
    ordered = sorted(choices, key=len)
    mines = safe = -1
    pending = [(0, 0, 0)]
    while pending and (mines or safe):
        depth, mined, cleared = pending.pop()
        if not (mines & ~mined or safe & ~cleared):
            continue  # However it goes on, it bears out all that is agreed so far.
        if depth == len(ordered):
            mines, safe = mines & mined, safe & cleared
        else:
            pending += [
                (depth + 1, mined | more, cleared | fewer)
                for more, fewer in ordered[depth]
                if not (more & cleared or fewer & mined)
            ]
    return None if mines < 0 else (mines, safe)


def under_law(clue: Constraint, law: Constraint, knowledge: Knowledge) -> Way | None:
    """What holds in every lawful way to meet the clue, beyond what the law shows alone."""
    assert law.enforce
    known = knowledge.mines, knowledge.safe
    mines = safe = law.scope & ~(known[0] | known[1])
    is_possible = False
    for way in ways_of(clue, knowledge):
        if is_possible and not (mines & ~way[0] or safe & ~way[1]):
            continue
        if outcome := lawful_outcome(way, law.enforce, known):
            mines, safe, is_possible = mines & outcome[0], safe & outcome[1], True
            if not (mines or safe):
                return NOTHING
    if not is_possible:
        return None
    mined, cleared = law.enforce(*known)
    return mines & ~mined, safe & ~cleared


def lawful_outcome(way: Way, enforce: Enforcer, known: Way) -> Way | None:
    """The way with what the law at once adds to it; None if it breaks the law."""
    mines, safe = known[0] | way[0], known[1] | way[1]
    mined, cleared = enforce(mines, safe)
    mines, safe = mines | mined, safe | cleared
    return None if mines & safe else (mines, safe)


@lru_cache(_REMEMBERED)
def _ways(clue: Constraint, known: _Known, over: Mask) -> Sequence[Way]:
    if clue.ways:
        mines = sum([cells for domain, cells in known if not domain & SAFE])
        return clue.ways((mines, sum([cells for domain, cells in known if domain == SAFE])))
    fixed, free, masks = [], [], []
    for domain, cells in known:
        for terms, members in clue.classes if domain != SAFE else ():
            if (alike := cells & members) and alike & over and domain & SAFE:
                free.append((terms, domain, alike.bit_count()))
                masks.append(alike)
            elif alike:
                fixed.append((terms, domain, alike.bit_count()))
    cells = sum(masks)
    if cells.bit_count() > MOST_CELLS:
        return (NOTHING,)
    return [
        (mined := sum(parts), cells ^ mined)
        for counts in _mine_counts(clue.clue, clue.must_touch, tuple(fixed), tuple(free))
        for parts in product(*map(_subsets, masks, counts))
    ]


@lru_cache(_REMEMBERED)
def _mine_counts(
    clue: Clue, must_touch: bool, fixed: Census, free: Census
) -> list[tuple[int, ...]]:
    """Each way to say how many cells of each free entry are mines."""
    possible = []
    for counts in product(*[range(size + 1) for _, _, size in free]):
        pairs = zip(free, counts, strict=True)
        mines = tuple(
            (terms, domain & ~SAFE, count) for (terms, domain, _), count in pairs if count
        )
        if solve_one(clue, must_touch, fixed + mines):
            possible.append(counts)
    return possible


def _subsets(cells: Mask, size: int) -> list[Mask]:
    return [*map(sum, combinations([1 << index for index in indices(cells)], size))]
