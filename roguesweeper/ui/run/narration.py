"""What an action did, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from textual.content import Content

from roguesweeper.campaign import ground
from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.refits import studied_wind
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Cause, Event, Reason, Source
from roguesweeper.engine import events as board
from roguesweeper.engine.english import agree, counted, listed, with_article
from roguesweeper.engine.figures import Exact, in_short
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import Insight, Lead, Lucky
from roguesweeper.ui.run import foe_narration
from roguesweeper.ui.widgets.typeset import joined, muted, signed

HAUL, WIND = "$gold", "$primary"
"""Their colours, wherever they are written."""
_CHANGES = (
    told.ScoreChanged,
    told.CoinsChanged,
    told.HullChanged,
    told.MaxHullChanged,
    told.TideChanged,
    told.NextTideChanged,
)
_HEADINGS = {
    Reason.HIT: "Damage",
    Reason.STORM: "A wave breaks",
    Reason.GOAL: "The goal",
    Reason.SPARE_TIDE: "Spare tide",
    Reason.DESERTION: "Sailing early",
    Reason.SHORTFALL: "Short of the quota",
    Reason.VOLLEY: "In one chain",
}
"""The changes of any other reason are told by another event, or are plain to see."""
_NOTABLE_CASCADE = 5
_SHORT_RULES = 70


class Sentence(NamedTuple):
    words: Content
    amounts: Content = Content()
    """What was gained or lost, if `words` name its cause."""

    @property
    def text(self) -> Content:
        return Content.assemble(self.words, ": ", self.amounts, ".") if self.amounts else self.words


_NOTHING = Sentence(Content())


def narrate(view: VoyageView, events: Sequence[Event]) -> list[Content]:
    return [sentence.text for sentence in sentences(view, events)]


def sentences(view: VoyageView, events: Sequence[Event], credits: bool = True) -> list[Sentence]:
    """One for each thing worth telling. `view` is the one after the events.

    With `credits`, a relic whose effect shows in no amount is named as well.
    """
    said: list[Sentence] = []
    worth = list(_worth_telling(_summed(events)))
    for cause, run in groupby(enumerate(worth), key=lambda pair: _cause(pair[1])):
        group = list(run)
        if cause is None:
            said += (_sentence(view, worth, place) for place, _ in group)
        elif changes := joined((_change(event) for _, event in group), ", "):
            # What a foe takes belongs in the sentence that tells of its turn.
            if told_of := _foe_turn_behind(view, worth[: group[0][0]], cause):
                said[-1] = Sentence(told_of, changes)
            else:
                said.append(Sentence(_heading(view, cause), changes))
    named = {_cause(event) for event in events}
    unnamed = (source for source in fired(events) if credits and source not in named)
    said += (Sentence(_credit(view, source)) for source in unnamed if source.table == "relics")
    said.append(Sentence(foe_narration.cries(view, events)))
    said.append(Sentence(_stranded(view, events)))
    return [sentence for sentence in said if sentence.words]


def _foe_turn_behind(view: VoyageView, earlier: Sequence[Event], cause: Cause) -> Content:
    match earlier[-1:]:
        case [told.FoeActed(foe_turn)] if cause == Source("foes", foe_turn.before.kind.id):
            return foe_narration.foe_turn_words(view, foe_turn)
        case _:
            return Content()


def _stranded(view: VoyageView, events: Sequence[Event]) -> Content:
    """Opening a prize and getting nothing would look like a fault."""
    opened = sum(event.cells for event in events if isinstance(event, board.Opened))
    if not (opened and view.board and (prizes := opened & ground.stranded_prizes(view))):
        return Content()
    names = listed(map(cell_name, view.board.grid.cells(prizes)))
    return Content(f"Open ground must still join {names} to the boat.")


def _credit(view: VoyageView, source: Source) -> Content:
    """A relic that only changes the price of digs would fill the log, so it just lights up."""
    relic = view.content.relics[source.id]
    if not relic.reactions and {each.stat for each in relic.modifiers} == {Stat.DIG_COST}:
        return Content()
    rules = relic.describe_at(view.content, view.level(source.id), view.is_cursed(source.id))
    if len(rules) > _SHORT_RULES:
        return Content.assemble(_name(view, source), " takes effect.")
    return Content.assemble(_name(view, source), " ", muted(f"({rules.removesuffix('.')})."))


def fired(events: Sequence[Event]) -> list[Source]:
    return list(
        dict.fromkeys(event.source for event in events if isinstance(event, told.Triggered))
    )


def score_part(events: Sequence[Event], source: Source) -> Content:
    """What that entry did to the score."""
    changes = (it for it in _summed(events) if isinstance(it, told.ScoreChanged))
    return joined(_change(change) for change in changes if change.cause == source)


def plus_or_minus(number: Exact) -> str:
    return f"{'−' if number < 0 else '+'}{in_short(number).lstrip('-')}"


def times_by(factor: Fraction) -> str:
    whole, hundredths = divmod(factor.numerator * 100 // factor.denominator, 100)
    return f"×{in_short(whole)}" + (f".{hundredths:02}".rstrip("0") if hundredths else "")


def _summed(events: Sequence[Event]) -> list[Event]:
    """With all that one entry or one volley added to the score as one change, where it began."""
    kept: list[Event] = []
    sums: dict[Cause, tuple[int, told.ScoreChanged]] = {}
    for event in events:
        if not isinstance(event, told.ScoreChanged) or not (
            isinstance(event.cause, Source) or event.cause is Reason.VOLLEY
        ):
            kept.append(event)
        elif event.factor or event.cause not in sums:
            if not event.factor:
                sums[event.cause] = len(kept), event
            kept.append(event)
        else:
            place, first = sums[event.cause]
            kept[place] = both = replace(
                first, haul=first.haul + event.haul, wind=first.wind + event.wind
            )
            sums[event.cause] = place, both
    return kept


def _worth_telling(events: Sequence[Event]) -> Iterator[Event]:
    """With all openings as one, and without a tool's charges where they go without saying."""
    is_landing = any(isinstance(event, told.Arrived) for event in events)
    openings = [event for event in events if isinstance(event, board.Opened)]
    for before, event in zip((None, *events), events, strict=False):
        expected = is_landing or isinstance(before, told.ToolUsed | told.Gained)
        if isinstance(event, board.Opened):
            if event is openings[0]:
                yield replace(event, cells=sum(opening.cells for opening in openings))
        elif not (isinstance(event, told.ChargesChanged) and expected):
            yield event


