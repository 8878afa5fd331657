"""Binary replays, which are recognised only so that the refusal can name them."""

import re
from pathlib import PurePath

from roguesweeper.engine.errors import BadInput

_FIRST_BYTES = {
    "RMV": rb"\*rmv",
    "MVF": rb"\x11M",
    # The last two have no signature: AVF has its level in byte 5, and EVF its version in byte 0.
    "AVF": rb"[\x20-\x40].{4}[\x03-\x06]",
    "EVF": rb"[\x01-\x04]",
}


def refuse_replay(data: bytes, file_name: str) -> None:
    """`data` is known not to be text. Old versions have other first bytes, so the suffix counts."""
    suffix = PurePath(file_name).suffix.removeprefix(".").upper()
    matching = (name for name, start in _FIRST_BYTES.items() if re.match(start, data, re.DOTALL))
    if name := suffix if suffix in _FIRST_BYTES else next(matching, None):
        raise BadInput(
            f"this looks like an {name} replay, and only RAWVF replays can be read; convert it"
        )
