"""What a boat's gear makes of an island.

Playing the stand-in island for every rack that a port suggests would be slow. So each relic, tool
and study is played alone, once. A rack adds up what its parts do before the tally, and then the
real tally is run on the sum.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from math import exp, log
from typing import Any, ClassVar, NamedTuple, TypeVar

from roguesweeper.campaign.powers.picks import silenced_on_landing
from roguesweeper.campaign.powers.sources import relic_powers, repeated
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.score import MAX_FACTOR, Share
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.campaign.turn_events import Reason
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.entry import Powers
from roguesweeper.packs.models.places import Island
from roguesweeper.packs.vocabulary.effects.gear import Recharge
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.reactions import TRIGGERS, Reaction
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.packs.vocabulary.word import Fact
from roguesweeper.simulation.captains import rehearsal, stand_in
from roguesweeper.simulation.captains.rehearsal import Gain
from roguesweeper.simulation.captains.solo_play import Figures, Solo, solo
from roguesweeper.simulation.captains.stand_in import SCENES, USUAL, Scene
from roguesweeper.simulation.captains.styles import EXPERT, STYLES, Style
from roguesweeper.solver.grading.grades import InsightPattern

T = TypeVar("T")

_ISLANDS_LATER = 3
_RARELY, _MOST_SIZE = 0.1, 1.5
"""How much counts of what a relic would do if conditions held that no scene meets."""
_LARGE = 10**6


class Yield(NamedTuple):
    """For one island, over what an expert without gear makes of it."""

    size: float
    """In the logarithm of the score."""
    coins: float
    hull: float
    other: float
    """All else, at its worth in coins."""
    growth: float
    """The share of this score that each later island adds, by counters."""
    quota: float
    """What the quota is multiplied by."""
    shortfall: float
    """The hull that scoring nothing would cost."""
    bonus_at: float
    """As a multiple of the quota."""


class _Part(NamedTuple):
    """What one thing aboard adds. Its `size` is only what a sum and a tally would miss."""

    figures: Figures
    counters: dict[str, float]
    """How far it moves each counter on an island."""
    held: dict[str, float]
    """The same up to the tally, which may read them."""
    an_island_later: Figures


class Yields:
    """Every result follows from the content and the boat alone."""

    _shared: ClassVar[deque[tuple[Content, dict[Hashable, Any]]]] = deque(maxlen=2)
    """What single things do is kept from voyage to voyage."""

    def __init__(self, content: Content, style: Style) -> None:
        self._content, self._style = stand_in.with_stand_in(content), style
        self._racks: dict[Hashable, Any] = {}
        known = [memo for other, memo in self._shared if other == content]
        self._singles = known[0] if known else {}
        if not known:
            self._shared.append((content, self._singles))
        ship = content.voyage.ship
        self._bare = VoyageView(self._content, "", ship, 0, False, (), (), hull=1, coins=0)

    def of(self, boat: VoyageView, boss: Stop | None = None) -> Yield:
        """On an average island; or at that boss, with whatever it silences or does at the tally."""
        key = _gear_of(boat), tuple(boat.counters.items()), boss and (boss.entry, boat.arrivals)
        return _kept(self._racks, key, lambda: self._yield(boat, boss))

    def twist(self, island: Island) -> Figures:
        """What the island's own powers add."""
        if not (island.modifiers or island.reactions):
            return Figures()
        return self._single((island.modifiers, island.reactions), lambda: self._on(island))

    def pace(self, boat: VoyageView) -> Gain:
        """What a move usually adds to the tallied score."""

        def played() -> Gain:
            fresh = replace(boat, content=self._content)
            play = stand_in.play(fresh, USUAL, self._style.insight_share)
            gain = Gain.between(rehearsal.tallied(play.landed), play.left)
            return Gain(max(0, gain.haul) / play.moves, max(0, gain.wind) / play.moves)

        if boat.relics:
            return _kept(self._racks, ("pace", _gear_of(boat)), played)
        boat = replace(self._bare, sea=boat.sea, ship=boat.ship, studies=boat.studies)
        return self._single(("pace", _gear_of(boat)), played)

    @property
    def halfway(self) -> VoyageView:
        """A boat without gear, in the middle of the stand-in island."""
        return self._without_gear(USUAL).played.halfway.view

    def _yield(self, boat: VoyageView, boss: Stop | None) -> Yield:
        view = self._before_tally(boat, boss)
        parts = list(self._parts(view))
        total, size, growth = Figures(), self._size(view, parts, 0), 0.0
        for part in parts:
            total = total.plus(part.figures)
        if any(part.counters for part in parts):
            later = self._size(view, parts, _ISLANDS_LATER) - size
            growth = max(-0.05, (exp(min(5, later)) - 1) / _ISLANDS_LATER)
        expert = self._without_gear(USUAL, STYLES[EXPERT]).figures
        own = self._without_gear(USUAL).figures
        return Yield(
            size=size + own.size - self._size_without_gear() - expert.size,
            coins=total.coins,
            hull=total.hull,
            other=total.other,
            growth=growth,
            quota=max(1, value(view, Stat.QUOTA, _LARGE)) / _LARGE,
            shortfall=value(view, Stat.SHORTFALL_HULL),
            bonus_at=value(view, Stat.BONUS_AT) / 100,
        )

    def _before_tally(self, boat: VoyageView, boss: Stop | None = None) -> VoyageView:
        """The boat at the end of the island, as a boat without gear left it."""
        end = self._without_gear(USUAL).played.before_tally
        visit = replace(end.ashore().visit, tool_uses=len(boat.tools))
        view = replace(
            boat,
            **{
                it: getattr(end, it) for it in ("content", "seed", "path", "board", "coins", "uses")
            },
            altered_chart=((boss,),) if boss else end.altered_chart,
            hull=max(1, boat.content.ships[boat.ship].hull - 1),
            visit=visit,
        )
        silenced = silenced_on_landing(view)
        return replace(view, visit=replace(visit, silenced=silenced)) if silenced else view

    def _size(self, view: VoyageView, parts: list[_Part], islands_later: int) -> float:
        total, counters = Figures(), {name: float(it) for name, it in view.counters.items()}
        for figures, moved, held, later in parts:
            total = total.plus(figures)
            if moved:
                stock = sum(view.counters.get(name, 0) for name in moved)
                islands = stock / sum(map(abs, moved.values())) + islands_later
                total = total.plus(later, islands)
            for name in moved.keys() | held.keys():
                more = held.get(name, 0) + islands_later * moved.get(name, 0)
                counters[name] = max(0, counters.get(name, 0) + more)
        visit = view.ashore().visit
        haul = (float(visit.score.haul) + total.haul) * exp(min(50, total.haul_scale))
        wind = (float(visit.score.wind) + total.wind) * exp(min(50, total.wind_scale))
        whole = Share(*(min(MAX_FACTOR, max(1, round(it))) for it in (haul, wind)))
        score = replace(visit.score, shares={Reason.GROUND.value: whole})
        counted = {name: round(it) for name, it in counters.items()}
        view = replace(view, visit=replace(visit, score=score), counters=counted)
        # The tally takes whole numbers, so what was rounded away is put back.
        rounded_away = log(max(1, haul) / float(whole.haul) * max(1, wind) / float(whole.wind))
        tallied = rehearsal.tallied(view).ashore().visit.score.total
        return log(max(1, tallied)) + rounded_away + total.size

    def _size_without_gear(self) -> float:
        return self._single("size", lambda: self._size(self._before_tally(self._bare), [], 0))

    def _parts(self, view: VoyageView) -> Iterator[_Part]:
        bare, tools = self._bare, dict.fromkeys(view.tools, 0)
        yield self._part(
            replace(bare, ship=view.ship, rank=view.rank, sea=view.sea, mode=view.mode)
        )
        for tool in tools:
            yield self._part(replace(bare, tools={tool: 0}))
        for pattern, studies in view.studies.items():
            part = self._part(replace(bare, studies={pattern: 1}))
            yield part._replace(figures=self._studied(part.figures, pattern, studies))
        for place, relic in enumerate(view.relics):
            echo = repeated(view, place)
            for it in () if view.is_silenced(relic) else filter(None, (relic, echo)):
                lifted = () if it == relic and view.is_cursed(it) else (it,)
                alone = replace(bare, relics=(it,), levels={it: view.level(it)}, lifted=lifted)
                if tools and _minds_tools(alone):
                    alone = replace(alone, tools=tools)
                yield self._part(alone)

    def _studied(self, figures: Figures, pattern: InsightPattern, studies: int) -> Figures:
        """Studies add to the wind, and do not multiply it."""
        wind = float(self._without_gear(USUAL).played.before_tally.ashore().visit.score.wind)
        rare = _RARELY * self._content.voyage.study_wind(pattern)
        return Figures(wind=studies * max(rare, wind * (exp(figures.wind_scale) - 1)))

    def _part(self, alone: VoyageView) -> _Part:
        return self._single(_gear_of(alone), lambda: self._played_alone(alone))

    def _played_alone(self, alone: VoyageView) -> _Part:
        """A relic's figures are over those of the boat without it, which may have tools."""
        without = replace(self._bare, tools=alone.tools if alone.relics else {})
        usual, base = solo(alone, USUAL, self._style), self._solo(without, USUAL)
        gain, later = usual.figures.plus(base.figures, -1), Figures()
        if usual.counters:
            stock = {name: max(0, round(_ISLANDS_LATER * n)) for name, n in usual.counters.items()}
            grown = solo(replace(alone, counters=stock), USUAL, self._style).figures
            later = later.plus(grown.plus(usual.figures, -1), 1 / _ISLANDS_LATER)._replace(size=0)
        mean = self._over_all_scenes(alone, without, gain) if alone.relics else gain
        held = {name: float(n) for name, n in usual.played.before_tally.counters.items()}
        part = _Part(mean._replace(size=0), usual.counters, held, later)
        summed = self._size(self._before_tally(alone), [part], 0)
        missed = mean.size - summed + self._size(self._before_tally(without), [], 0)
        return part._replace(figures=mean._replace(size=missed))

    def _over_all_scenes(self, alone: VoyageView, without: VoyageView, usual: Figures) -> Figures:
        powers = relic_powers(alone, 0)
        words: list[Modifier | Reaction] = [*powers.modifiers, *powers.reactions]
        if any(usual) and not any(it.conditions for it in words):
            return usual
        mean = usual
        for scene in SCENES[1:]:
            gain = solo(alone, scene, self._style).figures.plus(
                self._solo(without, scene).figures, -1
            )
            mean = mean.plus(gain.plus(usual, -1), scene.goal.rules.usual_share)
        if any(mean) or (_minds_tools(alone) and not alone.tools):
            return mean
        always = self._on(_unconditional(powers))
        gain = Figures(min(_MOST_SIZE, always.size), always.coins, always.hull, always.other)
        return Figures().plus(gain, _RARELY)

    def _on(self, powers: Powers) -> Figures:
        """What the powers add when they are the island's own."""
        boat = replace(self._bare, content=stand_in.with_stand_in(self._content, powers))
        return solo(boat, USUAL, self._style).figures.plus(self._without_gear(USUAL).figures, -1)

    def _without_gear(self, scene: Scene, style: Style | None = None) -> Solo:
        return self._solo(self._bare, scene, style)

    def _solo(self, boat: VoyageView, scene: Scene, style: Style | None = None) -> Solo:
        style = style or self._style
        key = tuple(boat.tools), scene, style.insight_share, style.slip_share
        return _kept(self._singles, key, lambda: solo(boat, scene, style))

    def _single(self, key: Hashable, work: Callable[[], T]) -> T:
        return _kept(self._singles, (key, self._style.insight_share, self._style.slip_share), work)


def _kept(memo: dict[Hashable, Any], key: Hashable, work: Callable[[], T]) -> T:
    if key not in memo:
        memo[key] = work()
    found: T = memo[key]
    return found


def _gear_of(boat: VoyageView) -> Hashable:
    terms = boat.ship, boat.rank, boat.sea, boat.mode, boat.extra_slots, boat.deeds
    refits = tuple(boat.levels.items()), tuple(boat.studies.items()), boat.lifted
    return terms, boat.relics, tuple(boat.tools), refits


def _minds_tools(alone: VoyageView) -> bool:
    powers = relic_powers(alone, 0)
    supplied = [STATS[it.stat].supplies for it in powers.modifiers]
    supplied += [TRIGGERS[it.on].supplies for it in powers.reactions]
    recharges = any(isinstance(effect, Recharge) for it in powers.reactions for effect in it.do)
    return recharges or any(Fact.TOOL in facts for facts in supplied)


def _unconditional(powers: Powers) -> Powers:
    always: dict[str, object] = {"conditions": ()}
    return Powers.model_construct(
        modifiers=tuple(it.model_copy(update=always) for it in powers.modifiers),
        reactions=tuple(it.model_copy(update=always) for it in powers.reactions),
    )