def _cause(event: Event) -> Cause | None:
    """The kind of a mine and the rules share the blame for a hit, and so share a sentence."""
    if not isinstance(event, _CHANGES):
        return None
    if isinstance(event.cause, Source):
        return Reason.HIT if event.cause.table == "mines" else event.cause
    if isinstance(event, told.ScoreChanged) and event.cause is Reason.GOAL:
        return None
    return event.cause if event.cause in _HEADINGS else None


def _heading(view: VoyageView, cause: Cause) -> Content:
    if isinstance(cause, Source):
        return _name(view, cause)
    return Content(_HEADINGS[cause])


def _name(view: VoyageView, source: tuple[str, str]) -> Content:
    return Content.styled(view.content.name_of(*source), "bold $gold")


def _change(event: Event) -> Content:
    match event:
        case told.ScoreChanged(haul, wind, _, factor):
            parts = ((haul, "haul", HAUL), (wind, "wind", WIND))
            amounts = (
                Content.styled(
                    f"{times_by(factor) if factor else plus_or_minus(by)} {name}",
                    tone if by > 0 else "$bad",
                )
                for by, name, tone in parts
                if by
            )
            return joined(amounts, ", ")
        case told.CoinsChanged(by):
            return _coins(by)
        case told.HullChanged(by):
            return Content.styled(f"{signed(by)} hull", "$good" if by > 0 else "bold $bad")
        case told.MaxHullChanged(by):
            return Content.styled(f"{signed(by)} maximum hull", "$good" if by > 0 else "$bad")
        case told.TideChanged(by):
            return Content.styled(f"{signed(by)} tide", "$tide")
        case told.NextTideChanged(by):
            return Content.styled(f"{signed(by)} tide on the next island", "$tide")
        case _:
            return Content()


