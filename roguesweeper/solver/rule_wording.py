"""Puts in plain words a deduction that rests on a law or a reading."""

from __future__ import annotations

from collections.abc import Sequence

from roguesweeper.engine.connection import Connected
from roguesweeper.engine.english import listed
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.laws import Law
from roguesweeper.engine.readings import DIRECTIONS, Sight, Way
from roguesweeper.engine.setup import Setup
from roguesweeper.solver.constraints import Constraint
from roguesweeper.solver.knowledge import Knowledge
from roguesweeper.solver.phrases import are, capital, named, so_many, subject
from roguesweeper.solver.steps import Pattern, Step
from roguesweeper.solver.ways import agreed, lawful_outcome, ways_of

_MOST_LISTED, _MOST_REFUTED = 4, 2


def by_clause(step: Step, grid: Grid, result: str) -> str:
    """A law applied alone to known cells."""
    (member,) = step.team
    assert member.law
    assert member.clause
    clause, mines = member.clause, step.before.mines
    found, law = clause.cells & mines, capital(member.law.words)
    centre = named(grid, clause.centre)
    if clause.centre & ~mines and found.bit_count() > clause.most:
        fact = are(grid, found, "a mine", "mines")
        fact = f"{fact}, which is too many for one at {centre}" if clause.most else fact
    elif clause.centre & ~mines:
        fact = f"A mine at {centre} would have too few places left for others round it"
    elif clause.centre and step.mines:
        fact = f"The mine at {centre} has no other place left for that"
    elif clause.centre:
        fact = f"The mine at {centre} already has {named(grid, found)} for that"
        fact = fact if found else f"{centre} is a mine"
    elif step.mines:
        fact = are(grid, clause.cells & step.before.safe, "safe", "safe")
        fact = fact if step.grounds else "There is no other room"
    else:
        fact = are(grid, found, "a mine", "mines")
    return f"{law}. {fact}, so {result}."


def by_connection(step: Step, law: Connected, grid: Grid, result: str) -> str:
    """The law that all mines are connected, applied alone to known cells."""
    mines = named(grid, grid.mask(step.grounds))
    if step.mines:
        fact = f"Every way between the mines at {mines} leads through {named(grid, step.narrowed)}"
    else:
        fact = f"Safe ground cuts {named(grid, step.narrowed)} off from the mine at {mines}"
    return f"{capital(law.words)}. {fact}, so {result}."


def by_law(step: Step, setup: Setup, asks: str, result: str) -> str:
    """A clue compared with a law. `asks` is what the clue needs, if it is a sum."""
    (clue, law), grid = step.team, setup.grid
    assert law.law
    assert law.enforce
    known = step.before.mines, step.before.safe
    ways = ways_of(clue, step.before)
    lawful = [way for way in ways if lawful_outcome(way, law.enforce, known)]
    opening = f"{capital(asks or _reading_asks(clue, step.before, grid))}, and {law.law.words}."
    if len(lawful) == len(ways):
        return f"{opening} However the clue is met, that means {result}."
    if len(ways) - len(lawful) <= _MOST_REFUTED:
        unlawful = (way for way in ways if way not in lawful)
        refuted = (_breach(way, known, law.law, clue.scope, setup) for way in unlawful)
        opening = " ".join([opening, *dict.fromkeys(refuted)])
    if choices := _choices(lawful, grid):
        joint = "Either way" if len(lawful) == 2 else "In each case"
        ending = f", so {result}." if len(lawful) == 1 else f". {joint}, {result}."
        return f"{opening} That leaves only {choices}{ending}"
    return f"{opening} In every way to meet both, {result}."


def by_readings(step: Step, grid: Grid, asks: Sequence[str], result: str) -> str:
    """A reading alone, or with other clues. `asks` has what each sum among them needs."""
    known, first = step.before, step.team[0]
    if step.pattern is Pattern.READING and isinstance(first.reading, Sight):
        return f"{capital(_sight(first, first.reading, step, grid))}, so {result}."
    pairs = zip(step.team, asks, strict=True)
    told = capital("; ".join(ask or _reading_asks(clue, known, grid) for clue, ask in pairs))
    if step.pattern is Pattern.READING:
        is_spelled_out = _choices(ways_of(first, known), grid)
        return (
            f"{told}, so {result}." if is_spelled_out else f"{told}. That works only if {result}."
        )
    return f"{told}. {'Both' if len(asks) == 2 else 'All'} work only if {result}."


