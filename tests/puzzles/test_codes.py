"""A code holds a whole puzzle or position, and a faulty one is refused with its cause."""

import json
import textwrap
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from pathlib import Path

import pytest

from roguesweeper.campaign.trial import find_subject, trial
from roguesweeper.classic import game as classic
from roguesweeper.classic.replays import given
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.notation import read_layout
from roguesweeper.packs.library import base_content
from roguesweeper.puzzles.full_rules import played
from roguesweeper.puzzles.of_review import puzzle_of
from roguesweeper.puzzles.play import Outcome, begin
from roguesweeper.puzzles.search import prove
from roguesweeper.review.log import FoeCard, Scene
from roguesweeper.review.of_classic import log_of
from roguesweeper.storage.puzzle_codes import MOST_BYTES, MOST_CHARACTERS, code_of, read_code
from tests.fighting import on_the_range
from tests.reviews import FOUGHT, landed_at, log_after
from tests.set_puzzles import puzzle
from tests.voyages import play

CODE = code_of(puzzle())
FROZEN = Path(__file__).parents[1] / "fixtures" / "puzzle-codes" / "format-1.txt"


def packed(data):
    return "RS1." + urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def edited(change):
    table = json.loads(zlib.decompress(urlsafe_b64decode(CODE[4:] + "==")))
    change(table)
    return packed(json.dumps(table).encode())


def copied(log, state):
    return read_code(
        code_of(puzzle_of(log.name, log.scene, state.board, state.fleet, state.is_goal_met))
    )


@pytest.mark.parametrize(
    "text",
    [
        f"  {CODE}\r\n",
        "\n".join(textwrap.wrap(CODE, 60, break_on_hyphens=False)),
        f"“{CODE}”.",
        f"`{CODE}`",
        f"https://example.org/play/#{CODE}",
    ],
    ids=["padded", "wrapped", "quoted", "ticked", "linked"],
)
def test_a_code_is_read_as_people_send_it(text):
    assert read_code(text) == puzzle()


def test_the_codes_of_the_first_format_still_open():
    assert [len(prove(read_code(it)).moves) for it in FROZEN.read_text().split()] == [2, 3]


def test_no_cut_or_changed_code_is_misread():
    for at in range(4, len(CODE) - 1, 3):
        other = "B" if CODE[at] == "A" else "A"
        for text in (CODE[:at], CODE[:at] + CODE[at + 1 :], CODE[:at] + other + CODE[at + 1 :]):
            try:
                assert read_code(text) == puzzle()
            except BadInput as refusal:
                assert "the code is damaged: " in str(refusal)  # noqa: PT017


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not a puzzle's code"),
        (CODE[:-9], "it is cut short"),
        (CODE[:30] + "\x1b" + CODE[30:], r"it holds '\\x1b'"),
        (f"{CODE} enjoy it", "other text follows it"),
        (CODE.replace("RS1", "RS2"), "a newer version"),
        ("RS1." + "A" * MOST_CHARACTERS, "longer than the limit of 16,000 characters"),
        (packed(b" " * 100 * MOST_BYTES), "unpacks to more than the limit of 64,000 bytes"),
        (packed(b"[" * 9999), "it holds no puzzle"),
        (edited(lambda it: it.update(limit=31)), "limit"),
        (edited(lambda it: it.update(landing="B1")), "landing.*B1 is not open"),
        (edited(lambda it: it.update(goal="salvage")), "does not go with its targets"),
        (edited(lambda it: it.update(name="a\x1b[2Jb")), "control character"),
        (edited(lambda it: it["kit"].pop("foes")), 'it lacks "raider"'),
        (edited(lambda it: it["kit"].pop("mines")), "there is no such kind"),
        (edited(lambda it: it["fleet"]["foes"][0].update(course="N" * 9)), "off the board"),
    ],
    ids=range(15),
)
def test_a_faulty_code_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_code(text)


def test_every_position_of_a_fight_opens_as_it_stood_and_can_be_won():
    voyage = start = landed_at(FOUGHT[0], "code")
    actions = []
    for move in start.solution:
        made = list(move.actions(voyage.view.board))
        voyage, actions = play(voyage, *made)[0], actions + made
    log = log_after(*actions, voyage=start)
    for state in (log.start, *(move.after for move in log.moves)):
        opened = begin(copied(log, state)).voyage
        assert (opened.board, opened.view.visit.fleet.foes) == (state.board, state.fleet.foes)
    position = copied(log, log.moves[3].after)
    attempt = begin(position)
    for move in prove(position).moves:
        attempt = played(position, attempt.voyage, move)
    assert attempt.outcome is Outcome.SOLVED


@pytest.mark.parametrize("rule", list(base_content().rules)[::4])
def test_a_position_keeps_its_rule(rule):
    content = base_content()
    log = log_after(voyage=trial(content, [find_subject(content, f"rule:{rule}")], "code"))
    assert begin(copied(log, log.start)).voyage.board.view == log.start.board.view


@pytest.mark.parametrize("foe", base_content().foes)
def test_a_position_keeps_all_that_a_kind_of_foe_does_on_the_board(foe):
    content, voyage = base_content(), on_the_range(("raider", 0))
    cards = {it: FoeCard(content.foe_kind(it), "Foe", "f") for it in content.foes}
    fleet = voyage.view.visit.fleet
    fleet = replace(fleet, foes=(replace(fleet.foes[0], kind=content.foe_kind(foe)),))
    position = puzzle_of("Range", Scene(foes=cards), voyage.board, fleet, False)
    assert read_code(code_of(position)).fleet.foes == fleet.foes


def test_a_position_of_a_classic_game_is_a_sweep():
    game = given(read_layout("*..*\n....\n...."), (2, 0))
    for cell in ((2, 0), (0, 0)):
        game, _ = classic.apply(game, Dig(cell))
    log = log_of(game)
    position = copied(log, log.start)
    assert (position.goal, len(prove(position).moves)) == ("sweep", 2)
