"""Review logs on disk: what they outlast, and what they never show."""

import gzip
import os
import shutil
from pathlib import Path
from time import time

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.sightings import Seen, seen
from roguesweeper.engine.errors import BadInput
from roguesweeper.review.analysis import analyse
from roguesweeper.review.log import MoveKind
from roguesweeper.review.of_voyage import BoardId
from roguesweeper.session import Session
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage import review_keeper, reviews
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import reviews_folder
from roguesweeper.storage.profiles import load_profile
from roguesweeper.storage.review_format import read_log
from roguesweeper.storage.reviews import find_voyage, log_folder, logged_boards
from roguesweeper.storage.runs import run_path
from roguesweeper.storage.saves import delete_run
from tests.cli.shell import run
from tests.reviews import play_on, play_run
from tests.saved_runs import WINNING, on_disk, put_run, refusing_disk, tear, use_small_pack
from tests.vocabulary.scored import GOAL, ONE_ONE, ONE_TWO_ONE, PLAIN, scored
from tests.voyages import ashore, careful_action, small_content

WHOLE = (ONE_TWO_ONE, ONE_ONE, GOAL, do.Sail())


def only_log(name="run"):
    ((_, log),) = find_voyage(name).boards
    return log


def log_file(session):
    (path,) = log_folder(session.id).iterdir()
    return path


def test_an_island_is_reviewed_only_once_it_is_left():
    play_run("run", ONE_TWO_ONE, ONE_ONE)
    with pytest.raises(BadInput, match="once it has been left"):
        find_voyage("run")
    assert not load_profile().sightings
    play_on("run", GOAL, do.Sail())
    assert [move.cell for move in only_log().moves] == [dig.cell for dig in WHOLE[:-1]]
    assert seen(load_profile().sightings, InsightPattern.ONE_ONE) == Seen(there=2, found=1)


@pytest.mark.parametrize("name", ["run", "a copy"])
def test_an_island_that_some_save_still_plays_is_not_shown(name):
    put_run("run", scored())
    earlier = run_path("run").read_bytes()
    play_on("run", *WHOLE)
    run_path(name).write_bytes(earlier)
    with pytest.raises(BadInput, match="nothing to review"):
        find_voyage("run")


def test_a_log_outlasts_its_save():
    play_run("Run", *WHOLE)
    delete_run("Run")
    assert only_log("run").parting.words == "Goal met"
    assert find_voyage(None).run == "Run"


def test_a_log_dated_in_the_future_does_not_stay_the_latest():
    play_run("Wrong clock", *WHOLE)
    (folder,) = reviews_folder().iterdir()
    os.utime(folder, (time() + 86_400,) * 2)
    play_run("Played since", *WHOLE)
    assert find_voyage(None).run == "Played since"


def test_a_log_that_is_behind_the_save_shows_a_gap():
    path = log_file(play_run("run", ONE_TWO_ONE))
    behind = path.read_bytes()
    play_on("run", ONE_ONE)
    path.write_bytes(behind)
    play_on("run", GOAL, do.Sail())
    assert [move.kind for move in only_log().moves] == [MoveKind.DIG, MoveKind.GAP, MoveKind.DIG]


def test_a_log_that_is_ahead_of_a_restored_save_is_cut_back():
    play_run("run", ONE_TWO_ONE)
    backup = run_path("run").read_bytes()
    play_on("run", PLAIN)
    run_path("run").write_bytes(backup)
    play_on("run", GOAL, do.Sail())
    assert [move.cell for move in only_log().moves] == [ONE_TWO_ONE.cell, GOAL.cell]


def test_an_older_copy_of_a_save_keeps_its_logs_apart():
    play_run("run", ONE_TWO_ONE)
    shutil.copy(run_path("run"), run_path("copy"))
    play_on("run", ONE_ONE, GOAL, do.Sail())
    play_on("copy", PLAIN)
    play_on("copy", GOAL, do.Sail())
    for name, second in (("run", ONE_ONE), ("copy", PLAIN)):
        cells = [move.cell for move in only_log(name).moves]
        assert cells == [ONE_TWO_ONE.cell, second.cell, GOAL.cell]


def test_a_renamed_save_goes_on_with_its_logs():
    session = play_run("run", ONE_TWO_ONE)
    run_path("run").rename(run_path("new"))
    play_on("new", GOAL, do.Sail())
    assert reviews.read_voyage(session.id).run == "new"


def test_a_damaged_log_loses_no_run():
    tear(log_file(play_run("run", ONE_TWO_ONE)))
    session = play_on("run", GOAL, do.Sail())
    assert on_disk("run").voyage == session.voyage
    assert [move.cell for move in only_log().moves] == [GOAL.cell]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('open = "C1"', 'open = "B1"', "B1 is not what it is said to be"),
        ('cell = "C1"', 'cell = "A3"', "a dig must be on a hidden cell"),
        ("[kinds.mine]", "[kinds.other]", "there is no such kind"),
        ("format = 2", "format = 9", "a newer version"),
        pytest.param("[end]", " " * (3 << 20), "too large", id="too large"),
    ],
)
def test_nonsense_in_a_log_is_named(old, new, cause, capsys):
    path = log_file(play_run("run", *WHOLE))
    text = gzip.decompress(path.read_bytes()).decode()
    assert old in text
    path.write_bytes(gzip.compress(text.replace(old, new, 1).encode()))
    ran = run(capsys, "review run")
    assert (ran.status, cause in ran.err, "save is unharmed" in ran.err) == (1, True, True)


