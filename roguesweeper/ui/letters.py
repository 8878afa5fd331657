"""Which key was meant, under Caps Lock, another keyboard layout or a full-width input method."""

import unicodedata
from collections.abc import Callable

from roguesweeper.ui.keys import JUMPS

Layout = dict[str, str]
"""What a key types, and what the same key types on a US keyboard."""
ActionOf = Callable[[str], str | None]
"""The action that a key stands for on the screen in view."""


def _layout(typed: str, on_us: str) -> Layout:
    return dict(zip(typed, on_us, strict=True))


_CYRILLIC = _layout("йцукенгшщзхъфывапролджэячсмитьбюіїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o")
_GREEK = _layout(";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm")
_HEBREW = _layout("/'קראטוןםפשדגכעיחלךףזסבהנמצתץ", "qwertyuiopasdfghjkl;zxcvbnm,.")
_NON_LATIN = (_CYRILLIC, _GREEK, _HEBREW)

_CTRL_Q = ("ctrl+;", "ctrl+/", "ctrl+underscore")
"""Greek has `;` on the Q key, and Hebrew `/`, which with ctrl most terminals send as ctrl+_."""
_TOP_ROW = _layout("&é\"'(-è_çà§", "12345678906") | _layout("+ěľščřžýáí", "1223456789")
"""AZERTY, Czech and Slovak keyboards type these where others type digits."""
_EASY_SLIPS = "'-+"
"""A US keyboard has these beside enter or backspace, and a stray digit could spend a tool."""
_IDEOGRAPHIC = {"ideographic_space": "space", "、": ",", "。": "."}

_CAPS_ON = "Caps Lock seems to be on. Capitals count as small letters until it is off."
_CAPS_MAYBE = "A capital {} has a use of its own here. If you meant {}, turn Caps Lock off."
_NOT_LATIN = "{} is not one of the game's keys. Switch to a Latin layout, or rebind in Settings."
_DIGIT_MAYBE = "Is {} on your {} key? Press it again to use it as that digit."


class Letters:
    """Corrects keys that are bound to nothing. It infers the layout from the last letter typed.

    Most terminals send the same for Caps Lock as for shift. So Caps Lock is taken to be on from a
    capital that could mean nothing else, until the next small letter.
    """

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._notified: set[str] = set()
        self._caps_lock = False
        self._last_letter = ""
        self._layout: Layout = {}
        """That of the last small letter, and empty if that was Latin."""
        self._has_shifted_digits = False

    def meant(self, key: str, action_of: ActionOf, caps_lock: bool = False) -> str:
        """`caps_lock` is true if the terminal reported it with the key."""
        if len(key) == 1 and key.isalpha() and not key.isupper():  # Hebrew's capitals are Latin.
            self._layout = _layout_with(key)
        if not (action_of(key) or action_of(key.lower())):
            key = self._on_us_keyboard(key, action_of)
        if len(key) != 1 or not key.isalpha():
            return key
        return key.lower() if caps_lock else self._without_caps_lock(key, action_of)

    def _on_us_keyboard(self, key: str, action_of: ActionOf) -> str:
        if key in _CTRL_Q:
            return "ctrl+q"
        if key in _IDEOGRAPHIC:
            return _IDEOGRAPHIC[key]
        modifiers, character = _split(key)
        if len(character) != 1:
            return key
        if unicodedata.east_asian_width(character) == "F":
            return modifiers + unicodedata.normalize("NFKC", character)
        layout = _layout_with(character.lower()) if character.isalpha() else self._layout
        if on_us := layout.get(character.lower()):
            return modifiers + (on_us.upper() if character.isupper() else on_us)
        if key.lower() in _TOP_ROW:
            return self._digit(key, action_of)
        if character.isalpha() and "LATIN" not in unicodedata.name(character, ""):
            self._notify_once(_NOT_LATIN, character)
        return key

    def _digit(self, key: str, action_of: ActionOf) -> str:
        digit = _TOP_ROW[key.lower()]
        if key in _EASY_SLIPS and not self._has_shifted_digits:
            if action_of(digit):
                self._has_shifted_digits = True
                self._notify_once(_DIGIT_MAYBE, key, digit)
            return key
        self._has_shifted_digits = True
        return digit

    def _without_caps_lock(self, letter: str, action_of: ActionOf) -> str:
        small, last, self._last_letter = letter.lower(), self._last_letter, letter
        if letter == small:
            self._caps_lock = False
        elif action_of(small):
            if not action_of(letter):
                self._caps_lock = True
                self._notify_once(_CAPS_ON)
            if self._caps_lock:
                return small
            # A jump as the first key, or to the same edge twice, was probably meant as a step.
            if action_of(letter) in JUMPS and last in ("", letter):
                self._notify_once(_CAPS_MAYBE, letter, small)
        return letter

    def _notify_once(self, template: str, *keys: str) -> None:
        if template not in self._notified:
            self._notified.add(template)
            self._notify(template.format(*keys))


def _split(key: str) -> tuple[str, str]:
    """`ctrl+q` gives `ctrl+` and `q`."""
    start = key.rfind("+", 0, -1) + 1
    return key[:start], key[start:]


def _layout_with(letter: str) -> Layout:
    return next((layout for layout in _NON_LATIN if letter in layout), {})
