"""Which entries have their modifiers and reactions in play, and in what order."""

from collections import deque
from collections.abc import Iterator

from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Source
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.entry import Powers

InPlay = tuple[tuple[Source, Powers], ...]

_STEPS = {"previous": -1, "next": 1}
_latest: deque[tuple[Content, object, InPlay]] = deque(maxlen=1)
"""One dig asks dozens of times, and seldom changes the answer."""


def in_play(view: VoyageView) -> InPlay:
    """In the order in which they act: island, foes, sea, ranks, ship, relics, tools, mode."""
    ashore = view.visit and (view.stop, view.visit.silenced, _foes_on_board(view))
    gear = view.relics, view.levels, view.lifted, tuple(view.tools)
    terms = ashore, view.sea, view.rank, view.ship, gear, view.mode
    for content, then, found in tuple(_latest):
        if content is view.content and then == terms:
            return found
    found = tuple(_sources(view))
    _latest.append((view.content, terms, found))
    return found


def _sources(view: VoyageView) -> Iterator[tuple[Source, Powers]]:
    """Whatever this reads of the view must be among the terms above."""
    content = view.content
    if view.visit and (stop := view.stop):
        yield Source("bosses" if view.at_boss else "islands", stop.entry), stop.template(content)
    for foe in _foes_on_board(view):
        yield Source("foes", foe), content.foes[foe]
    sea = view.sea_id
    yield Source("seas", sea), content.seas[sea]
    for name, rank in content.ranks.items():
        if rank.level <= view.rank:
            yield Source("ranks", name), rank
    yield Source("ships", view.ship), content.ships[view.ship]
    for place, relic in enumerate(view.relics):
        yield Source("relics", relic), relic_powers(view, place)
    for tool in view.tools:
        yield Source("tools", tool), content.tools[tool]
    if challenge := view.mode.challenge:
        yield Source("challenges", challenge), content.challenges[challenge]
    for assist in view.mode.assists:
        yield Source("assists", assist), content.assists[assist]


def _foes_on_board(view: VoyageView) -> tuple[str, ...]:
    """Each kind once, however many there are of it."""
    foes = view.visit.fleet.foes if view.visit else ()
    return tuple({foe.kind.id: None for foe in foes if foe.step >= 0}) if foes else ()


def relic_powers(view: VoyageView, place: int) -> Powers:
    """What the relic at that place in the rack does, at its level, with its curse and repeats."""
    name = view.relics[place]
    relic, level = view.content.relics[name], view.level(name)
    if view.is_silenced(name):
        left = relic.powers_while_silenced[level]
        return left.beside(relic.curse) if relic.curse and view.is_cursed(name) else left
    own = relic.cursed_powers[level] if view.is_cursed(name) else relic.powers_at(level)
    if not relic.repeats or (other := repeated(view, place)) is None:
        return own
    return own.beside(view.content.relics[other].repeatable_powers[view.level(other)])


def repeated(view: VoyageView, place: int) -> str | None:
    """The relic that the one at that place repeats, through any others that repeat in turn."""
    passed: set[int] = set()
    while 0 <= place < len(view.relics) and place not in passed:
        if view.is_silenced(view.relics[place]):
            return None
        if (side := view.content.relics[view.relics[place]].repeats) is None:
            return view.relics[place] if passed else None
        passed.add(place)
        place += _STEPS[side]
    return None
