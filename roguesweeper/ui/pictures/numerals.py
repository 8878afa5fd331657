"""Figures three lines high, drawn with half blocks."""

HEIGHT = 3

_DIGITS = (
    "█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█",
    "█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀",
)
_SHAPES = {
    **{str(digit): tuple(row[4 * digit : 4 * digit + 3] for row in _DIGITS) for digit in range(10)},
    ",": (" ", " ", "▌"),
    ".": (" ", " ", "▀"),
    "×": ("▄ ▄", "▄▀▄", "   "),
    "=": ("▄▄▄", "▄▄▄", "   "),
    "e": ("▄▄▄", "██▀", "▀▀▀"),
    "M": ("█▄ ▄█", "█ ▀ █", "▀   ▀"),
    "B": ("█▀▄", "█▀▄", "▀▀ "),
    "T": ("▀█▀", " █ ", " ▀ "),
}


def large(figure: str) -> list[str]:
    """The three lines that draw a formatted number or an arithmetic sign."""
    return [" ".join(_SHAPES[sign][row] for sign in figure) for row in range(HEIGHT)]
