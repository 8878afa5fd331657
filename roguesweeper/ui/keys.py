"""Every action that a key can stand for, and the keys that the player has bound to each."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from textual.events import Key
from textual.keys import REPLACED_KEYS, Keys, key_to_character

from roguesweeper.storage.small_files import unknown_name


class Scope(StrEnum):
    ANYWHERE = "Anywhere"
    BOARD = "On a board"
    VOYAGE = "On a voyage"
    CLASSIC = "In Classic"
    PUZZLES = "In puzzles"
    LISTS = "In lists"
    QUESTIONS = "In questions"

    def meets(self, other: "Scope") -> bool:
        """Whether one screen can answer to the keys of both."""
        pair = {self, other}
        on_a_board = pair in ({Scope.BOARD, Scope.VOYAGE}, {Scope.BOARD, Scope.CLASSIC})
        in_a_puzzle = pair in ({Scope.PUZZLES, Scope.BOARD}, {Scope.PUZZLES, Scope.VOYAGE})
        return len(pair) == 1 or Scope.ANYWHERE in pair or on_a_board or in_a_puzzle


class Action(NamedTuple):
    scope: Scope
    keys: str
    """The default keys, parted by spaces."""
    words: str


ACTIONS = {
    "up": Action(Scope.ANYWHERE, "up k w", "move up"),
    "down": Action(Scope.ANYWHERE, "down j s", "move down"),
    "left": Action(Scope.ANYWHERE, "left h a", "move left"),
    "right": Action(Scope.ANYWHERE, "right l d", "move right"),
    "top": Action(Scope.ANYWHERE, "pageup K W shift+up", "jump to the top"),
    "bottom": Action(Scope.ANYWHERE, "pagedown J S shift+down", "jump to the bottom"),
    "leftmost": Action(Scope.ANYWHERE, "home H A shift+left", "jump far left"),
    "rightmost": Action(Scope.ANYWHERE, "end L D shift+right", "jump far right"),
    "choose": Action(Scope.ANYWHERE, "space enter", "dig, or choose"),
    "back": Action(Scope.ANYWHERE, "escape", "go back"),
    "help": Action(Scope.ANYWHERE, "? f1", "help"),
    "quit": Action(Scope.ANYWHERE, "ctrl+q ctrl+c", "quit; nothing is lost"),
    "suspend": Action(Scope.ANYWHERE, "ctrl+z", "suspend to the shell"),
    "reload": Action(Scope.ANYWHERE, "ctrl+r", "read the mods' files again"),
    "flag": Action(Scope.BOARD, "f", "plant or lift a flag"),
    "chord": Action(Scope.BOARD, "c", "dig all that a clue proves safe"),
    "flag_round": Action(Scope.BOARD, ",", "flag what a clue has no other choice for"),
    "note_safe": Action(Scope.BOARD, ".", "note a cell as safe"),
    "note_maybe": Action(Scope.BOARD, "q", "note a cell as perhaps a mine"),
    "flag_mode": Action(Scope.BOARD, "m", "flag mode: swap dig and flag"),
    "next_clue": Action(Scope.BOARD, "n tab", "next unfinished clue"),
    "previous_clue": Action(Scope.BOARD, "N shift+tab", "previous unfinished clue"),
    "hint": Action(Scope.BOARD, "t", "take a hint, or go on with it"),
    "hint_back": Action(Scope.BOARD, "backspace", "go back in a hint"),
    "inspect": Action(Scope.BOARD, "i", "inspect"),
    "legend": Action(Scope.BOARD, "g", "legend"),
    "fire": Action(Scope.VOYAGE, "z", "fire a flag and its chain; plant the flag first"),
    "note_kind": Action(Scope.VOYAGE, "b", "name the kind of a flag, each in turn"),
    "review": Action(Scope.BOARD, "R", "review what has been played"),
    "sail": Action(Scope.VOYAGE, "x", "sail away"),
    "finish": Action(Scope.VOYAGE, "e", "finish a sweep"),
    "ship": Action(Scope.VOYAGE, "v", "the ship, its relics and tools"),
    "rack": Action(Scope.VOYAGE, "r", "set the order of the relics"),
    "tool_1": Action(Scope.VOYAGE, "1", "use the first tool"),
    "tool_2": Action(Scope.VOYAGE, "2", "use the second tool"),
    "tool_3": Action(Scope.VOYAGE, "3", "use the third tool"),
    "tool_4": Action(Scope.VOYAGE, "4", "use the fourth tool"),
    "restart": Action(Scope.CLASSIC, "r", "new board"),
    "pause": Action(Scope.CLASSIC, "p", "pause"),
    "odds": Action(Scope.CLASSIC, "o", "show the odds"),
    "bot": Action(Scope.CLASSIC, "b", "watch the bot play"),
    "boards": Action(Scope.CLASSIC, "z", "sizes and best times"),
    "again": Action(Scope.CLASSIC, "e", "the same board again"),
    "undo": Action(Scope.CLASSIC, "u", "undo a loss, for practice"),
    "seed": Action(Scope.CLASSIC, "y", "see and copy the seed"),
    "statistics": Action(Scope.CLASSIC, "v", "statistics"),
    "clock": Action(Scope.CLASSIC, "x", "hide or show the clock"),
    "take_back": Action(Scope.PUZZLES, "u", "take back a move"),
    "start_over": Action(Scope.PUZZLES, "U", "take back every move"),
    "copy_code": Action(Scope.PUZZLES, "y", "copy it as a puzzle's code"),
    "open_code": Action(Scope.PUZZLES, "o", "open a code"),
    "delete": Action(Scope.LISTS, "delete backspace", "delete"),
    "try": Action(Scope.LISTS, "t", "try a mod on an island"),
    "pack": Action(Scope.LISTS, "p", "pack a mod to share"),
    "yes": Action(Scope.QUESTIONS, "y", "yes"),
    "no": Action(Scope.QUESTIONS, "n", "no"),
}

ESSENTIAL = ("up", "down", "choose", "back", "quit")
"""Without these the player could not reach the settings to undo a change, or leave."""
REPEATING = ("up", "down", "left", "right", "next_clue", "previous_clue")
"""A held key does these again and again, and anything else once."""
DELIBERATE = ("fire",)
"""A second press of these does what cannot be undone, so it is always told from a held key."""
JUMPS = ("top", "bottom", "leftmost", "rightmost")
NO_KEY = "(no key)"
_MODIFIERS = {"ctrl", "alt", "shift", "meta", "super"}
_NAMED_KEYS = {key.value for key in Keys} | {"space"}
_LABELS = {"escape": "esc", "delete": "del", "pageup": "pgup", "pagedown": "pgdn"}
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class Clash(NamedTuple):
    key: str
    first: str
    second: str

    def __str__(self) -> str:
        return f"the key {self.key!r} is bound to both {self.first} and {self.second}"


class Keymap:
    """The default keys with the player's on top. A key that the player bound always wins.

    An action goes without each default that the player has given to another on the same screen,
    but an essential one that would be left with none keeps them all, and the clash is reported.
    """

    def __init__(self, rebound: Mapping[str, Sequence[str]], arrows: bool = True) -> None:
        """Without `arrows`, the arrow keys are written as words."""
        self._arrows = arrows
        self.mistakes: dict[str, str] = {}
        """What is wrong with each entry that could not be used."""
        self.rebound: dict[str, tuple[str, ...]] = {}
        for action, keys in rebound.items():
            if mistake := _mistake(action, keys):
                self.mistakes[action] = mistake
            else:
                self.rebound[action] = tuple(dict.fromkeys(keys))
        self.keys = {action: self._defaults_left(action) for action in ACTIONS} | self.rebound
        self._actions: dict[str, list[str]] = {}
        for action in sorted(self.keys, key=lambda name: name not in self.rebound):
            for key in self.keys[action]:
                self._actions.setdefault(key, []).append(action)

    def actions(self, key: str) -> list[str]:
        return self._actions.get(key, [])

    def rivals(self, action: str, key: str) -> list[str]:
        """The other actions that have this key, and can be on one screen with that action."""
        return [other for other in self.actions(key) if other != action and _meet(action, other)]

    def given_way(self, action: str) -> list[str]:
        """The default keys that the action goes without, because the player had taken them."""
        if action in self.rebound:
            return []
        return [key for key in ACTIONS[action].keys.split() if key not in self.keys[action]]

    def label(self, action: str) -> str:
        """The action's first key, as the screens write it."""
        return next(iter(self.labels(action)), NO_KEY)

    def all_labels(self, action: str) -> str:
        return " ".join(self.labels(action)) or NO_KEY

    def labels(self, action: str) -> list[str]:
        return [_label(key, self._arrows) for key in self.keys[action]]

    def fill(self, text: str) -> str:
        """The text with each `{action}` replaced by that action's key."""
        for action in ACTIONS:
            text = text.replace(f"{{{action}}}", self.label(action))
        return text

    def clashes(self) -> list[Clash]:
        return [
            Clash(key, first, second)
            for key, actions in self._actions.items()
            for first, second in combinations(actions, 2)
            if _meet(first, second)
        ]

    def _defaults_left(self, action: str) -> tuple[str, ...]:
        defaults = ACTIONS[action].keys.split()
        taken = {key for own, keys in self.rebound.items() if _meet(own, action) for key in keys}
        left = tuple(key for key in defaults if key not in taken)
        return left if left or action not in ESSENTIAL else tuple(defaults)


