"""The handlers of effects on the racks of relics and tools."""

from roguesweeper.campaign import loot, racks, refits
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers import picks
from roguesweeper.campaign.powers.effects.handlers import (
    HANDLERS,
    Doing,
    Occasion,
    handles,
    its_amount,
    just_one,
)
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.campaign.turn_events import Silenced, SilencesEnded
from roguesweeper.packs.vocabulary.effects import gear as words
from roguesweeper.packs.vocabulary.picks import Which

_ABOARD = "You already have that relic."


def candidates(effect: words.PickingEffect, occasion: Occasion) -> list[str]:
    """The relics or tools among which the effect picks."""
    picking = HANDLERS[type(effect)].picks
    assert picking, "a word that picks says among what"
    among, relics = picking[1](effect, occasion), occasion.view.content.relics
    if isinstance(effect, words.Recharge | words.Drain):
        return [tool for tool in among if effect.tool in (None, tool)]
    return [relic for relic in among if effect.tag in (None, *relics[relic].tags)]


def picked(effect: words.PickingEffect, occasion: Occasion) -> list[str]:
    """Those that it is done to. Where the player is to choose, the first stand in for them."""
    view, among = occasion.view, candidates(effect, occasion)
    if not isinstance(effect, words.Recharge | words.Drain):
        return picks.picked(view, effect, occasion.owner, among.__contains__)
    if effect.which == "random":
        return picks.shuffled(view, occasion.owner, among)[:1]
    if isinstance(effect, words.Drain):
        return sorted(among, key=lambda tool: -view.tools[tool])[:1]
    if effect.tools == "this":
        return [tool for tool in among if tool == occasion.moment.tool]
    return among if effect.tools == "all" else sorted(among, key=view.tools.__getitem__)[:1]


def _still_picked(effect: words.PickingEffect, doing: Doing) -> list[str]:
    """A cost is picked in the view in which it was shown, and some may have gone since."""
    return [it for it in picked(effect, doing) if it in doing.turn.view.held(effect.RACK)]


def _number_picked(effect: words.PickingEffect, occasion: Occasion) -> int:
    return len(picked(effect, occasion))


def _has_it(effect: words.Drawing, occasion: Occasion) -> str | None:
    return _ABOARD if effect.relic in occasion.view.relics else None


@handles(words.OfferRelic, wasted=_has_it)
def _offer_relic(effect: words.OfferRelic, doing: Doing) -> None:
    loot.offer(doing.turn, "relics", effect.choices, effect.relic, effect.admits)


@handles(words.GainRelic, takes=(Loss.RELIC_SLOTS, just_one), lacks=_has_it)
def _gain_relic(effect: words.GainRelic, doing: Doing) -> None:
    racks.give(doing.turn, effect.relic or loot.draw_relic_by_seed(doing.turn, effect.admits))


def _can_go(effect: words.LoseRelic | words.TransformRelic, occasion: Occasion) -> list[str]:
    """One whose slots the rest need is passed over."""
    view = occasion.view
    if effect.which in (Which.THIS, Which.ALL):
        return list(view.relics)
    return [it for it in view.relics if not racks.would_overfill(view, Item("relics", it))]


def _too_few(effect: words.LoseRelic | words.TransformRelic, occasion: Occasion) -> str | None:
    if len(picked(effect, occasion)) >= effect.count:
        return None
    return "You have too few such relics." if occasion.view.relics else "You have no relic to give."


@handles(
    words.LoseRelic, takes=(Loss.RELICS, _number_picked), lacks=_too_few, picks=("give up", _can_go)
)
def _lose_relic(effect: words.LoseRelic, doing: Doing) -> None:
    for relic in _still_picked(effect, doing):
        racks.lose(doing.turn, Item("relics", relic))


@handles(
    words.TransformRelic,
    takes=(Loss.RELICS, _number_picked),
    lacks=_too_few,
    wasted=lambda effect, occasion: _ABOARD if effect.into in occasion.view.relics else None,
    picks=("give up", _can_go),
)
def _transform_relic(effect: words.TransformRelic, doing: Doing) -> None:
    for relic in _still_picked(effect, doing):
        other = effect.into or loot.draw_relic_by_seed(
            doing.turn, lambda rarity, _: effect.rarity in (None, rarity)
        )
        racks.give(doing.turn, other, replacing=relic)


