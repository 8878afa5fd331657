"""Hunts for puzzles on which the obvious first move fails, and prints them to be chosen from.

    python scripts/find_puzzles.py --foes raider ironclad --mines keg --moves 3 --seconds 20

It deals small positions, sends foes across them at random, and keeps those that the search solves
in just so many moves. Of each combination of ideas it prints the one that random play solves least.
"""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.state import Voyage
from roguesweeper.engine.firing import blast_of
from roguesweeper.engine.grid import ORTHOGONAL, Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.random import Rng
from roguesweeper.foes.paths import distance, through
from roguesweeper.foes.shots import Arsenal
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.puzzles import Puzzle
from roguesweeper.puzzles.bare_rules import BareRules
from roguesweeper.puzzles.full_rules import FullRules, played
from roguesweeper.puzzles.play import Outcome, begin
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.search import Rules, shortest, solved_from
from roguesweeper.puzzles.steps import Budget, TooManySteps
from roguesweeper.puzzles.wording import move_words
from roguesweeper.solver.prover import Prover

KIT = "first"
FLEETS_A_BOARD = 100
MOST_STEPS = 60_000
"""Far inside the game's own limit, so that every shipped puzzle is proved in a moment."""

Table = dict[str, Any]


class Find(NamedTuple):
    chance: float
    """That random moves which do not fail at once will solve it."""
    table: Table
    story: list[str]


def obvious_move(puzzle: SetPuzzle, voyage: Voyage) -> PlannedMove | None:
    """Flag all that is proved and fire at the most foes; or else dig nearest to what is wanted."""
    visit, view = voyage.view.ashore()
    grid, prover = view.grid, _settled(voyage, 2)
    charges, shots = Arsenal.of(prover).charges, []
    for cell in charges:
        chain = grid.flood(grid.bit(cell), grid.mask(charges))
        blows = visit.fleet.struck([charges[it].sure for it in grid.cells(chain)])[1]
        if harm := [blow.sinks for blow in blows if not blow.foe.kind.is_friend]:
            shots.append((sum(harm), len(harm), PlannedMove(cell, chain)))
    if shots:
        return max(shots)[-1]
    urgent = sorted(visit.fleet.harmful, key=lambda foe: foe.steps_left)[:1]
    wanted = grid.cells(puzzle.targets) or [foe.cell for foe in urgent]
    digs = grid.cells(prover.safe & ~puzzle.targets)
    return (
        PlannedMove(min(digs, key=lambda it: min(distance(it, to) for to in wanted)))
        if digs
        else None
    )


def obvious_move_fails(puzzle: SetPuzzle) -> bool:
    voyage = begin(puzzle).voyage
    move = obvious_move(puzzle, voyage)
    return move is not None and solved_from(puzzle, played(puzzle, voyage, move)) is None


def _settled(voyage: Voyage, tier: int) -> Prover:
    prover = Prover(voyage.view.ashore().board)
    prover.settle(tier)
    return prover


def _puzzle(table: Table) -> SetPuzzle:
    return SetPuzzle.of(Puzzle(name="Found", kit=KIT, **table), base_content())


def _position(args: argparse.Namespace, rng: Rng) -> Table | None:
    """A small island, dug as far as a player might have dug it. It has no foes yet."""
    width, height, kit = *args.size, base_content().kits[KIT]
    cells = [(row, column) for row in range(height) for column in range(width)]
    signs = dict.fromkeys(cells, ".")
    for row, column in ((0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)):
        reach = rng.below(3)
        signs |= {it: "~" for it in cells if distance(it, (row, column)) < reach}
    landing = rng.choice([it for it in cells if it[1] == 0 and signs[it] == "."] or [(2, 0)])
    signs[landing] = "@"
    inland = rng.shuffled([it for it in cells if signs[it] == "." and distance(it, landing) > 2])
    specials = [kit.mines[it].symbol for it in args.mines for _ in range(rng.between(1, 2))]
    mines = [*specials, *"*" * args.count][: args.count]
    signs |= zip(inland, mines, strict=False)
    if args.goal == "salvage":
        signs[max(inland[len(mines) :], key=lambda it: it[1])] = "+"

    def table() -> Table:
        rows = ["".join(signs[row, column] for column in range(width)) for row in range(height)]
        return {"limit": args.moves, "goal": args.goal, "map": rows, "mines": args.mines}

    board = _puzzle(table() | {"goal": "sweep" if args.goal == "battle" else args.goal}).board
    wanted = board.layout.safe.bit_count() * rng.between(*args.open) // 100
    prover = Prover(board.view)
    while board.opened.bit_count() < wanted:
        prover.see(board.view)
        if not (safe := board.grid.cells(prover.find_safe(2) & ~board.view.known_safe)):
            return None
        cell = min(rng.sample(safe, 2), key=lambda it: it[1])
        signs[cell] = "_"
        board = board.with_opened(board.opened | board.layout.cascade(board.grid.bit(cell)))
    return table() if board.opened.bit_count() < wanted + 4 and not board.cleared else None


