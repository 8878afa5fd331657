"""Who is new to the game. Their first screens leave out what does not matter yet."""

from roguesweeper.campaign.profile import Profile
from roguesweeper.session import Session


def has_never_sailed(profile: Profile) -> bool:
    return not (profile.voyages or profile.rank or profile.unlocked or profile.pearls)


def is_second_chart(session: Session) -> bool:
    """The first that a new player sees with all its signs."""
    view = session.view
    is_early = len(view.path) == 1 and not view.sea
    return bool(session.name) and is_early and has_never_sailed(session.profile)


def is_first_landfall(session: Session) -> bool:
    """From setting out until the player's first island ever is left.

    Lessons and trials have no name, and a voyage that starts with relics needs their words.
    """
    view = session.view
    is_early = len(view.path) <= bool(view.visit) and not (view.sea or view.relics)
    return bool(session.name) and is_early and has_never_sailed(session.profile)