def _sentence(view: VoyageView, events: Sequence[Event], place: int) -> Sentence:
    event, later = events[place], events[place + 1 :]
    match event:
        case told.Graded(_, Insight(depth=depth) as insight):
            title = Content.styled(f"Insight! {insight.label}", f"bold {WIND}")
            deep = muted(f"(depth {depth})") if depth > 1 else ""
            return _scoring(joined((title, deep)), _scored(later, Reason.INSIGHT))
        case told.Graded(cell, Lucky()):
            is_fire = any(isinstance(it, board.Detonated) and it.cell == cell for it in events)
            lucky = f"A lucky fire at {cell_name(cell)}, so no foe is harmed by it"
            title = Content.styled(lucky if is_fire else "A lucky dig", "bold $bad")
            return _scoring(title, _scored(later, Reason.LUCK))
        case told.ChainFired():
            return _scoring(
                foe_narration.chain_words(event), _haul_of_blasts(later, len(event.blasts))
            )
        case told.FoeHit():
            return Sentence(foe_narration.hit_words(view, event, later))
        case told.FoeBattered(blow):
            return Sentence(foe_narration.battering_words(view, blow))
        case told.FoeSunk() if event in (volley := foe_narration.volley(events)):
            paid = _change(told.ScoreChanged(sum(it.haul for it in volley), 0, Reason.SINKING))
            is_first = event is volley[0]
            return _scoring(foe_narration.volley_words(volley), paid) if is_first else _NOTHING
        case told.FoeSunk(blow, added):
            title = foe_narration.sinking_words(view, event)
            paid = _change(told.ScoreChanged(added, 0, Reason.SINKING))
            return _scoring(
                title, _scored(later, Reason.FRIEND) if blow.foe.kind.is_friend else paid
            )
        case told.FoeMoved():
            return Sentence(foe_narration.hindrance_words(view, event))
        case told.FoeActed(foe_turn) if title := foe_narration.foe_turn_words(view, foe_turn):
            return Sentence(title + ".")
        case board.Cleared() if not foe_narration.chain_length(later) and (
            paid := _haul_of_blasts(later)
        ):
            title = Content.styled("Every safe cell is open.", "$good")
            return Sentence(title + " The last mines go off", paid)
        case told.GoalMet() if haul := _scored(later, Reason.GOAL):
            return Sentence(Content.styled("The goal is met", "bold $good"), haul)
        case told.ChestClaimed(_, paid):
            amounts = (_coins(paid), _scored(later, Reason.CHEST))
            return Sentence(Content("A chest"), joined(amounts, ", "))
        case told.ChargesChanged(tool, by):
            return Sentence(_name(view, ("tools", tool)), Content(_signed_count(by, "charge")))
        case _:
            return Sentence(_voyage_sentence(view, event))


def _scored(later: Sequence[Event], reason: Reason) -> Content:
    """The next change of the score for that reason."""
    changes = (it for it in later if isinstance(it, told.ScoreChanged) and it.cause is reason)
    return next(map(_change, changes), Content())


def _haul_of_blasts(later: Sequence[Event], most: int | None = None) -> Content:
    changes = [it for it in later if isinstance(it, told.ScoreChanged) and it.cause is Reason.BLAST]
    return _change(told.ScoreChanged(sum(it.haul for it in changes[:most]), 0, Reason.BLAST))


