"""What has been imported when the first frame is drawn. `make bench ONLY=start` has the times."""

import json
import sys

import pytest

from roguesweeper.campaign.state import Phase
from roguesweeper.session import Session
from tests.voyages import careful_action

UNTIL_THE_FIRST_FRAME = """
import json, os, sys
from roguesweeper.cli import main
from roguesweeper.ui import launch
def report():
    with open(sys.argv[1], "w") as file:
        json.dump(list(sys.modules), file)
    os._exit(0)
launch._collect_again = report
main(sys.argv[2:])
"""
NEVER = (
    *("pydantic", "packaging", "ssl", "textual.command", "textual.widgets._input"),
    *("roguesweeper.packs.library", "roguesweeper.packs.merging", "roguesweeper.packs.manual"),
    *("roguesweeper.campaign.dealing.dealer", "roguesweeper.generator.repair"),
    *("roguesweeper.review", "roguesweeper.simulation", "roguesweeper.solver.odds"),
)
VOYAGES = ("roguesweeper.campaign", "roguesweeper.packs", "roguesweeper.solver.prover")


@pytest.mark.parametrize(
    ("command", "unwanted", "most"),
    [
        ([], VOYAGES, 55),
        (["classic"], VOYAGES, 105),
        (["play"], ["roguesweeper.ui.island", "roguesweeper.ui.voyage.port"], 250),
        (["resume"], ["roguesweeper.ui.voyage.chart"], 270),
    ],
    ids=["title", "classic", "play", "resume"],
)
def test_the_first_frame_waits_for_no_more_than_it_needs(command, unwanted, most, tmp_path):
    """`most` is a budget of the game's own modules, each of which costs about 0.15% of a start."""
    terminal = pytest.importorskip("benchmarks.terminal", reason="needs a pty").Terminal
    with Session.begin("salt") as session:
        while command == ["resume"] and session.view.phase is not Phase.ISLAND:
            session.act(careful_action(session.view))
    report = tmp_path / "modules"
    with terminal([sys.executable, "-c", UNTIL_THE_FIRST_FRAME, report, *command], {}) as window:
        assert window.wait() == 0, window.text
    modules = json.loads(report.read_text())
    assert [name for name in modules if name.startswith((*NEVER, *unwanted))] == []
    assert sum(name.startswith("roguesweeper") for name in modules) <= most
