"""What a boat with few powers makes of the stand-in island, as figures that can be added."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import log
from typing import NamedTuple

from roguesweeper.campaign.ashore import moves, scoring
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import FoeMoved, ScoreChanged, Source, Triggered
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rehearsal, stand_in
from roguesweeper.simulation.captains.rehearsal import Gain
from roguesweeper.simulation.captains.stand_in import Played, Scene
from roguesweeper.simulation.captains.styles import Style
from roguesweeper.solver.grading.grades import Lucky

_SCRIPTED = {
    Trigger.LAND, Trigger.DIG, Trigger.PLAIN, Trigger.INSIGHT, Trigger.TOOL, Trigger.CHEST,
    Trigger.GOAL, Trigger.TALLY, Trigger.SAIL, Trigger.FIRE, Trigger.BLAST, Trigger.FOE_HIT,
    Trigger.FOE_SUNK,
}  # fmt: skip
_OCCASIONS = {
    Trigger.SEA: 0.2,
    Trigger.EVENT: 0.25,
    Trigger.CLEAR: 0.1,
    Trigger.WAVE: 0.15,
    Trigger.SINKING: 0.15,
    Trigger.FOE_STEPS: 10,
}
_ANY_OCCASION = 0.5
"""How often, for each island, a trigger comes that the script does not bring."""


class Unplayed(NamedTuple):
    """What one more of a stat is worth for each island, where a script cannot show it."""

    coins: float = 0
    size: float = 0
    """What it adds to the logarithm of the score."""
    usual: int | None = None
    """Its usual value, unless the pack sets one."""


UNPLAYED = {
    Stat.MAX_HULL: Unplayed(2.5, usual=8),
    Stat.RELIC_SLOTS: Unplayed(10),
    Stat.TOOL_SLOTS: Unplayed(3),
    Stat.TOOL_REACH: Unplayed(2, usual=1),
    Stat.DESERTION: Unplayed(-0.3),
    Stat.STORM_INTERVAL: Unplayed(0.5),
    Stat.RELIC_PRICE: Unplayed(-0.3, usual=60),
    Stat.TOOL_PRICE: Unplayed(-0.1, usual=35),
    Stat.REPAIR_PRICE: Unplayed(-0.6),
    Stat.REROLL_PRICE: Unplayed(-0.2),
    Stat.BUYBACK: Unplayed(0.05),
    Stat.PORT_RELICS: Unplayed(2),
    Stat.PORT_TOOLS: Unplayed(1),
    Stat.PORT_STUDIES: Unplayed(1),
    Stat.STUDY_PRICE: Unplayed(-0.3),
    Stat.SLOT_PRICE: Unplayed(-0.05),
    Stat.IMPROVE_PRICE: Unplayed(-0.15, usual=35),
    Stat.LIFT_PRICE: Unplayed(-0.03, usual=35),
    Stat.MINE_PERCENT: Unplayed(size=0.02, usual=22),
    Stat.SPECIAL_MINES: Unplayed(0.5, usual=3),
    Stat.EXTRA_KINDS: Unplayed(-0.5),
    Stat.RULE_CHANCE: Unplayed(-0.01),
    Stat.LUCK_HITS: Unplayed(-0.1),
    Stat.BLAST_FORCE: Unplayed(2, 0.06, usual=1),
    Stat.BLAST_REACH: Unplayed(2, 0.25),
    Stat.CHAIN_JUMP: Unplayed(1, 0.35),
    Stat.CRATERS_CARRY: Unplayed(size=0.06),
    Stat.CRATERS_REFIRE: Unplayed(2, 0.25),
    Stat.FOE_PACE: Unplayed(1, 0.1),
    Stat.FOE_PIPS: Unplayed(-2, -0.1),
    Stat.FOE_DELAY: Unplayed(size=0.03),
    Stat.EXTRA_FOES: Unplayed(-1, 0.1),
}

_SIZE_A_TIDE, _SIZE_A_CELL, _SIZE_A_SHOVE = 0.07, 0.012, 0.05
"""What the script cannot put to use: a tide out of turn, a cell learnt, and a foe moved."""
_MOST_UNUSED = 0.4
_CHEST_SHARE = 0.4


class Figures(NamedTuple):
    """For one island."""

    size: float = 0
    """The logarithm of its score."""
    coins: float = 0
    hull: float = 0
    other: float = 0
    """All else, at its worth in coins."""
    haul: float = 0
    wind: float = 0
    """With `haul`, what entries added before the tally, other than by multiplying."""
    haul_scale: float = 0
    wind_scale: float = 0
    """The logarithms of all the rest of the haul and of the wind before the tally."""

    def plus(self, other: Figures, times: float = 1) -> Figures:
        return Figures(*[own + times * more for own, more in zip(self, other, strict=True)])


class Solo(NamedTuple):
    figures: Figures
    counters: dict[str, float]
    """How far each counter has moved."""
    played: Played


def solo(boat: VoyageView, scene: Scene, style: Style) -> Solo:
    played = stand_in.play(boat, scene, style.insight_share)
    arrival, left, score = played.arrival, played.left, played.before_tally.ashore().visit.score
    used = {it.source.id for it in played.events if isinstance(it, Triggered)}
    # A relic that goes once it has done its work is no loss, and nor are a tool's charges.
    spent = (it for it in arrival.relics if it in used and it not in left.relics)
    whole = Gain.between(arrival, replace(left, relics=(*left.relics, *spent), tools=arrival.tools))
    counters = {name: float(n - boat.counters.get(name, 0)) for name, n in left.counters.items()}
    besides = Gain()
    for times, before, after in _occasions(played, style):
        besides = besides.plus(Gain.between(before, after), times)
        for name, count in after.counters.items():
            counters[name] = counters.get(name, 0) + times * (count - before.counters.get(name, 0))
    changes = (it for it in played.events if isinstance(it, ScoreChanged))
    added = [it for it in changes if isinstance(it.cause, Source) and not it.factor]
    own_haul, own_wind = sum(float(it.haul) for it in added), sum(float(it.wind) for it in added)
    haul, wind = max(1, float(score.haul)), max(1, float(score.wind))
    unplayed = _unplayed(played)
    unused = unplayed.size + _SIZE_A_TIDE * besides.tide + min(_MOST_UNUSED, _unused(played))
    more = max(0.2, 1 + besides.haul / haul) * max(0.2, 1 + besides.wind / wind)
    figures = Figures(
        size=log(max(1, left.ashore().visit.score.total)) + log(more) + unused,
        coins=whole.coins + besides.coins + _CHEST_SHARE * (whole.chests + besides.chests),
        hull=whole.hull + besides.hull,
        other=whole.other + besides.other + unplayed.coins,
        haul=own_haul + besides.haul,
        wind=own_wind + besides.wind,
        haul_scale=log(max(1, haul - own_haul)),
        wind_scale=log(max(1, wind - own_wind)),
    )
    return Solo(figures, {name: it for name, it in counters.items() if it}, played)


def _unused(played: Played) -> float:
    shoves = sum(isinstance(event, FoeMoved) for event in played.events)
    fuses = played.left.ashore().visit.fuses.bit_count()
    return _SIZE_A_CELL * played.cells_learnt + _SIZE_A_SHOVE * (shoves + min(2, fuses))


def _occasions(played: Played, style: Style) -> Iterator[tuple[float, VoyageView, VoyageView]]:
    """Each trigger that the script leaves out: how often it comes, and the view round it."""
    slips = played.moves * style.slip_share
    answered = {it.on for _, entry in in_play(played.landed) for it in entry.reactions}
    chances = {Trigger.HIT: 0.6 * slips, Trigger.LUCKY: 0.4 * slips}
    if not played.left.ashore().visit.tide:
        answered.discard(Trigger.STORM)
    for trigger in sorted((answered - _SCRIPTED) | chances.keys()):
        if times := (_OCCASIONS | chances).get(trigger, _ANY_OCCASION):
            yield min(1, times), *_occasion(played.halfway, trigger, max(1, round(times)))


def _occasion(halfway: Voyage, trigger: Trigger, times: int) -> tuple[VoyageView, VoyageView]:
    turn, moment = Turn(halfway), stand_in.any_moment(halfway)
    if trigger is Trigger.SINKING:
        turn.update(hull=0)
    before = turn.view
    for _ in range(times):
        if trigger is Trigger.HIT:
            moves.suffer(turn, moment)
        elif trigger is Trigger.LUCKY:
            scoring.pay_luck(turn, Lucky(()), moment)
        else:
            turn.announce(trigger, moment)
    resolve(turn)
    spent = tuple(it for it in before.relics if it not in turn.view.relics)
    return before, replace(turn.view, relics=turn.view.relics + spent * (not before.hull))


def _unplayed(played: Played) -> Unplayed:
    view, coins, size = played.halfway.view, 0.0, 0.0
    for stat in sorted(rehearsal.modified_stats(view) & UNPLAYED.keys()):
        usual = UNPLAYED[stat].usual or view.content.start_of(stat) or 0
        more = value(view, stat, usual, stand_in.any_moment(played.halfway)) - usual
        coins, size = coins + more * UNPLAYED[stat].coins, size + more * UNPLAYED[stat].size
    return Unplayed(coins, size)
