"""The tutorial: a voyage of one drawn island for each lesson, and which prompt to show."""

from dataclasses import dataclass, replace

from roguesweeper.campaign import ground, racks
from roguesweeper.campaign.ashore.landing import land
from roguesweeper.campaign.dealing.par import Course, Task
from roguesweeper.campaign.dealing.plan import Deal
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import Item, Stop, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import is_guess_free
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.lessons import Lesson, Prompt
from roguesweeper.packs.models.places import Island, StopKind

_ISLAND = "the lesson"
"""The id of a lesson's island. With its space, no pack can have taken it."""
_SCRIPT = ("map", "mines", "tools", "relics", "before_goal", "after_goal")


@dataclass(frozen=True)
class Coaching:
    """What the coach says now, and the cells that it still speaks of."""

    words: str
    clues: Mask
    dig: Mask
    flag: Mask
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
    drawn, layout = lesson.drawn, lesson.drawn.layout(kinds)
    grid, targets, chests = drawn.grid, drawn.targets, drawn.chests
    (landing,) = grid.cells(drawn.landing)
    goal = lesson.goal.rules
    layout = replace(layout, setup=replace(layout.setup, safe=chests | goal.known_safe(targets)))

    board = replace(Board.landed(layout, landing), shown=goal.shown_mines(targets))
    if not is_guess_free(board, lesson.tier):
        raise BadInput(f"its map cannot be cleared without a guess at tier {lesson.tier}")
    out_of_reach = layout.safe & ~grid.flood(grid.bit(landing), layout.safe)
    if out_of_reach & (targets | chests):
        raise BadInput("no path leads from its landing to every chest and mark")
    task = Task(goal, grid.bit(landing), targets)
    par = Course(board, task, lesson.tier, Rng.of("tutorial")).par()
    poorest_first = sorted(zip(lesson.chests, grid.cells(chests), strict=True))
    return Deal(layout, landing, targets, tuple(cell for _, cell in poorest_first), par)


def begin_lesson(content: Content, lesson: Lesson, coins: int | None = None) -> Voyage:
    """The default ship, landed on the lesson's island with only the lesson's gear."""
    content = _content_for(lesson, content)
    dealt = proved_island(content, lesson)
    shared = {name: value for name, value in lesson if name in Island.model_fields}
    island = Island(**shared | {"map": None, "mines": tuple(dict.fromkeys(lesson.mines))})
    islands = content.islands | {_ISLAND: island}
    content = content.model_copy(update={"islands": islands})
    stop = Stop(StopKind.ISLAND, _ISLAND, mines=lesson.mines)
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
        waits = bool(prompt.dig or prompt.flag or prompt.claim)
        # Flags are only notes: whoever has made the digs that they lead to can do without them.
        passed = waits and not (left.dig or left.claim) and (not left.flag or next_is_passed)
        current, next_is_passed = current if passed else left, passed
    return current


def _undone(lesson: Lesson, prompt: Prompt, view: VoyageView) -> Coaching:
    board = view.ashore().board
    named = (prompt.clues, prompt.dig, prompt.flag, prompt.claim)
    clues, dig, flag, claim = map(lesson.cells, named)
    return Coaching(
        prompt.say,
        clues,
        dig & board.hidden,
        flag & board.hidden & ~board.flags,
        claim & ground.waiting_chests(view),
    )
