"""A Classic game's status line, figures and best times, as text."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.records import KEPT, Record
from roguesweeper.classic.statistics import Pace
from roguesweeper.classic.terms import Terms
from roguesweeper.classic.three_bv import three_bv
from roguesweeper.engine.english import counted, ordinal
from roguesweeper.ui.widgets.text import clickable


def clock(milliseconds: int, exact: bool = False) -> str:
    """`1:07`, or exactly, `1:07.25`."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}" + (f".{milliseconds % 1000 // 10:02}" if exact else "")


def terms_words(terms: Terms) -> str:
    return f"{terms.size}, {counted(terms.mines, 'mine(s)')}"


def speed(three_bv_a_second: float | None) -> str:
    return "-" if three_bv_a_second is None else f"{three_bv_a_second:.2f}"


def efficiency(three_bv_a_click: float | None) -> str:
    return "-" if three_bv_a_click is None else f"{three_bv_a_click:.0%}"


def fairness(terms: Terms) -> str:
    if terms.guess_free:
        return "guess-free"
    return "needs a guess" if terms.given else "may need guesses"


def status_line(
    game: Game, best: Sequence[Record], width: int, paused: bool, timed: bool, unsaved: bool
) -> Content:
    """Unless `timed`, the clock is hidden until the end."""
    terms = game.terms
    fair = f", {fairness(terms)}" if terms.given or not terms.guess_free else ""
    title = Content.assemble((terms.name, "bold $primary"), (f"  {terms.size}{fair}", "$muted"))
    if unsaved:
        title = Content.assemble((" NOT SAVED ", "bold reverse $bad"), " ", title)
    time = clock(game.milliseconds, game.is_over) if timed or game.is_over else "-:--"
    readings = [
        ("mines", str(game.unflagged_mines), "$bad"),
        ("paused" if paused else "time", time, "$gold"),
    ]
    if game.is_over:
        readings.append(("3BV", _three_bv(game), "$foreground"))
    if game.practice or game.assisted:
        readings.append(("practice" if game.practice else "assisted", "", ""))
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
    pace = Pace.of(game) if game.is_over else Pace(0, 0, 0)
    seed = (
        Content(game.seed if game.seed.isprintable() else ascii(game.seed))
        .truncate(width - len("Seed "), ellipsis=True)
        .plain
    )
    lines = [
        Content.styled(terms_words(terms), "bold"),
        Content.styled(fairness(terms), "$muted"),
        Content() if terms.given else clickable(row("Seed", seed, width), "seed"),
        row("Cleared", f"{100 * opened // safe}%", width),
        Content.assemble(("━" * filled, "$good"), ("─" * (width - filled), "$line")),
        row("Cells to go", str(safe - opened), width),
        row("Flags", f"{game.board.flags.bit_count()} of {terms.mines}", width),
        row("3BV: least digs", _three_bv(game), width),
        row("3BV a second", speed(pace.speed), width),
        row("Efficiency", efficiency(pace.efficiency), width),
        Content(),
    ]
    if not terms.given:
        heading = clickable(Content.styled("Best times", "bold $primary"), "statistics")
        lines += [heading, best_times(best, width, place)]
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
    pace = Pace.of(game)
    figures = f"3BV {pace.three_bv}, {speed(pace.speed)} a second"
    figures += f", {efficiency(pace.efficiency)} efficient." if pace.clicks else "."
    if game.practice:
        standing = "Practice sets no record."
    elif game.assisted:
        standing = "An assisted game sets no record."
    elif place == 1:
        standing = "A new best time!"
    else:
        standing = f"Your {ordinal(place)} best time." if place else ""
    won = f"You win! Cleared in {clock(game.milliseconds, exact=True)}."
    return Content.assemble((won, "bold $good"), f" {figures}\n", (standing, "$gold")).rstrip()


def _three_bv(game: Game) -> str:
    """Only at the end, since it tells something of the hidden board."""
    if not game.is_over:
        return "-"
    layout = game.board.layout
    made = f"{three_bv(layout, game.board.opened)}/" if game.status is Status.LOST else ""
    return f"{made}{three_bv(layout)}"


def row(name: str, value: str, width: int) -> Content:
    return Content.assemble((name, "$muted"), " " * (width - cell_len(name + value)), value)
