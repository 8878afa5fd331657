"""Doing what an effect says."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from roguesweeper.campaign import loot, racks, refits
from roguesweeper.campaign.ashore import claims
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.picks import picked
from roguesweeper.campaign.powers.selectors import regions, union
from roguesweeper.campaign.powers.stats import max_hull, situation
from roguesweeper.campaign.score import Share
from roguesweeper.campaign.state import Item
from roguesweeper.campaign.turn import MAX_AMOUNT, Turn
from roguesweeper.campaign.turn_events import Cause, MaxHullChanged, NextTideChanged, Source
from roguesweeper.engine import actions as board
from roguesweeper.engine.figures import as_written
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary import relic_effects as relic_words
from roguesweeper.packs.vocabulary import score_effects as score_words
from roguesweeper.packs.vocabulary.amounts import Scaled
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.picks import Picking
from roguesweeper.packs.vocabulary.selectors import Selector
from roguesweeper.packs.vocabulary.stats import Stat

_NEED_THE_TRUTH = (
    words.Uncover | words.Sound | words.Survey | words.Pave | words.FindMines | words.OpenSafe
)


def perform(
    turn: Turn,
    effects: Iterable[AnyEffect],
    cause: Cause,
    moment: Moment,
    quoted: Situation | None = None,
) -> None:
    """`quoted` is the situation in which the costs were shown, if they were."""
    performer = _Performer(turn, cause, moment)
    for effect in effects:
        if not (turn.is_rehearsal and isinstance(effect, _NEED_THE_TRUTH)):
            performer.quoted = quoted if effect.IS_COST else None
            performer.perform(effect)


class _Performer:
    def __init__(self, turn: Turn, cause: Cause, moment: Moment) -> None:
        self.turn, self.cause, self.moment = turn, cause, moment
        self.quoted: Situation | None = None

    def perform(self, effect: AnyEffect) -> None:
        turn, cause = self.turn, self.cause
        match effect:
            case words.GainCoins():
                turn.change_coins(self._amount(effect.amount), cause)
            case words.LoseCoins():
                turn.change_coins(-self._amount(effect.amount), cause)
            case words.Repair():
                turn.change_hull(self._amount(effect.amount), cause)
            case words.Damage():
                bearable = turn.view.hull if self.moment.can_sink else max(0, turn.view.hull - 1)
                turn.change_hull(-min(bearable, self._amount(effect.amount)), cause)
            case words.GainMaxHull():
                self._change_max_hull(self._amount(effect.amount))
            case words.LoseMaxHull():
                self._change_max_hull(-min(self._amount(effect.amount), max_hull(turn.view) - 1))
            case words.GainTide():
                turn.change_tide(self._amount(effect.amount), cause)
            case words.LoseTide():
                turn.change_tide(-self._amount(effect.amount), cause)
            case words.GainNextTide():
                self._change_next_tide(self._amount(effect.amount))
            case words.LoseNextTide():
                self._change_next_tide(-self._amount(effect.amount))
            case words.Calm():
                turn.update_visit(storm_digs=0)
            case words.Recharge():
                self._recharge(effect)
            case words.Drain():
                if tools := turn.view.tools:
                    fullest = max(tools, key=tools.__getitem__)
                    turn.change_charges(fullest, -self._amount(effect.amount))
            case words.AddCount():
                turn.change_counter(effect.counter, self._amount(effect.amount))
            case words.SpendCount():
                turn.change_counter(effect.counter, -(effect.amount or MAX_AMOUNT))
            case words.Uncover():
                turn.play(board.Uncover(self._cells(effect.cells)))
            case words.Sound():
                turn.play(board.Sound(self._cells(effect.cells)))
            case words.Survey():
                for region in self._regions(effect.cells):
                    turn.play(board.Survey(region))
            case words.Pave():
                mines = self._cells(effect.cells) & turn.board.shown
                turn.update_visit(paved=turn.visit.paved | mines)
            case words.FindMines():
                turn.play(board.Sound(self._nearest(effect, turn.board.layout.mines)))
            case words.OpenSafe():
                turn.play(board.Uncover(self._nearest(effect, turn.board.layout.safe)))
            case words.Haul():
                claims.claim_chests(turn, self._cells(effect.cells))
            case words.DestroyChest():
                claims.destroy_chest(turn, self._cells(effect.cells))
            case words.RaiseChests():
                self._raise_chests(self._amount(effect.amount))
            case words.Moor():
                mooring = self._cells(Selector())
                turn.update_visit(moorings=turn.visit.moorings | mooring)
            case relic_words.OfferRelic():
                loot.offer(turn, "relics", effect.choices, effect.relic, effect.admits)
            case words.OfferTool():
                loot.offer(turn, "tools", effect.choices, effect.tool)
            case relic_words.GainRelic():
                racks.give(turn, effect.relic or loot.draw_relic_by_seed(turn, effect.admits))
            case relic_words.LoseRelic():
                for lost in self._picked(effect):
                    racks.lose(turn, Item("relics", lost))
            case relic_words.TransformRelic():
                self._transform(effect)
            case relic_words.ImproveRelic():
                for improved in picked(turn.view, effect, cause, turn.view.can_be_improved):
                    refits.improve(turn, improved)
            case words.Remember():
                turn.update(deeds=tuple(dict.fromkeys((*turn.view.deeds, effect.deed))))
            case score_words.GainHaul():
                turn.change_score(Share(haul=self._amount(effect.amount)), cause)
            case score_words.GainWind():
                turn.change_score(Share(wind=self._amount(effect.amount)), cause)
            case score_words.MultiplyHaul() | score_words.MultiplyWind():
                self._multiply(effect)
            case score_words.Study():
                insight = self.moment.insight
                if pattern := effect.pattern or (insight and insight.pattern):
                    refits.study(turn, pattern)
            case score_words.LiftCurse():
                if relic := next(filter(turn.view.is_cursed, turn.view.relics), None):
                    refits.lift(turn, relic)
            case score_words.GainSlot():
                refits.add_slot(turn)

    def _multiply(self, effect: score_words.Multiplying) -> None:
        score = self.turn.visit.score
        factor = as_written(effect.by) + Fraction(self._amount(effect.percent), 100)
        if isinstance(effect, score_words.MultiplyHaul):
            share = Share(haul=score.haul * (factor - 1))
        else:
            share = Share(wind=score.wind * (factor - 1))
        self.turn.change_score(share, self.cause, factor)

    def _amount(self, amount: int | Scaled) -> int:
        seen = self.quoted or situation(self.turn.view, self.moment)
        return max(0, seen.amount(amount))

    def _regions(self, selector: Selector) -> list[Mask]:
        reach = selector.reach
        if self.cause == Source("tools", self.moment.tool) and selector.can_widen:
            reach = self.turn.stat(Stat.TOOL_REACH, reach, self.moment)
        return regions(selector, self.turn.view, self.moment, reach)

    def _cells(self, selector: Selector) -> Mask:
        return union(self._regions(selector))

    def _nearest(self, effect: words.FindMines | words.OpenSafe, among: Mask) -> Mask:
        """Ties go to reading order."""
        grid = self.turn.board.grid
        among &= self.turn.board.hidden
        reached, found = self._cells(effect.near), list[int]()
        while len(found) < effect.count:
            found += indices(reached & among)
            among &= ~reached
            if (further := grid.grow(reached)) == reached:
                break
            reached = further
        return sum(1 << index for index in found[: effect.count])

    def _change_max_hull(self, by: int) -> None:
        self.turn.update(extra_hull=self.turn.view.extra_hull + by)
        self.turn.events.append(MaxHullChanged(by, self.cause))
        room = max_hull(self.turn.view) - self.turn.view.hull
        self.turn.change_hull(by if by >= 0 else max(by, min(0, room)), self.cause)

    def _change_next_tide(self, by: int) -> None:
        if by:
            tide = max(-MAX_AMOUNT, min(MAX_AMOUNT, self.turn.view.next_tide + by))
            self.turn.update(next_tide=tide)
            self.turn.events.append(NextTideChanged(by, self.cause))

    def _recharge(self, effect: words.Recharge) -> None:
        view = self.turn.view
        tools = [t for t in view.tools if effect.family in (None, view.content.tools[t].family)]
        tools = [tool for tool in tools if racks.missing_charges(view, tool)]
        if effect.tools == "this":
            tools = [tool for tool in tools if tool == self.moment.tool]
        elif effect.tools == "emptiest":
            tools = sorted(tools, key=view.tools.__getitem__)[:1]
        for tool in tools:
            self.turn.change_charges(tool, self._amount(effect.amount))

    def _raise_chests(self, by: int) -> None:
        chests = tuple(
            replace(chest, worth=min(MAX_AMOUNT, chest.worth + by))
            if chest.fate == "waiting"
            else chest
            for chest in self.turn.visit.chests
        )
        self.turn.update_visit(chests=chests)

    def _picked(self, effect: Picking) -> list[str]:
        view = self.quoted.view if self.quoted else self.turn.view
        return [it for it in picked(view, effect, self.cause) if it in self.turn.view.relics]

    def _transform(self, effect: relic_words.TransformRelic) -> None:
        for relic in self._picked(effect):
            other = effect.into or loot.draw_relic_by_seed(
                self.turn, lambda rarity, _: effect.rarity in (None, rarity)
            )
            racks.give(self.turn, other, replacing=relic)
