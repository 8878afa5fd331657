"""The puzzles that a player can name: those of the packs, those of a file, and that of a code."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode
from roguesweeper.packs.library import Library
from roguesweeper.packs.merging.layers import Layer, Stack
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import closest, printable, quoted
from roguesweeper.packs.reading.changes import Key, Verb, is_id
from roguesweeper.packs.reading.pack import LooseFile
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.search import is_clearable, prove
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.puzzle_codes import holds_code, read_code

MOST_FILE_BYTES = 256_000


class Listed(NamedTuple):
    """A puzzle where it was found."""

    puzzle: SetPuzzle
    id: str | None = None
    """None unless it is a pack's, and so the profile remembers it."""
    set: str = ""
    fewest: int | None = None
    """Its fewest moves, once it has been proved; 0 for a position from a review."""

    def is_same(self, other: "Listed") -> bool:
        return self.id == other.id if self.id else self.puzzle is other.puzzle


class Shelf(NamedTuple):
    puzzles: list[Listed]
    """Set by set, in the order in which they are written."""
    notices: Sequence[str] = ()
    """One for each mod, and each puzzle, that is left out."""


def installed_puzzles(library: Library | None = None) -> Shelf:
    library = library or player_packs()
    stack, names = _stack_of(library), {it.pack.id: it.pack.name for it in library.reports}
    found, notices = list[Listed](), list(library.notices)
    for puzzle_id, entry in library.content.puzzles.items():
        pack = stack.drafts[Key("puzzles", puzzle_id)].origin(()).pack
        try:
            found.append(
                Listed(SetPuzzle.of(entry, library.content), puzzle_id, entry.set or names[pack])
            )
        except BadInput as cause:
            notices.append(f"The puzzle {puzzle_id} is left out: {cause}.")
    sets = list(dict.fromkeys(it.set for it in found))
    return Shelf(sorted(found, key=lambda it: sets.index(it.set)), notices)


def find_puzzles(text: str) -> list[Listed]:
    """Those that an id, a file or a code names. Only a file can hold several. Raises `BadInput`."""
    is_file = os.path.exists(text)  # noqa: PTH110 - a code is too long a name for `Path`.
    if not is_file and holds_code(text):
        return [Listed(read_code(text))]
    if is_id(text):
        shelf = installed_puzzles()
        if found := [it for it in shelf.puzzles if it.id == text]:
            return found
        if not is_file:
            match = closest(text, (it.id or "" for it in shelf.puzzles))
            advice = f' Did you mean "{match}"?' if match else ""
            raise BadInput("\n".join((f'no puzzle has the id "{text}".{advice}', *shelf.notices)))
    if not is_file:
        raise BadInput(
            printable(
                f"{quoted(text)} is no puzzle's id, no file, and no code, which begins with RS1."
            )
        )
    return _in_file(Path(text))


def _stack_of(library: Library) -> Stack:
    stack = library.reports[0].whole
    assert stack, "the base pack is always in play"
    return stack


def _in_file(file: Path) -> list[Listed]:
    name = printable(str(file))
    if not file.is_file():
        raise BadInput(f"{name} is not a file; to play a mod's puzzles, install it")
    if file.stat().st_size > MOST_FILE_BYTES:
        raise BadInput(f"{name} is larger than the limit of {MOST_FILE_BYTES:,} bytes")
    text = decode(file.read_bytes())
    if holds_code(text) and "[" not in text:
        return [Listed(read_code(text))]
    content, ids = _laid_over_the_packs(LooseFile(file))
    if not ids:
        raise BadInput(f"{name} holds no code, and no puzzle under a heading [puzzles.ID]")
    found = []
    for puzzle_id in ids:
        entry = content.puzzles[puzzle_id]
        try:
            found.append(
                Listed(SetPuzzle.of(entry, content), set=entry.set or printable(file.stem))
            )
        except BadInput as cause:
            raise BadInput(f"{name}: puzzles.{puzzle_id}: {cause}") from None
    return found


def _laid_over_the_packs(pack: LooseFile) -> tuple[Content, list[str]]:
    """The file may be one of an installed mod's, so its entries replace any of the same id."""
    stack = _stack_of(player_packs())
    changes = [
        replace(it, verb=Verb.REPLACE) if it.verb is Verb.ADD and it.key in stack.drafts else it
        for it in pack.body.changes
    ]
    layer = Layer(stack, pack)
    layer.apply(changes)
    layer.finish()
    if layer.problems:
        raise BadInput("\n".join(map(str, layer.problems)))
    assert layer.stack.content
    written = (it.key for it in changes if it.verb is not Verb.REMOVE)
    return layer.stack.content, list({it.id: None for it in written if it.type == "puzzles"})


def playable(listed: Listed) -> Listed:
    """Raises `BadInput` as `prove` does. A position from a review is only proved guess-free."""
    puzzle = listed.puzzle
    if listed.fewest is not None:
        return listed
    try:
        if not (puzzle.limit or is_clearable(puzzle)):
            raise BadInput("it needs a guess")
        return listed._replace(fewest=len(prove(puzzle).moves) if puzzle.limit else 0)
    except BadInput as cause:
        raise BadInput(f"{listed.id or puzzle.name} cannot be played: {cause}") from None
