"""Puts a deduction in plain words."""

from __future__ import annotations

from collections.abc import Sequence

from roguesweeper.engine.clues import BLANK, Display
from roguesweeper.engine.connection import Connected
from roguesweeper.engine.english import listed, number, with_article
from roguesweeper.engine.grid import Grid, Mask, indices
from roguesweeper.engine.readings import Reading
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.knowledge import SAFE, Knowledge, kinds_in
from roguesweeper.solver.patterns import Need, need_of
from roguesweeper.solver.phrases import (
    are,
    capital,
    how_it_counts,
    kind_name,
    named,
    plural,
    so_many,
    subject,
)
from roguesweeper.solver.rule_wording import (
    by_clause,
    by_connection,
    by_law,
    by_readings,
    rests_on_a_touch,
)
from roguesweeper.solver.steps import Pattern, Step


def sentence(step: Step, view: View) -> str:
    """Why the step holds, for a reader who knows what the steps before it proved."""
    return " ".join([*reminders([step], view.setup), argument(step, view)])


def reminders(steps: Sequence[Step], setup: Setup) -> list[str]:
    """One sentence with the facts beyond plain Minesweeper that the steps lean on, if any."""
    scope = states = 0
    untouched = False
    readings: dict[Reading, None] = {}
    tabled: dict[str, None] = {}
    for clue, known in [(member, step.before) for step in steps for member in step.team]:
        if clue.reading:
            readings[clue.reading] = None
            untouched |= rests_on_a_touch(clue, known, setup)
        elif clue.source is Source.CLUE and clue.clue != BLANK and not need_of(clue, known):
            scope |= clue.scope & ~known.safe
            if table := clue.clue.table:
                shown, sums = f"{table.name} {clue.clue.value}", table.sums_behind(clue.clue.value)
                tabled[f"{with_article(shown)} means a sum of {sums}"] = None
            untouched |= _needs_a_touch(clue, known)
            for domain, cells in known.cells.items():
                states |= domain if cells & clue.scope else 0
    facts = [fact for kind in kinds_in(states, setup) if (fact := how_it_counts(kind))]
    facts += [f"{with_article(reading.name)} shows {reading.words}" for reading in readings]
    facts += tabled
    if boosted := scope & setup.boosted:
        times = "double" if setup.boost == 2 else f"{setup.boost} times"
        facts.append(f"a mine at {named(setup.grid, boosted, 'or')} counts {times}")
    if untouched:
        facts.append("a clue that is not blank has a mine beside it or counting toward it")
    return [f"{capital('; '.join(facts))}."] if facts else []


def argument(step: Step, view: View, leads_on: bool = False) -> str:
    """One that `leads_on` to another also tells of the kinds that it rules out."""
    grid = view.grid
    if step.pattern is Pattern.GIVEN:
        return _given(step, view)
    if step.pattern is Pattern.EARLIER:
        return (
            f"{_conclusion(step, view.setup, leads_on)}: that follows from what you found earlier."
        )
    needs = [need for member in step.team if (need := need_of(member, step.before))]
    clues = [subject(member, grid) for member in step.team]
    result = _conclusion(step, view.setup, leads_on)
    if step.pattern is Pattern.BLANK:
        return f"No mine counts toward {clues[0]}, so {result}."
    if step.team[-1].source is Source.COUNT:
        return _count(step, view, result)
    if step.pattern is Pattern.LAW and isinstance(law := step.team[0].law, Connected):
        return by_connection(step, law, grid, result)
    if step.pattern is Pattern.LAW:
        return by_clause(step, grid, result)
    if step.team[-1].law:
        return by_law(step, view.setup, _asks(step.team[0], step.before, grid), result)
    if any(member.reading for member in step.team):
        asks = [_asks(member, step.before, grid) for member in step.team]
        return by_readings(step, grid, asks, result)
    if len(needs) == len(clues) == 1:
        return f"{capital(clues[0])} {_filled(needs[0], grid)}, so {result}."
    if len(needs) == len(clues) == 2 and (overlap := _overlap(needs, clues, grid)):
        return f"{overlap}, so {result}."
    if step.pattern in (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE):
        return (
            f"In the mines they still need, {listed(clues)} make a {step.pattern}. "
            f"A 2 can share only one mine with the 1 beside it, so {result}."
        )
    return _in_general(step, grid, clues, needs, result)