@handles(
    words.ImproveRelic,
    wasted=lambda effect, at: None if picked(effect, at) else "No relic aboard can be improved.",
    picks=("improve", lambda _, at: [*filter(at.view.can_be_improved, at.view.relics)]),
)
def _improve_relic(effect: words.ImproveRelic, doing: Doing) -> None:
    for relic in picked(effect, doing):
        refits.improve(doing.turn, relic)


@handles(
    words.LiftCurse,
    wasted=lambda effect, at: None if picked(effect, at) else "You bear no curse.",
    picks=("lift the curse of", lambda _, at: [*filter(at.view.is_cursed, at.view.relics)]),
)
def _lift_curse(effect: words.LiftCurse, doing: Doing) -> None:
    for relic in picked(effect, doing):
        refits.lift(doing.turn, relic)


def _working(effect: words.SilenceRelic, occasion: Occasion) -> list[str]:
    view = occasion.view
    return [relic for relic in view.relics if view.visit and not view.is_silenced(relic)]


@handles(
    words.SilenceRelic,
    takes=(Loss.SILENCE, _number_picked),
    lacks=lambda effect, at: None if picked(effect, at) else "You have no relic to silence.",
    picks=("silence", _working),
)
def _silence_relic(effect: words.SilenceRelic, doing: Doing) -> None:
    turn = doing.turn
    relics = [it for it in _still_picked(effect, doing) if not turn.view.is_silenced(it)]
    turn.update_visit(silenced=(*turn.visit.silenced, *relics))
    turn.events += map(Silenced, relics)


@handles(
    words.EndSilences,
    wasted=lambda _, at: None if at.view.ashore().visit.silenced else "No relic is silenced.",
)
def _end_silences(effect: words.EndSilences, doing: Doing) -> None:
    if doing.turn.visit.silenced:
        doing.turn.update_visit(silenced=())
        doing.turn.events.append(SilencesEnded())


def _rack_is_longest(effect: words.GainSlot, occasion: Occasion) -> str | None:
    return None if refits.has_room_for_a_slot(occasion.view) else "The rack can hold no more slots."


@handles(words.GainSlot, wasted=_rack_is_longest)
def _gain_slot(effect: words.GainSlot, doing: Doing) -> None:
    refits.add_slot(doing.turn)


@handles(words.OfferTool)
def _offer_tool(effect: words.OfferTool, doing: Doing) -> None:
    loot.offer(doing.turn, "tools", effect.choices, effect.tool)


def _not_full(effect: words.Recharge, occasion: Occasion) -> list[str]:
    view = occasion.view
    tools = (it for it in view.tools if effect.family in (None, view.content.tools[it].family))
    return [tool for tool in tools if racks.missing_charges(view, tool)]


@handles(words.Recharge, picks=("recharge", _not_full))
def _recharge(effect: words.Recharge, doing: Doing) -> None:
    for tool in picked(effect, doing):
        doing.turn.change_charges(tool, doing.amount(effect.amount))


def _can_pay(effect: words.Drain, occasion: Occasion) -> list[str]:
    """Picking an emptier tool must not make the price less."""
    tools = {it: left for it, left in occasion.view.tools.items() if effect.tool in (None, it)}
    enough = min(occasion.amount(effect.amount), max(tools.values(), default=0))
    return [tool for tool, left in tools.items() if left >= max(1, enough)]


def _too_few_charges(effect: words.Drain, occasion: Occasion) -> str | None:
    held = sum(occasion.view.tools[tool] for tool in picked(effect, occasion))
    return None if held >= occasion.amount(effect.amount) else "No tool has that many charges."


@handles(
    words.Drain, takes=(Loss.CHARGES, its_amount), lacks=_too_few_charges, picks=("drain", _can_pay)
)
def _drain(effect: words.Drain, doing: Doing) -> None:
    for tool in _still_picked(effect, doing):
        doing.turn.change_charges(tool, -doing.amount(effect.amount))