def key_name(event: Key) -> str:
    """A printable key is known by its character, such as `?`; any other by Textual's name."""
    chorded = event.key.startswith(("ctrl+", "alt+", "meta+", "super+"))
    if event.character and event.is_printable and not chorded:
        return "space" if event.character == " " else event.character
    modifiers, _, last = event.key.rpartition("+")
    if chorded and event.key not in _NAMED_KEYS and last not in _NAMED_KEYS:
        character = key_to_character(REPLACED_KEYS.get(last, last))
        return f"{modifiers}+{character or last}"  # `ctrl+;` for `ctrl+semicolon`
    return event.key


def is_key(name: str) -> bool:
    *modifiers, last = name.split("+") if len(name) > 1 else [name]
    character = len(last) == 1 and last.isprintable() and last != " "
    if character and modifiers == ["shift"]:
        return False  # A terminal sends the capital, not shift and the letter.
    return _MODIFIERS.issuperset(modifiers) and (character or last in _NAMED_KEYS)


def is_arrow(key: str) -> bool:
    return key.rpartition("+")[2] in _ARROWS


def _meet(first: str, second: str) -> bool:
    return ACTIONS[first].scope.meets(ACTIONS[second].scope)


@cache
def _label(key: str, arrows: bool) -> str:
    labels = _LABELS | _ARROWS if arrows else _LABELS
    return "+".join(labels.get(part, part) for part in key.split("+"))


def _mistake(action: str, keys: Sequence[str]) -> str | None:
    if action not in ACTIONS:
        return unknown_name(action, "an action", ACTIONS)
    if not keys and action in ESSENTIAL:
        return f"{action} needs a key"
    wrong = next((key for key in keys if not is_key(key)), None)
    if wrong is None:
        return None
    if wrong[:-1].lower() == "shift+" and wrong[-1].isalpha():
        return f"{wrong!r} is not a key; write the capital, {wrong[-1].upper()!r}"
    if is_key(plain := wrong.lower().replace(" ", "").replace("-", "+")):
        return f"{wrong!r} is not a key; did you mean {plain!r}?"
    return unknown_name(wrong, "a key", _NAMED_KEYS)
