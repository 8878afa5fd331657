"""Checks of a mod that need the game's rules, or are slow. None runs at start-up."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from typing import NamedTuple

from roguesweeper.campaign.actions import Travel
from roguesweeper.campaign.ashore.landing import deal_ahead, plan_island
from roguesweeper.campaign.ashore.proving import ways_to_stop_the_foes
from roguesweeper.campaign.calibration import Figures, better_figures
from roguesweeper.campaign.dealing.dealer import deals_as_planned
from roguesweeper.campaign.dealing.drawn import board_as_drawn
from roguesweeper.campaign.dealing.plan import IslandPlan
from roguesweeper.campaign.items import Rack
from roguesweeper.campaign.powers.stats import slots
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.trial import charted, hosts, is_whole, stop_at
from roguesweeper.campaign.tutorial import begin_lesson, proved_island
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.laws import Law
from roguesweeper.engine.random import Rng
from roguesweeper.generator.setups import mines_wanted
from roguesweeper.packs.library import Report
from roguesweeper.packs.merging.layers import Stack
from roguesweeper.packs.merging.lints import lint_notes, lint_problems
from roguesweeper.packs.merging.unreachable import unreachable_notes
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.entry import Powered
from roguesweeper.packs.models.lessons import Lesson
from roguesweeper.packs.models.places import Terrain
from roguesweeper.packs.problems import Problem
from roguesweeper.packs.reading.changes import Change, Key, Verb
from roguesweeper.packs.reading.documents import Place
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.search import prove

TRIES = 3
"""An island passes if one of so many deals needs no fallback."""
HOSTS = 3
"""The most islands on which a mine, a foe or a rule is dealt."""
_ATTEMPTS_AT_A_LESSON = 20

_ADVICE = {
    "islands": "Lower its mine_percent, raise its tier, or give it milder mines.",
    "bosses": "Lower its mine_percent, raise its tier, or give it milder mines.",
    "mines": "Lower its share, or draw an area that touches the mine.",
    "rules": "Lower its percent, or take one of its parts away.",
    "foes": "Give it fewer pips, a slower pace or a longer path.",
    "lessons": "Redraw the map.",
    "puzzles": "`mods try puzzle:ID` plays it as you edit.",
}
_SHAPING = {*Terrain.model_fields, "stages", "seas", "unset"} - {*Powered.model_fields}
"""The fields of a patch that may leave an island's `par` and `score` behind."""
_RACKS: dict[Rack, str] = {"relics": "relic", "tools": "tool"}


def all_problems(report: Report) -> list[Problem]:
    """Those found on loading or, if there are none, by dealing."""
    dealt = (unfair(report, change) for change in dealt_changes(report))
    return list(report.problems or (*misleading_words(report), *filter(None, dealt)))


def misleading_words(report: Report) -> list[Problem]:
    """Problems that keep no mod from loading, such as a gain that is never above 0."""
    return list(lint_problems(report.whole, report.pack.id)) if report.whole else []


def all_notes(report: Report) -> list[Problem]:
    """Those made on loading, and those that follow from all the packs together."""
    if report.whole is None or report.is_base:
        return list(report.notes)
    mod = report.pack.id
    finders = (unreachable_notes, lint_notes, _overfull_ships, _seas_without_quota)
    return [*report.notes, *(note for find in finders for note in find(report.whole, mod))]


def _overfull_ships(stack: Stack, mod: str) -> Iterator[Problem]:
    assert stack.content
    for ship in stack.content.ships:
        draft = stack.drafts[Key("ships", ship)]
        own = [change for change in draft.history if change.pack == mod]
        for rack, noun in _RACKS.items():
            if not (changes := [change for change in own if rack in change.data]):
                continue
            view = start(stack.content, "check", ship).view
            if (held := len(view.held(rack))) > (room := slots(view, rack)):
                others = [f'"{p}"' for p in draft.authors((rack,)) if p not in (mod, stack.base)]
                helped = f", counting those from {listed(others)}" if others else ""
                yield changes[-1].problem(
                    f"The ship sets out with {held} {rack}{helped}, but has "
                    f"{counted(room, f'{noun} slot(s)')}. Drop one, or add to {noun}_slots.",
                    (rack,),
                )


def _seas_without_quota(stack: Stack, mod: str) -> Iterator[Problem]:
    assert stack.content
    terms, seas = stack.content.voyage, stack.content.seas
    quotas = [f"{seas[sea].quota} in {sea}" for sea in dict.fromkeys(terms.seas) if seas[sea].quota]
    for sea in dict.fromkeys(terms.seas) if quotas else ():
        history = stack.drafts[Key("seas", sea)].history
        written = [change for change in history if change.verb is not Verb.PATCH][-1]
        if written.pack == mod and not seas[sea].quota and "quota" not in written.data:
            yield written.problem(
                f"Its islands ask for no score. Give it a quota, which is {listed(quotas)}; "
                "or write quota = 0."
            )


