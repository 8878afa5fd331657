"""Finding a pack's files, and nothing outside its folder."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from roguesweeper.packs.problems import Problem

MANIFEST = "pack.toml"
MAX_FILE_BYTES = 2**20
MAX_PACK_BYTES = 2 * 2**20
MAX_FILES = 2000
"""Files and folders of any kind in one pack."""
MAX_FOLDER_DEPTH = 8
_UNZIPPED_DEPTH = 2
_FROM_FINDER = ("__MACOSX", "Icon\r")


def is_junk_file(name: str) -> bool:
    """Hidden files, and what editors and archivers leave lying around."""
    return name.startswith((".", "#", "~")) or name.endswith("~") or name in _FROM_FINDER


def visible(folder: Path) -> list[Path]:
    """In an order that is the same on every system. One more than `MAX_FILES` at most."""
    with os.scandir(folder) as found:
        names = islice((item.name for item in found if not is_junk_file(item.name)), MAX_FILES + 1)
        return [folder / name for name in sorted(names)]


def pack_folders(folder: Path, depth: int = _UNZIPPED_DEPTH) -> list[Path]:
    """The folder if it has a manifest, or else the packs that were unzipped inside it."""
    try:
        paths = visible(folder)
    except OSError:
        return []
    if any(path.name.lower() == MANIFEST for path in paths):
        return [folder]
    inner = [path for path in paths if depth and not path.is_symlink()]
    return [found for path in inner for found in pack_folders(path, depth - 1)]


@dataclass
class Listing:
    """The TOML files of a pack that are safe to read, and why any others are not."""

    root: Path
    files: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)
    """Ordinary files of other kinds, which the game does not read."""
    problems: list[Problem] = field(default_factory=list)
    _bytes: int = 0

    @classmethod
    def of(cls, root: Path) -> "Listing":
        listing = cls(root)
        for number, path in enumerate(listing._walk(root, MAX_FOLDER_DEPTH)):
            if number == MAX_FILES or listing._bytes > MAX_PACK_BYTES:
                break
            listing._consider(path)
        else:
            if listing._bytes <= MAX_PACK_BYTES:
                return listing
        limit = f"{MAX_FILES} files, or {MAX_PACK_BYTES // 2**20} MB of TOML"
        listing._refuse(root / MANIFEST, f"The pack is over the limit of {limit}. Split it up.")
        listing.files = [file for file in listing.files if listing.is_manifest(file)]
        return listing

    def is_manifest(self, file: Path) -> bool:
        return file.parent == self.root and file.name.lower() == MANIFEST

    def _walk(self, folder: Path, depth: int) -> Iterator[Path]:
        try:
            paths = [(path, S_ISDIR(path.lstat().st_mode)) for path in visible(folder)]
        except OSError as error:
            self._refuse(folder, f"This folder cannot be read: {error.strerror}.")
            return
        for path, is_folder in paths:
            yield path
            if is_folder and depth:
                yield from self._walk(path, depth - 1)
            elif is_folder:
                self._refuse(path, f"Folders nest over the limit of {MAX_FOLDER_DEPTH} deep.")

    def _consider(self, path: Path) -> None:
        name = path.name.lower()
        try:
            if path.is_symlink():
                self._consider_link(path)
            elif name.endswith(".toml.txt"):
                self._refuse(path, "The editor added .txt to this name. Take it off again.")
            elif name.endswith(".toml") and not path.is_dir():
                self._admit(path)
            elif path.is_file():
                self.others.append(path)
        except OSError as error:
            self._refuse(path, f"This file cannot be read: {error.strerror}.")

    def _consider_link(self, link: Path) -> None:
        target, is_toml = Path(os.path.realpath(link)), link.suffix.lower() == ".toml"
        if not target.is_relative_to(os.path.realpath(self.root)):
            if is_toml or target.is_dir():
                self._refuse(link, "This link leads outside the pack. Put a copy in its place.")
        elif is_toml and target.suffix.lower() != ".toml":
            # A TOML file inside the pack is read under its own name, and so only once.
            self._admit(link)

    def _admit(self, file: Path) -> None:
        status = file.stat()
        if not S_ISREG(status.st_mode):
            self._refuse(file, "This is not an ordinary file. Remove it.")
        elif status.st_size > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES // 2**20
            self._refuse(file, f"The file's size is over the limit of {limit} MB. Split it up.")
        else:
            self._bytes += status.st_size
            self.files.append(file)

    def _refuse(self, path: Path, message: str) -> None:
        self.problems.append(Problem(path, 1, message))
