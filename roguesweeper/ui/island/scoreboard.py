"""The score that sailing now would give, the quota or the next reward, and the waiting insights."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer

from roguesweeper.campaign.score import Share
from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import Exact, factors_of, in_full, in_short, rounded, to_places
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.terms import Goal
from roguesweeper.ui.board.effects import FRAME_SECONDS
from roguesweeper.ui.game import game_of
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.pictures import numerals
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.run.narration import HAUL, WIND
from roguesweeper.ui.run.rewards import pay_words, reward_line
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.typeset import joined, muted, spread

SMALL_HEIGHT, LARGE_HEIGHT = 3, numerals.HEIGHT + 3
INSIGHT_SIGN = "✦"
_ROLL_FRAMES = 8
_COLUMN_GAP = 2


class Shown(NamedTuple):
    """The two factors as they are drawn at one moment."""

    haul: Exact
    wind: Exact
    change: Share = Share()
    """What the last action did to them."""

    @property
    def figures(self) -> tuple[str, str, str]:
        """The haul, the wind and the score that they multiply to."""
        return *factors_of(self.haul, self.wind), in_short(rounded(self.haul * self.wind))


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
        return Shown(score.haul - self._lag(haul), score.wind - self._lag(wind), self._change)

    def _lag(self, change: Exact) -> Exact:
        """How much of a change has yet to roll in."""
        lag = Fraction(change * self._frames_left, _ROLL_FRAMES)
        return to_places(lag, 0 if change.denominator == 1 else 2)

    def show(self, outlook: Outlook) -> None:
        before, after = self._outlook.score, outlook.score
        self._outlook = outlook
        self._change = Share(after.haul, after.wind).plus(-before.haul, -before.wind)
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
            _waiting(outlook, width),
        ]
        return [*[Content()] * ((size.height - len(lines)) // 2), *lines]


def in_the_panel(outlook: Outlook, shown: Shown, width: int) -> Iterator[Content]:
    """The same in a narrow column, for an island that needs all the height."""
    yield _fitting(width, _products(shown))
    quota, reward = outlook.score.quota, outlook.next_reward
    against = f" of {in_short(quota)}" if quota else ""
    total = Content.styled(in_short(outlook.final) + against, f"bold {_tone(outlook)}")
    note = _cost(outlook)
    if reward and not outlook.shortfall:
        forms = reward_line(outlook.view, reward), muted(f"next {in_short(reward.score)}")
        note = _fitting(width - total.cell_length - 1, (*forms, Content()))
    yield inspectable(spread(total, note, width), "quota")
    yield _waiting(outlook, width)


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

    def factor(name: str, figure: str, by: Exact, tone: str, pad: str, topic: str) -> Content:
        chip = Content.styled(f"{pad}{name}{figure}{pad}", f"bold reverse {tone}")
        return inspectable(joined((chip, _jump(by, tone))), topic)

    haul_figure, wind_figure, _ = shown.figures
    for named, change, pad in (
        (True, shown.change, " "),
        (True, Share(), " "),
        (True, Share(), ""),
        (False, Share(), ""),
    ):
        haul = factor("haul " if named else "", haul_figure, change.haul, HAUL, pad, "score")
        wind = factor("wind " if named else "", wind_figure, change.wind, WIND, pad, "wind")
        yield joined((haul, "×", wind))


def _sum(outlook: Outlook, shown: Shown, width: int) -> Content:
    def equation(product: Content, name: str = "") -> Content:
        total = Content.styled(f"= {name}{shown.figures[2]}", f"bold {_tone(outlook)}")
        return joined((product, inspectable(total, "score")))

    fullest = equation(next(_products(shown)), "score ")
    return _fitting(width, chain([fullest], map(equation, _products(shown))))


def _large_sum(outlook: Outlook, shown: Shown, width: int) -> list[Content] | None:
    """None if the figures are too long to be drawn large."""

    def column(heading: Content, figure: str, tone: str, topic: str) -> tuple[Content, ...]:
        least = max(len("wind +99"), heading.cell_length) if heading else 0
        rows = _large_figure(figure, tone, topic, least)
        return _centred(inspectable(heading, topic), rows[0].cell_length), *rows

    haul = joined((Content.styled("haul", HAUL), _jump(shown.change.haul, HAUL)))
    wind = joined((Content.styled("wind", WIND), _jump(shown.change.wind, WIND)))
    haul_figure, wind_figure, score_figure = shown.figures
    columns = (
        column(haul, haul_figure, HAUL, "score"),
        column(Content(), "×", "$muted", "score"),
        column(wind, wind_figure, WIND, "wind"),
        column(Content(), "=", "$muted", "score"),
        column(muted("score"), score_figure, _tone(outlook), "score"),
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
    """Of falling short. It is no news until the goal is met or the tide is gone."""
    visit, hull = outlook.view.ashore().visit, outlook.shortfall_hull
    if not (hull and (visit.goal_met or visit.storm)):
        return Content()
    return (
        muted("due later") if outlook.view.next_stage else Content.styled(f"−{hull} hull", "$bad")
    )


def _quota(outlook: Outlook, width: int) -> Content:
    """A gauge toward the next mark: the quota, and then each reward in turn."""
    quota, reward = outlook.score.quota, outlook.next_reward
    if not quota:
        return inspectable(muted("no quota here"), "quota")
    # A gauge that changed its length with the words beside it would jitter.
    length = width // 4 if width < 60 else width // 3
    mark = reward.score if reward and not outlook.shortfall else quota
    full = min(length, length * outlook.final // mark)
    tone = "$gold" if outlook.shortfall else _tone(outlook)
    gauge = Content.assemble(("━" * full, f"bold {tone}"), ("∙" * (length - full), "$line"))
    room = width - length - 1
    forms = list(_quota_words(outlook))
    left, note = next(
        (it for it in forms if it[0].cell_length + it[1].cell_length < room), forms[-1]
    )
    note = note.truncate(max(1, room - left.cell_length - 1), ellipsis=True)
    return inspectable(spread(joined((gauge, left)), note, width), "quota")


def _quota_words(outlook: Outlook) -> Iterator[tuple[Content, Content]]:
    """What stands beside the gauge and what stands at the right, in ever shorter forms."""
    view, reward, short = outlook.view, outlook.next_reward, in_short(outlook.shortfall)
    quota = Content.assemble(muted("quota "), (in_short(outlook.score.quota), "bold"))
    if outlook.shortfall:
        if cost := _cost(outlook):
            yield quota, joined((muted(f"{short} short:"), cost))
            return
        if reward and reward.is_elite_prize:
            prize = Content.styled(pay_words(view, reward), "$good")
            yield quota, joined((muted(f"{short} to go:"), prize))
        yield quota, muted(f"{short} to go")
        return
    tick = Content.styled("✓", "bold $good")
    note = Content.styled("every bonus ✓" if outlook.reaches_bonus else "", "bold $prize")
    note = reward_line(view, reward) if reward else note
    yield joined((quota, tick)), note
    yield tick, note


def _waiting(outlook: Outlook, width: int) -> Content:
    """What the next dig may gain, and what it may lose."""
    near, deep = outlook.waiting
    of_them = f" ({deep} deep)" if deep else ""
    if kept := outlook.kept_insight:
        # No search would find it, since nothing about it is hard any more.
        at = cell_name(kept)
        if near + deep == 1:
            forms = [f"1 insight waits at {at}"]
        else:
            forms = [f"{near + deep} insights{it}, one at {at}" for it in (" to find", "")]
    elif near + deep:
        forms = [
            f"{it} to find{of_them}" for it in (counted(near + deep, "insight(s)"), near + deep)
        ]
    elif outlook.needs_a_given_cell:
        # Otherwise the player combs clues that hold nothing.
        has_caches = outlook.view.ashore().visit.goal is Goal.SALVAGE
        forms = [f"only chests{' and caches' if has_caches else ''} are sure to be safe"]
    else:
        forms = ["no insight to find yet"]
    tone = f"bold {WIND}" if near + deep else "$muted"
    found = [Content.styled(f"{INSIGHT_SIGN} {form}", tone) for form in forms]
    risk = Content()
    if lost := outlook.wind_at_risk:
        risk = inspectable(muted(f"a guess risks {in_short(lost)} wind"), "wind")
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
