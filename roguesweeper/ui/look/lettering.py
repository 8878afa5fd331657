"""Capitals five pixels high, in which the title writes the name of the game."""

_SHEETS = {
    "ABCDEFGHIJKLM": (
        " ## |### | ###|### |###|###| ###|#  #|###|  #|#  #|#  |#   #",
        "#  #|#  #|#   |#  #|#  |#  |#   |#  #| # |  #|# # |#  |## ##",
        "####|### |#   |#  #|## |## |# ##|####| # |  #|##  |#  |# # #",
        "#  #|#  #|#   |#  #|#  |#  |#  #|#  #| # |# #|# # |#  |#   #",
        "#  #|### | ###|### |###|#  | ###|#  #|###| # |#  #|###|#   #",
    ),
    "NOPQRSTUVWXYZ": (
        "#  #| ## |### | ## |### | ###|###|#  #|#   #|#   #|# #|# #|####",
        "## #|#  #|#  #|#  #|#  #|#   | # |#  #|#   #|#   #|# #|# #|   #",
        "# ##|#  #|### |#  #|### | ## | # |#  #| # # |# # #| # | # | ## ",
        "#  #|#  #|#   |# # |# # |   #| # |#  #| # # |## ##|# #| # |#   ",
        "#  #| ## |#   | # #|#  #|### | # | ## |  #  |#   #|# #| # |####",
    ),
    "0123456789 '!-": (
        "###| # |## |## |# #|###|###|###|###|###|  |#|#|  ",
        "# #|## |  #|  #|# #|#  |#  |  #|# #|# #|  |#|#|  ",
        "# #| # | # | # |###|## |###| # |###|###|  | |#|##",
        "# #| # |#  |  #|  #|  #|# #| # |# #|  #|  | | |  ",
        "###|###|###|## |  #|## |###| # |###|###|  | |#|  ",
    ),
}
_LETTERS = {
    letter: rows
    for letters, sheet in _SHEETS.items()
    for letter, *rows in zip(letters, *(row.split("|") for row in sheet), strict=True)
}


def lettered(name: str) -> tuple[str, ...]:
    """Rows with a `#` for each pixel; none if the name has a character that cannot be drawn."""
    if not _LETTERS.keys() >= set(name.upper()):
        return ()
    return tuple(map(" ".join, zip(*map(_LETTERS.__getitem__, name.upper()), strict=True)))
