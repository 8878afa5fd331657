"""The score over the board: haul times wind, the quota, and the insights to be found."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer

from roguesweeper.campaign.ashore.costs import slip_wind
from roguesweeper.campaign.score import Share
from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import Exact, in_full, in_short, rounded
from roguesweeper.ui.board.effects import FRAME_SECONDS
from roguesweeper.ui.game import game_of
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.pictures import numerals
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.run.narration import HAUL, WIND
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.typeset import joined, muted, spread

SMALL_HEIGHT, LARGE_HEIGHT = 3, numerals.HEIGHT + 3
INSIGHT_SIGN = "✦"
_ROLL_FRAMES = 8
_LEAST_GAUGE = 8
_COLUMN_GAP = 2


class Shown(NamedTuple):
    """The two factors as they are drawn at one moment."""

    haul: Exact
    wind: Exact
    change: Share = Share()
    """What the last action did to them."""


class Scoreboard(Lines):
    """When the wind changes the figures roll to their new values. Nothing waits for that."""

    def __init__(self, outlook: Outlook) -> None:
        super().__init__(self._lines, id="score")
        self._outlook, self._change = outlook, Share()
        self._frames_left = 0
        self._timer: Timer | None = None

    @property
    def shown(self) -> Shown:
        score, (haul, wind) = self._outlook.score, self._change
        return Shown(
            score.haul - haul * self._frames_left // _ROLL_FRAMES,
            score.wind - wind * self._frames_left // _ROLL_FRAMES,
            self._change,
        )

    def show(self, outlook: Outlook) -> None:
        before, after = self._outlook.score, outlook.score
        self._outlook = outlook
        self._change = Share(after.haul - before.haul, after.wind - before.wind)
        rolls = self._change.wind and self.display and game_of(self).settings.animations
        self._frames_left = _ROLL_FRAMES if rolls else 0
        if rolls and not self._timer:
            self._timer = self.set_interval(FRAME_SECONDS, self._roll)
        self.redraw()

    def _roll(self) -> None:
        self._frames_left = max(0, self._frames_left - 1)
        if self._timer and not self._frames_left:
            self._timer.stop()
            self._timer = None
        self.redraw()

    def _lines(self, size: Size) -> list[Content]:
        outlook, width = self._outlook, size.width
        tall = size.height >= LARGE_HEIGHT
        figures = _large_sum(outlook, self.shown, width) if tall else None
        lines = [
            *(figures or [_sum(outlook, self.shown, width)]),
            _quota(outlook, width),
            _prospects(outlook, width),
        ]
        return [*[Content()] * ((size.height - len(lines)) // 2), *lines]


def in_the_panel(outlook: Outlook, shown: Shown, width: int) -> Iterator[Content]:
    """The same in a narrow column, for an island that needs all the height."""
    yield _fitting(width, _products(shown))
    against = f" of {in_short(outlook.score.quota)}" if outlook.score.quota else ""
    total = Content.styled(in_short(outlook.final) + against, f"bold {_tone(outlook)}")
    yield inspectable(spread(total, _cost(outlook), width), "quota")
    yield _prospects(outlook, width)


def _fitting(width: int, forms: Iterable[Content]) -> Content:
    """The first that fits, or else the last."""
    form = Content()
    for form in forms:
        if form.cell_length <= width:
            break
    return form


def _tone(outlook: Outlook) -> str:
    if outlook.reaches_bonus:
        return "$prize"
    return "$good" if outlook.score.quota and not outlook.shortfall else "$foreground"


def _jump(by: Exact, tone: str) -> Content:
    """With an arrow, since a plus would read as part of the sum."""
    arrow, tone = ("▲", tone) if by > 0 else ("▼", "$bad")
    return Content.styled(f"{arrow}{in_short(by).lstrip('-')}" if by else "", f"bold {tone}")


def _products(shown: Shown) -> Iterator[Content]:
    """Haul times wind, in ever shorter forms."""

    def factor(name: str, number: Exact, by: Exact, tone: str, pad: str, topic: str) -> Content:
        chip = Content.styled(f"{pad}{name}{in_short(number)}{pad}", f"bold reverse {tone}")
        return inspectable(joined((chip, _jump(by, tone))), topic)

    for named, change, pad in (
        (True, shown.change, " "),
        (True, Share(), " "),
        (True, Share(), ""),
        (False, Share(), ""),
    ):
        haul = factor("haul " if named else "", shown.haul, change.haul, HAUL, pad, "score")
        wind = factor("wind " if named else "", shown.wind, change.wind, WIND, pad, "wind")
        yield joined((haul, "×", wind))


def _at_the_tally(outlook: Outlook) -> Content:
    if outlook.final == outlook.score.total:
        return Content()
    final = Content.styled(in_short(outlook.final), f"bold {_tone(outlook)}")
    return inspectable(joined((muted("tally"), final)), "score")


def _sum(outlook: Outlook, shown: Shown, width: int) -> Content:
    total = Content.styled(
        f"= {in_short(rounded(shown.haul * shown.wind))}", f"bold {_tone(outlook)}"
    )
    tally = _at_the_tally(outlook)
    forms = (joined((it, inspectable(total, "score"))) for it in _products(shown))
    return spread(_fitting(width - tally.cell_length - 1, forms), tally, width)


def _large_sum(outlook: Outlook, shown: Shown, width: int) -> list[Content] | None:
    """None if the figures are too long to be drawn large."""

    def column(heading: Content, figure: str, tone: str, topic: str) -> tuple[Content, ...]:
        least = max(len("wind +99"), heading.cell_length) if heading else 0
        rows = _large_figure(figure, tone, topic, least)
        return _centred(inspectable(heading, topic), rows[0].cell_length), *rows

    haul = joined((Content.styled("haul", HAUL), _jump(shown.change.haul, HAUL)))
    wind = joined((Content.styled("wind", WIND), _jump(shown.change.wind, WIND)))
    score = joined((muted("score"), _at_the_tally(outlook)), "  ")
    columns = (
        column(haul, in_short(shown.haul), HAUL, "score"),
        column(Content(), "×", "$muted", "score"),
        column(wind, in_short(shown.wind), WIND, "wind"),
        column(Content(), "=", "$muted", "score"),
        column(score, in_short(rounded(shown.haul * shown.wind)), _tone(outlook), "score"),
    )
    lines = [Content.assemble(*row) for row in zip(*columns, strict=True)]
    spare = width - lines[0].cell_length
    return [line.pad_left(spare // 2) for line in lines] if spare >= 0 else None


@lru_cache(64)
def _large_figure(figure: str, tone: str, topic: str, least: int) -> tuple[Content, ...]:
    rows = numerals.large(figure)
    room = max(least, len(rows[0])) + _COLUMN_GAP
    return tuple(_centred(inspectable(Content.styled(row, tone), topic), room) for row in rows)


def _centred(line: Content, room: int) -> Content:
    return line.pad_left((room - line.cell_length) // 2).truncate(room, pad=True)


def _cost(outlook: Outlook) -> Content:
    hull = outlook.shortfall_hull
    if hull and outlook.view.next_stage:
        return muted("due later")
    return Content.styled(f"−{hull} hull" if hull else "", "$bad")


def _quota(outlook: Outlook, width: int) -> Content:
    """A gauge toward the next mark: the quota, and then the bonus."""
    score, final = outlook.score, outlook.final
    if not score.quota:
        return inspectable(muted("no quota here"), "quota")
    quota = Content.assemble(muted("quota "), (in_short(score.quota), "bold"))
    if outlook.shortfall:
        short = f"{in_short(outlook.shortfall)} short{':' if outlook.shortfall_hull else ''}"
        mark, note = score.quota, joined((muted(short), _cost(outlook)))
    else:
        quota += Content.styled(" ✓", "bold $good")
        mark, note = score.bonus_at or score.quota, Content()
        if score.bonus_at:
            note = Content.assemble(muted("bonus "), (in_short(score.bonus_at), "bold"))
            note += Content.styled(" ✓" if outlook.reaches_bonus else "", "bold $prize")
    room = max(_LEAST_GAUGE, width - quota.cell_length - note.cell_length - 3)
    # A gauge that changed its length with the words beside it would jitter.
    room = min(room, width // 3 if width < 60 else width // 2)
    full = min(room, room * final // mark)
    tone = "$gold" if outlook.shortfall else _tone(outlook)
    gauge = Content.assemble(("━" * full, f"bold {tone}"), ("∙" * (room - full), "$line"))
    return inspectable(spread(joined((gauge, quota)), note, width), "quota")


def _prospects(outlook: Outlook, width: int) -> Content:
    """What the next dig may gain, and what it may lose."""
    near, deep = outlook.waiting
    of_them = f" ({deep} deep)" if deep else ""
    if near + deep:
        forms = [
            f"{it} to find{of_them}" for it in (counted(near + deep, "insight(s)"), near + deep)
        ]
    elif outlook.needs_a_given_cell:
        # Otherwise the player combs clues that hold nothing.
        forms = ["only chests and caches are sure to be safe"]
    else:
        forms = ["no insight to find yet"]
    tone = f"bold {WIND}" if near + deep else "$muted"
    found = [Content.styled(f"{INSIGHT_SIGN} {form}", tone) for form in forms]
    risk = Content()
    if lost := slip_wind(outlook.view):
        risk = inspectable(muted(f"hit or luck: −{in_short(lost)} wind"), "wind")
    if found[-1].cell_length + risk.cell_length >= width:
        risk = Content()
    left = _fitting(width - risk.cell_length - 1, found)
    return spread(inspectable(left, "insights"), risk, width)


def exact_sum(haul: Exact, wind: Exact) -> Content:
    return Content.assemble(
        (f"haul {in_full(haul)}", f"bold {HAUL}"),
        " × ",
        (f"wind {in_full(wind)}", f"bold {WIND}"),
        " = ",
        (in_full(rounded(haul * wind)), "bold"),
    )
