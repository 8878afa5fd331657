"""Where the foes will be after each of the next moves, if none is sunk."""

from roguesweeper.foes.fleet import Fleet, FoeTurn


class Timeline:
    """It is kept from move to move, and worked out again only when a foe is struck."""

    def __init__(self) -> None:
        self.fleets: list[Fleet] = []
        """The first is the present one."""
        self.foe_turns: list[list[FoeTurn]] = []
        """What each fleet does after the move that is made in sight of it."""

    def follow(self, fleet: Fleet, moves: int) -> None:
        if fleet in self.fleets[:2]:
            passed = self.fleets.index(fleet)
            del self.fleets[:passed], self.foe_turns[:passed]
        else:
            self.fleets, self.foe_turns = [fleet], []
        while len(self.foe_turns) < moves and self.fleets[-1].foes:
            later, foe_turns = self.fleets[-1].advanced()
            self.fleets.append(later)
            self.foe_turns.append(foe_turns)
