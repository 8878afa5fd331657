import io
import subprocess
import sys

import pytest

from roguesweeper.campaign.record import Record
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.voyage import start
from roguesweeper.cli.saves import offering_backup
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import BadInput
from roguesweeper.session import Session
from roguesweeper.storage.home import saves_folder
from roguesweeper.storage.runs import run_names
from tests.cli.shell import run
from tests.saved_runs import MINE, edit, put_run, tear, voyage_in
from tests.voyages import changed, small_content


def test_an_empty_folder_lists_nothing(capsys):
    assert run(capsys, "saves list --json") == (0, "", "")
    assert run(capsys, "saves").err.startswith("There are no runs")


def test_list_gives_each_run_the_latest_first(capsys):
    path = put_run("afloat", hours=3)
    put_run("home", "won", hours=2)
    put_run("lost", "sunk", hours=1)
    first, *others = run(capsys, "saves list --json").objects
    assert first == {
        "name": "afloat",
        "path": str(path),
        "format": 3,
        "seed": "test",
        "status": "sailing",
        "score": 0,
    }
    assert [each["status"] for each in others] == ["won", "sunk"]


def test_an_unreadable_run_has_null_for_what_cannot_be_read(capsys):
    put_run("junk").write_text("not a save")
    edit(put_run("newer"), "format = 3", "format = 7")
    listing = run(capsys, "saves list --json")
    facts = {each["name"]: (each["format"], each["seed"]) for each in listing.objects}
    assert (listing.status, facts) == (0, {"junk": (None, None), "newer": (7, "test")})
    assert {each["status"] for each in listing.objects} == {"unreadable"}


def test_the_table_shows_ship_sea_and_hull_and_obeys_no_seed(capsys):
    put_run("afloat", changed(voyage_in("island"), hull=5, seed="\x1b[2J"))
    row = run(capsys, "saves list").out.splitlines()[1]
    assert row.startswith("afloat  sailing  Sloop  The Shallows  5/8   0      2026-03-1")
    assert row.endswith("\\u001B[2J")


def test_a_scored_run_gives_its_score_exactly_in_json(capsys):
    voyage = start(small_content(), "test")
    result = IslandResult(0, "Sandbar", False, True, 10**20 + 1, 300, 9, 3, 0, 0)
    put_run("rich", changed(voyage, record=Record(islands=(result,))))
    assert run(capsys, "saves show rich --json").objects[0]["score"] == 10**20 + 1
    assert " 1.00e20 " in run(capsys, "saves list").out


def test_show_works_while_the_run_is_being_played(capsys):
    put_run("live")
    with Session.open() as session:
        session.act(Flag((3, 2)))
        session.cursor = (1, 1)
        session.act(Dig(MINE))
        (shown,) = run(capsys, "saves show live --json").objects
        assert (shown["hull"], shown["coins"], shown["actions"]) == (7, 15, 2)
        assert "ashore at Wreckers' Bay, in The Shallows" in run(capsys, "saves show live").out


def test_show_names_the_field_at_fault_and_the_way_to_the_backup(capsys):
    edit(put_run("odd"), 'ship = "sloop"', 'ship = "ark"')
    shown = run(capsys, "saves show odd --json")
    assert (shown.status, shown.objects[0]["hull"]) == (1, None)
    assert "ship: 'ark' is not one of" in shown.err
    assert "`roguesweeper saves restore odd` puts the backup" in shown.err


def test_restore_repairs_only_a_damaged_run(capsys):
    tear(put_run("torn"))
    assert run(capsys, "saves restore torn").status == 0
    assert run(capsys, "saves show torn").status == 0
    assert "is not damaged" in run(capsys, "saves restore torn").err


@pytest.mark.parametrize("verb", ["show", "restore", "delete --yes"])
def test_an_unknown_run_is_bad_input(capsys, verb):
    status, _, err = run(capsys, f"saves {verb} ../profile")
    assert (status, "there is no run named" in err) == (1, True)


@pytest.mark.parametrize(
    ("flags", "answer", "left"),
    [
        ("", "y\n", []),
        ("--yes", "", []),
        ("", "n\n", ["old"]),
        ("", "\n", ["old"]),
        ("", "", ["old"]),
    ],
)
def test_delete_asks_first(capsys, flags, answer, left):
    put_run("old")
    assert run(capsys, f"saves delete old {flags}", answer).status == len(left)
    assert run_names() == left
    assert len(list(saves_folder().glob("old*"))) == 2 * len(left)


def answering(monkeypatch, answer):
    typed = io.TextIOWrapper(io.BytesIO(answer))
    monkeypatch.setattr(sys, "stdin", typed)
    for stream in (typed, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)


def test_a_terminal_is_offered_the_backup(capsys, monkeypatch):
    tear(put_run("torn"))
    answering(monkeypatch, b"n\n\n")
    with pytest.raises(BadInput, match="left as it is"):
        offering_backup(Session.open)
    with offering_backup(Session.open) as session:
        assert session.voyage == voyage_in("island")
    assert "Restore the backup? [Y/n]" in capsys.readouterr().err


def test_a_script_is_told_of_the_backup_and_nothing_is_restored():
    torn = tear(path := put_run("torn"))
    with pytest.raises(BadInput, match="backup"):
        offering_backup(Session.open)
    assert path.read_bytes() == torn


def test_saves_never_imports_textual():
    put_run("afloat")
    script = (
        "import sys; from roguesweeper.cli import main; main(['saves', 'show', 'afloat']);"
        "print('textual' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split()[-1] == b"False"


def test_a_home_that_is_a_file_is_named(capsys, monkeypatch):
    monkeypatch.setenv("ROGUESWEEPER_HOME", __file__)
    ran = run(capsys, "saves list")
    assert (ran.status, "ROGUESWEEPER_HOME must name a folder" in ran.err) == (1, True)
