"""Telling a held key from presses of it, by rhythm: a terminal reports both alike.

A keyboard repeats after a pause, and then at a steady beat. The first repeat looks like a second
press, so it stays in doubt until the beat has come or failed to.
"""

import asyncio
from dataclasses import dataclass
from math import inf
from time import perf_counter

_BURST_GAP = 0.015
"""Times here are in seconds. Keys closer than this were sent together, as by a script."""
_QUICK_BEAT = 0.048
"""Faster than anyone can tap. Most keyboards repeat 25 to 40 times a second."""
_SLOW_BEAT = 0.095
"""macOS repeats about 12 times a second, which a finger can match for a tap or two."""
_RELEASE_GAP = 0.15
"""A held key that has not repeated for this long has been let go."""
_LONGEST_PAUSE = 1.1
_BEATS_TO_HOLD = 3
"""How many repeats show that a key is held. After the pause, one quick repeat is enough."""
_POLL = 0.005


@dataclass
class Press:
    is_repeat: bool | None = None
    """None while it is in doubt."""


class HeldKeys:
    def __init__(self) -> None:
        self._key, self._time = "", -inf
        self._holding = False
        self._undecided: list[Press] = []
        self._after_pause = False
        self._beats = 0

    def arrive(self, key: str, time: float) -> Press:
        """Note a key as it comes in, which may decide whether those before it were repeats."""
        gap = time - self._time if key == self._key else inf
        self._key, self._time = key, time
        if self._holding and gap <= _RELEASE_GAP:
            return Press(is_repeat=True)
        press = Press()
        if self._undecided and gap <= self._longest_beat:
            self._undecided.append(press)
            if gap >= _BURST_GAP:
                self._beats += _BEATS_TO_HOLD if self._after_pause and gap <= _QUICK_BEAT else 1
            if self._beats >= _BEATS_TO_HOLD:
                self._decide(holding=True)
            return press
        self._decide(holding=False)
        self._after_pause, self._beats = _RELEASE_GAP < gap <= _LONGEST_PAUSE, 0
        # A key that was already down when the game began has had its pause.
        if self._after_pause or _BURST_GAP <= gap <= _QUICK_BEAT:
            self._undecided.append(press)
        else:
            press.is_repeat = False
        return press

    async def is_repeat(self, press: Press) -> bool:
        """Waits for a beat, if the press is in doubt."""
        while press.is_repeat is None:
            overdue = perf_counter() > self._time + self._longest_beat
            await asyncio.sleep(_POLL)  # Also lets in the keys that came while the game was busy.
            if overdue and perf_counter() > self._time + self._longest_beat:
                self._decide(holding=False)
        return press.is_repeat

    @property
    def _longest_beat(self) -> float:
        return _SLOW_BEAT if self._after_pause else _QUICK_BEAT

    def _decide(self, holding: bool) -> None:
        for press in self._undecided:
            press.is_repeat = holding
        self._holding, self._undecided = holding, []
