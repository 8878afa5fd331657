"""Reading one pack from its folder: its manifest, its changes and their problems."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StrictInt, ValidationError

from roguesweeper.engine.english import listed
from roguesweeper.packs.fields import Id, Line, Model, Name, Paragraph
from roguesweeper.packs.migrations import PACK_FORMAT
from roguesweeper.packs.mistakes import explain
from roguesweeper.packs.problems import MAX_PROBLEMS, Problem, printable
from roguesweeper.packs.reading.changes import Change, Verb, changes_in, is_id
from roguesweeper.packs.reading.documents import Data, Document, PackFiles, Place, read_file
from roguesweeper.packs.reading.folders import MANIFEST, Listing
from roguesweeper.packs.reading.foreign_files import HOW_TO_KEEP_OUT, has_entries, is_foreign_file
from roguesweeper.packs.shapes import entry_types, is_single, singular, table_of
from roguesweeper.packs.versions import ModRange, ModRanges

Relation = Literal["requires", "after", "conflicts"]
_DOES = {Verb.ADD: "adds", Verb.REPLACE: "replaces", Verb.PATCH: "patches", Verb.REMOVE: "removes"}


class Manifest(Model):
    """The top of `pack.toml`."""

    format: Annotated[StrictInt, Field(ge=1, le=PACK_FORMAT)]
    """The pack format that the files are written in. An older one is migrated as it loads."""
    id: Id
    """What commands and other packs call it. Ids hold small letters a to z, digits, _ and -."""
    name: Annotated[Line, Field(min_length=1, max_length=60)]
    version: Annotated[Name, Field(min_length=1)]
    """The pack's own version, such as "1.0"."""
    requires: ModRanges = ()
    """The mods that must load before it."""
    after: ModRanges = ()
    """The mods that load before it, if they are there."""
    conflicts: ModRanges = ()
    """The mods beside which it is left out."""
    description: Paragraph = ""
    author: Line = ""


@dataclass
class Body:
    """The changes in all the pack's files, and the problems found in reading them."""

    changes: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    """The headings of entries that could not be parsed."""
    unread: bool = False
    """Whether whole files are missing, so that nobody can tell which ids the pack has."""


