"""How far each reaction has come toward its `every` and its limit, and how its chances fall."""

from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn, added
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.reactions import Reaction


def forget_uses(turn: Turn, span: str) -> None:
    """Start afresh the limits that hold for an "island" or a "sea"."""
    uses = turn.view.uses
    turn.update(uses={key: used for key, used in uses.items() if not key.startswith(f"{span} ")})


def forget_own_uses(turn: Turn, source: Source) -> None:
    """Start afresh the counts of a source whose reactions are no longer the same ones."""
    uses, name = turn.view.uses, f" {source.table}.{source.id} "
    turn.update(uses={key: used for key, used in uses.items() if name not in key})


def uses_left(view: VoyageView, source: Source, number: int, reaction: Reaction) -> int | None:
    """How often a source's nth reaction may still fire; None if it has no limit."""
    if reaction.limit is None:
        return None
    return reaction.limit.times - view.uses.get(_key(reaction.limit.per, source, number), 0)


def progress(view: VoyageView, source: Source, number: int, reaction: Reaction) -> int:
    """How far a source's nth reaction has come toward its `every`."""
    return view.uses.get(_key("every", source, number), 0) % reaction.every


def count_use(turn: Turn, span: str, source: Source, number: int) -> None:
    turn.update(uses=added(turn.view.uses, _key(span, source, number), 1))


def comes_up(turn: Turn, source: Source, number: int, reaction: Reaction) -> bool:
    """Toss the reaction's `chance`. The seed decides, so no reload or rehearsal changes it."""
    key = _key("chance", source, number)
    count_use(turn, "chance", source, number)
    return Rng.of(turn.view.seed, key, turn.view.uses[key]).chance(reaction.chance)


def _key(span: str, source: Source, number: int) -> str:
    return f"{span} {source.table}.{source.id} {number}"
