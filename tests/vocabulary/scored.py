"""A scored island with a bay for each grade of dig. Any cell opened adds 1 haul."""

from dataclasses import replace

from roguesweeper.campaign.score import Share
from roguesweeper.engine.actions import Dig
from roguesweeper.packs.terms import Goal
from tests.vocabulary.scenes import after, island
from tests.voyages import changed

BAYS = """
    X*.*.~*..*~*..*~$*~.*
    .....~....~....~..~..
    L....................
"""
ONE_TWO_ONE, ONE_ONE, SECOND_ONE_ONE = Dig((0, 2)), Dig((0, 8)), Dig((0, 13))
GOAL, PLAIN = Dig((0, 0)), Dig((0, 4))
"""Both are plain after the 1-2-1."""
CHEST, LUCKY, HIT = Dig((0, 16)), Dig((0, 19)), Dig((0, 20))


def scored(relic="", quota=0, bonus_at=0, wind=1, drawing=BAYS, **scene):
    voyage = island(drawing, relic, goal=Goal.CROSSING, **scene)
    terms = {"quota": quota, "bonus_at": bonus_at, "shares": {"landing": Share(wind=wind)}}
    score = replace(voyage.view.visit.score, **terms)
    return changed(voyage, visit=replace(voyage.view.visit, score=score))


def score_after(voyage, *actions):
    """The haul and the wind."""
    score = after(voyage, *actions).visit.score
    return score.haul, score.wind


def on(trigger, effect, more=""):
    return f'[[relics.charm.reactions]]\non = "{trigger}"\ndo = [{{ {effect} }}]\n{more}'


def relic(name, powers=""):
    return f'[relics.{name}]\nname = "{name.title()}"\nprice = 40\n{powers}\n'