def test_the_command_says_why_there_is_no_review(capsys):
    assert "no voyage to review yet" in run(capsys, "review").err
    ran = run(capsys, "review ../nowhere")
    assert (ran.status, "no voyage named '../nowhere'" in ran.err) == (1, True)


def test_nothing_is_logged_or_counted_before_it_is_saved():
    put_run("run", scored())
    with Session.open("run") as session:
        with refusing_disk():
            for action in WHOLE:
                session.act(action)
            session.flush()
        assert not reviews.has_log(session.id)
    assert len(only_log().moves) == 3


def test_only_the_last_voyages_and_those_in_progress_keep_their_logs(monkeypatch):
    monkeypatch.setattr(reviews, "VOYAGES_KEPT", 2)
    sessions = []
    for name in "abcde":
        sessions.append(play_run(name, *WHOLE))
        if name != "a":
            delete_run(name)
    assert [reviews.has_log(it.id) for it in sessions] == [True, False, False, True, True]


def test_a_long_voyage_drops_its_oldest_logs_to_stay_small(monkeypatch):
    use_small_pack(monkeypatch)

    def sailed(name):
        with Session.begin("gull", name=name) as session:
            while session.view.status == "sailing":
                session.act(careful_action(session.view))
        files = (run_path(name), *log_folder(session.id).iterdir())
        return session, sum(path.stat().st_size for path in files)

    most = sailed("all")[1] - 100
    monkeypatch.setattr(review_keeper, "MOST_BYTES", most)
    session, size = sailed("run")
    folder = log_folder(session.id)
    assert size <= most
    assert logged_boards(folder)[0] > BoardId(1, 0)
    assert logged_boards(folder)[-1].island == len(session.view.record.islands)


def test_a_run_plays_on_where_its_logs_cannot_be_written(home):
    session = play_run("run", ONE_TWO_ONE)
    shutil.rmtree(home / "reviews")
    (home / "reviews").write_text("in the way")
    session = play_on("run", GOAL, do.Sail())
    assert (session.failure, on_disk("run").voyage) == (None, session.voyage)


def test_each_stage_of_a_boss_is_reviewed_once_it_is_left():
    terms = 'goal = "salvage"\npar = 40\n'
    content = small_content(
        f'[bosses.old_claw]\nname = "Old Claw"\n{terms}'
        f'[[bosses.old_claw.stages]]\nname = "The Shell"\n{terms}'
    )
    put_run("run", ashore("L.*X ....", boss=True, content=content))
    with Session.open("run") as session:
        for action in WINNING:
            session.act(action)
        session.act(careful_action(session.view))
        session.flush()
        assert only_log().parting.words == "Pressed on"
        while session.view.stage and session.view.status == "sailing":
            session.act(careful_action(session.view))
    names = [log.name for _, log in find_voyage("run").boards]
    assert names == ["Old Claw", "Old Claw: The Shell"]


def test_a_run_of_format_1_is_logged_from_where_it_is_taken_up():
    fixture = Path(__file__).parents[1] / "fixtures" / "saves" / "save-1" / "island.toml"
    write_atomically(run_path("run"), fixture.read_bytes())
    with Session.open("run") as session:
        taken_up = session.view.board.opened
        while session.view.visit and session.view.status == "sailing":
            session.act(careful_action(session.view))
    log = only_log()
    assert (log.start.board.opened, log.start.wind) == (taken_up, 1)
    assert log.moves


@pytest.mark.parametrize(
    ("file", "name", "score", "found"),
    [
        ("001-0", "Sandbar", 300, {"1-1": 2, "1-2": 2, "overlap": 1}),
        ("005-0", "Wedding Rocks", 882, {"law": 2}),
    ],
)
def test_a_frozen_log_is_still_read_and_graded(file, name, score, found):
    path = Path(__file__).parents[1] / "fixtures" / "reviews" / "format-1" / f"{file}.toml.gz"
    log = read_log(path.read_bytes()).log
    assert (log.name, log.parting.score, analyse(log).found) == (name, score, found)


def test_a_log_needs_no_pack_to_know_its_mines():
    mine = '[mines.whelk]\nname = "Whelk"\nsymbol = "W"\nweight = 3\nglyph = "§"\n'
    put_run("run", ashore("L.WX ....", content=small_content(mine)))
    play_on("run", *WINNING)
    delete_run("run")
    log = only_log()
    kind = log.start.board.layout.kind_at((0, 2))
    assert (kind.name, kind.weight, log.scene.mines["whelk"]) == ("whelk", 3, ("§", None))
