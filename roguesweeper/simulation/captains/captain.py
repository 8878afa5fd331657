"""A bot that chooses each action of a voyage, from the view alone."""

from collections.abc import Hashable

from roguesweeper.campaign.actions import Action, Pick, Travel
from roguesweeper.campaign.powers.choosing import choosable
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.random import Rng
from roguesweeper.simulation.captains import trading
from roguesweeper.simulation.captains.gear_value import GearValue, Yield
from roguesweeper.simulation.captains.island_play import IslandPlay
from roguesweeper.simulation.captains.route_choice import RouteChoice
from roguesweeper.simulation.captains.styles import Style


class Captain:
    def __init__(self, style: Style, seed: str, build: str | None = None) -> None:
        """`build` names a tag whose relics and tools the captain prefers."""
        self._style, self._seed, self._build = style, seed, build
        self._plays: dict[tuple[int, int, int], IslandPlay] = {}
        self._memo: dict[Hashable, tuple[Yield, Yield, float]] = {}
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
            return Pick(choosable(view)[-1])
        gear_value = self._gear_value(view)
        if view.offers:
            return trading.answer_offer(gear_value, view.offers[0])
        if (rack := (view.relics, view.levels, view.lifted)) != self._arranged:
            if move := trading.rearrange(gear_value):
                return move
            self._arranged = rack
        if view.port:
            return trading.trade(gear_value, view.port)
        if view.event:
            return trading.answer_event(gear_value, view.event)
        return Travel(RouteChoice(gear_value).best_lane())

    def _gear_value(self, view: VoyageView) -> GearValue:
        return GearValue(view, self._style, self._build, self._memo)

    def _play_here(self, view: VoyageView) -> IslandPlay:
        place = view.sea, len(view.path), view.stage
        if place not in self._plays:
            rng = Rng.of(self._seed, "captain", *place)
            self._plays[place] = IslandPlay(view, self._gear_value(view), rng)
        return self._plays[place]
