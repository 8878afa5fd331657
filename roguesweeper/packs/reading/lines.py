"""The line of every key and list item in valid TOML, which `tomli` does not keep."""

import re
from collections.abc import Iterator

import tomli

from roguesweeper.packs.problems import KeyPath

# Closing quotes are optional, so that the scan stays linear on broken text too.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"{1,2}+(?!"))*+"{0,5}'
    r"|'''(?:[^']++|'{1,2}+(?!'))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
COMMENT = r"#[^\n]*"
_TOKEN = re.compile(rf"{STRING}|{COMMENT}|\[\[(?=[ \t]*[\w\"'])|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#]+")
_END = ""


def key_lines(text: str) -> dict[KeyPath, int]:
    return _Scanner(text).scan()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if token == "[[":
            yield from (("[", line), ("[", line))
        elif not token.startswith("#"):
            yield token, line
        line += token.count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self._lines: dict[KeyPath, int] = {}
        self._lengths: dict[KeyPath, int] = {}
        self._token, self._line = next(self._tokens, (_END, 1))

    def scan(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self._skip("\n", "]") != _END:
            if self._token == "[":
                table = self._heading()
            else:
                self._pair(table)
        return self._lines

    def _advance(self) -> str:
        passed = self._token
        self._token, self._line = next(self._tokens, (_END, self._line))
        return passed

    def _skip(self, *tokens: str) -> str:
        while self._token in tokens:
            self._advance()
        return self._token

    def _heading(self) -> KeyPath:
        self._advance()
        if self._token != "[":
            return self._key(())
        self._advance()
        path = self._key(())
        self._lengths[path] = self._lengths.get(path, 0) + 1
        item = (*path, self._lengths[path] - 1)
        self._lines[item] = self._line
        return item

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            word = self._advance()
            path = (*path, tomli.loads(f"k = {word}")["k"] if word[0] in "\"'" else word)
            self._lines.setdefault(path, self._line)
            if self._token != ".":
                return path
            self._advance()
            if path in self._lengths:
                path = (*path, self._lengths[path] - 1)

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._advance()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        opening = self._advance()
        if opening == "[":
            index = 0
            while self._skip("\n", ",") != "]":
                self._lines[(*path, index)] = self._line
                self._value((*path, index))
                index += 1
            self._advance()
        elif opening == "{":
            while self._skip("\n", ",") != "}":
                self._pair(path)
            self._advance()
        else:
            while self._token not in (",", "]", "}", "\n", _END):
                self._advance()
