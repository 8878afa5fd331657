"""Whatever is done to a save, it either plays on or is refused with its cause."""

import re
import tomllib
from copy import deepcopy
from datetime import date

import pytest

from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage_words import whereabouts
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.storage.documents import TooNew
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import fixed_text, save_text
from roguesweeper.storage.toml_text import dump
from tests.saved_runs import snapshot, voyage_in
from tests.storage.random_play import random_step

JUNK = (
    *(-1, 0, 1, 2, 7, 99, 10**6, 10**30, 0.5, float("nan"), True, date(2026, 1, 1)),
    *("", "A1", "C1", "F1", "Z99", "A1-F1", "\x1b[2J", "sunk", "won", "boss", "sweep", "hunt"),
    *("keg", "mine", "powder", "relics.holystone", "[/x]"),
    *([], [0], [0, 0], [9], ["keg"], [""], [[]], [{}], {}, {"keg": 1}),
)


def text_of(phase):
    return save_text(snapshot(voyage_in(phase)))


@pytest.mark.parametrize(
    ("phase", "old", "new", "message"),
    [
        ("island", 'cursor = "A1"', 'cursor = "Z40"', "cursor: Z40 is off the board"),
        ("island", 'landing = "A1"', 'landing = "F1"', "island.landing: F1 is in the water"),
        ("island", 'landing = "A1"', 'landing = "D1"', "island.landing: D1 is not open"),
        ("island", 'cell = "E3"', 'cell = "E30"', "island.chests[1].cell: E30 is off the board"),
        ("island", 'cell = "E3"', 'cell = "C1"', "island.chests: C1 holds a mine"),
        ("island", 'targets = "F4"', 'targets = ""', "island.targets: the goal salvage needs"),
        ("island", 'paved = ""', 'paved = "here"', "island.paved: 'here' is not the name of a"),
        ("island", '"..???~"', '"...??~"', "board.ground: C1 is open, but holds a mine"),
        ("island", '"..???~"', '"..????"', "board.ground: its size and its coast"),
        ("island", '"....*."', '"....*"', "layout.mines: row 2 has 5 cells"),
        ("island", '"....*."', '"....Q."', "layout.mines: row 2 holds 'Q'"),
        ("island", '"....*."', '"......"', "layout.stocks[1].count: it is 4, but"),
        ("island", 'mine = "mine"', 'mine = "squid"', "layout.stocks[1].mine: 'squid' is not"),
        ("island", "relics = []", 'relics = ["wand"]', "relics: 'wand' is not one of this run's"),
        ("island", "powder = 1", "laser = 1", "tools: 'laser' is not one of"),
        ("island", "hull = 8", "hull = -3", "hull: input should be greater than or equal to 0"),
        ("island", "hull = 8", "hull = true", "hull: input should be a valid integer"),
        ("island", "hull = 8", "hull = 0", "hull: it is 0, but the status is sailing"),
        ("island", "hull = 8", "hull = 5000", "hull: no ship can have more than"),
        ("island", "coins = 15", "coins = nan", "coins: input should be a valid integer"),
        ("island", "coins = 15", "gold = 15", "coins: it is missing"),
        ("island", "relics = []", "", "relics: it is missing"),
        ("island", "goal_met = false", "", "island.goal_met: it is missing"),
        ("island", ', fate = "waiting"', "", "island.chests[1].fate: it is missing"),
        ("island", "goal_met = false", 'goal_met = "no"', "island.goal_met: input should be a"),
        ("island", "\npar = ", "\ncheat = 1\npar = ", "island.cheat: there is no such field"),
        ("chart", ":00+00:00", ":00", "saved: input should have timezone info"),
        ("chart", 'entry = "old_claw"', 'entry = "old_claw"\nstage = 1', "charts[1].steps[6]"),
        ("island", "sea = 0", "sea = 0\ncheat = true", "cheat: there is no such field"),
        ("chart", 'ship = "sloop"', 'ship = "ark"', "ship: 'ark' is not one of this run's ships"),
        ("chart", "sea = 0", "sea = 3", "sea: the seas are numbered from 0 to 0"),
        ("chart", "rank = 0", "rank = 9", "rank: this run's ranks end at 1"),
        ("chart", "path = []", "path = [7]", "path[1]: no route leads to lane 7"),
        ("chart", 'status = "sailing"', 'status = "won"', "status: it is won, but"),
        ("chart", 'entry = "old_claw"', 'entry = "x"', "charts[1].steps[6].stops[1].entry: 'x'"),
        ("chart", '"mine"\nreroll', '"gone"\nreroll', "content.voyage.plain_mine: 'gone' is not"),
        ("chart", "price = 45", "price = -1", "content.tools.powder.price: input should be"),
        ("chart", "format = 3", 'format = "3"', "format: it must be a whole number"),
        ("event", 'event = "drifting_crate"', 'event = "x"', "event: 'x' is not one of"),
        ("offer", "relics.holystone", "ships.sloop", "offers[1].items: 'ships.sloop' must start"),
    ],
)
def test_nonsense_is_named_by_its_field(phase, old, new, message):
    text = text_of(phase)
    assert old in text
    with pytest.raises(BadInput, match=f"^{re.escape(message)}"):
        read_snapshot(text.replace(old, new, 1).encode())