def dealt_changes(report: Report) -> list[Change]:
    """The pack's sound changes to what shapes a board, one for each entry."""
    if report.content is None:
        return []
    faulty = {problem.entry for problem in report.problems}
    changes = {
        change.key: change
        for change in report.pack.body.changes
        if change.key.type in _ADVICE and change.verb is not Verb.REMOVE
    }
    return [
        change
        for key, change in changes.items()
        if str(key) not in faulty and key.id in getattr(report.content, key.type)
    ]


def unfair(report: Report, change: Change) -> Problem | None:
    """A problem, if the entry leaves an island that only deals through the fallbacks."""
    content, subject = report.content, change.key
    assert content
    if subject.type == "lessons":
        return _unfair_lesson(content, change)
    if subject.type == "puzzles":
        return _unfair_puzzle(content, change)
    # Each island of the base pack is dealt in its own right, so one host will do there.
    for host in hosts(content, subject)[: 1 if report.is_base else HOSTS]:
        if not is_whole(content, getattr(content, host.type)[host.id]):
            continue
        where = "" if host == subject else f" on {host}"
        if cause := _undealt(content, host, subject):
            return change.problem(f"This cannot be dealt fairly{where}: {cause}")
        # The base pack's foes take too long to be dealt here, and have their own test.
        if not report.is_base and (cause := _unstopped(content, host, subject)):
            return change.problem(f"There is no way to stop every foe{where}: {cause}")
    return None


def _undealt(content: Content, host: Key, subject: Key) -> str:
    """Why the host only deals through the fallbacks, if it does."""
    for stop in stop_at(content, host, [subject], Rng.of("check")).stages(content):
        plan = plan_island(content, stop)
        try:
            if plan.drawing and plan.drawing.mines:
                board_as_drawn(plan, plan.drawing)
        except BadInput as cause:
            return f"{cause}. {_ADVICE['lessons']}"
    if subject.type == "foes" or any(_deals(content, host, subject, n) for n in range(TRIES)):
        return ""
    for stop in stop_at(content, host, [subject], Rng.of("check")).stages(content):
        if objection := _objection_of_law(plan_island(content, stop)):
            return f"{objection}. Change the island's width, height or map, or the law."
    return (
        "no board that needs no guess was found without leaving out mines or the rule. "
        + _ADVICE[subject.type]
    )


def _objection_of_law(plan: IslandPlan) -> str:
    """Why no layout on an island of that size obeys its law; empty if only trying will tell."""
    recipe = plan.recipe
    grid = plan.drawing.grid if plan.drawing else Grid.rectangle(recipe.width, recipe.height)
    for law in recipe.rule:
        if isinstance(law, Law) and (cause := law.objection(grid, mines_wanted(recipe, grid))):
            return f"if {law.words}, {cause}"
    return ""


def _unstopped(content: Content, host: Key, subject: Key) -> str:
    """Why a stage of the host loses a foe on every try, if one does."""
    if subject.type not in ("foes", host.type):
        return ""
    island = getattr(content, host.type)[host.id]
    for stage, terrain in enumerate(island.terrains, start=1):
        if not (terrain.foes or (stage == 1 and (island.extra_foes or subject.type == "foes"))):
            continue
        if stage > 1 and subject != host:
            continue
        causes = (_foe_lost(content, [host, subject], stage, n) for n in range(TRIES))
        if len(failed := list(takewhile(bool, causes))) == TRIES:
            return f"in stage {stage}, {failed[0]}" if len(island.terrains) > 1 else failed[0]
    return ""


def _foe_lost(content: Content, subjects: list[Key], stage: int, attempt: int) -> str:
    voyage = charted(content, list(dict.fromkeys(subjects)), f"check {attempt}", stage)
    landed = apply(voyage, Travel(0))[0].view
    dealt, lost = deal_ahead(voyage.view, 0), landed.visit.foes_away if landed.visit else ()
    if not (lost or dealt.foes_weakened):
        return ""
    if unreached := dealt.foes_left_out or dealt.foes_weakened:
        fate = "is left out" if dealt.foes_left_out else "comes with fewer pips"
        names = listed(dict.fromkeys(content.name_of("foes", foe) for foe in unreached))
        is_drawn = landed.stop and landed.stop.template(landed.content).paths
        advice = "Lead its path past mines that can be proved, or delay it."
        return (
            f"a boat without gear cannot prove the mines to sink the {names} in time, so it "
            f"{fate}. {advice if is_drawn else _ADVICE['foes']}"
        )
    names = listed(content.name_of("foes", foe) for foe in lost)
    return (
        f"the moves that would sink the {names} fail under the modifiers and reactions in play "
        "there, so every foe is left out. Soften what weakens blasts or makes moves dear."
    )


