"""What `mods check` says of mods that load, or nearly do, but are not what their author meant."""

import pytest
from textual.content import Content

from roguesweeper import mod_checks
from roguesweeper.campaign.trial import trial
from roguesweeper.packs.reading.changes import Key
from roguesweeper.storage.mods import player_packs
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.mods.pages import pack_page
from tests.cli.shell import run
from tests.modding import RELIC, content_with, install, notes, problems, problems_of, shortened

pytestmark = pytest.mark.usefixtures("small_game")

LUCKY = '{ check = "number", of = "lucky_digs", at_least = 1 }'
NO_LUCK = '{ check = "number", of = "lucky_digs", at_most = 0 }'
INSIGHT = '{ check = "number", of = "insights", at_least = 1 }'


def checked(capsys, text, format=2):
    install("m", text, format=format)
    ran = run(capsys, "mods check m")
    return ran.status, shortened(ran.out)


@pytest.mark.parametrize(
    ("until", "needs_luck"),
    [
        (f"{INSIGHT}, {LUCKY}", True),
        (f'{{ check = "not", of = [{NO_LUCK}, {INSIGHT}] }}', True),
        (f'{{ check = "any", of = [{LUCKY}] }}', True),
        (f'{{ check = "any", of = [{LUCKY}, {INSIGHT}] }}', False),
        (f"{INSIGHT}, {NO_LUCK}", False),
    ],
)
def test_a_feat_that_asks_for_a_guess_is_a_problem_but_still_loads(capsys, until, needs_luck):
    feat = f'[islands.i]\nname = "I"\ngoal = "feat"\npar = 10\nuntil = [{until}]'
    status, out = checked(capsys, feat)
    assert (status, "no island may need a guess" in out) == (needs_luck, needs_luck)
    assert problems() == []


@pytest.mark.parametrize(
    ("effect", "amount", "advice"),
    [
        ("gain_coins", 'per = "hull", each = -1', 'use "lose_coins"'),
        ("repair", 'per = "coins", base = -3, most = 3', 'use "damage"'),
        ("gain_coins", 'per = "hull", each = -1, base = 9', ""),
    ],
)
def test_an_amount_that_is_never_above_0_is_a_problem(capsys, effect, amount, advice):
    do = f'{{ effect = "{effect}", amount = {{ {amount} }} }}'
    status, out = checked(capsys, f'{RELIC}reactions = [{{ on = "land", do = [{do}] }}]')
    assert status == bool(advice) == bool(out)
    assert advice in out
    page = pack_page(player_packs().reports[1], [], Content(), Look()).plain
    assert ("not fit to share" in page) == bool(advice)


def test_a_tag_a_family_and_a_counter_that_nothing_has_are_each_named(capsys):
    _, out = checked(
        capsys,
        RELIC
        + """tags = ["Depth"]
        modifiers = [
            { stat = "tide", add = { per = "relics", tag = "diver" } },
            { stat = "tide", add = { per = "relics", tag = "depth" } },
            { stat = "tool_charges", add = 1, if = [{ check = "tool", is = "powder" }] },
            { stat = "tide", add = { per = "counter", counter = "embr" } },
            { stat = "tide", add = { per = "counter", counter = "ember" } },
        ]
        reactions = [{ on = "dig", do = [{ effect = "count", counter = "ember" }] }]
        """,
    )
    assert [(line.split(":")[1], line.partition("Note: ")[2]) for line in out.splitlines()] == [
        ("6", 'No relic or tool has the tag "diver". Did you mean "Depth"?'),
        ("7", 'No relic or tool has the tag "depth". Did you mean "Depth"?'),
        ("8", 'No tool has the family "powder". Did you mean "blast"?'),
        ("9", 'No effect raises the counter "embr". Did you mean "ember"?'),
    ]


def test_a_tried_event_is_not_displaced_by_one_that_is_due():
    event = 'name = "E"\nseas = ["shallows"]\ntext = ""\nchoices = [{ label = "Go" }]\n'
    due = 'if = [{ check = "number", of = "hull", at_least = 1 }]'
    content = content_with(f"[events.x]\n{event}[events.y]\n{event}{due}")
    assert trial(content, [Key("events", "x")], "a").view.event == "x"


def test_an_entry_in_double_brackets_is_named_on_its_line_and_hides_nothing():
    price, brackets = problems_of(RELIC.replace("5", "0") + "[[relics.bad]]")
    assert price.startswith("3: relics.charm, price: ")
    assert brackets == (
        "4: relics.bad: This is one table, so its heading takes single brackets. "
        "Write [relics.bad]."
    )


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        (f'{RELIC}[relics.charm.reactions]\non = "dig"', "[[relics.charm.reactions]]"),
        ('[patch.ships.sloop.modifiers]\nstat = "tide"', "[[patch.ships.sloop.modifiers]]"),
        (f"{RELIC}[[relics.charm.curse]]", "[relics.charm.curse]"),
        (f"{RELIC}[[patch.voyage]]\nopen_sea = 1", "[patch.voyage]"),
    ],
)
def test_a_heading_with_the_wrong_brackets_is_written_out(text, heading):
    (problem,) = problems_of(text)
    assert problem.endswith(f"Write {heading}.")


def test_a_table_that_is_no_heading_still_wants_square_brackets():
    (problem,) = problems_of(f'{RELIC}reactions = {{ on = "dig" }}')
    assert problem.endswith("Put square brackets around it.")


def test_a_law_of_lines_asks_for_a_square_island(capsys, monkeypatch):
    monkeypatch.setattr(mod_checks, "TRIES", 1)
    status, out = checked(
        capsys,
        '[rules.r]\nname = "R"\nparts = [{ part = "lines", mines = 2 }]\n[islands.i]\nname = "I"\n'
        'goal = "sweep"\nrule = "r"\nshape = "rectangle"\nwidth = 9\nheight = 8',
    )
    assert (status, out.count("as many rows as columns, not 8 and 9")) == (1, 2)
    assert "Lower its" not in out


def test_a_version_that_cannot_be_compared_is_called_so():
    install("n", version="1.6.4n")
    install("m", requires=["n >= 1.0"])
    install("o", conflicts=["n < 2"])
    (problem,), (note,) = problems(), notes()
    for words in (problem, note):
        assert '"1.6.4n" is not a version that can be compared, and so lies in no range' in words


@pytest.mark.parametrize(("factor", "words"), [(1.004, "0.4% more"), (0.875, "12.5% less")])
def test_a_small_factor_keeps_its_decimals(factor, words):
    install("m", f'{RELIC}modifiers = [{{ stat = "tide", multiply = {factor} }}]')
    content = player_packs().content
    assert content.relics["charm"].describe(content) == f"You land with {words} tide."
