"""What the book and the drills say of a topic, and draw on its positions."""

from textual.content import Content

from roguesweeper.drills.dealer import Drill
from roguesweeper.drills.topics import MINES, PATTERNS, Topic
from roguesweeper.engine.english import counted
from roguesweeper.engine.grid import AROUND
from roguesweeper.engine.laws import Law
from roguesweeper.engine.readings import Reading
from roguesweeper.generator.recipe import Placement
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.review.remarks import Remark
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.ui import cards
from roguesweeper.ui.board.overlay import Callout, Light, Overlay
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.diagrams import area_picture, fine_print
from roguesweeper.ui.widgets.typeset import joined, paragraphs

WEAKEST = "Your weakest first"
_LESSONS = {
    InsightPattern.ONE_ONE: "Two clues each need one more mine, and one sees every cell that the "
    "other does. The cells that it alone sees are safe.",
    InsightPattern.ONE_TWO: "One clue needs one more mine, and its neighbour two. If the 2 sees "
    "just one cell of its own, that is a mine, and the 1's own cells are safe.",
    InsightPattern.ONE_TWO_ONE: "Along a wall, the mines of a 1-2-1 face the 1s. The cell that "
    "faces the 2 is safe, and so are those past each end.",
    InsightPattern.ONE_TWO_TWO_ONE: "Along a wall, the mines of a 1-2-2-1 face the 2s. The cells "
    "that face the 1s are safe, and so are those past each end.",
    InsightPattern.OVERLAP: "Ask how many mines the cells that two clues share must hold. If that "
    "is all that one clue needs, its other cells are safe.",
    InsightPattern.CHAIN: "No two clues are enough. Carry what one says of its shared cells to the "
    "next clue, and on to a third.",
    InsightPattern.LINE_TOTAL: "A total is one more clue. If the clues beside its line put all of "
    "its mines in a few cells, the rest of the line is safe.",
    InsightPattern.MINE_COUNT: "Add up the mines that clues with no cell in common need. If that "
    "is all that are left, every other cell is safe.",
    InsightPattern.WHAT_IF: "Suppose a mine on a cell, and follow the clues. If one of them, or "
    "the count, can no longer be met, that cell is safe.",
    InsightPattern.LAW: "List the ways to meet one clue, and strike out those that break the rule. "
    "A cell that is empty in all the rest is safe.",
    InsightPattern.READING: "List the ways to meet the marked clue, and strike out those that a "
    "clue beside it forbids. A cell that is empty in all the rest is safe.",
}
_ZONED = "Here that is the marked ground."


def title_of(topic: Topic) -> str:
    return topic.name.capitalize() if topic.table == PATTERNS else topic.name


def lesson(content: Packs, topic: Topic) -> str:
    """How to see a pattern, or how a mine or a rule works."""
    if topic.table == PATTERNS:
        return _LESSONS[InsightPattern(topic.entry)]
    if topic.table != MINES:
        return " ".join(part.describe() for part in content.rules[topic.entry].parts)
    mine = content.mines[topic.entry]
    # What a hit costs has no part in a drill.
    words = mine.model_copy(update={"on_hit": ()}).describe(content)
    return f"{words} {_ZONED}" if mine.placement is Placement.CHEST else words


def mines_left(content: Packs, drill: Drill, flags: int, look: Look) -> Content:
    """Of each kind, or else the total less the flags."""
    view, special = drill.board.view, drill.topic.special
    if not special:
        return Content.styled(f"{counted(view.mines - flags, 'mine(s)')} left", "bold")
    kinds = {content.voyage.plain_mine: "plain", special.kind.id: special.kind.name}
    counts = (
        joined((cards.mine_sign(content, kind, look), f"{name}: {left} left"))
        for (kind, name), left in zip(kinds.items(), view.mines_left(), strict=True)
    )
    return joined(counts, "\n")


def area_of(content: Packs, drill: Drill, look: Look) -> Content:
    """One mine and the clues that it makes, if they are not its eight neighbours."""
    kind = drill.board.layout.setup.stocks[-1].kind
    if sorted(kind.area) == list(AROUND):
        return Content()
    mine = drill.topic.entry if drill.topic.special else content.voyage.plain_mine
    return area_picture(kind, cards.mine_look(content, mine), look)


def small_print(drill: Drill, look: Look) -> Content:
    """What the words of its laws and readings leave out."""
    setup = drill.board.layout.setup
    rules: list[Law | Reading] = [*setup.laws, *(reading for reading, _ in setup.readings)]
    return paragraphs(*(fine_print(rule, look) for rule in rules))


def overlay_of(
    content: Packs, drill: Drill, remark: Remark | None = None, callout: Callout | None = None
) -> Overlay:
    remark, kinds = remark or Remark(""), [it.kind.id for it in drill.board.layout.setup.stocks]
    special = [drill.topic.entry] if drill.topic.special else []
    return Overlay(
        mines={kind: cards.mine_look(content, kind) for kind in special},
        lights={Light.CLUE: remark.clues, Light.SAFE: remark.safe, Light.MINE: remark.mines},
        supposed=dict(zip(kinds, remark.supposed, strict=False)),
        callout=callout,
    )
