"""The panel's lines on foes: their pips, their steps left, and what each would take."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual.content import Content

from roguesweeper.campaign.ashore.preview import Preview
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_short
from roguesweeper.foes.fleet import Foe
from roguesweeper.ui import cards
from roguesweeper.ui.board.foe_signs import ARROWS, NEXT_ARROWS
from roguesweeper.ui.board.pieces import EAST, Token, next_places
from roguesweeper.ui.board.tiles import token_text
from roguesweeper.ui.island import foe_words
from roguesweeper.ui.island.gunnery import Target
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.run.foe_narration import foe_name
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.widgets.typeset import joined, muted, plainly_ruled, spread, wrapped

_PIPS_IN_A_TOKEN = 3
"""A foe that can have more has a gauge on a line of its own."""


@dataclass(frozen=True)
class FoeLines:
    view: VoyageView
    look: Look
    width: int
    target: Target | None

    def heading(self) -> Content:
        return inspectable(plainly_ruled("Foes", "steps → takes", self.width), "firing")

    def lines(self, named: bool) -> Iterator[Content]:
        """Unless `named`, a foe gives up its name before it takes a second line."""
        for file in self._files():
            for line in (*self._summary(file, named), *self._of_a_boss(file[0])):
                yield inspectable(line, "foes", file[0].kind.id)

    def spelled_out(self) -> Iterator[Content]:
        """With the heading, and with words in place of its columns."""
        yield inspectable(plainly_ruled("Foes", "", self.width), "firing")
        for file in self._files():
            for line in (*self._in_words(file), *self._of_a_boss(file[0])):
                yield inspectable(line, "foes", file[0].kind.id)

    def _files(self) -> list[list[Foe]]:
        """Foes of a kind that share a path share a line, which tells of the first."""
        files: dict[object, list[Foe]] = {}
        for foe in self.view.ashore().visit.fleet.foes:
            files.setdefault((foe.kind.id, foe.path), []).append(foe)
        return [sorted(file, key=lambda foe: (-foe.step, foe.wait)) for file in files.values()]

    def _label(self, file: list[Foe]) -> tuple[Content, Content]:
        """Without the name, and with it."""
        token = joined((self._token(file[0]), f"×{len(file)}" if len(file) > 1 else ""), "")
        return token, joined((token, foe_name(self.view, file[0])))

    def _in_words(self, file: list[Foe]) -> Iterator[Content]:
        foe, (_, label) = file[0], self._label(file)
        paid = self.target and _payment(self.target.preview, file)
        yield spread(label, paid or self._steps(foe, in_words=True), self.width)
        takes = joined(("" if foe.kind.is_friend else muted("then takes"), self._takings(foe)))
        yield from (line.pad_left(2) for line in wrapped(takes, self.width - 2))

    def _summary(self, file: list[Foe], named: bool) -> Iterator[Content]:
        foe, (token, label) = file[0], self._label(file)
        if self.target and (paid := _payment(self.target.preview, file)):
            yield spread(label, paid, self.width)
            return
        steps, takes = self._steps(foe), self._takings(foe)
        both = joined((steps, takes))
        if label.cell_length + both.cell_length < self.width:
            yield spread(label, both, self.width)
        elif named:
            yield spread(label, steps, self.width)
            yield spread("", takes.truncate(self.width, ellipsis=True), self.width)
        else:
            room = self.width - token.cell_length - 1
            yield spread(token, both.truncate(room, ellipsis=True), self.width)

    def _token(self, foe: Foe) -> Content:
        pips = foe.pips if foe.kind.pips <= _PIPS_IN_A_TOKEN else 0
        own = cards.foe_look(self.view.content, foe.kind.id)
        token = Token(own, pips, min(pips, self._harm(foe)), foe.is_submerged)
        text = token_text(token, self.look, max(pips, foe.is_submerged) + 1)
        return Content.styled(text.ljust(2), cards.foe_style(own))

    def _harm(self, foe: Foe) -> int:
        return self.target.shot.harm.get(foe.number, 0) if self.target else 0

    def _steps(self, foe: Foe, in_words: bool = False) -> Content:
        if not foe.is_on_board:
            return muted(f"in {counted(foe.wait, 'move(s)')}" if in_words else f"in {foe.wait},")
        moves = foe.number in next_places(self.view.ashore().visit.fleet)
        arrow = NEXT_ARROWS[EAST] if moves else ARROWS[EAST]
        tone = "$muted" if not moves else "bold" if self.look.blocks else "bold reverse"
        steps = counted(foe.steps_left, "step(s)") + " " if in_words else str(foe.steps_left)
        return Content.assemble((steps, "bold"), (arrow, tone))

    def _takings(self, foe: Foe) -> Content:
        if foe.kind.is_friend:
            return Content.styled("spare it", "$good")
        if not (taken := foe_words.arrival_words(self.view, foe, in_brief=True)):
            return muted("nothing")
        arrives = foe.is_on_board and foe.wait == 1 and foe.next_act.steps >= foe.steps_left
        return Content.styled(taken, "bold reverse $bad" if arrives else "$gold")

    def _of_a_boss(self, foe: Foe) -> Iterator[Content]:
        """Its gauge and its next act, which stay whatever else must give way."""
        if foe.kind.pips > _PIPS_IN_A_TOKEN:
            losing, full = min(foe.pips, self._harm(foe)), "#" if self.look.ascii else "■"
            gauge = Content.assemble(
                (full * (foe.pips - losing), "$bad"),
                ("✗" * losing, "bold $gold"),
                ("∙" * (foe.kind.pips - foe.pips), "$line"),
            )
            yield spread(gauge, Content.styled(str(foe.pips), "bold"), self.width)
        if foe.is_on_board and self.view.content.foes[foe.kind.id].acts:
            due = ("next:", "bold reverse $bad") if foe.wait == 1 else (f"in {foe.wait}:", "bold")
            act = foe_words.next_act_words(self.view, foe)
            yield from wrapped(Content.assemble(due, " ", act), self.width)


def _payment(shot: Preview, file: list[Foe]) -> Content:
    """What the previewed chain would add for those of the file that it sinks."""
    numbers = {foe.number for foe in file if not foe.kind.is_friend}
    if not (sunk := [it for it in shot.sinkings if it.blow.foe.number in numbers]):
        return Content()
    steps, haul = sum(it.blow.foe.worth for it in sunk), sum(it.haul for it in sunk)
    chain = sunk[0].chain
    sign = "=" if haul == steps * chain else "→"
    return Content.assemble(f"{steps}×{chain} {sign} ", (f"+{in_short(haul)}", "bold $gold"))
