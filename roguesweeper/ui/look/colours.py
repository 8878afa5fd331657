"""Arithmetic on colours, which are written `#rrggbb` throughout."""

from functools import lru_cache

BLACK, WHITE = "#000000", "#ffffff"
READABLE = 4.5
"""The contrast that WCAG asks of text."""


@lru_cache(4096)
def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


@lru_cache(4096)
def mix(colour: str, other: str, amount: float) -> str:
    """The colour moved that fraction of the way to the other."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * amount) for start, end in pairs).hex()


@lru_cache(4096)
def luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (channel / 255 for channel in channels(colour))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: str, other: str) -> float:
    darker, lighter = sorted((luminance(colour), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(4096)
def legible(ink: str, paper: str, least: float = READABLE) -> str:
    """The ink, lightened or darkened no more than it takes to be read on that paper."""
    extreme = max(WHITE, BLACK, key=lambda colour: contrast(colour, paper))
    shades = (mix(ink, extreme, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, paper) >= least), extreme)