def _given(step: Step, view: View) -> str:
    if marked := step.narrowed & view.known_safe:
        return f"{are(view.grid, marked, 'known to be safe', 'known to be safe')}."
    return f"No kind of mine on this island may lie at {named(view.grid, step.narrowed, 'or')}."


def _filled(need: Need, grid: Grid) -> str:
    if need.mines:
        return f"needs {_wanted(need)} and has only {so_many(need.mines, 'place')} left"
    if not need.found:
        return "allows no mine"
    its = "its mine" if need.found.bit_count() == 1 else "all its mines"
    return f"already has {its} ({named(grid, need.found)})"


def _overlap(needs: list[Need], clues: list[str], grid: Grid) -> str:
    """The argument from the cells that two clues share, if counting them is all it takes."""
    shared = needs[0].cells & needs[1].cells
    for tight, loose in ((1, 0), (0, 1)):
        need, other = needs[tight], needs[loose]
        own = need.cells & ~shared
        if need.mines - other.mines != own.bit_count():
            continue
        if own:
            return (
                f"{capital(clues[tight])} needs {_wanted(need)}, but {clues[loose]} allows only "
                f"{number(other.mines)} in {named(grid, shared)}"
            )
        where = named(grid, shared, "or" if need.mines == 1 else "and")
        return (
            f"{capital(clues[tight])} needs {_wanted(need)} {'at' if need.mines == 1 else 'among'} "
            f"{where}. That is also all that {clues[loose]} {'still ' * bool(other.found)}needs"
        )
    return ""


def _wanted(need: Need) -> str:
    return so_many(need.mines, "more mine" if need.found else "mine")


def _count(step: Step, view: View, result: str) -> str:
    *clues, count = step.team
    grid, noun = view.grid, kind_name(count.kind) if count.kind else "mine"
    asks = [
        _asks(clue, step.before, grid) or f"{subject(clue, grid)} must be met" for clue in clues
    ]
    need = need_of(count, step.before) if count.kind is None else None
    if need is None:
        total = f"The board holds exactly {so_many(count.clue.value, noun)}"
        told = "; ".join([f"{total}{_whereabouts(count, step.before, view)}", *asks])
        return f"{told}. That works only if {result}."
    if not need.mines:
        return f"Every mine is accounted for, so {result}."
    left = f"Only {so_many(need.mines, 'mine')} {'is' if need.mines == 1 else 'are'} left to find"
    if not clues:
        return f"{left}, with only {so_many(need.mines, 'place')} to be, so {result}."
    return f"{left}; {'; '.join(asks)}. That works only if {result}."


def _whereabouts(count: Constraint, known: Knowledge, view: View) -> str:
    """Where the mines of a counted kind are known to be, and where the rest may."""
    found = places = 0
    for domain, cells in known.cells.items():
        kinds = kinds_in(domain, view.setup)
        if count.kind in kinds and len(kinds) == 1 and not domain & SAFE:
            found |= cells
        elif count.kind in kinds:
            places |= cells
    parts = [f"found at {named(view.grid, found)}"] if found else []
    if places and found.bit_count() < count.clue.value:
        parts.append(f"{'any other' if found else 'all'} among {named(view.grid, places)}")
    return f" ({', and '.join(parts)})" if parts else ""


