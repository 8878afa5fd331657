"""Dealing the island of a stop, and going ashore."""

from dataclasses import replace
from functools import lru_cache, partial
from string import ascii_lowercase

from roguesweeper.campaign import quotas, racks
from roguesweeper.campaign.ashore import proving, scoring
from roguesweeper.campaign.ashore.starting_tide import set_starting_tide, starting_tide
from roguesweeper.campaign.dealing import deal
from roguesweeper.campaign.dealing.plan import USUAL_BOUNTY, Deal, IslandPlan, Standard
from roguesweeper.campaign.powers.choosing import ask_for_silences
from roguesweeper.campaign.powers.picks import silenced_on_landing
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.stats import evaluate, value
from roguesweeper.campaign.powers.storm_counts import for_next_stage
from roguesweeper.campaign.powers.uses import forget_own_uses
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Arrived, Reason, Silenced, Source
from roguesweeper.campaign.visit import USUAL_FOES, Chest, FoeTerms, Visit
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import NO_FOES
from roguesweeper.generator.recipe import Recipe, Shape, Special
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import Island, StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.insights import Insights

_CARRIED = (
    "digs",
    "streak",
    "tool_uses",
    "hints",
    "hull_lost",
    "fires",
    "sunk",
    "arrived",
    "best_chain",
)
_LAND_SHARE = 0.75
"""About how much of its rectangle an island covers, for turning a kind's share into a count."""
_CELLS_A_DIG = 7
"""Of its rectangle, for each dig of a usual par."""
_CHEST_SHARE = 3
"""A boat without gear claims about one coin in so many of an island's chests."""


def plan_island(content: Content, stop: Stop, view: VoyageView | None = None) -> IslandPlan:
    """What the stop asks of the generator. With a view, the powers that change islands apply."""

    def modified(stat: Stat, base: int) -> int:
        return evaluate(view, stat, base)[0] if view else base

    template = stop.template(content)
    percent = modified(Stat.MINE_PERCENT, template.mine_percent)
    drawing, cells = template.drawing(), template.width * template.height
    mines = (drawing.grid.land.bit_count() if drawing else cells * _LAND_SHARE) * percent / 100
    plain, *kinds = _kinds(content, (content.voyage.plain_mine, *stop.mines))
    specials = []
    for kind in kinds:
        mine = content.mines[kind.id]
        count = modified(Stat.SPECIAL_MINES, max(1, round(mines * mine.share / 100)))
        specials.append(Special(kind, count, mine.placement))
    recipe = Recipe(
        width=template.width,
        height=template.height,
        shape=template.shape,
        percent=percent,
        tier=template.tier,
        insights=template.insights,
        plain=plain,
        specials=tuple(specials),
        rule=tuple(part.for_recipe() for part in content.rules[stop.rule].parts)
        if stop.rule
        else (),
        regions=drawing.regions if drawing else (),
    )
    chests = 0 if drawing and drawing.chests else len(template.chests)
    standard = standard_for(content, stop, template.par) if template.par or template.score else None
    terms = foe_terms(view) if view else USUAL_FOES
    foes = tuple(terms.kind(content, foe) for foe in stop.foes)
    goal, slack = template.goal, _slack(content, stop)
    return IslandPlan(
        recipe, goal, template.marks, chests, standard, drawing, foes, template.par, slack
    )


def foe_terms(view: VoyageView) -> FoeTerms:
    """They are read afloat, as an island is planned."""
    afloat = replace(view, visit=None)
    return FoeTerms(*(value(afloat, it) for it in (Stat.FOE_PACE, Stat.FOE_PIPS, Stat.FOE_DELAY)))


def shots_allowed(content: Content, stop: Stop) -> int:
    """What its foes add to an island's par."""
    return sum(content.foe_kind(foe).shots for foe in stop.foes)


def _slack(content: Content, stop: Stop) -> int:
    return content.voyage.start_of(Stat.BOSS_SLACK if stop.kind is StopKind.BOSS else Stat.SLACK)