def rests_on_a_touch(clue: Constraint, known: Knowledge, setup: Setup) -> bool:
    """Whether a reading has fewer ways to be met because it is not blank."""
    assert clue.reading
    index, cells = setup.grid.index(clue.cell), (known.mines, known.safe)
    loose = clue.reading.ways(setup.grid, index, clue.clue.value, cells, beside=0)
    return agreed([loose]) != agreed([ways_of(clue, known)])


def _breach(way: Way, known: Way, law: Law, near: Mask, setup: Setup) -> str:
    """How one way to meet a clue breaks the law."""
    grid, mines, safe = setup.grid, known[0] | way[0], known[1] | way[1]
    supposed = f"{capital(_choices([way], grid))} would"
    if isinstance(law, Connected):
        smallest = min(law.groups(grid, mines, grid.land & ~safe), key=int.bit_count)
        return f"{supposed} leave {named(grid, smallest & mines)} cut off."
    clauses = law.clauses(grid, setup.clearing, near)
    for cells, least, most, centre in (it for it in clauses if not it.centre & ~mines):
        if (cells & mines).bit_count() > most and (others := (cells | centre) & known[0]):
            return f"{supposed} break that, along with {named(grid, others)}."
        if (cells & ~safe).bit_count() < least and centre:
            lack = "alone" if least == 1 else "with too few others"
            return f"{supposed} leave {named(grid, centre)} {lack}."
        if (cells & ~safe).bit_count() < least:
            return f"{supposed} leave too few in {named(grid, cells)}."
    return f"{supposed} break that."


def _reading_asks(clue: Constraint, known: Knowledge, grid: Grid) -> str:
    who, ways = subject(clue, grid), ways_of(clue, known)
    if isinstance(clue.reading, Sight):
        seen, room = _in_sight(clue, clue.reading, known, grid)
        more = [f"{len(cells)} {DIRECTIONS[way]}" for way, cells in room.items() if cells]
        if not more:
            return f"{who} sees {seen}"
        return f"{who} sees {seen} so far, and has room for up to {listed(more)}"
    mines = clue.scope & known.mines
    has = f"{who} has {'a mine' if mines.bit_count() == 1 else 'mines'} at {named(grid, mines)}"
    if not any(mined for mined, _ in ways):
        return f"{has}, and any more would spoil it" if mines else f"{who} allows no mine"
    if choices := _choices(ways, grid):
        return f"{has}, and fits only {choices}" if mines else f"{who} fits only {choices}"
    rest = named(grid, clue.scope & known.undecided)
    return f"{has}, with {rest} to settle" if mines else f"{who} must be made from {rest}"


def _sight(clue: Constraint, sight: Sight, step: Step, grid: Grid) -> str:
    who, wanted = subject(clue, grid), clue.clue.value
    seen, room = _in_sight(clue, sight, step.before, grid)
    most = seen + sum(map(len, room.values()))
    if seen == wanted:
        return f"{who} already sees {so_many(seen, 'safe cell')}, and must see no further"
    if most == wanted:
        return f"{who} has only {so_many(most, 'cell')} that it could see"
    if not step.mines:
        safe = grid.mask(step.safe)
        bounds = [
            f"at most {most - len(cells)} unless it sees further {DIRECTIONS[way]}"
            for way, cells in room.items()
            if sum(cells) & safe and most - len(cells) < wanted
        ]
        if bounds:
            return f"{who} could see {listed(bounds)}"
    return f"{_reading_asks(clue, step.before, grid)}; it must come to exactly {wanted}"


def _in_sight(
    clue: Constraint, sight: Sight, known: Knowledge, grid: Grid
) -> tuple[int, dict[tuple[int, int], list[Mask]]]:
    """How many cells it is sure to see, and in each direction those that it may see too."""
    seen, room = 0, {}
    rays = sight.rays(grid, grid.index(clue.cell), known.mines)
    for direction, ray in zip(sight.directions, rays, strict=True):
        cells = [cell for cell in ray if not cell & known.mines]
        sure = next((n for n, cell in enumerate(cells) if not cell & known.safe), len(cells))
        seen, room[direction] = seen + sure, cells[sure:]
    return seen, room


def _choices(ways: Sequence[Way], grid: Grid) -> str:
    """Where the mines go in each way; empty if there are too many to list."""
    fillings = sorted({mines for mines, _ in ways}, key=lambda it: (it.bit_count(), grid.cells(it)))
    if len(fillings) > _MOST_LISTED:
        return ""
    return ", or ".join(
        f"{'a mine' if mines.bit_count() == 1 else 'mines'} at {named(grid, mines)}"
        if mines
        else "no further mine"
        for mines in fillings
    )
