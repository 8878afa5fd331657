"""A run goes into text and comes back the same."""

import codecs
import tomllib
from dataclasses import dataclass, replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from roguesweeper.campaign.saved_types import Amount, LandCell, LandCells
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.cell_names import cells_text
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import NOT_OF_VOYAGES
from roguesweeper.storage.derived_models import SavedModel, with_fields_of
from roguesweeper.storage.documents import validated
from roguesweeper.storage.snapshot.cells import read_cells
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import fixed_text, save_text
from tests.campaign.test_random_play import outfitted
from tests.saved_runs import snapshot, voyage_in
from tests.storage.random_play import random_step
from tests.storage.schemas import MODELS, schema_of
from tests.voyages import changed

PHASES = ("chart", "island", "port", "event", "offer", "won", "sunk")


def reloaded(saved, fixed=None):
    return read_snapshot(save_text(saved, fixed).encode())


@pytest.mark.parametrize("phase", PHASES)
def test_every_phase_comes_back_exactly(phase):
    saved = snapshot(voyage_in(phase))
    assert reloaded(saved) == saved


@pytest.mark.parametrize("seed", range(4))
def test_a_run_reloaded_after_every_action_goes_on_exactly_like_the_original(seed):
    rng = Rng.of("reloading", seed)
    original = outfitted(rng)
    original = changed(
        original, content=original.view.content.model_copy(update={it: {} for it in NOT_OF_VOYAGES})
    )
    twin, fixed = original, fixed_text(original.view)
    while original.view.phase is not Phase.ENDED and original.view.actions < 90:
        twin = reloaded(snapshot(twin), fixed).voyage
        action, original, events = random_step(original, rng)
        twin, twin_events = apply(twin, action)
        assert twin_events == events
        assert replace(twin.view, content=None) == replace(original.view, content=None)
        assert (twin.board, twin.loot) == (original.board, original.loot)
    assert twin.view.content == original.view.content


def test_every_number_in_a_save_has_bounds():
    """A field that is typed as a bare `int` or `Mask` needs a type from `saved_types.py`."""

    def unbounded(node, path=""):
        if isinstance(node, dict) and node.get("type") == "integer":
            yield from [] if {"minimum", "maximum"} <= node.keys() else [path]
        elif isinstance(node, dict | list):
            for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
                yield from unbounded(inner, f"{path}.{key}")

    assert [path for model in MODELS.values() for path in unbounded(schema_of(model))] == []


def test_a_new_field_of_a_dataclass_is_saved_with_no_further_code():
    @dataclass(frozen=True)
    class Whale:
        at: LandCell
        wake: LandCells = 0
        spouts: Amount = 0

    @dataclass(frozen=True)
    class Bay:
        whales: tuple[Whale, ...] = ()

    grid, model = Grid.rectangle(4, 2), with_fields_of(Bay, SavedModel)
    whale = Whale((1, 2), grid.mask([(0, 0), (0, 1)]), 3)
    table = model.model_construct(whales=(whale,)).model_dump(context=grid)
    assert table == {"whales": ({"at": "C2", "wake": "A1-B1", "spouts": 3},)}
    assert validated(model, table, grid=grid).whales == (whale,)
    assert validated(model, {}, grid=grid).whales == ()
    with pytest.raises(BadInput, match=r"whales\[1\].at: E1 is off the board"):
        validated(model, {"whales": [{"at": "E1"}]}, grid=grid)


@given(st.text(st.characters(exclude_categories=())))
@example("\x1b[2J\r\n\0")
@example("\udc80\ud83d\ude00")
@example("%u0041 %%u001B 100%")
@example('"""\n[content.x]\n[end]')
def test_any_text_is_a_seed(seed):
    saved = snapshot(changed(voyage_in("chart"), seed=seed))
    assert reloaded(saved).voyage.view.seed == seed


@given(st.sets(st.tuples(st.integers(0, 2), st.integers(0, 29))))
def test_any_set_of_cells_has_a_text(cells):
    grid = Grid.rectangle(30, 3)
    assert read_cells(grid, cells_text(grid, grid.mask(cells)), "cells") == grid.mask(cells)


def test_cells_go_by_their_names_on_screen():
    grid = Grid.rectangle(30, 3)
    assert cells_text(grid, grid.mask([(0, 2), (0, 3), (0, 4), (0, 29), (1, 0)])) == "C1-E1 AD1 A2"


def test_a_save_starts_with_its_format_and_draws_its_board():
    text = save_text(snapshot(voyage_in("island")))
    assert text.startswith("format = 3\n")
    table = tomllib.loads(text)
    assert table["layout"]["mines"] == ["..*..~", "....*.", "*.....", "..*..."]
    assert table["board"]["ground"] == ["..???~", "..????", "??????", "??????"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: f"# my best run\n{text}\n\n".replace("\n", "  \n").encode(),
        lambda text: text.replace("\n[content.", "\n  [ content.").encode(),
    ],
    ids=["crlf", "bom", "utf-16", "no last newline", "comments and spaces", "indented"],
)
def test_a_save_that_only_passed_through_an_editor_opens(resave):
    saved = snapshot(voyage_in("island"))
    assert read_snapshot(resave(save_text(saved))) == saved


def test_a_value_can_be_edited_by_hand():
    text = save_text(snapshot(voyage_in("island"))).replace("coins = 15", "coins = 500", 1)
    assert read_snapshot(text.encode()).voyage.view.coins == 500
