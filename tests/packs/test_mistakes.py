import tomllib

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from roguesweeper.packs.problems import MAX_PROBLEMS
from roguesweeper.packs.reading.lines import key_lines
from roguesweeper.storage.mods import player_packs
from tests.modding import MINE, RELIC, install, manifest, problems, problems_of, write
from tests.voyages import SMALL_PACK

pytestmark = pytest.mark.usefixtures("small_game")


@pytest.mark.parametrize(
    ("line", "field", "advice"),
    [
        ('on_hit = [{ effect = "damge" }]', "on_hit[1].effect", 'Did you mean "damage"?'),
        ("on_hit = [{ damge = 1 }]", "on_hit[1].damge", 'effect = "damage"'),
        ('on_hit = [{ effect = "damage", damge = 1 }]', "on_hit[1].damge", "amount = ..."),
        ('on_hit = [{ efect = "damage" }]', "on_hit[1].efect", 'Did you mean "effect"?'),
        ('on_hit = ["damge"]', "on_hit[1]", 'Did you mean { effect = "damage" }?'),
        ("damge = 1", "damge", 'on_hit = [{ effect = "damage" }]'),
        ("wieght = 2", "wieght", 'Did you mean "weight"?'),
        ("xyzzy = 2", "xyzzy", "Choose from name, flavour, symbol"),
        ('weight = "2"', "weight", "Take the quotes away."),
        ("weight = true", "weight", "a whole number from -3 to 9, not true"),
        ("weight = 1.5", "weight", "not 1.5"),
        ("weight = nan", "weight", "not nan"),
        ("weight = 10", "weight", "from -3 to 9, not 10"),
        ("weight = 0", "weight", "could never be found"),
        ('placement = "Coats"', "placement", 'Did you mean "coast"?'),
        ('colour = "red"', "colour", 'a colour such as "#3fa7d6"'),
        ('glyph = "💣"', "glyph", "one column wide"),
        ('glyph = "海"', "glyph", "one column wide"),
        ('glyph = "ab"', "glyph", "one column wide"),
        ('area = "xox"', "area", "Put square brackets around it."),
        ('area = ["xxx"]', "area", "exactly one o"),
        ('flavour = "a\\u001b[2Jb"', "flavour", "control character (U+001B)"),
        ('flavour = "a\\u202eb"', "flavour", "control character (U+202E)"),
        (f'flavour = "{"a" * 121}"', "flavour", "121 characters, over the limit of 120"),
        (
            'on_hit = [{ effect = "damage", amount = { per = "hul" } }]',
            "on_hit[1].amount.per",
            'Did you mean "hull"?',
        ),
        ('on_hit = [{ effect = "offer_tool", tool = "powdr" }]', "on_hit[1].tool", '"powder"?'),
    ],
)
def test_a_mistake_names_its_line_entry_and_field_and_suggests_a_cure(line, field, advice):
    (problem,) = problems_of(MINE + line)
    assert problem.startswith(f"5: mines.squid, {field}: ")
    assert advice in problem


TOOL = '[tools.rope]\nname = "Rope"\nprice = 5\n'
ISLAND = '[islands.rock]\nname = "Rock"\ngoal = "sweep"\n'


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (TOOL + 'do = [{ effect = "lose_hull" }]', 'Did you mean "damage"?'),
        (TOOL + 'do = [{ effect = "gain_hull" }]', 'Did you mean "repair"?'),
        (TOOL + 'do = [{ effect = "heal" }]', 'Did you mean "repair"?'),
        (TOOL + 'do = [{ effect = "coins_gain" }]', 'Did you mean "gain_coins"?'),
        (TOOL + 'do = ["heal"]', 'Did you mean { effect = "repair" }?'),
        (RELIC + 'modifiers = [{ stat = "hull", add = 1 }]', 'Did you mean "max_hull"?'),
        (RELIC.replace("price", "cost"), 'Did you mean "price"?'),
        (RELIC + 'frequency = "1,000"', "Write it without quotes or commas."),
        (RELIC + 'frequency = "1,5"', 'not "1,5".'),
        (RELIC + 'frequency = "1.5"', 'not "1.5".'),
        (RELIC + 'frequency = "true"', 'not "true".'),
        (RELIC + 'modifiers = [{ stat = "hit_tide", multiply = "1,5" }]', "decimal comma."),
        (MINE + "damage = 2", 'field. Write it as on_hit = [{ effect = "damage", amount = 2 }].'),
        (MINE + "colour = 123456", "not 123456."),
        (ISLAND + 'seas = { append = ["shallows"] }', 'patch. Here, write seas = ["shallows"].'),
        (ISLAND + "mines = 20", "For a number, set mine_percent."),
        (ISLAND + "modifiers = 2", "not 2."),
        (ISLAND + "chests = 9", "Put square brackets around it."),
    ],
)
def test_advice_keeps_to_what_was_meant(text, ending):
    (problem,) = problems_of(text)
    assert problem.endswith(ending)


