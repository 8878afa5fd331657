"""Where the foes will be after each of the next moves, if none is sunk."""

from roguesweeper.foes.fleet import Deed, Fleet


class Timeline:
    """It is kept from move to move, and worked out again only when a foe is struck."""

    def __init__(self) -> None:
        self.fleets: list[Fleet] = []
        """The first is the present one."""
        self.deeds: list[list[Deed]] = []
        """What each fleet does after the move that is made in sight of it."""

    def follow(self, fleet: Fleet, moves: int) -> None:
        if fleet in self.fleets[:2]:
            passed = self.fleets.index(fleet)
            del self.fleets[:passed], self.deeds[:passed]
        else:
            self.fleets, self.deeds = [fleet], []
        while len(self.deeds) < moves and self.fleets[-1].foes:
            later, deeds = self.fleets[-1].advanced()
            self.fleets.append(later)
            self.deeds.append(deeds)
