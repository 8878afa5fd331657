"""Copying text."""

from textual.dom import DOMNode

from roguesweeper.packs.problems import printable

COPY_HELP = (
    "Some terminals, such as xterm, will not fill the clipboard. So in a terminal the last thing "
    "copied is also printed when you quit."
)


def copy(node: DOMNode, text: str) -> None:
    """The app tells the player how it went, and the launcher prints `app.clipboard` on exit."""
    node.app.copy_to_clipboard("\n".join(map(printable, text.split("\n"))))
