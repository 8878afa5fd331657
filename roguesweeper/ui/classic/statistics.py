"""Statistics for each size of board, with charts of the latest wins."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.content import Content

from roguesweeper.classic.records import best
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.english import counted
from roguesweeper.storage.classic_format import ClassicFile
from roguesweeper.ui.classic import report
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.widgets.text import Text, clickable

_WIDTH, _AXIS, _CHART_HEIGHT, _WIDEST_BAR = 66, 6, 3, 4
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class StatisticsDialog(Dialog[None]):
    HEADING = "Statistics"
    HELP = (
        "{left} and {right} go through the sizes. A game that you give up is lost. Assisted games "
        "are counted apart and end a streak; practice is not counted.\n\n"
        "3BV is the fewest digs that clear a board. Efficiency is 3BV over your digs, flags and "
        "chords, so good chords can take it over 100%."
    )
    WIDTH = _WIDTH + 6
    DEFAULT_CSS = """
    StatisticsDialog > .box { padding: 0 2; }
    StatisticsDialog Text { height: 17; }
    """

    def __init__(self, file: ClassicFile, terms: Terms) -> None:
        super().__init__()
        first = file.last if terms.given else terms
        sizes = (*file.sizes(first.guess_free), first, *(each.terms for each in file.statistics))
        self._file, self._sizes = file, list(dict.fromkeys(t for t in sizes if not t.given))
        self._place = self._sizes.index(first)

    def contents(self) -> ComposeResult:
        yield Text(self._page())

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("left", "previous size"), ("right", "next size"), ("choose", "close")]

    def action_left(self) -> None:
        self._turn_page(-1)

    def action_right(self) -> None:
        self._turn_page(1)

    def action_choose(self) -> None:
        self.dismiss()

    def action_statistics(self) -> None:
        self.dismiss()

    def _turn_page(self, step: int) -> None:
        self._place = (self._place + step) % len(self._sizes)
        self.query_one(".box Text", Text).show(self._page())

    def _page(self) -> Content:
        terms = self._sizes[self._place]
        own, times = self._file.statistics_of(terms), best(self._file.records, terms)
        fair = "" if terms.guess_free else ", may need guesses"
        name = f"{terms.name}, {report.terms_words(terms)}{fair}".center(_WIDTH - 6)
        share = f" ({own.wins / own.games:.0%})" if own.games else ""
        quickest = report.clock(times[0].milliseconds, exact=True) if times else "-"
        pairs = (
            (("Games", str(own.games)), ("Winning streak", str(own.streak))),
            (("Wins", f"{own.wins}{share}"), ("Longest streak", str(own.best_streak))),
            (("Assisted games", str(own.assisted)), ("Best time", quickest)),
        )
        half = _WIDTH // 2 - 2
        lines = [
            Content.assemble(
                clickable(" ◄ ", "left"), (name, "bold $primary"), clickable(" ► ", "right")
            ),
            Content(),
            *(Content("    ").join(report.row(*each, half) for each in pair) for pair in pairs),
            Content(),
        ]
        if not own.latest:
            words = "Win a game without help, and your speed and efficiency are charted here."
            return Content("\n").join([*lines, Content.styled(words, "$muted")])
        speeds = [pace.speed for pace in own.latest]
        efficiencies = [pace.efficiency for pace in own.latest]
        foot = f"Your latest {counted(len(own.latest), 'win(s)')}, from left to right"
        lines += _chart("3BV a second", speeds, report.speed, "$gold")
        lines += [Content(), *_chart("Efficiency", efficiencies, report.efficiency, "$good")]
        return Content("\n").join([*lines, Content(), Content.styled(foot, "$muted")])


def _chart(
    name: str, values: Sequence[float | None], write: Callable[[float | None], str], tone: str
) -> list[Content]:
    """A bar for each value, from zero. One that was not measured leaves a gap."""
    known = [value for value in values if value is not None]
    top, mean = (max(known), sum(known) / len(known)) if known else (None, None)
    summary = f"last {write(values[-1])}   mean {write(mean)}   best {write(top)}"
    lines = [Content.assemble((name, "bold"), (summary.rjust(_WIDTH - len(name)), "$muted"))]
    heights = [max(1, round(8 * _CHART_HEIGHT * v / top)) if v and top else 0 for v in values]
    thickness = min(_WIDEST_BAR, (_WIDTH - _AXIS) // len(values)) - 1
    axis = {0: write(top), _CHART_HEIGHT - 1: "0"}
    for line in range(_CHART_HEIGHT):
        floor = 8 * (_CHART_HEIGHT - 1 - line)
        bars = " ".join(_EIGHTHS[max(0, min(8, bar - floor))] * thickness for bar in heights)
        label = axis.get(line, "")[: _AXIS - 1].rjust(_AXIS - 1)
        lines.append(Content.assemble((f"{label} ", "$muted"), (bars, tone)))
    return lines
