"""Logged play for tests, on the island with a bay for each grade of dig."""

from roguesweeper.campaign import trial
from roguesweeper.campaign.voyage import apply
from roguesweeper.packs.library import base_content
from roguesweeper.review.of_voyage import Played, extended, taken_up
from roguesweeper.session import Session
from tests.saved_runs import put_run
from tests.vocabulary.scored import scored

FOUGHT = ("coopers_bay", "crusted_neck", "misers_hook")
"""Islands of the base game that have foes."""


def landed_at(island, seed):
    content = base_content()
    return trial.trial(content, [trial.find_subject(content, f"island:{island}")], seed)


def log_after(*actions, voyage=None):
    voyage = voyage or scored()
    log = taken_up(voyage, None)
    for action in actions:
        after, events = apply(voyage, action)
        log, voyage = extended(log, Played(voyage, action, after, events)), after
    return log


def play_run(name, *actions):
    """Play a new run of that name, close it, and return its session."""
    put_run(name, scored())
    return play_on(name, *actions)


def play_on(name, *actions):
    with Session.open(name) as session:
        for action in actions:
            session.act(action)
    return session
