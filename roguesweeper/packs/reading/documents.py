"""Reading one TOML file: as much of it as can be read, and what is wrong with the rest."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import tomli

from roguesweeper.engine.english import sentence
from roguesweeper.engine.text import Undecodable, decode
from roguesweeper.packs.problems import MAX_PROBLEMS, KeyPath, Problem, dotted
from roguesweeper.packs.reading.folders import MAX_FILE_BYTES
from roguesweeper.packs.reading.lines import key_lines
from roguesweeper.packs.reading.syntax import diagnose, over_limit, skeleton

Data = dict[str, object]

_HEADING = re.compile(
    r"[ \t]*\[\[?[ \t]*((?:(?:replace|patch|remove)\.)?(?:voyage|[a-z]+\.[^.\]]+))"
)
_ANY_HEADING = re.compile(r"[ \t]*\[\[?[ \t]*([^\]]{1,200}?)[ \t]*\]")


@dataclass(frozen=True, eq=False)
class Document:
    """A file, or one entry of a file that cannot be parsed whole."""

    file: Path
    text: str
    data: Data
    lines_before: int = 0

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return key_lines(self.text)

    def line_of(self, path: KeyPath) -> int:
        """The line of the key, or of the nearest table around it if it is absent."""
        while path and path not in self._lines:
            path = path[:-1]
        return self.lines_before + self._lines.get(path, 1)


@dataclass(frozen=True)
class Place:
    document: Document
    path: KeyPath = ()

    def inside(self, *steps: str | int) -> Place:
        return Place(self.document, (*self.path, *steps))

    def problem(self, message: str, entry: str = "", field: KeyPath = ()) -> Problem:
        line = self.document.line_of(self.path)
        return Problem(self.document.file, line, message, entry, dotted(field))

    def heading_advice(self, *, as_list: bool) -> str:
        """How many brackets its heading should have; empty if it was not written as one."""
        number = self.document.line_of(self.path) - self.document.lines_before
        found = _ANY_HEADING.match(self.document.text.split("\n")[number - 1])
        if not found or found[1].rpartition(".")[2].strip(" \t\"'") != self.path[-1]:
            return ""
        if as_list:
            return f"This is a list, so its heading takes double brackets. Write [[{found[1]}]]."
        return f"This is one table, so its heading takes single brackets. Write [{found[1]}]."

    def __str__(self) -> str:
        return f"{self.document.file}:{self.document.line_of(self.path)}"


@dataclass
class PackFiles:
    documents: list[Document] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    """The headings, such as "relics.compass", of the entries that could not be parsed."""
    unread: bool = False
    """Whether even those headings are unknown."""


def read_file(file: Path) -> PackFiles:
    try:
        with file.open("rb") as stream:
            text = decode(stream.read(MAX_FILE_BYTES))
    except OSError as error:
        message = f"This file cannot be read: {error.strerror}."
        return PackFiles(problems=[Problem(file, 1, message)], unread=True)
    except Undecodable as error:
        return PackFiles(problems=[Problem(file, error.line, sentence(error.cause))], unread=True)
    bones = skeleton(text)
    if excess := over_limit(bones):
        return PackFiles(problems=[Problem(file, *excess)], unread=True)
    reading = PackFiles()
    try:
        reading.documents.append(Document(file, text, tomli.loads(text)))
    except tomli.TOMLDecodeError as error:
        _salvage(reading, file, text, error)
    return reading


def _salvage(reading: PackFiles, file: Path, text: str, error: tomli.TOMLDecodeError) -> None:
    """Parse entry by entry, since the parser stops at the first mistake in a text."""
    lines = text.split("\n")
    first_line, first_cause = diagnose(text, error)
    for heading, start, end in _sections(skeleton(text).split("\n")):
        section = "\n".join(lines[start:end]) + "\n"
        line, cause = first_line, first_cause
        if not start < first_line <= end:
            try:
                reading.documents.append(Document(file, section, tomli.loads(section), start))
                continue
            except tomli.TOMLDecodeError as inner:
                line, cause = diagnose(section, inner)
                line += start
        key = re.match(r"\s*([\w-]{1,40})\s*=", lines[line - 1])
        reading.problems.append(Problem(file, line, cause, heading, key[1] if key else ""))
        reading.lost.append(heading)
        if len(reading.problems) > MAX_PROBLEMS:
            reading.unread = True
            return


def _sections(bones: list[str]) -> list[tuple[str, int, int]]:
    """Each entry's heading and range of lines, after whatever comes before the first."""
    starts = [("", 0)]
    seen: set[str] = set()
    for number, line in enumerate(bones):
        found = _HEADING.match(line)
        repeated = line.strip() in seen and "[[" not in line and found and line.count(".") == 1
        if found and (found[1] != starts[-1][0] or repeated):
            starts.append((found[1][:80], number))
            seen = set()
        seen.add(line.strip())
    bounds = pairwise([*starts, ("", len(bones))])
    return [(heading, start, end) for (heading, start), (_, end) in bounds]