def _scoring(words: Content, amounts: Content) -> Sentence:
    return Sentence(words, amounts) if amounts else Sentence(words + ".")


def _given_away(view: VoyageView, leads: Sequence[Lead]) -> Content:
    """It names what the player walked past, so that it can be studied while it is lit."""
    grid = view.ashore().board.grid
    named = (
        f"the {it.insight.label} at {cell_name(grid.cells(it.clearest_cells)[0])}" for it in leads
    )
    lost = "an insight" if len(leads) == 1 else f"{len(leads)} insights"
    return Content.styled(f"That gave away {lost}: {listed(named)}.", "$prize")


def _coins(by: int) -> Content:
    return Content.styled(_signed_count(by, "coin"), "$gold")


def _signed_count(by: int, noun: str) -> str:
    return f"{signed(by)} {noun}{agree('(s)', by)}"


def _voyage_sentence(view: VoyageView, event: Event) -> Content:
    match event:
        case told.ChestDestroyed(cell):
            return Content.styled(f"The chest at {cell_name(cell)} is destroyed.", "$bad")
        case told.ChestDropped(cell):
            return Content.styled(f"A chest washes up at {cell_name(cell)}.", "$gold")
        case told.CacheClaimed(cell):
            return Content.styled(f"The cache at {cell_name(cell)} is claimed.", "$primary")
        case told.Misfired(cell):
            return Content.styled(f"A misfire! {cell_name(cell)} was safe.", "bold $bad")
        case told.InsightsLost(leads) if view.board:
            return _given_away(view, leads)
        case told.GoalMet():
            return Content.styled("The goal is met!", "bold $good")
        case told.StormBegan():
            return Content.styled("The tide is out, and the storm is up.", "bold $bad")
        case told.ToolUsed(tool, cell):
            return Content.assemble(_name(view, ("tools", tool)), f" at {cell_name(cell)}.")
        case told.CounterChanged(counter, by):
            return Content(f"{_signed_count(by, counter)}.")
        case told.BonusEarned():
            return Content.styled("The bonus is yours!", "bold $prize")
        case told.Improved(relic):
            return Content.assemble(_name(view, ("relics", relic)), " is improved.")
        case told.CurseLifted(relic):
            return Content.assemble("The curse on ", _name(view, ("relics", relic)), " is lifted.")
        case told.Studied(pattern):
            wind = Content.styled(f"{plus_or_minus(studied_wind(view, pattern))} wind", WIND)
            return Content.assemble(f"You study the {pattern.label}: each now has ", wind, ".")
        case told.Silenced(relic):
            return Content.assemble(_name(view, ("relics", relic)), (" is silenced.", "$bad"))
        case told.SilencesEnded():
            return Content.styled("Your silenced relics wake.", "$good")
        case told.SlotGained():
            return Content("The rack gains a relic slot.")
        case told.Gained(item):
            return Content.assemble(_name(view, item), " comes aboard.")
        case told.Lost(item):
            return Content.assemble(_name(view, item), " leaves the ship.")
        case _:
            return _board_sentence(event)


def _board_sentence(event: Event) -> Content:
    match event:
        case board.Hit(cell, kind):
            name = with_article(kind.name or kind.id)
            return Content.styled(f"You hit {name} at {cell_name(cell)}!", "bold $bad")
        case board.Opened(_, cells) if cells.bit_count() >= _NOTABLE_CASCADE:
            return Content(f"{cells.bit_count()} cells open up.")
        case board.MinesShown(cells):
            return Content(f"{counted(cells.bit_count(), 'mine(s)')} uncovered.")
        case board.MarkedSafe(cells):
            return Content(f"{counted(cells.bit_count(), 'cell(s)')} shown to be safe.")
        case board.Surveyed(cells, mines):
            return Content(f"{counted(mines, 'mine(s)')} in those {cells.bit_count()} cells.")
        case board.Cleared():
            return Content.styled("Every safe cell is open.", "$good")
        case _:
            return Content()