@pytest.mark.parametrize("word", ["lose_study", "lose_slot", "gain_hints", "lose_max_tide"])
def test_a_word_that_only_looks_like_another_is_not_taken_for_it(word):
    (problem,) = problems_of(f'{TOOL}do = [{{ effect = "{word}" }}]')
    assert "Choose from" in problem


def test_a_misspelt_key_is_not_also_reported_as_missing():
    assert problems_of(RELIC.replace("price", "prise")) == [
        '3: relics.charm, prise: There is no such field. Did you mean "price"?'
    ]


def test_an_effect_under_a_trigger_without_a_cell_is_pointed_at():
    (problem,) = problems_of(f"""{RELIC}[[relics.charm.reactions]]
on = "sail"
do = [
    {{ effect = "repair" }},
    {{ effect = "uncover" }},
]""")
    assert problem.startswith(
        "8: relics.charm, reactions[1].do[2].effect: uncover needs a cell, "
        "which the trigger sail cannot supply; try dig, hit"
    )


def test_all_problems_come_at_once_even_past_syntax_errors():
    found = problems_of("""
        [relics.a]
        name = “A”
        [mines.b]
        name = "B"
        symbol = "BB"
        weight = 0
        seas = ["shalows"]
        [relics.c]
        name = C
        [patch.ships.sloop]
        relics = ["a", "c", "nothing"]
        [remove.bosses.old_claw]
    """)
    assert [problem.split(": ")[:2] for problem in found] == [
        ["2", "relics.a, name"],
        ["5", "mines.b, symbol"],
        ["6", "mines.b, weight"],
        ["7", "mines.b, seas[1]"],
        ["9", "relics.c, name"],
        ["11", "ships.sloop, relics[3]"],
        ["12", "bosses.old_claw"],
    ]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("[patch.mines.keg]\nshare = 1\nweight = 99", "3: mines.keg, weight: This must be"),
        ("[patch.mines.keg]\nwieght = 1", "2: mines.keg, wieght: There is no such field."),
        ('[patch.mines.keg.seas]\nappend = [\n"shalows"]', "3: mines.keg, seas[2]: No sea has"),
        ("[patch.mines.keg]\nseas = { add = [] }", "2: mines.keg, seas.add: Give a whole list"),
        ('[patch.mines.keg]\nunset = ["bonty"]', "2: mines.keg, unset[1]: There is no field"),
        ('[patch.mines.keg]\nunset = ["symbol"]', "2: mines.keg, symbol: This is missing."),
        ("\n#\n[patch.islands.keg_lagoon]\nlast_step = 1", "2: islands.keg_lagoon, first_step:"),
        ("[patch.voyage.stats]\nslak = 1", '2: voyage, stats.slak: "slak" is not known'),
        ("[patch.mines.kegg]", "1: mines.kegg: There is nothing to patch. No mine has the id"),
        ("[remove.mines.siren]\nweight = 1", "1: mines.siren: A removal is a heading alone."),
        ("[pach.mines.keg]\nweight = 1", '1: pach: There is no such heading. Did you mean "patch"'),
        (RELIC.replace("relics", "relic"), "1: relic: There is no such type of entry. Did you"),
        (RELIC.replace("charm", "Lucky-Charm"), "1: relics.Lucky-Charm: This is not an id"),
        (RELIC.replace(".charm", ""), "1: relics: Each entry needs a heading of its own"),
        (RELIC.replace("[relics.charm]", "[[relics]]"), "1: relics: Each entry needs a heading"),
        ("price = 3", "1: price: This field belongs to no entry."),
    ],
)
def test_mistakes_in_patches_and_headings_point_into_the_mod(text, start):
    (problem,) = problems_of(text)
    assert problem.startswith(start)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("flavour = “Shiny”", "curly quotes"),
        ('flavour = "Shiny”', "curly quotes"),
        ('modifiers = [{ stat = "tide", multiply = 1,5 }]', "decimal comma"),
        ("frequency = 1,5", "decimal comma"),
        ("flavour = Shiny", "needs quotes"),
        ("flavour: 'Shiny'", "not a colon"),
        ("frequency = −1", "typographic dash"),
        ("frequency\u00a0= 1", "non-breaking"),
        ('flavour = "Shiny', "closing quote"),
        ('flavour = "a\\d"', "backslash"),
        ('flavour = "a\x1b[2J"', "control character (U+001B)"),
        ('modifiers = [{ stat = "tide", add = 1 ]', "its closing }"),
        ("frequency = 1,000", "as 1000"),
        ("```", "Delete the line"),
        ("price = 6", "duplicate"),
        (RELIC, "duplicate"),
    ],
)
def test_a_syntax_error_names_its_cause(line, cause):
    (problem,) = problems_of(RELIC + line)
    assert problem.startswith("4: relics.charm")
    assert cause in problem


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("format = 3", "format = 4", "1: format: This game reads up to format 3, not 4."),
        ('"1"', "1.0", "4: version: This must be text in quotes, not 1.0. Put quotes around it."),
        ("requires", "require", '5: require: There is no such field. Did you mean "requires"?'),
        ('"m"', '"My Mod"', "2: id: This must be an id"),
    ],
)
def test_the_manifest_is_checked_too(old, new, expected):
    write(install("m") / "pack.toml", manifest("m").replace(old, new))
    (problem,) = problems()
    assert problem.startswith(f"m/pack.toml:{expected}")


