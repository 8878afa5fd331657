"""A sky that an event or a passage names is the one behind its picture."""

from typing import get_args

from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.story import ToldPassage
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.models.sprites import SkyName
from roguesweeper.packs.models.story import Passage
from roguesweeper.ui.pictures.scenes import SKIES
from roguesweeper.ui.voyage.tale import TaleScreen
from roguesweeper.ui.widgets.drawn import Painting
from tests.saved_runs import voyage_in
from tests.ui.driving import playing
from tests.ui.voyage.sailing import aboard
from tests.vocabulary.words import each
from tests.voyages import at_stop, small_content

NAMES = [(name,) for name in get_args(SkyName)]
BUOY = """
[sprites.buoy]
pixels = "x"
colours = { x = "#ff0000" }

[events.buoy]
name = "Buoy"
text = "It bobs."
sprite = "buoy"
choices = [{ label = "Sail on" }]
"""


def skies_shown(player):
    """Those whose highest colour is in the top line of the picture."""
    line = player.strips()[player.screen.query_one(Painting).region.y]
    colours = {it.name for _, style, _ in line for it in (style.color, style.bgcolor) if it}
    return [name for name, sky in SKIES.items() if sky.high in colours]


@each("SeaEvent.sky", ("sky",), NAMES)
def test_an_event_has_its_sky(sky):
    content = small_content(f'{BUOY}sky = "{sky}"')
    with aboard(at_stop(Stop(StopKind.EVENT, "buoy"), content)) as player:
        assert skies_shown(player) == [sky]


@each("Passage.sky", ("sky",), NAMES)
def test_a_scene_has_the_first_sky_that_its_passages_name(sky):
    skies = (None, sky, "day")
    scene = [ToldPassage("Ahoy.", Passage(say=["Ahoy."], sky=it)) for it in skies]
    with playing(lambda: TaleScreen(voyage_in("chart").view, "A tale", scene)) as player:
        assert skies_shown(player) == [sky]
