"""A bot that chooses each action of a voyage, from the view alone."""

from roguesweeper.campaign.actions import Action, Pick, Travel
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.random import Rng
from roguesweeper.simulation.captains import rates, trading
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.island_play import IslandPlay
from roguesweeper.simulation.captains.route_choice import RouteChoice
from roguesweeper.simulation.captains.styles import Style
from roguesweeper.simulation.captains.yields import Yields


class Captain:
    def __init__(self, style: Style, seed: str, build: str | None = None) -> None:
        """`build` names a tag whose relics and tools the captain prefers."""
        self._style, self._seed, self._build = style, seed, build
        self._plays: dict[tuple[int, int, int], IslandPlay] = {}
        self._yields: Yields | None = None
        self._arranged: tuple[object, ...] = ()

    @property
    def forced_guesses(self) -> int:
        """How often it had to dig with no cell proved safe."""
        return sum(play.forced_guesses for play in self._plays.values())

    def choose(self, view: VoyageView) -> Action:
        if view.phase is Phase.ENDED:
            raise Refused("The voyage is over.")
        if view.phase is Phase.ISLAND:
            return self._play_here(view).choose(view)
        if view.picks:
            return Pick(self._gear_value(view).best_pick(view)[0])
        gear_value = self._gear_value(view)
        if self._style.chooses_at_random and (action := self._at_random(view, gear_value)):
            return action
        if view.offers:
            return trading.answer_offer(gear_value, view.offers[0])
        rack = view.relics, view.levels, view.lifted, rates.port_before_boss(view)
        if rack != self._arranged and not (view.port or view.event):
            if move := trading.rearrange(gear_value):
                return move
            self._arranged = rack
        if view.port:
            return trading.trade(gear_value, view.port)
        if view.event:
            return trading.answer_event(gear_value, view.event)
        return Travel(RouteChoice(gear_value).best_lane())

    def _at_random(self, view: VoyageView, gear_value: GearValue) -> Action | None:
        rng = Rng.of(self._seed, "whim", view.actions)
        if view.offers:
            return trading.take_any(gear_value, view.offers[0], rng)
        if view.port:
            return trading.buy_any(gear_value, view.port, rng)
        return Travel(rng.choice(view.onward)) if view.phase is Phase.CHART else None

    def _gear_value(self, view: VoyageView) -> GearValue:
        self._yields = self._yields or Yields(view.content, self._style)
        return GearValue(view, self._style, self._build, self._yields)

    def _play_here(self, view: VoyageView) -> IslandPlay:
        place = view.sea, len(view.path), view.stage
        if place not in self._plays:
            rng = Rng.of(self._seed, "captain", *place)
            self._plays[place] = IslandPlay(view, self._gear_value(view), rng)
        return self._plays[place]