def test_toml_1_1_is_read_on_every_python_and_its_lines_are_counted():
    table = 'modifiers = [{\n  stat = "tide", # Why\n  add = 1,\n}]'
    assert problems_of(RELIC + table) == []
    (problem,) = problems_of(RELIC + table.replace("1", "1000"))
    assert problem.startswith("6: relics.charm, modifiers[1].add")


def test_a_flood_of_problems_is_cut_short():
    found = problems_of("".join(f"[relics.r{number}]\n" for number in range(3000)))
    assert len(found) == MAX_PROBLEMS + 1
    assert "check again" in found[-1]


def test_every_key_and_item_is_found_on_its_own_line():
    text = """# [fake]
a."b.c" = '''
[fake]'''
[[t.u]]
v = [[1, 2], # ]
     [{ w = "}" }]]
[[t.u]]
[t.u.'x y']
z = 1979-05-27 07:32:00.5
q = [["a"]]
"""
    tomllib.loads(text)
    lines = key_lines(text)
    assert lines["a", "b.c"] == 2
    assert (lines["t", "u", 0, "v", 0, 1], lines["t", "u", 0, "v", 1, 0, "w"]) == (5, 6)
    assert (lines["t", "u", 1], lines["t", "u", 1, "x y", "q", 0, 0]) == (7, 10)
    assert ("fake",) not in lines


ENTRIES = [
    (table, name, entry)
    for table, entries in tomllib.loads(SMALL_PACK.read_text("utf-8")).items()
    for name, entry in ([("", entries)] if table == "voyage" else entries.items())
]
WORDS = st.sampled_from(
    ["effect", "append", "drop", "unset", "check", "per", "keg", "[key]", "\x1b"]
)
JUNK = st.recursive(
    WORDS | st.integers(-2, 2000) | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)
_FIXTURE_IS_REUSED = [HealthCheck.function_scoped_fixture]


def spoiled(value, draw):
    if isinstance(value, dict | list) and value and draw(st.integers(0, 5)):
        value = value.copy()
        step = draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
        value[step] = spoiled(value[step], draw)
        return value
    return draw(JUNK)


@settings(max_examples=60, suppress_health_check=_FIXTURE_IS_REUSED)
@given(st.sampled_from(ENTRIES), st.sampled_from(["patch", "replace"]), st.data())
def test_any_value_anywhere_loads_or_is_reported_within_the_mod(found, verb, data):
    table, name, entry = found
    entry = spoiled(entry, data.draw)
    folder = install("m", tomli_w.dumps({verb: {table: {name: entry} if name else entry}}))
    for problem in player_packs().reports[1].problems:
        assert problem.file.parent == folder
        assert str(problem).isprintable()


@settings(max_examples=60, suppress_health_check=_FIXTURE_IS_REUSED)
@given(st.integers(0, 150), st.integers(0, 9), st.text("[]{}\"'\\.,=#\n a1", max_size=6))
def test_any_slip_of_the_keyboard_loads_or_is_reported_on_a_line_of_the_file(place, cut, typed):
    text = f'{RELIC}tags = [\n"A"]\n{MINE}on_hit = [{{ effect = "damage" }}]\n[remove.ships.cutter]'
    text = text[:place] + typed + text[place + cut :]
    install("m", text.encode())
    for problem in player_packs().reports[1].problems:
        assert 1 <= problem.line <= text.count("\n") + 1
