"""Laws and readings for test boards, each beside its definition written out cell by cell."""

from itertools import groupby

from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.rules import Rule

SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
RING = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


def written(*parts):
    """The rule that a modder would get from those tables."""
    return tuple(
        part.for_recipe() for part in Rule.model_validate({"name": "Test", "parts": parts}).parts
    )


def shipped(rule_id):
    return tuple(part.for_recipe() for part in base_content().rules[rule_id].parts)


def _round(cell, offsets):
    return [(cell[0] + down, cell[1] + right) for down, right in offsets]


def _no_three(mines, land, clearing):
    lines = [[(down, right), (-down, -right)] for down, right in RING]
    return not any(mines >= {*_round(mine, line)} for mine in mines for line in lines)


def _each_has(offsets, allowed):
    return lambda mines, land, clearing: all(
        len(mines & {*_round(mine, offsets)}) in allowed for mine in mines
    )


def _no_bare_block(mines, land, clearing):
    blocks = [{*_round(cell, [(0, 0), (0, 1), (1, 0), (1, 1)])} for cell in land]
    return all(block & mines for block in blocks if block <= land and not block <= clearing)


def _two_a_line(mines, land, clearing):
    return all(sum(mine[n] == cell[n] for mine in mines) == 2 for cell in land for n in (0, 1))


def _connected(offsets):
    def is_obeyed(mines, land, clearing):
        reached = sorted(mines)[:1]
        for mine in reached:
            reached += [it for it in _round(mine, offsets) if it in mines and it not in reached]
        return len(reached) == len(mines)

    return is_obeyed


def ring_runs(cell, mines):
    ring = [other in mines for other in _round(cell, RING)]
    while not all(ring) and ring[0]:
        ring = ring[1:] + ring[:1]
    return [len([*run]) for is_mine, run in groupby(ring) if is_mine]


def _seen(cell, mines, land):
    count = 0
    for side in SIDES:
        (at,) = _round(cell, [side])
        while at in land - mines:
            count, (at,) = count + 1, _round(at, [side])
    return count


def _colours(cell, mines, land):
    return abs(sum((-1) ** sum(other) for other in _round(cell, RING) if other in mines))


LAWS = {
    "riptide": (shipped("riptide"), _no_three),
    "loners": (shipped("loners"), _each_has(SIDES, [0])),
    "pairs": (shipped("pairs"), _each_has(SIDES, [1])),
    "blocks": (written({"part": "shapes", "shapes": [["xx", "xx"]], "least": 1}), _no_bare_block),
    "lines": (written({"part": "lines", "mines": 2}), _two_a_line),
    "company": (written({"part": "neighbours", "least": 1}), _each_has(RING, range(1, 9))),
    "connected": (written({"part": "connected"}), _connected(RING)),
    "snake": (written({"part": "connected", "corners": False}), _connected(SIDES)),
}
"""Each with whether it is obeyed, given the mines, the land and the clearing as sets of cells."""
READINGS = {
    "flotilla": (shipped("flotilla"), lambda cell, mines, land: len(ring_runs(cell, mines))),
    "lookout": (shipped("lookout"), _seen),
    "longest": (
        written({"part": "runs", "shows": "longest", "percent": 40}),
        lambda cell, mines, land: max(ring_runs(cell, mines), default=0),
    ),
    "colours": (written({"part": "difference", "percent": 40}), _colours),
}
"""Each with what a cell shows, given the mines and the land."""
RULES = {name: rule for name, (rule, _) in (LAWS | READINGS).items()} | {
    "chequer": shipped("chequer"),
    "thirds": written({"part": "table", "name": "thirds", "shows": [0, 1, 2], "percent": 40}),
    "few or many": written({"part": "table", "shows": [1, 1, 2, 3], "repeats": False}),
    "regions": written({"part": "totals", "rows": 0, "regions": 4}),
    "loners and lookout": shipped("loners") + shipped("lookout"),
    "riptide and company": shipped("riptide") + LAWS["company"][0],
}
_OBEYED = {rule[0]: is_obeyed for rule, is_obeyed in LAWS.values()}


def is_lawful(setup, mines):
    if not setup.laws:
        return True
    cells = [{*setup.grid.cells(mask)} for mask in (mines, setup.grid.land, setup.clearing)]
    return all(_OBEYED[law](*cells) for law in setup.laws)
