"""Copying text. The terminal is asked by OSC 52, and never says whether it obeyed."""

from textual.dom import DOMNode

from roguesweeper.packs.problems import printable

COPY_HELP = (
    "Copying asks the terminal to fill the clipboard, and some, such as xterm, ignore that. "
    "So the last thing copied is also printed when you quit."
)
COPY_SENT = "Sent to the terminal. If it does not paste, it is printed when you quit."


def copy(node: DOMNode, text: str) -> None:
    """The launcher prints `app.clipboard` on exit."""
    node.app.copy_to_clipboard("\n".join(map(printable, text.split("\n"))))
    node.app.notify(COPY_SENT)
