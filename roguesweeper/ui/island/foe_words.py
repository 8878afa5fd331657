"""Foes and previews in words: what a foe will take, what is on a cell, what a fire would do."""

from collections.abc import Iterator

from textual.content import Content

from roguesweeper.campaign.ashore import foes
from roguesweeper.campaign.ashore.preview import Preview
from roguesweeper.campaign.powers.tolls import Loss, Toll, in_words
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.figures import in_short
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.fleet import Foe
from roguesweeper.ui.board.pieces import next_places
from roguesweeper.ui.run.foe_narration import foe_name, reckoning
from roguesweeper.ui.run.narration import HAUL
from roguesweeper.ui.widgets.typeset import joined, muted


def place_name(view: VoyageView, cell: Cell) -> str:
    """With its preposition. A cell off the board goes by the nearest on it."""
    grid = view.ashore().board.grid
    nearest = min(max(cell[0], 0), grid.height - 1), min(max(cell[1], 0), grid.width - 1)
    return f"{'at' if nearest == cell else 'off'} {cell_name(nearest)}"


def takings(view: VoyageView, foe: Foe, toll: Toll, in_brief: bool = False) -> str:
    """A toll of that foe's, naming the chest that it makes for. Empty if it would take nothing."""
    visit, others = view.ashore().visit, Toll(toll)
    chest = ""
    if others.pop(Loss.CHESTS, 0):
        worth = next((it.worth for it in visit.waiting_chests if it.cell == foe.path[-1]), None)
        if worth is not None:
            chest = f"${worth}" if in_brief else f"the ${worth} chest"
        elif all(it.cell != foe.path[-1] for it in visit.chests):
            others[Loss.CHESTS] = toll[Loss.CHESTS]
    later = others.pop(Loss.NEXT_TIDE, 0) if in_brief else 0
    named = (in_words(Toll({loss: amount})) for loss, amount in others.items())
    parts = [it for it in (chest, *named, f"{later} tide next island" if later else "") if it]
    return ", ".join(parts) if in_brief else listed(parts)


def arrival_words(view: VoyageView, foe: Foe, in_brief: bool = False) -> str:
    return takings(view, foe, foes.arrival_toll(view, foe), in_brief)


def next_act_words(view: VoyageView, foe: Foe) -> str:
    """To follow its name."""
    if not foe.is_on_board:
        return f"comes in {place_name(view, foe.cell)}"
    if foe.next_act.steps >= foe.steps_left:
        return "arrives"
    acts = view.content.foes[foe.kind.id].acts
    return acts[foe.act_number].describe(view.content) if acts else "steps on"


def when(foe: Foe) -> str:
    return "after the next move" if foe.wait == 1 else f"in {foe.wait} moves"


def foe_facts(view: VoyageView, cell: Cell) -> Iterator[str]:
    """Who stands on the cell, or will."""
    fleet = view.ashore().visit.fleet
    for foe in fleet.foes:
        name, ahead = foe_name(view, foe), foe.path_ahead[1:]
        if cell in foe.cells:
            yield f"{name}, {counted(foe.steps_left, 'step(s)')} left"
        elif cell in next_places(fleet).get(foe.number, (0, []))[1]:
            yield f"{name} is here next"
        elif cell in ahead:
            yield f"{name} in {counted(moves_to(foe, cell), 'move(s)')}"


def moves_to(foe: Foe, cell: Cell) -> int:
    """After how many moves it will have reached that cell of its path, or stepped over it."""
    step, moves = max(0, foe.step), foe.wait + (0 if foe.is_on_board else foe.kind.pace)
    goal, acts, acted = foe.path.index(cell, step + 1), foe.kind.acts, foe.acted
    while (step := step + acts[acted % len(acts)].steps) < goal:
        moves, acted = moves + foe.kind.pace, acted + 1
    return moves


def warning(view: VoyageView) -> Content:
    """What the foes will take after the next move."""
    losses = [
        f"{foe_name(view, foe_turn.before)} takes {taken}"
        for foe_turn, toll in (() if view.phase is Phase.ENDED else foes.threats(view))
        if (taken := takings(view, foe_turn.before, toll))
    ]
    words = f"After the next move, {listed(losses)}."
    return Content.styled(words, "bold $bad") if losses else Content()


def shot_words(view: VoyageView, shot: Preview, in_brief: bool = False) -> Content:
    """What the chain would do to whom. A risk to a friend comes first."""
    chain = len(shot.blasts)
    sunk = [it for it in shot.sinkings if not it.blow.foe.kind.is_friend]
    gone = {it.blow.foe.number for it in sunk}
    struck = {it.blow.foe.number: it.blow.foe for it in shot.hits}
    struck |= {it.blow.foe.number: it.blow.foe for it in shot.sinkings}
    hurt = [foe for foe in struck.values() if foe.kind.is_friend]
    hit = [foe for foe in struck.values() if foe.number not in gone and foe not in hurt]
    at_risk = [foe for foe in shot.friends_at_risk if foe.number not in struck]
    parts = [
        *(Content.styled(f"hits the {foe_name(view, foe)}!", "bold $bad") for foe in hurt),
        *(Content.styled(f"may hit the {foe_name(view, foe)}!", "bold $bad") for foe in at_risk),
    ]
    if len(sunk) == 1 and not in_brief:
        foe = sunk[0].blow.foe
        sinks = Content.styled(f"sinks {foe_name(view, foe)}", "bold $good")
        haul = Content.styled(in_short(sunk[0].haul), f"bold {HAUL}")
        counted_as = sunk[0].chain
        is_plain = sunk[0].haul == foe.worth * counted_as
        factors = reckoning(foe, counted_as)
        parts.append(joined((sinks + ":", factors, "=" if is_plain else "→", haul)))
    elif sunk:
        names = foe_name(view, sunk[0].blow.foe) if len(sunk) == 1 else f"{len(sunk)} foes"
        parts.append(Content.styled(f"sinks {names}", "bold $good"))
    if hit:
        parts.append(Content(f"hits {listed(dict.fromkeys(foe_name(view, it) for it in hit))}"))
    reach = frozenset[Cell]().union(*(blast.cells for blast in shot.blasts))
    for foe in view.ashore().visit.fleet.harmful:
        if foe.number not in struck and not reach.isdisjoint(foe.cells):
            parts.append(muted(f"{foe_name(view, foe)} {_why_unharmed(foe, chain)}"))
    if not parts and view.ashore().visit.fleet.harmful:
        parts.append(muted("harms no foe"))
    is_told = len(sunk) == 1 and not in_brief
    return joined(("" if is_told else f"chain of {chain}", *parts), ", ")


def _why_unharmed(foe: Foe, chain: int) -> str:
    if foe.is_submerged:
        return "has dived"
    if (most := foe.kind.most_chain) and chain > most:
        return "needs a mine fired alone" if most == 1 else f"needs a chain of {most} or less"
    if chain < foe.kind.least_chain:
        return f"needs a chain of {foe.kind.least_chain}"
    return "is shielded" if foe.shield else "is unharmed"
