"""A small island whose mines are all plainly proved, and foes to send across it."""

from dataclasses import replace

from roguesweeper.campaign.actions import Fire
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.paths import through
from tests.vocabulary.scenes import island
from tests.voyages import changed, without_luck

RANGE = """
    ...........$X
    .*.***..K..*.
    .............
    L............
"""
"""The two lower rows are open. B2 lies alone, D2 to F2 make a chain, and I2 is a keg."""
LONE, FIRST, KEG = (1, 1), (1, 3), (1, 8)
CHAIN = [Flag((1, 4)), Flag((1, 5)), Fire(FIRST)]
WAITS = [Dig((0, column)) for column in range(10)]
"""Moves that open one cell each, and do nothing else."""
TOP_ROW = through([(0, 0), (0, 11)])
"""To the chest."""

FOES = """
[foes.raider]
name = "Raider"
symbol = "r"
on_arrival = [{ effect = "destroy_chest" }]
[foes.boarder]
name = "Boarder"
symbol = "b"
aim = "boat"
on_arrival = [{ effect = "damage", amount = 1 }]
"""


def foe(name, powers=""):
    return f'[foes.{name}]\nname = "{name.title()}"\nsymbol = "x"\n{powers}\n'


def with_foes(voyage, *placed, path=TOP_ROW):
    """Each is its kind, and how many steps along the path it stands."""
    content, visit = voyage.view.content, voyage.view.visit
    foes = [
        replace(Foe.setting_out(number, content.foe_kind(kind), path, delay=0), step=step)
        for number, (kind, step) in enumerate(placed)
    ]
    fleet = Fleet.of(foes, laps=visit.goal.rules.sinks_foes)
    return changed(voyage, visit=replace(visit, fleet=fleet))


def on_the_range(*placed, extra="", path=TOP_ROW, tide=20, **scene):
    voyage = without_luck(island(RANGE, extra=FOES + extra, tide=tide, **scene))
    return with_foes(voyage, *placed, path=path)


def steps(view):
    return [it.step for it in view.visit.fleet.foes]
