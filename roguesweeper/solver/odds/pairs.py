"""What two clues at a time prove, for the whole board at once.

It changes no odds. On a large board it cuts the components into far smaller ones.
"""

from functools import cache

from roguesweeper.engine.grid import AROUND, Mask, Offset
from roguesweeper.solver.odds import planes
from roguesweeper.solver.odds.position import Position

_PARTNERS = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if down or right]


def settled_in_pairs(position: Position) -> Position:
    """With all that one or two clues prove. An impossible position comes back as it was."""
    found = position
    while True:
        safe, mines = _proved(found)
        if not safe | mines:
            return found
        found = found.knowing(safe, mines).settled()
        if safe & mines or found.broken_clues():
            return position


def _proved(position: Position) -> tuple[Mask, Mask]:
    """If a clue needs as many more mines than its partner as it has cells of its own, those are
    mines, and the partner's own cells are safe."""
    stride, unknown, needs = position.grid.stride, position.unknown, position.needs()
    clues = position.opened & position.grid.grow(unknown)
    seen = {at: _moved(unknown, -(at[0] * stride + at[1])) for at in AROUND}
    safe = mines = 0
    for partner in _PARTNERS:
        away = partner[0] * stride + partner[1]
        own, partners_own = _unshared(partner)
        ones, twos, fours, eights = (_moved(plane, -away) for plane in needs)
        spare = planes.subtract(needs, (ones, twos, fours, eights))
        room = planes.tally([seen[at] for at in own])
        tight = clues & _moved(clues, -away) & ~(spare[1] | planes.unequal(spare[0], room))
        for down, right in own:
            mines |= _moved(tight, down * stride + right)
        for down, right in partners_own:
            safe |= _moved(tight, down * stride + right)
    return safe & unknown, mines & unknown


@cache
def _unshared(partner: Offset) -> tuple[list[Offset], list[Offset]]:
    """The cells round a clue that its partner lacks, and the other way about."""
    partners = [(partner[0] + down, partner[1] + right) for down, right in AROUND]
    return [at for at in AROUND if at not in partners], [at for at in partners if at not in AROUND]


def _moved(cells: Mask, distance: int) -> Mask:
    return cells << distance if distance >= 0 else cells >> -distance