def standard_for(content: Content, stop: Stop, par: int) -> Standard:
    """What a dealt board must measure up to. Relics and rank are left out, so change no board."""
    template, terms = stop.template(content), content.voyage
    # Foes that are added to the island's own are a gain on top of its score.
    own = stop.foes[: len(template.foes) + template.extra_foes]
    foes = [kind for kind in map(content.foe_kind, own) if not kind.is_friend]
    digs = par or template.width * template.height // _CELLS_A_DIG
    shots = sum(kind.shots for kind in foes)
    moves = -(-(digs + shots) * _slack(content, stop) // 100) - shots
    bounties = sum(USUAL_BOUNTY * kind.hulls + kind.pips for kind in foes)
    prizes = terms.start_of(Stat.GOAL_HAUL) + sum(template.chests) // _CHEST_SHARE + bounties
    goal = template.goal.rules
    moves = moves if goal.has_tide else template.width * template.height
    return Standard(par if goal.is_measured else 0, template.score, moves, prizes)


def deal_ahead(view: VoyageView, lane: int) -> Deal:
    """Deal the island in a lane of the next step. Landing there afterwards is instant."""
    step = len(view.path)
    plan = plan_island(view.content, view.chart[step][lane], view)
    return _dealt(plan, Rng.of(view.seed, "island", view.sea, step, lane).state)


def deal_stage(view: VoyageView, stage: Stop) -> Deal:
    """Deal a later stage of this sea's boss. Pressing on to it afterwards is instant."""
    plan = plan_island(view.content, stage, replace(view, visit=None))
    return _dealt(plan, Rng.of(view.seed, "stage", view.sea, stage.stage).state)


def opening_score(view: VoyageView, lane: int) -> Score:
    """The terms of the island in a lane of the next step, as the chart states them."""
    step = len(view.path)
    return Score(quotas.quota_of(view, step, lane), quotas.bonus_score(view, step, lane))


def land(turn: Turn, stop: Stop, dealt: Deal, score: Score) -> None:
    """`score` has the terms that the chart stated."""
    _go_ashore(turn, stop, dealt, score)
    turn.score_stat(Stat.START_WIND, Reason.LANDING)
    set_starting_tide(turn, spare=_prove_foes(turn))
    turn.count(Total.ISLANDS)
    racks.refill(turn, "island")
    _look_round(turn)


def press_on(turn: Turn, stage: Stop) -> None:
    """Go on to a boss's next stage, with the score, the spare tide and the island's counts."""
    view, earlier = turn.view, turn.visit
    turn.events.append(Arrived(stage))
    forget_own_uses(turn, Source("bosses", stage.entry))
    _go_ashore(
        turn,
        stage,
        deal_stage(view, stage),
        replace(earlier.score, insights=Insights(), storm_counts=for_next_stage(earlier.score)),
        **{name: getattr(earlier, name) for name in _CARRIED},
        other_hits=view.hits,
        earlier_chests=earlier.chests_claimed,
    )
    set_starting_tide(turn, spare=earlier.tide + _prove_foes(turn))
    turn.update_visit(par=earlier.par + turn.visit.par)
    _look_round(turn)


def _prove_foes(turn: Turn) -> int:
    """Returns the tide that a bare boat lacks to stop them. If none would do, they stay away."""
    ways = proving.ways_to_stop_the_foes(turn.result()[0])
    way = next(ways, None) if turn.solution else None
    if turn.solution and way is None:
        _send_foes_away(turn)
    if turn.visit.goal.rules.sinks_foes and not turn.visit.fleet.harmful:
        turn.update_visit(goal=Goal.SWEEP)  # There is no battle, and it must not be won for free.
    if way is None:
        return 0
    turn.solution, bare = way.moves, proving.without_gear(turn.view)
    for foe in turn.visit.fleet.foes:
        turn.meet(Source("foes", foe.kind.id))
    return max(0, way.tide - starting_tide(bare, partial(value, bare)))


def _send_foes_away(turn: Turn) -> None:
    kinds = (*turn.visit.foes_away, *(foe.kind.id for foe in turn.visit.fleet.foes))
    turn.update_visit(fleet=NO_FOES, foes_away=tuple(dict.fromkeys(kinds)))
    turn.solution = ()


def _look_round(turn: Turn) -> None:
    turn.announce(Trigger.LAND)
    resolve(turn)
    scoring.follow_insights(turn, by_insight=False)


def _go_ashore(turn: Turn, stop: Stop, dealt: Deal, score: Score, **counts: int) -> None:
    template = stop.template(turn.content)
    for stat, base in ((Stat.MINE_PERCENT, template.mine_percent), (Stat.SPECIAL_MINES, 2)):
        if stop.mines or stat is Stat.MINE_PERCENT:
            turn.stat(stat, base)

    board = dealt.first_board(template.goal)
    par = dealt.par if template.goal.rules.is_measured else template.par
    turn.solution = dealt.solution
    turn.set_board(board)
    turn.update(
        visit=Visit(
            goal=template.goal,
            landing=dealt.landing,
            targets=dealt.targets,
            chests=chests_at(template, dealt.chests, stop.relic_chest),
            par=par + shots_allowed(turn.content, stop),
            tide=0,
            full_tide=0,
            thinned=dealt.thinned,
            rule_dropped=dealt.rule_dropped,
            score=score,
            stage=stop.stage,
            fleet=dealt.fleet,
            foes_away=tuple(dict.fromkeys(dealt.foes_left_out)),
            foe_terms=foe_terms(turn.view),
        )
    )
    turn.update_visit(**counts)
    turn.update_visit(silenced=silenced_on_landing(turn.view))
    turn.events += map(Silenced, turn.visit.silenced)
    ask_for_silences(turn)
    for stock in board.layout.setup.stocks:
        turn.meet(Source("mines", stock.kind.id))
    if stop.rule and not dealt.rule_dropped:
        turn.meet(Source("rules", stop.rule))


def chests_at(template: Island, cells: tuple[Cell, ...], relic: bool) -> tuple[Chest, ...]:
    """The last is the farthest and the richest. A cramped island goes without the poorest."""
    worths = sorted(template.chests)[len(template.chests) - len(cells) :]
    chests = [Chest(cell, worth) for cell, worth in zip(cells, worths, strict=True)]
    return (*chests[:-1], *(replace(c, relic=relic) for c in chests[-1:]))


def _kinds(content: Content, mines: tuple[str, ...]) -> list[MineKind]:
    """The kinds of one board must differ in their symbols, and the later pack's keeps its own."""
    kinds: dict[str, MineKind] = {}
    for mine in sorted(mines, key=list(content.mines).index, reverse=True):
        kind = content.mines[mine].kind(mine)
        taken = [other.symbol for other in kinds.values()]
        symbol = next(s for s in (kind.symbol, *ascii_lowercase) if s not in taken)
        kinds[mine] = replace(kind, symbol=symbol)
    return [kinds[mine] for mine in mines]


@lru_cache(maxsize=64)
def _dealt(plan: IslandPlan, stream: int) -> Deal:
    try:
        return deal(plan, Rng(stream))
    except BadInput:
        # A mod's island may be impossible, and the voyage must still go on.
        usual = Recipe(
            14, 11, Shape.ROUND, percent=16, plain=replace(PLAIN, id=plan.recipe.plain.id)
        )
        dealt = deal(
            replace(
                plan,
                recipe=usual,
                marks=min(plan.marks, 2),
                chests=min(plan.chests, 3),
                standard=None,
                drawing=None,
            ),
            Rng(stream),
        )
        left_out = sum(special.count for special in plan.recipe.specials)
        return replace(dealt, thinned=max(1, left_out), rule_dropped=bool(plan.recipe.rule))
