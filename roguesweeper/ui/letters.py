"""What a letter key was meant for, under Caps Lock or a layout that is not Latin."""

import unicodedata
from collections.abc import Callable

_LAYOUTS = (
    ("йцукенгшщзфывапролдячсмитьіў", "qwertyuiopasdfghjklzxcvbnmso"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"),
)
"""The usual Cyrillic, Greek and Hebrew letters, and the Latin ones printed on the same keys."""
_LATIN = {letter: latin for pair in _LAYOUTS for letter, latin in zip(*pair, strict=True)}

_CAPS_ON = "Caps Lock seems to be on. Capitals count as small letters until it is off."
_CAPS_MAYBE = "A capital {} has a use of its own here. If you meant {}, turn Caps Lock off."
_NOT_LATIN = "{} is not one of the game's keys. Switch to a Latin layout, or rebind in Settings."


class Letters:
    """Most terminals send the same for Caps Lock as for shift.

    So it is taken to be on from a capital that could mean nothing else, to the next small letter.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._told: set[str] = set()
        self._caps_lock = False
        self._last = ""

    def meant(self, key: str, answers: Callable[[str], bool], caps_lock: bool = False) -> str:
        """`answers` tells if a key does anything here. `caps_lock` is the terminal's own word."""
        modifiers, plus, letter = key.rpartition("+")
        if len(letter) != 1 or not letter.isalpha():
            return key
        if letter.lower() in _LATIN and not (answers(key) or answers(key.lower())):
            latin = _LATIN[letter.lower()]
            letter = latin.upper() if letter.isupper() else latin
        elif "LATIN" not in unicodedata.name(letter, "") and not answers(key.lower()):
            if not answers(key):
                self._tell_once(_NOT_LATIN, letter)
            return key
        if modifiers:
            return modifiers + plus + letter
        return letter.lower() if caps_lock else self._in_its_case(letter, answers)

    def _in_its_case(self, letter: str, answers: Callable[[str], bool]) -> str:
        small, last, self._last = letter.lower(), self._last, letter
        if letter == small:
            self._caps_lock = False
        elif answers(small):
            if not answers(letter):
                self._caps_lock = True
                self._tell_once(_CAPS_ON)
            if self._caps_lock:
                return small
            if last in ("", letter):  # Nobody jumps to the same edge twice.
                self._tell_once(_CAPS_MAYBE, letter, small)
        return letter

    def _tell_once(self, words: str, *letters: str) -> None:
        if words not in self._told:
            self._told.add(words)
            self._tell(words.format(*letters))
