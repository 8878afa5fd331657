from roguesweeper.campaign import actions as do
from roguesweeper.campaign.powers.stats import max_hull, value
from roguesweeper.campaign.turn_events import Silenced
from roguesweeper.packs.vocabulary.stats import Stat
from tests.saving import reloaded
from tests.vocabulary.scenes import BOSS, ISLE, PORT, after, arrived
from tests.vocabulary.scored import relic
from tests.vocabulary.words import each
from tests.voyages import changed, play

TIDE = 'modifiers = [{ stat = "tide", add = 5 }, { stat = "max_hull", add = 1 }]'
CURSE = 'curse = { price = 9, modifiers = [{ stat = "dig_cost", add = 1 }] }'
OTHERS = (
    relic("oar", f'tags = ["Wood"]\n{TIDE}\n{CURSE}')
    + relic("bell")
    + relic("mast", 'tags = ["Wood"]')
    + relic("parrot", 'repeats = "previous"')
)
RACK = {"relics": ("bell", "oar", "charm", "mast"), "arrivals": ("oar", "mast", "charm", "bell")}


@each(
    "Which",
    ("which", "more", "silenced", "text"),
    [
        ("first", "count = 2,", "bell oar", "Your first 2 relics are"),
        ("first", 'tag = "Wood",', "oar", "Your first Wood relic is"),
        ("last", "", "mast", "Your last relic is"),
        ("oldest", "", "oar", "Your oldest relic is"),
        ("newest", "", "bell", "Your newest relic is"),
        ("all", 'tag = "Wood",', "oar mast", "All your Wood relics are"),
        ("this", "", "charm", "This relic is"),
        ("previous", "", "oar", "The previous relic in the rack is"),
        ("next", "", "mast", "The next relic in the rack is"),
    ],
)
def test_which_relics_are_silenced(which, more, silenced, text):
    voyage = arrived(ISLE, f'silences = [{{ {more} which = "{which}" }}]', extra=OTHERS, **RACK)
    content = voyage.view.content
    assert voyage.view.visit.silenced == tuple(silenced.split())
    assert content.relics["charm"].describe(content) == f"{text} silenced."
    assert reloaded(voyage).view.visit == voyage.view.visit


def test_a_silenced_relic_keeps_only_its_hull_and_its_curse_and_is_not_repeated():
    rack = {"extra": OTHERS, "relics": ("oar", "parrot")}
    loud, silenced = arrived(ISLE, **rack).view, arrived(ISLE, isle="silences = [{}]", **rack)
    assert silenced.view.visit.tide == loud.visit.tide - 10
    assert (max_hull(silenced.view), value(silenced.view, Stat.DIG_COST)) == (9, 2)
    assert not after(silenced, do.Sail()).is_silenced("oar")


def test_a_silence_may_keep_to_bosses_and_is_told():
    power = 'silences = [{ if = [{ check = "island", is = "boss" }] }]'
    assert arrived(ISLE, power).view.visit.silenced == ()
    in_port = arrived(PORT, power)
    content = in_port.view.content
    assert Silenced("charm") in play(changed(in_port, port=None), do.Travel(0))[1]
    assert arrived(BOSS, power).view.is_silenced("charm")
    text = content.relics["charm"].describe(content)
    assert text == "Against a boss, your first relic is silenced."
