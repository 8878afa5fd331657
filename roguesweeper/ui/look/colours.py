"""Arithmetic on colours, which are written `#rrggbb` throughout."""

from functools import lru_cache

from roguesweeper.packs.contrast import READABLE, channels, contrast

BLACK, WHITE = "#000000", "#ffffff"


@lru_cache(4096)
def mix(colour: str, other: str, amount: float) -> str:
    """The colour moved that fraction of the way to the other."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * amount) for start, end in pairs).hex()


@lru_cache(4096)
def legible(ink: str, paper: str, least: float = READABLE) -> str:
    """The ink, lightened or darkened no more than it takes to be read on that paper."""
    extreme = max(WHITE, BLACK, key=lambda colour: contrast(colour, paper))
    shades = (mix(ink, extreme, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, paper) >= least), extreme)
