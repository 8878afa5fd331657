"""Snapshots that can be read in a diff. `pytest --snapshot-update` rewrites them."""

from hashlib import blake2b

from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode


class ScreenFile(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    _file_extension = "txt"


def assert_snapshot(player, snapshot):
    """Each line of the screen, followed by a checksum of its colours and attributes."""
    lines = [f"{strip.text}▕ {_checksum(strip)}\n" for strip in player.strips()]
    assert "".join(lines) == snapshot(extension_class=ScreenFile)


def _checksum(strip):
    looks = [str(segment.style) for segment in strip for _ in segment.text]
    return blake2b(",".join(looks).encode(), digest_size=2).hexdigest()