def _in_general(step: Step, grid: Grid, clues: list[str], needs: list[Need], result: str) -> str:
    if len(needs) == len(clues):
        wants = [
            f"{clue} needs {_wanted(need)} among {named(grid, need.cells)}"
            for clue, need in zip(clues, needs, strict=True)
        ]
        return f"{capital('; '.join(wants))}. All that can hold only if {result}."
    if len(clues) > 2:
        return f"{capital(listed(clues))} can all be right only if {result}."
    demands = [_demand(member, step.before, grid) for member in step.team]
    told = capital("; ".join(map(" ".join, zip(clues, demands, strict=True))))
    return f"{told}, so {result}." if len(clues) == 1 else f"{told}. Both work only if {result}."


def _asks(clue: Constraint, known: Knowledge, grid: Grid) -> str:
    """What a sum still asks, as a clause; empty for a reading."""
    if clue.reading:
        return ""
    if need := need_of(clue, known):
        return f"{subject(clue, grid)} needs {_wanted(need)} among {named(grid, need.cells)}"
    return f"{subject(clue, grid)} {_demand(clue, known, grid)}"


def _demand(constraint: Constraint, known: Knowledge, grid: Grid) -> str:
    """What a clue gets from the mines whose share is known, and where the rest must come from."""
    total, settled, unsettled = 0, 0, 0
    for domain, cells in known.cells.items():
        for terms, members in constraint.classes:
            adds = {terms.adds[state] for state in indices(domain)}
            if len(adds) > 1:
                unsettled |= cells & members
            elif add := adds.pop():
                total += add * (cells & members).bit_count()
                settled |= cells & members
    parts = [f"gets {total} from {named(grid, settled)}"] if settled else []
    if unsettled and constraint.clue.display is not Display.EXACT:
        parts.append(f"{'any more' if settled else 'gets its sum'} from {named(grid, unsettled)}")
    elif unsettled:
        rest = constraint.clue.value - total
        amount = f"{rest or 'nothing'}{' more' if settled else ''}"
        parts.append(f"must get {amount} from {named(grid, unsettled)}")
    return ", and ".join(parts) or "is not blank"


def _needs_a_touch(clue: Constraint, known: Knowledge) -> bool:
    return clue.must_touch and not any(
        cells & members and not domain & ~terms.touches
        for domain, cells in known.cells.items()
        for terms, members in clue.classes
    )


def _conclusion(step: Step, setup: Setup, leads_on: bool) -> str:
    grid = setup.grid
    safe, mines = grid.mask(step.safe), grid.mask(step.mines)
    # Whoever is shown a safe cell has no use for the kinds ruled out on the way.
    claims = [] if safe and not leads_on else _kind_claims(step, setup)
    for cells, _ in claims:
        mines &= ~cells
    claims = [(mines, are(grid, mines, "a mine", "mines")), *claims]
    claims.append((safe, are(grid, safe, "safe", "safe")))
    *first, last = [claim for cells, claim in claims if cells]
    return f"{', '.join(first)}, and {last}" if first else last


def _kind_claims(step: Step, setup: Setup) -> list[tuple[Mask, str]]:
    """What the step says about kinds, and of which cells."""
    claims: dict[tuple[bool, tuple[str, ...]], Mask] = {}
    for was, old in step.before.cells.items():
        for now, new in step.after.cells.items():
            if (cells := old & new & ~step.after.safe) and (lost := was & ~now & ~SAFE):
                kinds = kinds_in(lost if now & SAFE else now, setup)
                key = (not now & SAFE, tuple(map(kind_name, kinds)))
                claims[key] = claims.get(key, 0) | cells
    return [(cells, _claim(setup.grid, cells, *key)) for key, cells in claims.items()]


def _claim(grid: Grid, cells: Mask, holds: bool, names: tuple[str, ...]) -> str:
    prefix = "" if holds else "not "
    singular = listed([with_article(name) for name in names], "or")
    return are(grid, cells, prefix + singular, prefix + listed([*map(plural, names)], "or"))
