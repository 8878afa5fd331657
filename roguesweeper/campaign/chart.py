"""Drawing the charts of a voyage from its seed and content alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from roguesweeper.campaign.state import Chart, Stop
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.foes.kinds import FoeAim
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.foes import MAX_FOES, Foe
from roguesweeper.packs.models.mines import Mine
from roguesweeper.packs.models.places import Island, Lane, StopKind
from roguesweeper.packs.models.rules import Rule
from roguesweeper.packs.models.sea_events import SeaEvent


def draw_charts(content: Content, seed: str, seas: int = 0) -> tuple[Chart, ...]:
    """Those of the voyage or, with the open sea, so many."""
    drawn: list[str] = []
    return tuple(
        _Cartographer(
            content, content.voyage.sea_at(number), Rng.of(seed, "chart", number), drawn
        ).chart()
        for number in range(seas or len(content.voyage.seas))
    )


def pool(entries: Mapping[str, Island | SeaEvent | Mine | Rule | Foe], sea: str) -> list[str]:
    """The ids of the entries that belong to a sea, in an order that packs cannot affect."""
    return sorted(name for name, entry in entries.items() if sea in entry.seas)


def island_pool(content: Content, sea: str, step: int) -> list[str]:
    """The islands that may lie at a step of a sea, counted from 1."""
    islands = content.islands
    return [i for i in pool(islands, sea) if islands[i].first_step <= step <= islands[i].last_step]


def event_pool(content: Content, sea: str) -> list[str]:
    """An event with a condition is never drawn, so that a chart depends on its seed alone."""
    return [event for event in pool(content.events, sea) if not content.events[event].conditions]


def island_stop(content: Content, sea: str, kind: StopKind, entry: str, rng: Rng) -> Stop:
    """A stop at an island or a boss, with whatever its template leaves to chance drawn."""
    template = Stop(kind, entry).template(content)
    taken = (content.voyage.plain_mine, *template.mines)
    others = [mine for mine in pool(content.mines, sea) if mine not in taken]
    mines = (*template.mines, *rng.sample(others, template.extra_kinds))
    rule, rules = template.rule, pool(content.rules, sea)
    if rule is None and rules and rng.chance(template.rule_chance):
        rule = rng.choice(rules)
    relic_chest = bool(template.chests) and rng.chance(template.relic_chance)
    foes = with_more_foes(content, sea, template.foes, template.extra_foes, rng)
    return Stop(kind, entry, mines=mines, rule=rule, relic_chest=relic_chest, foes=foes)


def with_more_foes(
    content: Content,
    sea: str,
    foes: tuple[str, ...],
    count: int,
    rng: Rng,
    *,
    harmful: bool = False,
) -> tuple[str, ...]:
    """Those of the sea, each new to the island if it can be. Only one ever makes for the boat."""

    def boards(foe: str) -> bool:
        return content.foes[foe].aim is FoeAim.BOAT and not content.foes[foe].friend

    kinds = [it for it in pool(content.foes, sea) if not (harmful and content.foes[it].friend)]
    for _ in range(min(count, MAX_FOES - len(foes))):
        allowed = [it for it in kinds if not (boards(it) and any(map(boards, foes)))]
        if allowed:
            foes = (*foes, rng.choice([it for it in allowed if it not in foes] or allowed))
    return foes


def _likeness(one: Island, other: Island) -> int:
    """In how many ways two islands ask or offer the same."""
    return sum(
        (
            one.tier == other.tier,
            set(one.foes) == set(other.foes),
            set(one.mines) == set(other.mines),
            one.rule == other.rule,
            one.chests == other.chests,
            one.bonus == other.bonus,
        )
    )


class _Cartographer:
    def __init__(self, content: Content, sea: str, rng: Rng, drawn: list[str]) -> None:
        self.content, self.sea, self.rng, self.drawn = content, sea, rng, drawn

    def chart(self) -> Chart:
        steps: list[list[Stop]] = []
        content, sea, rng = self.content, self.sea, self.rng
        shapes = content.seas[sea].shapes
        for lanes in rng.choice(shapes) if len(shapes) > 1 else shapes[0]:
            steps.append([])
            for kind in rng.shuffled(lanes):
                steps[-1].append(self._stop(kind, len(steps), beside=steps[-1]))
        boss = self._freshest(StopKind.BOSS, pool(content.bosses, sea))
        steps.append([island_stop(content, sea, StopKind.BOSS, boss, rng)])
        for here, there in pairwise(steps):
            for lane, onward in enumerate(self._routes(len(here), len(there))):
                here[lane] = replace(here[lane], onward=onward)
        return tuple(tuple(step) for step in steps)

    def _stop(self, lane: Lane, step: int, beside: Sequence[Stop]) -> Stop:
        content, sea = self.content, self.content.seas[self.sea]
        if lane == "port":
            return Stop(StopKind.PORT, self._freshest(StopKind.PORT, sea.ports))
        if lane == "event":
            events = event_pool(content, self.sea)
            return Stop(StopKind.EVENT, self._freshest(StopKind.EVENT, events))
        elite = sea.elite if lane == "elite" else None
        entry = self._island(step, beside, needs_tide=elite is not None)
        stop = island_stop(content, self.sea, StopKind.ISLAND, entry, self.rng)
        if elite is None:
            return stop
        foes = with_more_foes(
            content, self.sea, stop.foes, elite.extra_foes, self.rng, harmful=True
        )
        return replace(stop, foes=foes, elite=True)

    def _island(self, step: int, beside: Sequence[Stop], *, needs_tide: bool) -> str:
        """One with a goal that the step does not offer yet, and otherwise unlike the others too.

        An island without tide has time for every foe, so more of them would not make it harder.
        """
        islands = self.content.islands
        others = [islands[stop.entry] for stop in beside if stop.kind is StopKind.ISLAND]
        entries = island_pool(self.content, self.sea, step)
        if needs_tide:
            entries = [it for it in entries if islands[it].goal.rules.has_tide] or entries
        goals = [other.goal for other in others]
        return self._freshest(
            StopKind.ISLAND,
            [it for it in entries if islands[it].goal not in goals] or entries,
            lambda entry: sum(_likeness(islands[entry], other) for other in others),
        )

    def _freshest(
        self, kind: StopKind, entries: Sequence[str], tie_break: Callable[[str], int] = lambda _: 0
    ) -> str:
        """One of the entries that the voyage has drawn least often.

        `tie_break` picks between two of those alone, or one stop would always bring the same other.
        """
        if not entries:
            raise BadInput(f"the sea {self.sea} needs a stop of the kind {kind}, but has none")
        times = {it: self.drawn.count(f"{kind} {it}") for it in self.rng.shuffled(entries)}
        least = min(times.values())
        entry = min([it for it in times if times[it] == least][:2], key=tie_break)
        self.drawn.append(f"{kind} {entry}")
        return entry

    def _routes(self, here: int, there: int) -> list[tuple[int, ...]]:
        """Routes that never cross, with one at least into and out of every stop."""
        onward: list[list[int]] = [[] for _ in range(here)]
        lane = target = 0
        onward[0].append(0)
        while (lane, target) != (here - 1, there - 1):
            # Keeping the two ends level avoids long slants; a tie is a toss.
            lead = (2 * lane + 1) * there - (2 * target + 1) * here
            widen = lane == here - 1 or (lead > 0 if lead else self.rng.chance(50))
            if widen and target < there - 1:
                target += 1
            else:
                lane += 1
            onward[lane].append(target)
        return [tuple(targets) for targets in onward]
