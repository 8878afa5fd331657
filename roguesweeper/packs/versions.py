"""The versions of mods, and the ranges of them that a manifest names: "their_id >= 1.2, < 2"."""

import re
from typing import Annotated, NamedTuple

from packaging.version import InvalidVersion, Version
from pydantic import AfterValidator, Field, StrictStr

from roguesweeper.packs.fields import MAX_ID

_ID = rf"[a-z0-9][a-z0-9_-]{{0,{MAX_ID - 1}}}"
_BOUND = r"(?:==|!=|>=|<=|~=|>|<) *[0-9v][0-9A-Za-z.*+-]*"
MOD_RANGE_PATTERN = rf"^({_ID}) *({_BOUND}(?: *, *{_BOUND})*)?$"
MOD_RANGE_IN_WORDS = 'a mod\'s id, alone or with a range of versions: "their_id >= 1.2, < 2"'


class ModRange(NamedTuple):
    """A mod's id and a range of its versions, as `requires`, `after` and `conflicts` give them."""

    id: str
    versions: str

    @classmethod
    def of(cls, text: str) -> "ModRange":
        found = re.match(MOD_RANGE_PATTERN, text)
        assert found
        return cls(found[1], found[2] or "")

    def admits(self, version: str) -> bool:
        """A version that is not a number lies in no range."""
        if not self.versions:
            return True
        from packaging.specifiers import SpecifierSet

        number = parse_version(version)
        return number is not None and SpecifierSet(self.versions).contains(number, prereleases=True)

    def __str__(self) -> str:
        return f'"{self.id}" {self.versions}'.rstrip()


def parse_version(version: str) -> Version | None:
    """None for a version such as "spring", which cannot be compared."""
    try:
        return Version(version)
    except InvalidVersion:
        return None


def is_newer(version: str, than: str) -> bool:
    new, old = parse_version(version), parse_version(than)
    return new is not None and old is not None and new > old


def _has_valid_range(text: str) -> str:
    mention = ModRange.of(text)
    try:
        mention.admits("1")
    except ValueError:
        raise ValueError(f'"{mention.versions}" is no range; write one as ">= 1.2, < 2"') from None
    return text


_ModRange = Annotated[
    StrictStr, Field(pattern=MOD_RANGE_PATTERN, max_length=120), AfterValidator(_has_valid_range)
]
ModRanges = Annotated[tuple[_ModRange, ...], Field(max_length=50)]
