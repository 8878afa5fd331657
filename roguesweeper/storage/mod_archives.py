"""Mods as zip files: writing one, and reading any without trusting it."""

import io
import re
import stat
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.problems import printable, quoted
from roguesweeper.packs.reading.folders import MANIFEST, MAX_FILE_BYTES, MAX_FILES, is_junk_file
from roguesweeper.storage.names import folded, is_device
from roguesweeper.storage.toml_text import parse

MAX_SHARED_BYTES = 20 * 2**20
"""For a zip, and for all that it unpacks to."""
_MOST_RECORDS = 3 * MAX_FILES
"""A zip also lists folders, and one from macOS has a hidden twin for each file."""
_MOST_PARTS = 16
_MOST_MANIFESTS = 20
_RECORD, _END = b"PK\x01\x02", b"PK\x05\x06"
_COUNTED_ELSEWHERE = 0xFFFF
_ENCRYPTED = 0x1
_UNIX = 3
_DRIVE = re.compile(r"[A-Za-z]:")
_UNPORTABLE = re.compile(r'[<>:"|?*\x00-\x1f]')
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error)

Members = dict[PurePosixPath, ZipInfo]


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip of the files, with no dates or owners, so that one mod always makes one file."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, body in sorted(files.items()):
            member = ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, body, ZIP_DEFLATED)
    return data.getvalue()


def unzip(file: Path, into: Path) -> None:
    """Raises `BadInput`. Hidden files and other litter stay behind."""
    with _opened(file) as (archive, members):
        for path, member in members.items():
            target, body = into / path, _read(archive, member)
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(body)
            except OSError as error:
                raise _refusal(
                    file, f"{quoted(str(path))} cannot be unpacked: {error.strerror}"
                ) from None


def ids_in(file: Path) -> set[str]:
    """The ids of the mods in a zip; none if it cannot be read."""
    try:
        with _opened(file) as (archive, members):
            manifests = (
                member
                for path, member in members.items()
                if path.name.lower() == MANIFEST and member.file_size <= MAX_FILE_BYTES
            )
            tables = [parse(_read(archive, m)) for m in islice(manifests, _MOST_MANIFESTS)]
    except (BadInput, OSError):
        return set()
    return {str(table.get("id")) for table in tables}


def was_packed_by_game(file: Path) -> bool:
    """Whether `zipped` wrote all of it: other programs give each member a date."""
    with suppress(BadInput, OSError), _opened(file) as (archive, _):
        return all(member.date_time == ZipInfo().date_time for member in archive.infolist())
    return False


def check_size(source: Path, size: int) -> None:
    if size > MAX_SHARED_BYTES:
        raise _refusal(source, f"it is over the limit of {MAX_SHARED_BYTES >> 20} MB for a mod")


@contextmanager
def _opened(file: Path) -> Iterator[tuple[ZipFile, Members]]:
    if not file.is_file():
        raise _refusal(file, "it is neither a zip nor a folder")
    check_size(file, file.stat().st_size)
    data = file.read_bytes()
    # `ZipFile` reads every record before it can be asked how many there are.
    if data.count(_RECORD) > _MOST_RECORDS:
        raise _refusal(file, f"it is over the limit of {MAX_FILES} files")
    try:
        with _archive(data) as archive:
            members = _members(file, archive)
            _check_index(archive, data)
            yield archive, members
    except BadInput:
        raise
    except _DAMAGE:
        damaged = "this zip is cut short or damaged; get it again"
        cause = damaged if b"PK".startswith(data[:2]) else "it is neither a zip nor a folder"
        raise _refusal(file, cause) from None


def _archive(data: bytes) -> ZipFile:
    """macOS and Info-ZIP write UTF-8 names without the flag for it; Windows writes a code page."""
    try:
        return ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(io.BytesIO(data))


def _check_index(archive: ZipFile, data: bytes) -> None:
    """The list of files has no checksum, and damage to it could hide one without an error."""
    end = data.rfind(_END)
    stated = int.from_bytes(data[end + 10 : end + 12], "little")
    if stated not in (len(archive.infolist()), _COUNTED_ELSEWHERE):
        raise BadZipFile
    for member in archive.infolist():
        if not member.flag_bits & _ENCRYPTED:
            archive.open(member).close()  # It compares the name with the one before the data.


def _members(file: Path, archive: ZipFile) -> Members:
    members: Members = {}
    seen: set[str] = set()
    for member in archive.infolist():
        # Some programs on Windows part a path with backslashes.
        name = member.filename.replace("\\", "/")
        path = PurePosixPath(name)
        if _leads_out(path):
            raise _refusal(file, f"the path {quoted(name)} leads out of the mod's folder")
        if name.endswith("/") or not path.parts or any(map(is_junk_file, path.parts)):
            continue
        if fault := _fault(path, member) or ("is in it twice" if folded(str(path)) in seen else ""):
            raise _refusal(file, f"{quoted(name)} {fault}")
        seen.add(folded(str(path)))
        members[path] = member
    check_size(file, sum(member.file_size for member in members.values()))
    if len(members) > MAX_FILES + 1:
        raise _refusal(file, f"it is over the limit of {MAX_FILES} files")
    return members


def _leads_out(path: PurePosixPath) -> bool:
    """Whether it is absolute or climbs. Windows drops final spaces, so ".. " climbs too."""
    climbs = any(not part.rstrip(". ") for part in path.parts)
    return climbs or path.is_absolute() or _DRIVE.match(str(path)) is not None


def _fault(path: PurePosixPath, member: ZipInfo) -> str | None:
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link, which could lead out of the mod's folder"
    if _UNPORTABLE.search(str(path)) or any(part.endswith((".", " ")) for part in path.parts):
        return "has a name that Windows does not allow"
    if any(map(is_device, path.parts)):
        return "has a name that Windows keeps for a device; rename it"
    if len(path.parts) > _MOST_PARTS:
        return f"lies over {_MOST_PARTS} folders deep"
    if member.flag_bits & _ENCRYPTED:
        return "needs a password; unzip it, and install the folder"
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "is compressed in an unusual way; unzip it, and install the folder"
    return None


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    """Asking for a size keeps a member that lies about its own from filling the memory."""
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _refusal(file: Path, cause: str) -> BadInput:
    return BadInput(printable(f"{file}: {cause}"))
