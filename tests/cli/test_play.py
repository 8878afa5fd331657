import sys

import pytest

from roguesweeper.campaign.mode import Mode
from roguesweeper.session import Session
from roguesweeper.storage.runs import run_names
from tests.cli.shell import run
from tests.saved_runs import on_disk, put_run, use_small_pack


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play --name afloat", "already in use"),
        ("play --name ../out", "name"),
        ("play --ship cutter", "is locked"),
        ("play --ship raft", "there is no ship 'raft'"),
        ("play --rank 1", "rank 1 is locked"),
        ("play --rank -1", "there is no rank -1"),
        ("play --challenge eggs", "there is no challenge 'eggs'"),
        ("play --short --assist luck", "there is no assist 'luck'"),
        ("simulate --runs 1 --challenge eggs", "there is no challenge 'eggs'"),
        ("play --name fresh", "needs a terminal"),
        ("resume adrift", "there is no run named 'adrift'"),
        ("resume", "needs a terminal"),
    ],
)
def test_bad_input_is_named_and_leaves_every_file_as_it_was(
    command, cause, capsys, monkeypatch, home
):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*.toml*")}

    use_small_pack(monkeypatch, "session", "cli.play")
    put_run("afloat")
    before = files()
    ran = run(capsys, command)
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err
    assert files() == before


@pytest.mark.parametrize(
    ("flags", "mode"),
    [
        ("--short --assist tide", Mode(short=True, assists=("tide",))),
        ("--challenge eggshell --no-assists", Mode("eggshell")),
    ],
)
def test_play_begins_the_kind_of_voyage_that_is_asked_for(flags, mode, capsys, monkeypatch):
    monkeypatch.setattr("roguesweeper.ui.launch.require_terminal", lambda: None)
    monkeypatch.setattr("roguesweeper.cli.play.sail", lambda session: session.close() or 0)
    assert run(capsys, f"play --name it {flags}").status == 0
    assert on_disk("it").voyage.view.mode == mode


def test_a_run_that_is_being_played_cannot_be_resumed(capsys):
    put_run("afloat")
    with Session.open("afloat"):
        ran = run(capsys, "resume afloat")
    assert ran.status == 1
    assert "afloat" in ran.err
    assert "terminal" not in ran.err


def test_play_opens_on_a_saved_chart_and_resume_returns_to_the_same_cell():
    terminal = pytest.importorskip("benchmarks.terminal", reason="needs a pty").Terminal
    game = sys.executable, "-m", "roguesweeper"
    with terminal([*game, "play", "--seed", "gull", "--name", "first"], {}) as window:
        window.expect("sails here")
        assert run_names() == ["first"]
        assert on_disk("first").voyage.view.seed == "gull"
        window.type(b"\x11")
        assert window.wait() == 0
    put_run("afloat")
    with terminal([*game, "resume", "afloat"], {}) as window:
        window.expect("the boat's landing")
        window.type(b"llf\x11")
        assert window.wait() == 0
    assert (on_disk("afloat").cursor, on_disk("afloat").voyage.view.actions) == ((0, 2), 1)
