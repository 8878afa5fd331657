"""A captain: a view in, an action out."""

from roguesweeper.campaign.actions import Action, Travel
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.random import Rng
from roguesweeper.simulation.captains import trading
from roguesweeper.simulation.captains.party import Party
from roguesweeper.simulation.captains.pilot import Pilot
from roguesweeper.simulation.captains.purser import Purser
from roguesweeper.simulation.captains.styles import Style


class Captain:
    def __init__(self, style: Style, seed: str, build: str | None = None) -> None:
        """`build` names a build whose relics and tools the captain prefers."""
        self._style, self._seed, self._build = style, seed, build
        self._parties: dict[tuple[int, int], Party] = {}

    @property
    def forced_guesses(self) -> int:
        """How often it had to dig with no cell proved safe."""
        return sum(party.forced_guesses for party in self._parties.values())

    def choose(self, view: VoyageView) -> Action:
        if view.phase is Phase.ENDED:
            raise Refused("The voyage is over.")
        if view.phase is Phase.ISLAND:
            return self._party(view).choose(view)
        purser = Purser(view, self._style, self._build)
        if view.offers:
            return trading.answer_offer(purser)
        if view.port:
            return trading.trade(purser, view.port)
        if view.event:
            return trading.answer_event(purser, view.event)
        return Travel(Pilot(purser).best_lane())

    def _party(self, view: VoyageView) -> Party:
        place = view.sea, len(view.path)
        if place not in self._parties:
            rng = Rng.of(self._seed, "captain", *place)
            self._parties[place] = Party(view, self._style, self._build, rng)
        return self._parties[place]
