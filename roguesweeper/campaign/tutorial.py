"""The tutorial: a voyage of one drawn island for each lesson, and which prompt to show."""

from dataclasses import dataclass, replace

from roguesweeper.campaign import ground, racks
from roguesweeper.campaign.ashore.landing import land
from roguesweeper.campaign.dealing.drawn import check_guess_free
from roguesweeper.campaign.dealing.plan import Deal
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import Stop, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Mask
from roguesweeper.generator.recipe import Placement
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.lessons import Lesson, Prompt
from roguesweeper.packs.models.places import MOST_PAR, Island, StopKind

_ISLAND = "the lesson"
"""The id of a lesson's island. With its space, no pack can have taken it."""
_SCRIPT = ("map", "mines", "foes", "paths", "tools", "relics", "before_goal", "after_goal")


@dataclass(frozen=True)
class Coaching:
    """What the coach says now, and the cells that it still speaks of."""

    words: str
    clues: Mask
    dig: Mask
    flag: Mask
    fire: Mask
    claim: Mask


def lesson_ids(content: Content) -> list[str]:
    return sorted(content.lessons, key=lambda name: (content.lessons[name].order, name))


def syllabus(content: Content) -> list[Lesson]:
    return [content.lessons[name] for name in lesson_ids(content)]


def _content_for(lesson: Lesson, content: Content) -> Content:
    """A base lesson is played with the base pack alone, so that no mod makes the coach wrong."""
    base = base_content()
    for own in base.lessons.values():
        if all(getattr(own, part) == getattr(lesson, part) for part in _SCRIPT):
            return base
    return content


def proved_island(content: Content, lesson: Lesson) -> Deal:
    """The lesson's map, as an island that was dealt. Raises `BadInput` unless it is fair."""
    content = _content_for(lesson, content)
    kinds = [content.mines[m].kind(m) for m in (content.voyage.plain_mine, *lesson.mines)]
    drawn, grid = lesson.drawn, lesson.drawn.grid
    board = drawn.board(lesson.goal, dict.fromkeys(kinds, Placement.ANYWHERE))
    check_guess_free(board, lesson.tier)
    # A crater carries a path, so only water can cut one.
    if (drawn.targets | grid.mask(drawn.chests)) & ~grid.flood(drawn.landing, grid.land):
        raise BadInput("no path leads from its landing to every chest and mark")
    (landing,) = grid.cells(drawn.landing)
    fleet = drawn.fleet(lesson.goal, [content.foe_kind(foe) for foe in lesson.foes])
    dealt = Deal(board.layout, landing, drawn.targets, drawn.chests, par=lesson.tide)
    return replace(dealt, fleet=fleet, opened=board.opened)


def begin_lesson(content: Content, lesson: Lesson, coins: int | None = None) -> Voyage:
    """The default ship, landed on the lesson's island with only the lesson's gear."""
    content = _content_for(lesson, content)
    dealt = proved_island(content, lesson)
    shared = {name: value for name, value in lesson if name in Island.model_fields}
    undrawn = {"map": None, "paths": (), "par": min(lesson.tide, MOST_PAR)}
    island = Island(**shared | undrawn | {"mines": tuple(dict.fromkeys(lesson.mines))})
    islands = content.islands | {_ISLAND: island}
    content = content.model_copy(update={"islands": islands})
    stop = Stop(StopKind.ISLAND, _ISLAND, mines=lesson.mines, foes=lesson.foes)
    turn = Turn(start(content, "tutorial", charts=(((stop,),),)))
    turn.update(path=(0,), relics=(), tools={}, coins=turn.view.coins if coins is None else coins)
    for tool in dict.fromkeys(lesson.tools):
        racks.gain(turn, Item("tools", tool))
    for relic in dict.fromkeys(lesson.relics):
        racks.gain(turn, Item("relics", relic))
    land(turn, stop, dealt, Score(lesson.quota))
    if turn.visit.has_tide:
        turn.update_visit(tide=lesson.tide, full_tide=lesson.tide)
    return turn.result()[0]


def coaching(lesson: Lesson, view: VoyageView) -> Coaching:
    """The first prompt still of use, read from the view, so that it follows any order of play."""
    prompts = lesson.after_goal if view.ashore().visit.goal_met else lesson.before_goal
    current, next_is_passed = _undone(lesson, prompts[-1], view), False
    for prompt in reversed(prompts):
        left = _undone(lesson, prompt, view)
        waits = bool(prompt.dig or prompt.flag or prompt.fire or prompt.claim)
        # Flags are only notes: whoever has made the digs that they lead to can do without them.
        is_done = not (left.dig or left.fire or left.claim)
        passed = waits and is_done and (not left.flag or next_is_passed)
        current, next_is_passed = current if passed else left, passed
    return current


def _undone(lesson: Lesson, prompt: Prompt, view: VoyageView) -> Coaching:
    board = view.ashore().board
    named = (prompt.clues, prompt.dig, prompt.flag, prompt.fire, prompt.claim)
    clues, dig, flag, fire, claim = map(lesson.cells, named)
    return Coaching(
        prompt.say,
        clues,
        dig & board.hidden,
        flag & board.hidden & ~board.flags,
        fire & (board.hidden | board.live),
        claim & ground.waiting_chests(view),
    )
