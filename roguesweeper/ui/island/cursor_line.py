"""The line under the board: what is at the cursor, and what a move there would cost or do."""

from textual.content import Content

from roguesweeper.campaign.ashore.preview import Preview
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.ui.island import foe_words, words
from roguesweeper.ui.island.gunnery import Target
from roguesweeper.ui.island.prospect_words import gains_at
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.run.narration import plus_or_minus
from roguesweeper.ui.widgets.text import clickable
from roguesweeper.ui.widgets.typeset import joined, muted, spread


def cursor_line(
    view: VoyageView,
    cell: Cell,
    keymap: Keymap,
    width: int,
    *,
    tool: str | None,
    target: Target | None,
    refusal: str,
    flag_mode: bool,
) -> Content:
    """`tool` is the one being aimed, and `target` the chain that is previewed."""
    facts, price = words.cursor_line(view, cell, tool)
    if refusal:
        facts, price = Content.styled(refusal, "$gold"), Content()
    mode = Content.styled(" flag mode " if flag_mode and not tool else "", "bold reverse $gold")
    button = Content()
    if target:
        button = _fire_button(target, keymap, is_named=target.cell != cell or bool(refusal))
    if not (tool or refusal):
        room = width - joined((facts, mode, price, button)).cell_length - 4
        price = joined((gains_at(view, cell, room), price), "  ")
    if target is None:
        return inspectable(spread(facts, joined((mode, price)), width), "cell")
    is_elsewhere = target.cell != cell
    room = width - button.cell_length - 1
    if not (is_elsewhere or refusal):
        facts, price = _preview(view, target, keymap, room - mode.cell_length), Content()
    return joined((inspectable(spread(facts, joined((mode, price)), room), "cell"), button))


def _preview(view: VoyageView, target: Target, keymap: Keymap, room: int) -> Content:
    """The fullest telling that fits."""
    cell, board = target.cell, view.ashore().board
    name = Content.assemble((cell_name(cell), "bold"), ": ")
    full, brief = (foe_words.shot_words(view, target.preview, it) for it in (False, True))
    facts, naming = words.cell_facts(view, cell), Content()
    blasts_differ = not all(stock.kind.is_plain for stock in board.setup.stocks)
    if len(board.setup.stocks) > 1 and blasts_differ and board.flags & board.grid.bit(cell):
        key = (keymap.label("note_kind"), "bold $gold")
        naming = Content.assemble(key, muted(" names its kind"))
    tellings = (joined((facts, full, naming), "; "), joined((facts, full), "; "), name + full)
    return next((it for it in tellings if it.cell_length <= room), name + brief)


def _fire_button(target: Target, keymap: Keymap, is_named: bool) -> Content:
    shot = target.preview
    is_dear = shot.cost.hull or shot.cost.besides or _harms_a_friend(shot)
    label = f" {keymap.label('fire')} Fire{' ' + cell_name(target.cell) if is_named else ''} "
    button = Content.styled(label, f"bold reverse {'$bad' if is_dear else '$gold'}")
    if is_named and not is_dear:
        return clickable(button, "fire")
    gains = ((shot.haul, "haul", "$gold"), (shot.wind, "wind", "$primary"))
    amounts = [
        Content.styled(f"{plus_or_minus(by)} {unit}", f"bold {tone if by > 0 else '$bad'}")
        for by, unit, tone in gains
        if by
    ]
    return clickable(
        joined((button, joined((*amounts, words.price_words(shot.cost)), ", "))), "fire"
    )


def _harms_a_friend(shot: Preview) -> bool:
    return bool(shot.friends_at_risk) or any(it.blow.foe.kind.is_friend for it in shot.sinkings)
