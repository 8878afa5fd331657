"""What each glyph becomes in ASCII mode. A stand-in is as wide as its glyph."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

_STAND_INS = {
    "-": "─━╌╍┄┅┈┉╴╶╸╺–—−▔",
    "=": "═≡",
    "|": "│┃║╎╏┆┇┊┋╵╷╹╻▏▎▕▌▐▊↔",
    "/": "╱◢◤±",
    "\\": "╲◣◥‡",
    "#": "█▓▒░▇▆▅■▰▉▋▍",
    "_": "▁▂▃▄",
    '"': "▀“”▫",
    "'": "‘’′°",
    ".": "∙·…▱⋅",
    "o": "◦○◌◯□",
    "O": "●",
    "*": "✱✶✹✦✧∗•★",
    "@": "☼",
    "e": "◎",
    "m": "◉",
    "x": "×╳",
    "X": "✗⊗",
    "v": "✓▼▾▽↓⇓",
    "~": "≈∼",
    "F": "⚑⚐",
    "&": "◊◆◇",
    ">": "►▸▶→›»⇒",
    "<": "◄◂◀←‹«⇐",
    "^": "▲▴△↑⇑",
    "n": "⌂",
    ",": "∴",
    "`": "∵",
    ";": "∷",
    "(": "∩",
    ")": "§",
    "{": "¶",
    "}": "†",
    "d": "Δ",
}
# The signs of the base pack's relics and tools, a build to a line.
_GEAR_STAND_INS = {
    "*": "✷❊✲✵✼❉✺❋✸✘✥",
    "o": "◒◓◖◍⊚⊜◔❍◕⊝⊛◗⊘⚆",
    "=": "♫⇄↯⇅♮↦⇉↬⇶↭↠⇈↣⇜⇂⇿",
    ">": "➤➳➺➹➶➣➽➸➷➼➻➢➴",
    "~": "≃⇀↝☽⎈≋⇝↺♞↻↫◡☾",
    "%": "⚀⚁⚃☍❡⚂⚅❦✐☨❖☙⚄◴",
    "&": "♙₤♢♖♜₪♗♕♝♔♚♛⇛✑⚇⚈♟♰⚗",
    "^": "✎☿◷◬⌕⍟◭⊞⊠⊡⊟⌀☊⚚♆",
    "#": "▢◫◰◱▭◧◨❏❐◩◪◲❒◳",
    "$": "≣⊤⊧⊺⊢⍑◘⚖",
}
_TABLE = {
    glyph: plain
    for plain, glyphs in (*_STAND_INS.items(), *_GEAR_STAND_INS.items())
    for glyph in glyphs
}


@lru_cache(4096)
def to_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_stand_in, text))


def _stand_in(glyph: str) -> str:
    if glyph.isascii() or glyph in _TABLE:
        return _TABLE.get(glyph, glyph)
    if "─" <= glyph <= "╿":
        return "+"
    letter = unicodedata.normalize("NFKD", glyph)[0]
    return (letter if letter.isascii() else "?") * cell_len(glyph)
