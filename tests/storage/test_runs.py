"""Names, and finding runs in the saves folder."""

import subprocess
import sys

import pytest

from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.files import backup_of
from roguesweeper.storage.home import saves_folder
from roguesweeper.storage.names import check_name
from roguesweeper.storage.runs import find_run, latest_run, run_names
from roguesweeper.storage.saves import claim_free_name, claim_name, summaries
from tests.saved_runs import put_run, tear


@pytest.mark.parametrize(
    "name",
    [
        *("", " ", ".", "..", "../up", "a/b", "a\\b", "/root", "C:run", ".hidden", "end.", "end "),
        *("what?", "a*", 'a"', "a<b", "a|b", "tab\t", "nul\0", "\udc80", "x" * 65, "海" * 60),
        *("CON", "nul", "Aux.old", "com1", "LPT9", "COM¹", "con .x"),
    ],
)
def test_a_name_that_some_system_cannot_hold_is_refused(name):
    with pytest.raises(BadInput, match="cannot be the name of a run"):
        check_name(name)


@pytest.mark.parametrize("name", ["My run 2", "v1.2", "Zoë's", "海", "console", "[b]", "x" * 64])
def test_an_ordinary_name_makes_a_run_that_is_found_again(name):
    claim_name(name).release()
    put_run(name)
    assert run_names() == [find_run(name)] == [name]


@pytest.mark.parametrize("twin", ["Café", "CAFÉ", "cafe\u0301"])
def test_names_that_macos_or_windows_take_for_one_clash_everywhere(twin):
    put_run("Café")
    with pytest.raises(BadInput, match="already in use"):
        claim_name(twin)
    assert find_run(twin) == "Café"


def test_no_name_finds_a_file_outside_the_saves_folder(home):
    put_run("inside").rename(home / "outside.toml")
    for name in ("../outside", str(home / "outside")):
        with pytest.raises(BadInput, match="there is no run named"):
            find_run(name)


def test_two_games_starting_at_once_get_different_names():
    put_run("voyage-7")
    (first, one), (second, other) = claim_free_name("voyage"), claim_free_name("voyage")
    with one, other:
        assert (first, second) == ("voyage-8", "voyage-9")


def test_the_latest_run_is_the_one_in_progress_that_was_saved_last():
    assert latest_run() is None
    put_run("newer", hours=2)
    put_run("older", hours=1)
    put_run("over", "won", hours=3)
    assert latest_run() == "newer"


def test_a_save_dated_in_the_future_does_not_stay_the_latest():
    put_run("wrong clock", hours=1_000_000)
    assert latest_run() == "wrong clock"
    put_run("played since", hours=-100_000)
    assert latest_run() == summaries()[0].name == "played since"


def test_an_emptied_save_is_still_the_latest_so_that_its_backup_is_offered():
    put_run("older", hours=-300_000)
    put_run("emptied").write_bytes(b"")
    assert latest_run() == "emptied"


def test_bad_files_do_not_hide_the_other_runs():
    put_run("good")
    torn = put_run("torn", hours=-1)
    tear(torn)
    backup_of(torn).unlink()
    (saves_folder() / "junk.toml").write_bytes(b"\xff\0junk")
    (saves_folder() / "folder.toml").mkdir()
    assert latest_run() == "good"
    statuses = {run.name: run.status for run in summaries()}
    assert statuses == {"good": "sailing"} | dict.fromkeys(("torn", "junk", "folder"), "unreadable")


def test_the_title_can_ask_for_the_latest_run_without_pydantic():
    put_run("afloat")
    script = (
        "import sys; from roguesweeper.storage.runs import latest_run;"
        "print(latest_run(), 'pydantic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"afloat", b"False"]