def _path(args: argparse.Namespace, taken: set[Cell], rng: Rng) -> str | None:
    """It has one bend at most, ends at the edge, and crosses another no more than once."""
    width, height = args.size
    for _ in range(30):
        start, (down, right) = (rng.below(height), rng.below(width)), rng.choice(ORTHOGONAL)
        first, second = rng.between(1, args.moves + 2), rng.between(0, 3) * rng.choice((-1, 0, 1))
        bend = start[0] + down * first, start[1] + right * first
        end = bend[0] + right * second, bend[1] + down * second
        cells = through([start, bend, end])
        is_inside = all(0 <= row < height and 0 <= column < width for row, column in cells)
        is_at_edge = end[0] in (0, height - 1) or end[1] in (0, width - 1)
        is_clear = len(taken.intersection(cells)) < 2 and taken.isdisjoint((start, end))
        if is_inside and is_at_edge and is_clear and 2 < len(cells) <= args.moves + 3:
            taken.update(cells)
            return " ".join(map(cell_name, dict.fromkeys((start, bend, end))))
    return None


def _chance(rules: Rules[Any], position: Any, left: int, known: dict[Any, float]) -> float:
    if (key := (rules.key(position), left)) not in known:
        chances = [
            1 if rules.is_solved(after) else left > 1 and _chance(rules, after, left - 1, known)
            for _, after in rules.moves(position)
        ]
        known[key] = sum(chances) / max(1, len(chances))
    return known[key]


def _ideas(puzzle: SetPuzzle, moves: tuple[PlannedMove, ...]) -> tuple[list[str], list[str]] | None:
    """Each move's ideas, and its story. None if one takes more than a pair of clues to see."""
    attempt, grid, ideas, story = begin(puzzle), puzzle.board.grid, [], []
    at_first = _settled(attempt.voyage, 2).mines
    for move in moves:
        plain, seen = (_settled(attempt.voyage, tier) for tier in (1, 2))
        fleet, charges = attempt.voyage.view.ashore().visit.fleet, Arsenal.of(seen).charges
        cells, chain = move.flags or grid.bit(move.cell), grid.cells(move.flags)
        kinds = [puzzle.board.layout.kind_at(it) for it in chain]
        blasts = [
            blast_of(seen.view.setup, kind, it)
            for it, kind in zip(chain, kinds, strict=True)
            if kind
        ]
        if not move.tool and cells & ~(seen.safe | seen.mines):
            return None
        if blasts != [charges[it].sure for it in chain]:
            return None
        blows = fleet.struck(blasts)[1]
        whole = move._replace(flags=grid.flood(move.flags, seen.mines))
        must_hold_back = whole != move and not solved_from(
            puzzle, played(puzzle, attempt.voyage, whole)
        )
        attempt = played(puzzle, attempt.voyage, move)
        is_telling = _settled(attempt.voyage, 2).mines & ~seen.mines
        tags = {
            move.tool: move.tool,
            "dig" if is_telling else "idle dig": not (move.flags or move.tool),
            "shot" if blows else "idle shot": move.flags,
            "insight": not move.tool and cells & ~(plain.safe | plain.mines),
            "holds back": must_hold_back,
            "bridge": blows and len({it.link for it in blows}) < len(chain),
            "double": len({it.foe.number for it in blows}) > 1,
            "wounds": any(not it.sinks for it in blows),
            "found": move.flags & ~at_first,
            **{kind.id: not kind.is_plain for kind in kinds if kind},
        }
        ideas.append("+".join(tag for tag, holds in tags.items() if holds))
        struck = ", ".join(f"{it.foe.kind.id} {cell_name(it.foe.cell)}" for it in blows)
        story.append(f"{move_words(puzzle, move)} [{ideas[-1]}] {struck}")
    return (ideas, story) if attempt.outcome is Outcome.SOLVED else None