class Measurement(NamedTuple):
    """A board whose `par` or `score` is missing, or far from what was measured."""

    note: Problem
    fields: dict[str, int]
    """What to write."""
    place: Place | None
    """The table to write it in; None for a stage that another pack wrote."""


def miscalibrated(report: Report, change: Change, *, always: bool = False) -> Iterator[Measurement]:
    """One for each such board of an island that has a quota, or with `always` of any island."""
    content, key = report.content, change.key
    assert content
    if report.is_base or key.type not in ("islands", "bosses") or not _is_reshaped(change):
        return
    island = getattr(content, key.type)[key.id]
    has_quota = any(sea.quota for name, sea in content.seas.items() if name in island.seas)
    if not ((has_quota or always) and is_whole(content, island)):
        return
    for stage, terrain in enumerate(island.terrains):
        with suppress(BadInput):  # That it cannot be dealt is for `unfair` to say.
            if figures := better_figures(content, _draws(content, key, stage)):
                is_written = stage and isinstance(change.data.get("stages"), list)
                field = ("stages", stage - 1) if is_written else ()
                which = f"Stage {stage + 1}" if stage and not is_written else "It"
                note = change.problem(f"{which} {_advice(terrain, figures)}", field)
                par = {"par": figures.par} if figures.par != terrain.par else {}
                place = _place_of_stage(report, change, stage)
                yield Measurement(note, par | {"score": figures.score}, place)


def _place_of_stage(report: Report, change: Change, stage: int) -> Place | None:
    if not stage:
        return change.place
    draft = report.whole.drafts.get(change.key) if report.whole else None
    origin = draft.origin(("stages", stage - 1)) if draft else None
    return origin.place if origin and origin.pack == change.pack else None


def _is_reshaped(change: Change) -> bool:
    return change.verb is not Verb.PATCH or not _SHAPING.isdisjoint(change.data)


def _draws(content: Content, key: Key, stage: int) -> Iterator[Stop]:
    for number in count():
        yield stop_at(content, key, [key], Rng.of("draw", number)).stages(content)[stage]


def _advice(terrain: Terrain, figures: Figures) -> str:
    if not terrain.score:
        fault = "has no score, from which its quota would follow"
    elif figures.par == terrain.par:
        fault = f"has a score of {terrain.score}, which is far from what its boards give"
    elif terrain.par:
        fault = f"has a par of {terrain.par}, which is far from what its boards take"
    else:
        fault = "has a score, but no par to say for how many digs"
    par = f"par = {figures.par} and " if figures.par != terrain.par else ""
    return f"{fault}. Write {par}score = {figures.score}."


def _unfair_lesson(content: Content, change: Change) -> Problem | None:
    lesson = content.lessons[change.key.id]
    try:
        if all(
            mine in content.mines for mine in (content.voyage.plain_mine, *lesson.mines)
        ) and all(foe in content.foes for foe in lesson.foes):
            proved_island(content, lesson)
            _check_foes_can_be_stopped(content, lesson)
    except BadInput as cause:
        return change.problem(f"This cannot be played: {cause}. {_ADVICE['lessons']}", ("map",))
    return None


def _check_foes_can_be_stopped(content: Content, lesson: Lesson) -> None:
    if all(content.foes[foe].friend for foe in lesson.foes):
        return
    ways = ways_to_stop_the_foes(begin_lesson(content, lesson), _ATTEMPTS_AT_A_LESSON)
    if not any(way.tide <= lesson.tide or not lesson.goal.rules.has_tide for way in ways):
        raise BadInput("a boat without gear finds no way to stop every foe before the storm")


def _unfair_puzzle(content: Content, change: Change) -> Problem | None:
    try:
        prove(SetPuzzle.of(content.puzzles[change.key.id], content))
    except BadInput as cause:
        advice = _ADVICE["puzzles"].replace("ID", change.key.id)
        return change.problem(f"This cannot be played: {cause}. {advice}")
    return None


def _deals(content: Content, host: Key, subject: Key, attempt: int) -> bool:
    rng = Rng.of("check", *host, attempt)
    stages = stop_at(content, host, [subject], rng).stages(content)
    plans = (plan_island(content, stage) for stage in stages)
    return all(deals_as_planned(it, rng) for it in plans if not (it.drawing and it.drawing.mines))
