"""Laws and readings go into a save and come back the same."""

import tomllib
from dataclasses import replace

import pytest

from roguesweeper.generator.puzzles import generate_under
from roguesweeper.packs.library import base_content
from roguesweeper.storage.documents import InvalidField
from roguesweeper.storage.snapshot.boards import layout_table, read_layout
from roguesweeper.storage.snapshot.models import SavedLayout
from roguesweeper.storage.toml_text import dump
from tests.rules import RULES, written

VARIED = RULES | {
    "varied": written(
        {"part": "sight", "directions": ["x.x", ".o.", ".x."], "farthest": 2},
        {"part": "difference", "ring": ["+.-", "+o-", "+.-"], "signed": True},
        {"part": "shapes", "shapes": [["x.", "xx"]], "most": 2},
    )
}


def reloaded(layout):
    table = tomllib.loads(dump({"layout": layout_table(layout)}))["layout"]
    return read_layout(SavedLayout.model_validate(table), base_content())


@pytest.mark.parametrize("name", VARIED)
def test_a_layout_comes_back_with_its_rule(name):
    layout = generate_under(VARIED[name], 8, 8, 22 if name == "blocks" else 16, seed="s").layout
    assert reloaded(layout) == layout


def test_a_save_whose_mines_break_their_law_is_nonsense():
    layout = generate_under(RULES["pairs"], 8, 8, 16, seed="s").layout
    layout = replace(layout, setup=replace(layout.setup, laws=RULES["loners"]))
    with pytest.raises(InvalidField, match="breaks the law that no two mines share a side"):
        reloaded(layout)
