"""A puzzle as one line of text, and back.

A code is `RS1.` and then URL-safe Base64 of zlib of JSON, whose board is written as a save's is.
Its entries carry their pack format, and are migrated as a mod's are.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, StrictInt, StrictStr

from roguesweeper.campaign.saved_foes import SavedFleet
from roguesweeper.engine.cell_names import cells_text
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.fleet import NO_FOES
from roguesweeper.goals.base import Targets
from roguesweeper.packs.fields import Id, Line, Name, Positive
from roguesweeper.packs.migrations import PACK_FORMAT, OldEntry, migrate_entry
from roguesweeper.packs.models.puzzles import KIT_TYPES, MOST_CHESTS, MOST_GEAR, MOST_MOVES, Kit
from roguesweeper.packs.problems import printable
from roguesweeper.packs.shapes import entry_types, references
from roguesweeper.packs.terms import Goal
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.storage.derived_models import SavedModel
from roguesweeper.storage.documents import InvalidField, validated
from roguesweeper.storage.snapshot.boards import board_table, layout_of, layout_table, read_board
from roguesweeper.storage.snapshot.cells import read_cell, read_cells, require_within
from roguesweeper.storage.snapshot.islands import check_fleet
from roguesweeper.storage.snapshot.models import SavedBoard, SavedLayout
from roguesweeper.storage.toml_text import Table

CODE_FORMAT = 1
MOST_CHARACTERS = 16_000
MOST_BYTES = 64_000
"""Once it is unpacked."""
_CODE = re.compile(r"RS([0-9]{1,3})\.")
_WRAPPINGS = "\"'`<>.\u201c\u201d\u2018\u2019"


class _Code(SavedModel):
    pack: Annotated[StrictInt, Field(ge=1, le=PACK_FORMAT)]
    name: Name
    flavour: Line = ""
    limit: Annotated[StrictInt, Field(ge=1, le=MOST_MOVES)] | None = None
    goal: Goal
    layout: SavedLayout
    board: SavedBoard
    landing: StrictStr
    targets: StrictStr = ""
    chests: Annotated[dict[StrictStr, Positive], Field(max_length=MOST_CHESTS)] = Field(
        default_factory=dict
    )
    fleet: SavedFleet = NO_FOES
    kit: Kit
    rule: Id | None = None
    relics: Annotated[tuple[Id, ...], Field(max_length=MOST_GEAR)] = ()
    tools: Annotated[tuple[Id, ...], Field(max_length=MOST_GEAR)] = ()


def code_of(puzzle: SetPuzzle) -> str:
    board = puzzle.board
    own: Table = {"fleet": puzzle.fleet, "kit": puzzle.kit}
    parts = _Code.model_construct(**own)
    table = {
        "pack": PACK_FORMAT,
        **{name: getattr(puzzle, name) for name in ("name", "flavour", "limit", "goal", "rule")},
        "layout": _filled(layout_table(board.layout)),
        "board": _filled(board_table(board)),
        "landing": cell_name(puzzle.landing),
        "targets": cells_text(board.grid, puzzle.targets),
        "chests": {cell_name(cell): worth for cell, worth in puzzle.chests},
        "relics": puzzle.relics,
        "tools": puzzle.tools,
        **parts.model_dump(mode="json", include={"fleet", "kit"}, exclude_defaults=True),
    }
    text = json.dumps(_filled(table), separators=(",", ":"), ensure_ascii=False)
    packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"RS{CODE_FORMAT}.{packed}"


def holds_code(text: str) -> bool:
    return _CODE.search(text[:MOST_CHARACTERS]) is not None


def read_code(text: str) -> SetPuzzle:
    """It may be wrapped over lines, in quotes, or at the end of a link. Raises `BadInput`."""
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"the code is longer than the limit of {MOST_CHARACTERS:,} characters")
    start = _CODE.search(text)
    if start is None:
        raise BadInput(f"that is not a puzzle's code, which begins with RS{CODE_FORMAT}.")
    if int(start[1]) > CODE_FORMAT:
        raise BadInput(
            "a newer version of Roguesweeper wrote the code; upgrade the game to open it"
        )
    table = _unpacked("".join(text[start.end() :].split()).strip(_WRAPPINGS))
    if isinstance(table.get("pack"), int) and table["pack"] > PACK_FORMAT:
        raise BadInput(
            "a newer version of Roguesweeper wrote the code; upgrade the game to open it"
        )
    try:
        _migrate(table)
        return _puzzle(validated(_Code, table))
    except BadInput as fault:
        raise _damaged(printable(str(fault))) from None


def _damaged(cause: str) -> BadInput:
    return BadInput(f"the code is damaged: {cause}")


def _filled(table: Table) -> Table:
    return {key: value for key, value in table.items() if value}


def _unpacked(letters: str) -> Table:
    if stray := re.search(r"[^\w-]", letters, re.ASCII):
        raise _damaged(f"it holds {printable(repr(stray[0]))}, which no code does")
    whole = letters[:-1] if len(letters) % 4 == 1 else letters  # One letter is less than a byte.
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(whole + "=="), MOST_BYTES + 1)
    except zlib.error:
        raise _damaged("some of its characters are wrong or missing; copy it again") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"the code unpacks to more than the limit of {MOST_BYTES:,} bytes")
    if not unpacker.eof:
        raise _damaged("it is cut short, or a part of it has changed; copy all of it again")
    if unpacker.unused_data:
        raise _damaged("other text follows it")
    try:
        table: Any = json.loads(data)
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise _damaged("it holds no puzzle")
    return table


def _migrate(table: Table) -> None:
    if type(table.get("pack")) is int and table["pack"] > 0 and isinstance(table.get("kit"), dict):
        for to_format in range(table["pack"] + 1, PACK_FORMAT + 1):
            migrate_entry(OldEntry("kits", table["kit"]), to_format)


def _puzzle(code: _Code) -> SetPuzzle:
    kit, goal = code.kit, code.goal.rules
    _check_names(code)
    layout = layout_of(code.layout, {name: mine.kind(name) for name, mine in kit.mines.items()})
    board, grid = read_board(code.board, layout), layout.grid
    landing = read_cell(grid, code.landing, "landing")
    targets = read_cells(grid, code.targets, "targets")
    chests = tuple((read_cell(grid, name, "chests"), worth) for name, worth in code.chests.items())
    require_within(grid, grid.bit(landing), board.opened, "landing", "is not open")
    require_within(grid, grid.mask(dict(chests)), layout.safe, "chests", "holds a mine")
    require_within(grid, goal.known_safe(targets), layout.safe, "targets", "holds a mine")
    require_within(grid, goal.shown_mines(targets), board.shown, "targets", "shows no mine")
    if goal.has_conditions or bool(targets) == (goal.targets is Targets.NONE):
        raise InvalidField("goal", f"a {code.goal} does not go with its targets")
    check_fleet(code.fleet, grid, "fleet")
    foes = (
        replace(it, kind=kit.foes[it.kind.id].kind(it.kind.id, kit.foes)) for it in code.fleet.foes
    )
    fleet = replace(code.fleet, foes=tuple(foes))
    return SetPuzzle(
        *(code.name, code.flavour, code.limit, code.goal, board, landing, targets, chests, fleet),
        *(kit, code.rule, code.relics, code.tools),
    )


def _check_names(code: _Code) -> None:
    named = [("foes", foe.kind.id) for foe in code.fleet.foes]
    named += [("relics", it) for it in code.relics] + [("tools", it) for it in code.tools]
    named += [("rules", code.rule)] if code.rule else []
    for table in KIT_TYPES:
        for entry in getattr(code.kit, table).values():
            data = entry.model_dump(mode="json", exclude_defaults=True)
            named += ((kind, it) for _, kind, it in references(entry_types()[table], data))
    for table, entry_id in named:
        if table in KIT_TYPES and entry_id not in getattr(code.kit, table):
            raise InvalidField(f"kit.{table}", f'it lacks "{entry_id}"')
