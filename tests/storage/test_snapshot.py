"""A run goes into text and comes back the same."""

import codecs
import tomllib
from dataclasses import fields, replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from roguesweeper.campaign.state import Phase, Record, Stop, Visit, VoyageView
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.random import Rng
from roguesweeper.storage.snapshot import models
from roguesweeper.storage.snapshot.cells import cells_text, read_cells
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import fixed_text, save_text
from tests.campaign.test_random_play import outfitted
from tests.saved_runs import snapshot, voyage_in
from tests.storage.random_play import random_step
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
    original = changed(original, content=original.view.content.model_copy(update={"lessons": {}}))
    twin, fixed = original, fixed_text(original.view)
    while original.view.phase is not Phase.ENDED and original.view.actions < 90:
        twin = reloaded(snapshot(twin), fixed).voyage
        action, original, events = random_step(original, rng)
        twin, twin_events = apply(twin, action)
        assert twin_events == events
        assert replace(twin.view, content=None) == replace(original.view, content=None)
        assert (twin.board, twin.loot) == (original.board, original.loot)
    assert twin.view.content == original.view.content


@pytest.mark.parametrize(
    ("state", "model", "elsewhere"),
    [
        (VoyageView, models.SavedRun, {"locked", "mods", "visit", "hit"}),
        (Visit, models.SavedIsland, set()),
        (Stop, models.SavedStop, {"stage"}),
        (Record, models.SavedRecord, set()),
    ],
)
def test_no_field_of_a_voyage_is_left_out_of_the_save(state, model, elsewhere):
    assert {field.name for field in fields(state)} - set(model.model_fields) == elsewhere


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