def test_a_save_cut_at_any_line_is_refused_even_where_it_still_parses():
    text = text_of("island").rstrip()
    line_ends = [match.end() for match in re.finditer("\n", text)]
    causes = set()
    for cut in (0, *line_ends[:-20:9], *line_ends[-20:], len(text) - 1):
        with pytest.raises(BadInput) as refusal:
            read_snapshot(text[:cut].encode())
        causes.add(str(refusal.value))
    assert "the file is cut short (its last line, [end], is missing)" in causes


def test_a_newer_format_is_refused_before_any_field_is_judged():
    with pytest.raises(TooNew):
        read_snapshot(b'format = 99\nhull = "plenty"')


@pytest.mark.parametrize(
    "data",
    [b"\0" * 4096, b"\xff\xfe\0", b"a = " + b"[" * 5000, b"format = " + b"9" * 5000, b"[end]"],
    ids=["zeros", "half a mark", "deep", "huge", "only its end"],
)
def test_what_is_no_save_at_all_is_refused(data):
    with pytest.raises(BadInput):
        read_snapshot(data)


def places(node):
    """Each table or list inside the node, with each of its keys."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def mutated(table, rng):
    table = deepcopy(table)
    node, key = rng.choice(list(places(table)))
    if rng.chance(15):
        del node[key]
    else:
        alike = [junk for junk in JUNK if type(junk) is type(node[key])]
        node[key] = rng.choice(alike if alike and rng.chance(80) else JUNK)
    return table


def plays_on(data, rng):
    """False if the save is refused. Any error but a refusal fails the test."""
    try:
        voyage = read_snapshot(data).voyage
    except BadInput as refusal:
        assert str(refusal).isprintable()  # noqa: PT017
        return False
    assert whereabouts(voyage.view)
    for _ in range(4):
        if voyage.view.phase not in (Phase.ENDED, Phase.CHART):
            voyage = random_step(voyage, rng)[1]
    return True


@pytest.mark.parametrize("phase", ["island", "port", "event", "offer", "sunk"])
def test_fuzzed_fields_never_raise_anything_but_a_refusal(phase):
    rng, fixed = Rng.of("fields", phase), fixed_text(voyage_in(phase).view)
    content = fixed[fixed.index("\n[content.") :]
    table = tomllib.loads(text_of(phase).removesuffix(content))
    outcomes = {plays_on((dump(mutated(table, rng)) + content).encode(), rng) for _ in range(150)}
    assert outcomes == {True, False}


def test_fuzzed_content_never_raises_anything_but_a_refusal():
    rng, table = Rng.of("content"), tomllib.loads(text_of("island"))
    saves = (table | {"content": mutated(table["content"], rng)} for _ in range(60))
    assert {plays_on(dump(save).encode(), rng) for save in saves} == {True, False}


def test_fuzzed_bytes_never_raise_anything_but_a_refusal():
    rng, data = Rng.of("bytes"), text_of("island").encode()
    outcomes = set()
    for _ in range(200):
        at = rng.below(data.index(b"[content."))
        noise = bytes(rng.choice(b'\0\xff\n"[]=.*?~F019 ') for _ in range(rng.below(3)))
        outcomes.add(plays_on(data[:at] + noise + data[at + rng.below(3) :], rng))
    assert outcomes == {True, False}
