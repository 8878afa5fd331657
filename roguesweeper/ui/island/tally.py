"""The box that opens on leaving an island: the tally of its score, and its pay."""

from collections.abc import Sequence

from textual import events as input_events
from textual.content import Content
from textual.timer import Timer

from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.campaign.turn_events import BonusEarned, CoinsChanged, Event, ScoreChanged
from roguesweeper.engine.figures import in_full, in_short
from roguesweeper.ui.island import ledger
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.sailing import patterns_found, verdict
from roguesweeper.ui.island.words import template_of
from roguesweeper.ui.keys import key_name
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.kit.screen import layout_size
from roguesweeper.ui.run.narration import Sentence, sentences
from roguesweeper.ui.widgets.text import Page, Text
from roguesweeper.ui.widgets.typeset import coins, joined, muted, spread, wrapped

_WIDTH = 64
_INSIDE_A_NOTICE = 7
_SECONDS_A_LINE, _MOST_SECONDS = 0.22, 2.6


def leaving_notice(island: Outlook, view: VoyageView, events: Sequence[Event]) -> Notice:
    """`island` is as it was before sailing, and `view` is the one after."""
    name = template_of(island.view).name
    beaten = island.view.at_boss and view.status is not Status.SUNK
    heading = f"{name} is beaten" if beaten else f"Leaving {name}"
    return TallyNotice(heading, island, view, events)


class TallyNotice(Notice):
    """Its lines come one at a time. Any key or click shows the rest."""

    HEADING = "The score"

    def __init__(
        self, heading: str, island: Outlook, view: VoyageView, events: Sequence[Event]
    ) -> None:
        width = _WIDTH - _INSIDE_A_NOTICE
        self._outcome = _outcome(island, view, events, width)
        room = layout_size(self).height * 7 // 10 - len(self._outcome) - 1
        rows = ledger.rows(island.view, island.tally, width, most=room)
        self._counted = [ledger.heading(width), *rows]
        self._shown = 1 if self.game.settings.animations else len(self._counted) + 1
        self._timer: Timer | None = None
        super().__init__(heading, self._text(), _WIDTH)

    @property
    def is_counting(self) -> bool:
        return self._shown <= len(self._counted)

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "skip" if self.is_counting else "close")]

    def on_mount(self) -> None:
        if self.is_counting:
            pace = min(_SECONDS_A_LINE, _MOST_SECONDS / len(self._counted))
            self._timer = self.set_interval(pace, lambda: self._count_to(self._shown + 1))
        else:
            self.call_after_refresh(self._keep_up)

    async def take_key(self, event: input_events.Key) -> bool:
        if self.is_counting and "quit" not in self.game.keymap.actions(key_name(event)):
            self._skip()
            return True
        return await super().take_key(event)

    async def on_click(self, event: input_events.Click) -> None:
        if self.is_counting:
            event.prevent_default()
            self._skip()

    def _skip(self) -> None:
        self._count_to(len(self._counted) + 1)

    def _count_to(self, shown: int) -> None:
        self._shown = shown
        if self._timer and not self.is_counting:
            self._timer.stop()
        self.query_one(Page).query_one(Text).show(self._text())
        self._keep_up()
        self.refresh_keys()

    def _keep_up(self) -> None:
        page = self.query_one(Page)
        newest = self._shown if self.is_counting else len(self._counted) + len(self._outcome)
        page.scroll_to(y=max(0, newest - page.size.height), animate=False, immediate=True)

    def _text(self) -> Content:
        """Always of the full height, so that the box stands still."""
        lines = [*self._counted, *self._outcome]
        if self.is_counting:
            *earlier, newest = lines[: self._shown]
            blanks = [Content(" ")] * (len(lines) - self._shown)
            lines = [*earlier, newest.stylize("bold on $panel") if earlier else newest, *blanks]
        return Content("\n").join(lines)


def _outcome(
    island: Outlook, view: VoyageView, events: Sequence[Event], width: int
) -> list[Content]:
    score, final = island.score, island.final
    bonus = Content.styled("Bonus!" if BonusEarned() in events else "", "bold $prize")
    # The table's own figure is enough unless it is rounded, or there is a quota to hold it to.
    said = verdict(island) if score.quota or in_short(final) != in_full(final) else ""
    found = f"Insights: {patterns_found(island)}." if score.found else ""
    told = [event for event in events if not isinstance(event, ScoreChanged | BonusEarned)]
    pay = _pay(view, told, width)
    return [
        ledger.total(island.tally, width),
        *wrapped(muted(found), width),
        Content(),
        *wrapped(joined((said, bonus)), width),
        *(line for entry in pay for line in wrapped(entry, width)),
    ]


def _pay(view: VoyageView, events: Sequence[Event], width: int) -> list[Content]:
    pay = [_pay_line(sentence, width) for sentence in sentences(view, events, credits=False)]
    if earned := sum(event.by for event in events if isinstance(event, CoinsChanged)):
        pay += [Content.styled("─" * width, "$line"), spread("In all", coins(earned), width)]
    return pay


def _pay_line(sentence: Sentence, width: int) -> Content:
    """A cause on the left and its amounts on the right, if the sentence has those and fits."""
    if sentence.amounts and sentence.text.cell_length <= width:
        return spread(sentence.words, sentence.amounts, width)
    return sentence.text
