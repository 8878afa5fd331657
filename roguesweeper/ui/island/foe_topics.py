"""The pages on firing and foes: for the inspector, the legend and a first meeting."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.english import counted, sentence
from roguesweeper.engine.grid import Cell
from roguesweeper.foes.fleet import Foe
from roguesweeper.ui import cards
from roguesweeper.ui.board.foe_signs import STRUCK
from roguesweeper.ui.board.layers import Mine, State
from roguesweeper.ui.board.overlay import FoeLook
from roguesweeper.ui.board.picture import swatch, water_swatch
from roguesweeper.ui.board.pieces import EAST, Coming, Flame, Shield, Token, Track
from roguesweeper.ui.island import foe_words
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.diagrams import chain_picture
from roguesweeper.ui.run.foe_narration import foe_name
from roguesweeper.ui.run.inspector import Topic, topic_key
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs

_HOW = (
    "Flag a mine that you have proved, and press {fire} on the flag to fire it. With a mouse, "
    "click the flag and then Fire. It costs tide, as a dig does."
)
_CHAIN = (
    f"Its blast hits each foe on or beside it, and {STRUCK} shows the hit before you fire. Flags "
    "that touch go off with it, as a chain. A sunk foe adds its steps left, times the chain's "
    "length, to your haul."
)
_SMALL_PRINT = (
    "Each mine of a chain adds to the haul, and each further foe that it sinks adds wind. A "
    "special mine's blast falls on the cells that count it, and a heavy mine hits as often as it "
    "counts. A mine that could not be proved harms no foe and "
    "stops the chain. So does a flag on a safe cell, which costs what digging a mine does."
)


def foe_topics(view: VoyageView, look: Look, keymap: Keymap) -> Iterator[Topic]:
    content = view.content
    for kind in _kinds(view):
        name = joined((cards.foe_sign(content, kind, look), content.foes[kind].name))
        yield Topic(topic_key("foes", kind), name, partial(_foe_card, view, kind, look))
    yield Topic(
        "firing", "Firing", lambda: paragraphs(firing_card(view, look, keymap), _SMALL_PRINT)
    )


def firing_card(view: VoyageView, look: Look, keymap: Keymap) -> Content:
    return paragraphs(keymap.fill(_HOW), chain_picture(_example(view), look), _CHAIN)


def path_key(view: VoyageView, look: Look) -> Content:
    """What the signs of a foe mean, for the first that a player meets."""
    foe = _example(view)
    signs = (
        (Token(foe, 1), "a dot for each hit that it takes to sink it"),
        (Track(foe, EAST), "its path  "),
        (Track(foe, EAST, True), "its next step  "),
        (Track(foe, None), "where it arrives"),
    )
    token, *path = (joined((swatch(look, pieces=[sign]), means)) for sign, means in signs)
    return joined((token, joined(path)), "\n")


def foes_at(view: VoyageView, cell: Cell) -> Content:
    """Those that stand on the cell, or whose path crosses it."""
    foes = view.ashore().visit.fleet.foes
    near = (foe for foe in foes if cell in foe.cells or cell in foe.path_ahead)
    return joined((_standing(view, foe) for foe in near), "\n")


def foe_legend(view: VoyageView, look: Look) -> Content:
    foe, content, fleet = _example(view), view.content, view.ashore().visit.fleet
    signs = [
        (swatch(look, State.FLAG, pieces=[Flame.CHAIN]), "a flag that would go off if you fired"),
        (swatch(look, pieces=[Flame.BLAST]), "in the blast, if you fired"),
        (swatch(look, Mine.plain(), State.CRATER), "a crater: it still counts, and is open ground"),
    ]
    if fleet.foes:
        signs += [
            (
                swatch(look, pieces=[Token(foe, 1)]),
                "a foe, with a dot for each hit that it can take",
            ),
            (swatch(look, pieces=[Token(foe, 1, 1)]), "it would sink if you fired"),
            (swatch(look, pieces=[Track(foe, EAST)]), "its path"),
            (swatch(look, pieces=[Track(foe, EAST, True)]), "where it stands after your next move"),
            (swatch(look, pieces=[Track(foe, None)]), "the end of its path"),
            (water_swatch(look, Coming(foe, 3)), "one that comes in after 3 moves"),
        ]
    if any(act.dives for it in fleet.foes for act in it.kind.acts):
        diver = swatch(look, pieces=[Token(foe, 1, is_submerged=True)])
        signs.append((diver, "it has dived, and no blast harms it"))
    if any(act.shields for it in fleet.foes for act in it.kind.acts):
        signs.append(
            (swatch(look, pieces=[Shield(True)]), "a shield: mines to this side do no harm")
        )
    kinds = (
        joined(
            (
                cards.foe_sign(content, kind, look),
                Content.styled(f"{content.foes[kind].name}.", "bold $gold"),
                content.foes[kind].describe(content),
            )
        )
        for kind in _kinds(view)
    )
    lines = (Content.assemble("  ", sign, " ", means) for sign, means in signs)
    return paragraphs(joined(kinds, "\n"), joined(lines, "\n"))


def _kinds(view: VoyageView) -> list[str]:
    """Those on the island, each with any that it may leave or send."""
    own = [foe.kind.id for foe in view.ashore().visit.fleet.foes]
    return list(
        dict.fromkeys(it for kind in own for it in (kind, *view.content.foes[kind].offspring))
    )


def _example(view: VoyageView) -> FoeLook:
    harmful = view.ashore().visit.fleet.harmful
    return cards.foe_look(view.content, harmful[0].kind.id) if harmful else FoeLook()


def _foe_card(view: VoyageView, kind: str, look: Look) -> Content:
    foes = (foe for foe in view.ashore().visit.fleet.foes if foe.kind.id == kind)
    return cards.foe_card(
        view.content, kind, look, joined((_standing(view, it) for it in foes), "\n")
    )


def _standing(view: VoyageView, foe: Foe) -> Content:
    moves = counted(foe_words.moves_to(foe, foe.path[-1]), "move(s)")
    taken = foe_words.arrival_words(view, foe)
    facts = (
        sentence(f"{foe_words.when(foe)} it {foe_words.next_act_words(view, foe)}"),
        f"It arrives {foe_words.place_name(view, foe.path[-1])} in {moves}"
        + (f", and takes {taken}." if taken else "."),
        f"Mines to its {foe.shield} do it no harm." if foe.shield else "",
        ""
        if foe.kind.is_friend
        else muted(
            f"{counted(foe.pips, 'hit(s)')} to sink, for {foe.worth} haul times the chain's length."
        ),
    )
    where = f" {foe_words.place_name(view, foe.cell)}" if foe.is_on_board else ""
    return joined((Content.styled(f"{foe_name(view, foe)}{where}.", "bold"), *facts))
