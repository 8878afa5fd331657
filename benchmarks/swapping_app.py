"""The peer of the keys benchmark: each key swaps one full coloured screen for another."""

from itertools import cycle

from textual.app import App, ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

SIGN = "swap"
_RUN = 8
"""Columns of one colour. A swap then writes about as many bytes as the game's screens do."""


class Coloured(Screen[None]):
    def __init__(self, picture: Content) -> None:
        super().__init__()
        self._picture = picture

    def compose(self) -> ComposeResult:
        yield Static(self._picture)


class Swapping(App[None]):
    def on_mount(self) -> None:
        self._pictures = cycle([self._picture(blue) for blue in (80, 160)])
        self.push_screen(Coloured(next(self._pictures)))

    def key_space(self) -> None:
        self.switch_screen(Coloured(next(self._pictures)))

    def _picture(self, blue: int) -> Content:
        width, height = self.size
        return Content("\n").join(
            Content.assemble(
                *(
                    (SIGN.ljust(_RUN, "."), f"white on rgb({x},{y // 8 * 30},{blue})")
                    for x in range(0, width, _RUN)
                )
            )
            for y in range(height)
        )


if __name__ == "__main__":
    Swapping().run()
