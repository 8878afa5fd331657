"""A puzzle as one value that needs no pack, and how an entry becomes one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.foes.fleet import Fleet
from roguesweeper.packs.fields import Model
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.puzzles import KIT_TYPES, Kit, Puzzle
from roguesweeper.packs.shapes import entry_types, references, singular
from roguesweeper.packs.terms import Goal

_OF_VOYAGES = {"seas", "pearls", "unlock", "improvements", "sprite"}
"""Fields that no puzzle uses, and that may name what is outside its kit."""


@dataclass(frozen=True)
class SetPuzzle:
    name: str
    flavour: str
    limit: int | None
    """None for a position from a review. There only a guess fails, since foes may be past help."""
    goal: Goal
    board: Board
    landing: Cell
    targets: Mask
    chests: tuple[tuple[Cell, int], ...]
    """Each with its worth."""
    fleet: Fleet
    kit: Kit
    """Every entry that it needs, and no other."""
    rule: str | None = None
    relics: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()

    @classmethod
    def of(cls, entry: Puzzle, content: Content) -> SetPuzzle:
        """Raises `BadInput` if it names what is not there, or its map breaks its own rules."""
        pinned = content.kits.get(entry.kit or "")
        own = pinned.mines if pinned else {}
        starred = (it for it, mine in own.items() if mine.symbol == PLAIN.symbol)
        mines = (next(starred, content.voyage.plain_mine), *entry.mines)
        kit = _kit_of([("mines", mines[0]), *entry.named()], [*filter(None, [pinned]), content])
        kinds = {kit.mines[it].kind(it): kit.mines[it].placement for it in mines}
        parts = kit.rules[entry.rule].parts if entry.rule else ()
        drawn = entry.drawn
        return cls(
            name=entry.name,
            flavour=entry.flavour,
            limit=entry.limit,
            goal=entry.goal,
            board=drawn.board(entry.goal, kinds, [part.for_recipe() for part in parts]),
            landing=drawn.grid.cells(drawn.landing)[0],
            targets=drawn.targets,
            chests=tuple(zip(drawn.chests, sorted(entry.chests), strict=True)),
            fleet=drawn.fleet(entry.goal, [kit.foes[it].kind(it, kit.foes) for it in entry.foes]),
            kit=kit,
            rule=entry.rule,
            relics=tuple(dict.fromkeys(entry.relics)),
            tools=tuple(dict.fromkeys(entry.tools)),
        )


def _kit_of(named: Iterable[tuple[str, str]], sources: list[Kit | Content]) -> Kit:
    """Those entries and all that they name in turn, each from the first source that has it."""
    found: dict[str, dict[str, Model]] = {table: {} for table in KIT_TYPES}
    waiting = list(named)
    for table, entry_id in waiting:
        if table not in found or entry_id in found[table]:
            continue
        entry = next(filter(None, (getattr(it, table).get(entry_id) for it in sources)), None)
        if entry is None:
            raise BadInput(f'there is no {singular(table)} "{entry_id}", in its kit or in the game')
        fields = type(entry).model_fields
        unused = {name: fields[name].default for name in _OF_VOYAGES & fields.keys()}
        found[table][entry_id] = entry = entry.model_copy(update=unused)
        data = entry.model_dump(mode="json", exclude_defaults=True)
        waiting += ((kind, it) for _, kind, it in references(entry_types()[table], data))
    return Kit.model_validate({"name": "Kit", **found})
