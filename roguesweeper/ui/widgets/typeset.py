"""Joining, wrapping, aligning and colouring styled text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size

from roguesweeper.engine.english import counted
from roguesweeper.ui.widgets.text import literal

Words = str | Content


@lru_cache(256)
def muted(text: str) -> Content:
    return Content.styled(text, "$muted")


def flavour(text: str) -> Content:
    return Content.styled(text, "italic $muted")


def coins(amount: int) -> Content:
    return Content.styled(counted(amount, "coin(s)"), "bold $gold")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def joined(parts: Iterable[Words], by: Words = " ") -> Content:
    """The parts that are not empty, with `by` between them."""
    kept = [literal(part) for part in parts if part]
    return kept[0] if len(kept) == 1 else literal(by).join(kept)


def paragraphs(*parts: Words) -> Content:
    return joined(parts, "\n\n")


def spread(left: Words, right: Words, width: int) -> Content:
    """One line with `right` at its end. `left` is cut short to fit."""
    right = literal(right)
    room = max(0, width - right.cell_length - bool(right))
    return joined((literal(left).truncate(room, ellipsis=True, pad=True), right))


def ruled(title: Words, note: Words, width: int) -> Content:
    """A heading with a line that runs on to its note."""
    title, note = literal(title).stylize_before("bold $primary"), literal(note)
    gap = width - title.cell_length - note.cell_length - 1 - bool(note)
    return joined((title, Content.styled("─" * gap, "$line"), note.stylize_before("$muted")))


@lru_cache(64)
def plainly_ruled(title: str, note: str, width: int) -> Content:
    """Only plain text can be a cache's key, as `Content` is equal whatever its styles."""
    return ruled(title, note, width)


def pips(full: int, total: int, tone: str, signs: str = "●○") -> Content:
    return Content.assemble((signs[0] * full, tone), (signs[1] * (total - full), "$line"))


def wrapped(text: Words, width: int) -> list[Content]:
    return [line.rstrip() for line in literal(text).wrap(max(1, width))] if text else []


@lru_cache(256)
def small_print(text: str, width: int, indent: int = 2) -> tuple[Content, ...]:
    """Wrapped and muted. It is cached because panels ask for the same lines at every dig."""
    return tuple(line.pad_left(indent) for line in wrapped(muted(text), width - indent))


def side_by_side(blocks: Sequence[Content], gap: int = 3) -> Content:
    columns = [block.split("\n", allow_blank=True) for block in blocks]
    widths = [max(cell_len(line.plain) for line in column) for column in columns]
    rows = zip_longest(*columns, fillvalue=Content())
    return Content("\n").join(
        Content(" " * gap).join(
            line.truncate(width, pad=True) for line, width in zip(row, widths, strict=True)
        )
        for row in rows
    )


def squeezed(text: Content, size: Size) -> list[Content]:
    """Wrapped to the size, without its blank lines if they would not fit."""
    lines = wrapped(text, size.width)
    if len(lines) > size.height:
        lines = [line for line in lines if line]
    if len(lines) > size.height > 0:
        lines[size.height - 1 :] = [joined(lines[size.height - 1 :])]
    return lines
