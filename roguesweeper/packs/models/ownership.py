"""The values of `only_own`, by which a mod keeps a sea or the voyage to its own entries."""

from typing import Annotated, Literal, get_args

from pydantic import Discriminator, StrictBool, Tag

_DrawnBySea = Literal["islands", "bosses", "events", "mines", "rules", "foes"]
_OfTheVoyage = Literal[_DrawnBySea, "relics", "tools", "ships", "challenges"]
DRAWN_BY_SEA: tuple[str, ...] = get_args(_DrawnBySea)
OF_THE_VOYAGE: tuple[str, ...] = get_args(_OfTheVoyage)


def _form_of(value: object) -> str:
    return "types" if isinstance(value, list | tuple) else "all"


_All = Annotated[StrictBool, Tag("all")]
OwnInSea = Annotated[
    _All | Annotated[tuple[_DrawnBySea, ...], Tag("types")], Discriminator(_form_of)
]
OwnInVoyage = Annotated[
    _All | Annotated[tuple[_OfTheVoyage, ...], Tag("types")], Discriminator(_form_of)
]