class Pack:
    """Its manifest is read at once, and its other files when `body` is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._listing = Listing.of(folder) if folder.is_dir() else Listing(folder)
        file = next(filter(self._listing.is_manifest, self._listing.files), None)
        self._head = read_file(file) if file else PackFiles(problems=self._no_manifest())
        self._first = next((d for d in self._head.documents if not d.lines_before), None)
        self.place = Place(self._first or Document(file or folder / MANIFEST, "", {}))
        """The top of the manifest."""
        self.manifest = self._validated(self._first) if self._first else None
        stated = self.place.document.data.get("id")
        self.id = stated if isinstance(stated, str) and is_id(stated) else printable(folder.name)

    @property
    def name(self) -> str:
        return self.manifest.name if self.manifest else self.id

    @property
    def version(self) -> str:
        return self.manifest.version if self.manifest else ""

    @property
    def format(self) -> int:
        return self.manifest.format if self.manifest else PACK_FORMAT

    @property
    def requires(self) -> tuple[str, ...]:
        """The ids of the mods that it requires."""
        return tuple(mention.id for mention in self.mentions("requires"))

    @property
    def files(self) -> list[Path]:
        """All that travels with the pack, pictures and licences included."""
        return sorted((*self._listing.files, *self._listing.others))

    def mentions(self, how: Relation) -> list[ModRange]:
        return [ModRange.of(text) for text in getattr(self.manifest, how, ())]

    @cached_property
    def body(self) -> Body:
        listing = self._listing
        body = Body(problems=list(listing.problems))
        body.unread = bool(listing.problems) or (self.manifest is None and self._may_require())
        self._take(body, self._head)
        for file in listing.files:
            if file != self.place.document.file:
                self._take_other(body, file)
        return body

    def counts(self, *verbs: Verb) -> dict[str, int]:
        """How many entries of each type the pack treats in those ways."""
        counts = Counter(change.key.type for change in self.body.changes if change.verb in verbs)
        return {name: counts[name] for name in entry_types() if not is_single(name)}

    def summary(self) -> str:
        """Such as "adds 1 mine and 2 relics; patches the voyage"."""
        clauses = []
        for verb, does in _DOES.items():
            counts = Counter(c.key.type for c in self.body.changes if c.verb is verb)
            if parts := [_so_many(counts[name], name) for name in entry_types() if counts[name]]:
                clauses.append(f"{does} {listed(parts)}")
        return "; ".join(clauses) or "changes nothing"

    def _may_require(self) -> bool:
        return self._first is None or bool(self._first.data.get("requires"))

    def _take(self, body: Body, reading: PackFiles) -> None:
        body.problems += reading.problems
        body.lost += reading.lost
        body.unread |= reading.unread
        for document in reading.documents:
            self._collect(body, document)

    def _take_other(self, body: Body, file: Path) -> None:
        reading, first, changes = read_file(file), len(body.problems), len(body.changes)
        if is_foreign_file(file, reading):
            return
        self._take(body, reading)
        if len(body.problems) > first and not reading.problems and not has_entries(reading):
            problem = body.problems[first]
            body.problems[first] = replace(problem, message=f"{problem.message} {HOW_TO_KEEP_OUT}")
            if len(body.changes) == changes:
                del body.problems[first + 1 :]

    def _collect(self, body: Body, document: Document) -> None:
        data = document.data
        if document is self._first:
            manifest = _manifest_part(data)
            data = {key: value for key, value in data.items() if key not in manifest}
        for found in changes_in(self.id, Place(document), data):
            if isinstance(found, Change):
                body.changes.append(found)
            elif len(body.problems) <= MAX_PROBLEMS:
                body.problems.append(found)
            else:
                body.unread = True
                return

    def _no_manifest(self) -> list[Problem]:
        if self.folder.is_dir():
            refused = any(self._listing.is_manifest(p.file) for p in self._listing.problems)
            message = f"This file is missing. Every pack has a {MANIFEST}; `mods new` writes one."
            return [] if refused else [Problem(self.folder / MANIFEST, 1, message)]
        is_zip = self.folder.suffix.lower() == ".zip"
        advice = "Unzip it here, or use `mods install`." if is_zip else "Move it into one."
        return [Problem(self.folder, 1, f"A mod is a folder with a {MANIFEST}. {advice}")]

    def _validated(self, document: Document) -> Manifest | None:
        data = _manifest_part(document.data)
        stated = data.get("format")
        if isinstance(stated, int) and stated > PACK_FORMAT:
            message = (
                f"This game reads up to format {PACK_FORMAT}, not {stated}. "
                "Get a newer Roguesweeper."
            )
            self._head.problems.append(
                self.place.inside("format").problem(message, "", ("format",))
            )
            return None
        try:
            return Manifest.model_validate(data)
        except ValidationError as error:
            for mistake in explain(table_of(Manifest), data, error.errors()):
                place = self.place.inside(*mistake.path)
                self._head.problems.append(place.problem(mistake.message, "", mistake.path))
            return None


class LooseFile(Pack):
    """One file that is read as if it were a whole pack. It may have a manifest, or not."""

    def __init__(self, file: Path) -> None:
        self.folder, self._listing, self._head = file.parent, Listing(file.parent), read_file(file)
        heads = (it for it in self._head.documents if not it.lines_before and "format" in it.data)
        self._first = next(heads, None)
        self.place = Place(self._first or Document(file, "", {}))
        self.manifest = self._validated(self._first) if self._first else None
        self.id = printable(file.name)

    def _may_require(self) -> bool:
        return False


def _so_many(number: int, entry_type: str) -> str:
    if is_single(entry_type):
        return f"the {entry_type}"
    return f"{number} {singular(entry_type) if number == 1 else entry_type}"


def _manifest_part(data: Data) -> Data:
    """The keys above the first heading. Entries may follow, as in any other file."""
    fields = (
        (key, value)
        for key, value in data.items()
        if key in Manifest.model_fields or not isinstance(value, dict)
    )
    return dict(islice(fields, MAX_PROBLEMS))
