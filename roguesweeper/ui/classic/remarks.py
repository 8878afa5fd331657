"""The messages under a Classic board, with the cells that each lights."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from textual.content import Content
from textual.geometry import Size

from roguesweeper.classic.advice import Advice
from roguesweeper.classic.game import Game, Status
from roguesweeper.engine.english import listed
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.ui.board.overlay import Light, Overlay
from roguesweeper.ui.board.walk import Walk
from roguesweeper.ui.board.words import describe_cell
from roguesweeper.ui.classic.report import clock
from roguesweeper.ui.classic.session import ClassicSession
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.widgets.text import clickable

Chances = Mapping[Cell, float] | None


@dataclass(frozen=True)
class Remark:
    words: Content = field(default_factory=Content)
    lights: Mapping[Light, Mask] = field(default_factory=dict)
    advice: Advice | None = None
    """The hint behind the words, kept so that they can be rewritten when a flag changes."""
    walk: Walk | None = None
    """The deductions behind the words, if there are several."""

    @property
    def can_step_on(self) -> bool:
        return self.walk is not None and not self.walk.is_at_end

    def stepped(self, by: int) -> "Remark":
        return replace(self, walk=self.walk and self.walk.moved(by))

    def full_words(self) -> Content:
        return self.words + " " + self.walk.words() if self.walk else self.words


ESTIMATED = Remark(Content("These odds are estimates: the position is too tangled to count."))

_STATUS_LEGEND = Content.from_markup(
    "[b $bad]mines[/]  the mines on the board, less your flags\n"
    "[b $gold]time[/]   since the first dig; a click on it pauses\n"
    "[b]3BV[/]    the fewest digs that clear this board; shown at the end\n"
    "[b $good]best[/]   your quickest win at this size, without help"
)


UNDONE = Remark(Content("That dig is undone. This is practice now, and sets no record."))


def welcome(game: Game, timed: bool) -> Remark:
    if game.status is not Status.READY:
        return Remark(Content(f"Resumed at {clock(game.milliseconds)}." if timed else "Resumed."))
    if game.start:
        begin = f"Begin at {cell_name(game.start)}, which is safe."
        if game.terms.given:
            needs = "needs no guess" if game.terms.guess_free else "needs a guess"
            words = f"{begin} From there, this board {needs}."
        else:
            words = f"The same board again, for practice. {begin}"
        return Remark(Content(words))
    if game.practice:
        return Remark(Content("Dig anywhere. You have played this seed, so it sets no record."))
    return Remark(Content("Dig anywhere. The first dig opens an area, and starts the clock."))


def paused(keymap: Keymap) -> Content:
    go_on = keymap.fill(" The board is hidden while the clock stands. Press {pause} to go on.")
    return clickable(Content.assemble(("Paused.", "bold $gold"), go_on), "pause")


def where_to_look(advice: Advice, keymap: Keymap) -> Remark:
    words = keymap.fill(" Look at the lit clues. Press {hint} again for the reason.")
    return Remark(Content.assemble(("Hint.", "bold $gold"), words), {Light.CLUE: advice.evidence})


def argument(advice: Advice, view: View, walk: Walk | None = None) -> Remark:
    lights = {Light.CLUE: advice.evidence, Light.SAFE: advice.safe, Light.MINE: advice.mines}
    if not advice.safe:
        lights[Light.AIM] = view.grid.bit(advice.cell)
    words = advice.words
    if walk:
        words, lights[Light.SAFE] = f"{cell_name(advice.cell)} is safe.", view.grid.bit(advice.cell)
    wrong = [cell_name(cell) for cell in view.grid.cells(advice.safe & view.flags)]
    flags = f" The flag on {listed(wrong)} is wrong." if wrong else ""
    return Remark(Content(words + flags), lights, advice, walk)


def reasoned(advice: Advice, view: View) -> Remark:
    """A hint's explanation, shown one deduction at a time if it has several."""
    walk = Walk.past_the_flags(advice.links, view.flags) if len(advice.links) > 1 else None
    return argument(advice, view, walk)


def defeat(before: View, cell: Cell) -> Remark:
    from roguesweeper.solver.reasons import explain_hit

    hindsight = explain_hit(before, cell)
    evidence = hindsight.mine or hindsight.safe
    lights = {
        Light.CLUE: evidence.evidence if evidence else 0,
        Light.SAFE: before.grid.bit(hindsight.safe.cell) if hindsight.safe else 0,
    }
    boom, links = Content.styled("Boom! Game over. ", "bold $bad"), hindsight.links(before)
    if len(links) < 2:
        return Remark(boom + hindsight.words(before), lights)
    return Remark(boom + hindsight.verdict, lights, walk=Walk.past_the_flags(links, before.flags))


def scene(session: ClassicSession, remark: Remark, odds: Chances) -> tuple[View, Overlay]:
    """What the board shows. A pause hides it, or the clock could be cheated."""
    game = session.game
    if session.paused:
        return Game.new(game.terms, game.seed).view, Overlay()
    revealed = {PLAIN.id: game.board.layout.mines} if game.status is Status.LOST else {}
    drawn = _odds_to_draw(game.view, odds or {})
    lights = remark.walk.lights(remark.lights[Light.SAFE]) if remark.walk else remark.lights
    if game.status is Status.READY and game.start:
        lights = {Light.SAFE: game.view.grid.bit(game.start)}
    return game.view, Overlay(lights=lights, hit=game.board.hit, odds=drawn, revealed=revealed)


def _odds_to_draw(view: View, odds: Mapping[Cell, float]) -> dict[Cell, float]:
    """Cells that touch no clue all have the same odds, which would bury the others in digits."""
    by_a_clue = set(view.grid.cells(view.grid.grow(view.opened) & view.hidden)) if odds else set()
    return {cell: p for cell, p in odds.items() if cell in by_a_clue or p in (0, 1)}


def cell_line(view: View, cursor: Cell, odds: Chances) -> Content:
    chance = odds.get(cursor) if odds and view.clue(cursor) is None else None
    risk = "" if chance is None else f"; {chance:.1%} likely to be a mine"
    return Content.styled(describe_cell(view, cursor) + risk, "$muted")


def full_text(remark: Remark, session: ClassicSession, cursor: Cell, odds: Chances) -> Content:
    line = cell_line(scene(session, remark, odds)[0], cursor, None if session.paused else odds)
    return Content("\n\n").join(
        part for part in (line, remark.full_words(), _STATUS_LEGEND) if part
    )


def fitted(remark: Remark, cell: Content, size: Size, keymap: Keymap) -> Content:
    """The remark, and the line about the cell if there is room for both."""
    width, height = max(size.width, 20), max(size.height, 1)
    lines = remark.full_words().wrap(width) if remark.words else []
    if len(lines) > height:
        more = clickable(Content.styled(keymap.fill(" {inspect} reads on"), "$gold"), "inspect")
        lines[height - 1] = lines[height - 1].truncate(width - len(more), ellipsis=True) + more
    return Content("\n").join([*lines, cell][:height])
