"""What the title learns behind its first frame: a mod's text, and whether the daily is done."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.home import mods_folder
from roguesweeper.ui.look.title_art import Logo


class News(NamedTuple):
    logo: Logo = Logo()
    voyage: str = "Three seas, or one if time is short. Never a guess."
    is_daily_done: bool = False


def read_news() -> News:
    """Its imports are late, since the title must draw before them."""
    from roguesweeper.campaign.story import seas_in_words
    from roguesweeper.storage.mod_looks import content_if_changed

    news = News(is_daily_done=_is_daily_done())
    if not (mods_folder().is_dir() and (content := content_if_changed("title", "voyage"))):
        return news
    title, seas = content.title, seas_in_words(content).capitalize()
    shorter = ", or one if time is short" if content.voyage.seas[1:] else ""
    return news._replace(
        logo=Logo(title.name or news.logo.name, title.motto or news.logo.motto),
        voyage=title.voyage or f"{seas}{shorter}. Never a guess.",
    )


def _is_daily_done() -> bool:
    """A damaged profile is reported when it is opened."""
    from roguesweeper.campaign.daily import daily_seed
    from roguesweeper.storage.documents import read
    from roguesweeper.storage.home import profile_path
    from roguesweeper.storage.profiles import read_profile

    with suppress(BadInput):
        profile, seed = read(profile_path(), read_profile), daily_seed(datetime.now(UTC).date())
        return profile.dailies.get(seed) in profile.paid or any(
            past.seed == seed for past in profile.history
        )
    return False
