"""A Classic game's status line, figures and best times, as text."""

from collections.abc import Sequence

from textual.content import Content

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.records import KEPT, Record, three_bv
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.english import counted, ordinal
from roguesweeper.ui.widgets.text import clickable


def clock(milliseconds: int, exact: bool = False) -> str:
    """`1:07`, or exactly, `1:07.25`."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}" + (f".{milliseconds % 1000 // 10:02}" if exact else "")


def terms_words(terms: Terms) -> str:
    return f"{terms.size}, {counted(terms.mines, 'mine(s)')}"


def status_line(game: Game, best: Sequence[Record], width: int, paused: bool) -> Content:
    terms = game.terms
    fair = "" if terms.guess_free else ", may need guesses"
    title = Content.assemble((terms.name, "bold $primary"), (f"  {terms.size}{fair}", "$muted"))
    readings = [
        ("mines", str(game.unflagged_mines), "$bad"),
        ("paused" if paused else "time", clock(game.milliseconds, game.is_over), "$gold"),
        ("3BV", _three_bv(game), "$foreground"),
    ]
    if game.assisted:
        readings.append(("assisted", "", ""))
    elif best:
        readings.append(("best", clock(best[0].milliseconds, exact=True), "$good"))
    right = Content("  ").join(
        clickable(
            Content.assemble((name, "$muted"), (f" {value}".rstrip(), f"bold {tone}")),
            "pause" if name in ("time", "paused") else "inspect",
        )
        for name, value, tone in readings
    )
    room = max(0, width - right.cell_length - 1)
    return Content.assemble(title.truncate(room, ellipsis=True, pad=True), " ", right)


def figures(game: Game, best: Sequence[Record], place: int | None, width: int) -> Content:
    terms = game.terms
    safe = terms.width * terms.height - terms.mines
    opened = game.board.opened.bit_count()
    filled = width * opened // safe
    boards = "guess-free" if terms.guess_free else "may need guesses"
    lines = [
        Content.styled(terms_words(terms), "bold"),
        Content.styled(boards, "$muted"),
        Content(),
        _row("Cleared", f"{100 * opened // safe}%", width),
        Content.assemble(("━" * filled, "$good"), ("─" * (width - filled), "$line")),
        _row("Cells to go", str(safe - opened), width),
        _row("Flags", f"{game.board.flags.bit_count()} of {terms.mines}", width),
        _row("3BV: least digs", _three_bv(game), width),
        _row("3BV a second", _rate(game) if game.is_over else "-", width),
        Content(),
        Content.styled("Best times", "bold $primary"),
        best_times(best, width, place),
    ]
    return Content("\n").join(lines)


def best_times(best: Sequence[Record], width: int, place: int | None = None) -> Content:
    """Always as many lines as are kept. `place` is picked out."""
    lines = []
    for number, record in enumerate(best, 1):
        time = Content.styled(f"{number}. {clock(record.milliseconds, exact=True)}", "bold")
        notes = (f"3BV {record.three_bv}  {record.day}", f"3BV {record.three_bv}", "")
        note = next(note for note in notes if not note or len(note) + time.cell_length < width)
        line = time + Content.styled(note.rjust(width - time.cell_length), "$muted")
        lines.append(line.stylize("reverse $gold") if number == place else line)
    lines += [Content.styled(f"{n + 1}. -", "$muted") for n in range(len(best), KEPT)]
    return Content("\n").join(lines)


def victory(game: Game, place: int | None) -> Content:
    pace = f"3BV {three_bv(game.board.layout)}, {_rate(game)} a second."
    if game.assisted:
        standing = "An assisted game sets no record."
    elif place == 1:
        standing = "A new best time!"
    else:
        standing = f"Your {ordinal(place)} best time." if place else ""
    won = f"You win! Cleared in {clock(game.milliseconds, exact=True)}."
    return Content.assemble((won, "bold $good"), f" {pace}\n", (standing, "$gold")).rstrip()


def _three_bv(game: Game) -> str:
    if game.status is Status.READY:
        return "-"
    layout = game.board.layout
    made = f"{three_bv(layout, game.board.opened)}/" if game.status is Status.LOST else ""
    return f"{made}{three_bv(layout)}"


def _rate(game: Game) -> str:
    made = three_bv(game.board.layout, game.board.opened)
    return f"{1000 * made / game.milliseconds:.2f}" if game.milliseconds else "-"


def _row(name: str, value: str, width: int) -> Content:
    return Content.assemble((name, "$muted"), value.rjust(width - len(name)))