def _finds(args: argparse.Namespace, rng: Rng) -> Iterator[tuple[str, Find]]:
    """Those on one position."""
    if (position := _position(args, rng)) is None:
        return
    gear, first = {"relics": args.relics, "tools": args.tools}, None
    for _ in range(FLEETS_A_BOARD):
        taken: set[Cell] = set()
        paths = [_path(args, taken, rng) for _ in args.foes]
        if None in paths:
            continue
        table = position | {"foes": args.foes, "paths": paths}
        bare = _puzzle(table)
        voyage = _with_fleet(first[0], bare) if first else begin(bare).voyage
        rules: Any = BareRules(bare, voyage, Budget(MOST_STEPS))
        first = first or (voyage, rules.proved)
        rules.proved = first[1]
        moves, puzzle = shortest(rules, args.moves), bare
        if args.relics or args.tools:  # Gear must be needed.
            if moves or not _is_near_miss(bare, voyage, first[1]):
                continue
            table, puzzle = table | gear, _puzzle(table | gear)
            rules = FullRules(puzzle, begin(puzzle).voyage, Budget(4 * MOST_STEPS))
            moves = shortest(rules, args.moves)
        if not moves or len(moves) < args.moves:
            continue
        chance = _chance(rules, rules.start, args.moves, {})
        if chance < args.chance and obvious_move_fails(puzzle) and (told := _ideas(puzzle, moves)):
            ideas = " / ".join(told[0])
            if any(it in ideas for it in args.avoids) or not all(it in ideas for it in args.wants):
                continue
            story = [*_picture(puzzle), *told[1]]
            if obvious := obvious_move(puzzle, voyage):
                story.append(f"not: {move_words(puzzle, obvious)}")
            yield ideas, Find(chance, table, story)


def _with_fleet(voyage: Voyage, puzzle: SetPuzzle) -> Voyage:
    visit = replace(voyage.view.ashore().visit, fleet=puzzle.fleet)
    return replace(voyage, view=replace(voyage.view, visit=visit))


def _is_near_miss(bare: SetPuzzle, voyage: Voyage, proved: Any) -> bool:
    """Whether each foe alone could be sunk. Searching with gear is too slow to try on the rest."""
    for foe in bare.fleet.foes:
        alone = replace(bare, fleet=replace(bare.fleet, foes=(foe,)))
        rules = BareRules(alone, _with_fleet(voyage, alone), Budget(MOST_STEPS))
        rules.proved = proved
        if not shortest(rules, (bare.limit or 0) + 1):
            return False
    return True


def _picture(puzzle: SetPuzzle) -> list[str]:
    """The clues, with each mine's symbol and a `.` for each hidden safe cell."""
    layout, grid = puzzle.board.layout, puzzle.board.grid

    def sign(cell: Cell) -> str:
        if cell not in grid:
            return "~"
        if kind := layout.kind_at(cell):
            return kind.symbol
        clue = puzzle.board.view.clue(cell)
        return str(clue.value) if clue else "+" if grid.bit(cell) & puzzle.targets else "."

    return [" ".join("".join(sign((r, c)) for c in range(grid.width)) for r in range(grid.height))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name in ("foes", "mines", "relics", "tools"):
        parser.add_argument(f"--{name}", nargs="*", default=[], help="ids in the kit")
    for name in ("wants", "avoids"):
        parser.add_argument(f"--{name}", nargs="*", default=[], help="ideas, such as bridge")
    parser.add_argument("--goal", choices=("battle", "salvage"), default="battle")
    parser.add_argument("--moves", type=int, default=3)
    parser.add_argument("--size", type=int, nargs=2, default=(7, 5), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--count", type=int, default=6, help="of mines")
    parser.add_argument("--open", type=int, nargs=2, default=(55, 85), help="percent, from and to")
    parser.add_argument("--chance", type=float, default=0.1, help="the most for random play")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU")
    parser.add_argument("--show", type=int, default=8)
    parser.add_argument("--seed", default="0")
    args = parser.parse_args()
    rng, best = Rng.of("puzzles", args.seed), dict[str, Find]()
    deadline = time.process_time() + args.seconds
    while time.process_time() < deadline:
        finds: dict[str, Find] = {}
        with suppress(TooManySteps):
            for ideas, find in _finds(args, rng):
                finds[ideas] = find
                if time.process_time() > deadline:
                    break
        # One to a position, so that no two puzzles look alike.
        fresh = [it for it in finds if it not in best or finds[it].chance < best[it].chance]
        if fresh:
            ideas = min(fresh, key=lambda it: (it.count("idle"), finds[it].chance))
            best[ideas] = finds[ideas]
    ranked = sorted(best.items(), key=lambda it: (it[0].count("idle") > 1, it[1].chance))
    for _, (chance, table, story) in ranked[: args.show]:
        print(json.dumps({"chance": round(chance, 4), "puzzle": table, "story": story}))


if __name__ == "__main__":
    main()
