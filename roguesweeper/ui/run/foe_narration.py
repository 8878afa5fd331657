"""What a chain and the foes did, in words."""

from collections.abc import Sequence

from textual.content import Content

from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import (
    ChainFired,
    Event,
    FoeBattered,
    FoeHit,
    FoeMoved,
    FoeSunk,
)
from roguesweeper.engine.english import counted, listed, with_article
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.fleet import Blow, Foe, FoeTurn
from roguesweeper.ui.widgets.typeset import joined


def foe_name(view: VoyageView, foe: Foe) -> str:
    return view.content.foes[foe.kind.id].name


def the_foe(view: VoyageView, foe: Foe) -> str:
    """A boss has a name of its own, which takes no article."""
    name = foe_name(view, foe)
    is_boss = any(foe.kind.id in boss.foes for boss in view.content.bosses.values())
    return name if is_boss else f"the {name}"


def chain_length(events: Sequence[Event]) -> int:
    return next((len(it.blasts) for it in events if isinstance(it, ChainFired)), 0)


def chain_words(chain: ChainFired) -> Content:
    first, *others = chain.blasts
    words = f"A chain of {len(chain.blasts)}" if others else f"Fired {cell_name(first.mine)}"
    return Content.styled(words, "bold")


def hit_words(view: VoyageView, hit: FoeHit, later: Sequence[Event]) -> Content:
    """Only the last blow that a foe takes is told."""
    foe = hit.blow.foe
    if any(isinstance(it, FoeHit | FoeSunk) and it.blow.foe.number == foe.number for it in later):
        return Content()
    left = counted(foe.pips - hit.blow.force, "more hit(s)")
    if foe.kind.is_friend:
        return Content.styled(f"The blast hits the {foe_name(view, foe)}!", "$bad")
    return Content(f"{foe_name(view, foe)} is hit; {left} will sink it.")


def sinking_words(view: VoyageView, sinking: FoeSunk) -> Content:
    foe, name = sinking.blow.foe, foe_name(view, sinking.blow.foe)
    if foe.kind.is_friend:
        return Content.styled(f"The blast sinks the {name}", "bold $bad")
    left = listed(with_article(foe_name(view, it)) for it in sinking.blow.splinters)
    sunk = Content.styled(f"{name} sunk{', leaving ' + left if left else ''}!", "bold $good")
    return joined((sunk, reckoning(foe, sinking.chain)))


def battering_words(view: VoyageView, blow: Blow) -> Content:
    name = the_foe(view, blow.foe)
    if not blow.sinks:
        return Content(f"The wave hits {name} too.")
    left = listed(with_article(foe_name(view, it)) for it in blow.splinters)
    return Content.styled(f"The wave sinks {name}{', leaving ' + left if left else ''}.", "bold")


def volley(events: Sequence[Event]) -> list[FoeSunk]:
    """The sinkings that one sentence can tell: two or more, plain, and paid for the same chain."""
    sunk = [it for it in events if isinstance(it, FoeSunk) and it.chain]
    plain = [it for it in sunk if not (it.blow.foe.kind.is_friend or it.blow.splinters)]
    return plain if len(plain) > 1 and len({it.chain for it in plain}) == 1 else []


def volley_words(sinkings: Sequence[FoeSunk]) -> Content:
    steps = " + ".join(str(it.blow.foe.worth) for it in sinkings)
    sunk = Content.styled(f"{len(sinkings)} foes sunk!", "bold $good")
    return joined((sunk, f"({steps}) steps × chain {sinkings[0].chain}"))


def reckoning(foe: Foe, chain: int) -> str:
    """The two factors of what sinking it adds."""
    steps = "1 (it has lapped)" if foe.has_lapped else counted(foe.worth, "step(s)")
    return f"{steps} × chain {chain}"


def hindrance_words(view: VoyageView, moved: FoeMoved) -> Content:
    before, after = moved.before, moved.after
    how = {
        "pushed": f"pushed back {counted(before.step - after.step, 'step(s)')}",
        "held": f"held for {counted(after.wait - before.wait, 'move(s)')}",
        "lured": f"lured, and has {counted(after.steps_left, 'step(s)')} to go",
    }[moved.how]
    return Content.assemble((foe_name(view, after), "bold"), f" is {how}.")


def foe_turn_words(view: VoyageView, foe_turn: FoeTurn) -> Content:
    """Without a full stop. Empty for a mere step, which the board shows."""
    foe = foe_turn.before
    name, tone = foe_name(view, foe), "bold $good" if foe.kind.is_friend else "bold $bad"
    if foe_turn.has_arrived:
        again = ", and starts again" if foe_turn.after else ""
        return Content.styled(f"{name} arrives{again}", tone)
    if foe_turn.act is None:
        return Content.assemble((name, tone), " comes in")
    acts, shields = view.content.foes[foe.kind.id].acts, foe.next_act.shields
    done = (
        f"sends {with_article(foe_name(view, foe_turn.sent))}" if foe_turn.sent else "",
        f"shields its {shields} side" if shields else "",
        "dives" if foe.next_act.dives else "comes up" if foe.is_submerged else "",
        "mends" if foe_turn.after and foe_turn.after.pips > foe.pips else "",
        "strikes" if acts and acts[foe_turn.act].do else "",
    )
    return (
        Content.assemble((name, tone), f" {listed(filter(None, done))}") if any(done) else Content()
    )


def speech(words: str) -> Content:
    return Content.styled(f'"{words}"' if words else "", "italic $prize")


def cries(view: VoyageView, events: Sequence[Event]) -> Content:
    """What each foe says on being sunk or, if it is still afloat, on falling to half its pips."""
    said = {}
    for blow in (it.blow for it in events if isinstance(it, FoeHit | FoeSunk | FoeBattered)):
        foe, says = blow.foe, view.content.foes[blow.foe.kind.id].says
        if says and foe.pips - blow.force <= foe.kind.pips // 2 < foe.pips:
            said[foe.number] = says.wounded
        if says and blow.sinks:
            said[foe.number] = says.sunk
    return joined(map(speech, said.values()))
