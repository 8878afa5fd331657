"""The boxes that open over an island: introductions and questions."""

from collections.abc import Collection, Sequence
from itertools import chain

from textual.content import Content

from roguesweeper.campaign.ashore import goal
from roguesweeper.campaign.ashore.hints import ONLY_INSIGHTS
from roguesweeper.campaign.ashore.peril import Peril
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Arrived, Event, Met, Source
from roguesweeper.engine.english import listed, sentence
from roguesweeper.ui import cards
from roguesweeper.ui.island.foe_topics import firing_card, path_key
from roguesweeper.ui.island.words import stage_name, template_of
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.kit.dialogs import Confirm, Notice
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import portrait
from roguesweeper.ui.run.foe_narration import speech, the_foe
from roguesweeper.ui.widgets.typeset import flavour, joined, paragraphs, side_by_side, wrapped

_CARD_WIDTH = 70
_PAGE_WIDTH = _CARD_WIDTH - 8
"""Inside the border, the padding and a scroll bar."""
_GAP, _NARROWEST_CAPTION = 2, 24


def last_move(view: VoyageView, peril: Peril, verb: str, noun: str) -> Confirm:
    """Before a move that would sink the boat."""
    names = list(dict.fromkeys(the_foe(view, it.foe_turn.before) for it in peril.threats))
    takes = f"{listed(names)} take{'' if len(names) > 1 else 's'} the last of the hull after"
    words = takes if names else "the storm takes the last of the hull with"
    warning = Content.styled(sentence(f"{words} this {noun}"), "bold $bad")
    return Confirm(f"{verb}, and sink?", warning, yes=f"{verb} anyway", no="Hold back")


def show_an_insight() -> Confirm:
    text = f"{ONLY_INSIGHTS} One that a hint shows adds no wind. The others still pay."
    return Confirm("Show an insight?", text, "Show one", "Keep looking")


def introductions(
    view: VoyageView, events: Sequence[Event], known: Collection[str], look: Look, keymap: Keymap
) -> list[Notice]:
    """A notice for a boss, and for each special kind, rule and foe that is not `known`."""
    content = view.content
    met = [event.source for event in events if isinstance(event, Met)]
    plain = Source("mines", content.voyage.plain_mine)
    new = [source for source in met if ".".join(source) not in known and source != plain]
    kinds = {"mines": ("A new mine", cards.mine_card), "rules": ("A new rule", cards.rule_card)}
    notices = [
        Notice(kinds[table][0], kinds[table][1](content, name, look), _CARD_WIDTH)
        for table, name in new
        if table in kinds
    ]
    foes = [name for table, name in new if table == "foes"]
    # What is known grows only when a voyage ends, so this one's earlier islands count too.
    earlier = {*known, *view.record.met} - {".".join(source) for source in new}
    are_the_first = not any(name.startswith("foes.") for name in earlier)
    arrived = any(isinstance(event, Arrived) for event in events)
    meets_boss = arrived and view.at_boss
    if meets_boss and not are_the_first:
        # The boss's notice has the rules of its own foes, but not of those that they bring.
        own = template_of(view).foes
        brought = (content.foes[it].offspring if it in own else (it,) for it in foes)
        foes = list(dict.fromkeys(chain.from_iterable(brought)))
    for name in foes:
        heading = "A friend" if content.foes[name].friend else "A new foe"
        offspring = dict.fromkeys(content.foes[name].offspring)
        # A boss's own notice has just shown its picture.
        is_pictured = not (view.at_boss and name in template_of(view).foes)
        card = cards.foe_card(content, name, look, pictured=is_pictured)
        key = path_key(view, look) if are_the_first and name == foes[0] else ""
        text = paragraphs(card, key, *(cards.foe_card(content, it, look) for it in offspring))
        notices.append(Notice(heading, text, _CARD_WIDTH))
    if foes and are_the_first:
        notices.append(Notice("Firing", firing_card(view, look, keymap), _CARD_WIDTH))
    return [_boss(view, look), *notices] if meets_boss else notices


def _boss(view: VoyageView, look: Look) -> Notice:
    boss, content = template_of(view), view.content
    foes = [content.foes[foe] for foe in dict.fromkeys(boss.foes)]
    greetings = (speech(foe.says.arriving) for foe in foes if foe.says)
    caption = paragraphs(
        joined((flavour(boss.flavour), *greetings), "\n"),
        f"{goal.instruction(view)} To sail before that ends the voyage.",
    )
    rules = (
        Content.assemble((f"{foe.name}. " * (foe.name != boss.name), "bold"), foe.describe(content))
        for foe in foes
    )
    twist = boss.describe(content)
    text = paragraphs(
        _captioned(portrait(content, boss, look, "bold $bad"), caption),
        joined(rules, "\n"),
        Content.assemble(("Twist. ", "bold $bad"), twist) if twist else "",
        "The goal leads on to fresh ground." if view.next_stage else "",
    )
    heading = f"Stage {view.stage + 1}" if view.stage else "Boss"
    return Notice(f"{heading}: {stage_name(view, view.stage)}", text, _CARD_WIDTH)


def _captioned(picture: Content, caption: Content) -> Content:
    """Side by side, unless the picture is too wide."""
    room = _PAGE_WIDTH - _GAP - max(line.cell_length for line in picture.split(allow_blank=True))
    if not picture or room < _NARROWEST_CAPTION:
        return joined((picture, caption), "\n")
    return side_by_side((picture, Content("\n").join(wrapped(caption, room))), _GAP)
