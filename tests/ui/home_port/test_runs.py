import pytest

from roguesweeper.session import Session
from roguesweeper.storage.runs import run_names
from roguesweeper.ui.home_port.runs import RunsScreen
from roguesweeper.ui.title.screen import TitleScreen
from tests import saved_runs
from tests.saved_runs import edit, put_run, tear, voyage_in
from tests.ui.driving import playing
from tests.ui.home_port.visitor import SIZES, local_noon
from tests.ui.snapshots import assert_snapshot


@pytest.mark.parametrize("size", SIZES)
def test_the_runs_screen(size, snapshot, monkeypatch):
    monkeypatch.setattr(saved_runs, "NOON", local_noon(14))
    put_run("[b]for the ferry", hours=2)
    put_run("in port", "port", hours=1)
    tear(put_run("torn"))
    edit(put_run("later", hours=-1), "format = 3", "format = 4")
    put_run("home", "won")
    with playing(RunsScreen, SIZES[size]) as player:
        assert_snapshot(player, snapshot)


def test_a_run_is_reached_from_the_title_and_continued():
    put_run("newer", hours=1)
    put_run("older", "port")
    with playing(TitleScreen) as player:
        player.click_text("Saved runs")
        player.press("down", "enter")
        assert player.screen.session.voyage == voyage_in("port")


def test_deleting_asks_first_and_the_last_run_can_go():
    put_run("only")
    with playing(RunsScreen) as player:
        player.press("delete", "enter")
        assert run_names() == ["only"]
        player.press("delete", "y", "delete", "enter")
        assert (run_names(), "No run is in progress" in player.text()) == ([], True)


def test_a_click_on_its_word_deletes_that_run_and_no_other():
    for hours, name in enumerate(("lost", "home", "kept")):
        put_run(name, "sunk" if hours < 2 else "island", hours)
    with playing(RunsScreen) as player:
        player.click_text("Finished")
        assert "✗" not in "".join(line[:44] for line in player.lines())
        *_, (y, line) = (it for it in enumerate(player.lines()[:-1]) if "delete" in it[1])
        player.click(line.index("delete"), y)
        player.click_text("Delete   ")
        assert (run_names(), "Finished (1)" in player.text()) == (["home", "kept"], True)


@pytest.mark.parametrize("keys", [("enter",), ("delete", "y")], ids=["continue", "delete"])
def test_a_run_that_is_being_played_says_so(keys):
    put_run("busy")
    with Session.open(), playing(RunsScreen) as player:
        player.press(*keys)
        assert "already in use" in player.text()
    assert run_names() == ["busy"]


def test_continuing_a_torn_run_offers_its_backup():
    torn = tear(path := put_run("torn"))
    with playing(TitleScreen) as player:
        player.press("enter")
        assert "Restore the backup?" in player.text()
        player.press("n")
        assert path.read_bytes() == torn
        player.press("enter", "y")
        assert player.screen.session.voyage == voyage_in("island")
