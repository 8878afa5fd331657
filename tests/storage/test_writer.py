import threading
from functools import partial
from pathlib import Path

import pytest

from roguesweeper.storage import writer as writer_module
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.writer import Writer
from tests.saved_runs import refusing_disk

FIRST, SECOND = Path("first"), Path("second")


@pytest.fixture
def told():
    return []


@pytest.fixture
def writer(told):
    made = Writer(told.append)
    yield made
    made.close()


def test_jobs_run_in_order_and_only_the_latest_of_a_file(writer):
    done, gate = [], threading.Event()
    writer.submit(Path("gate"), gate.wait)
    for path, text in ((FIRST, "old"), (SECOND, "other"), (FIRST, "new")):
        writer.submit(path, partial(done.append, text))
    gate.set()
    writer.flush()
    assert done == ["other", "new"]


def test_a_delayed_job_holds_nobody_up_and_is_written_by_a_flush(writer):
    done = []
    writer.submit(FIRST, partial(done.append, "cursor"), delay=3600)
    writer.wait(FIRST)
    assert done == []
    writer.flush()
    assert done == ["cursor"]


def test_a_delayed_job_does_not_put_off_the_one_it_replaces(writer):
    done, gate = [], threading.Event()
    writer.submit(SECOND, gate.wait)
    writer.submit(FIRST, partial(done.append, "dig"))
    writer.submit(FIRST, partial(done.append, "dig and cursor"), delay=3600)
    gate.set()
    writer.wait(FIRST)
    assert done == ["dig and cursor"]


def test_a_failed_write_is_tried_again_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr(writer_module, "RETRY_SECONDS", 0.001)
    path, told, recovered = tmp_path / "run.toml", [], threading.Event()
    writer = Writer(lambda text: (told.append(text), "again," in text and recovered.set()))
    with refusing_disk():
        writer.submit(path, partial(write_atomically, path, "saved"))
        writer.wait(path)
        assert writer.failure == "Could not save run.toml: No space left on device"
    assert recovered.wait(30)
    writer.close()
    assert (path.read_text(), writer.failure, len(told)) == ("saved", None, 2)


def test_a_file_that_a_reader_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def as_on_windows(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_atomically(tmp_path / "run.toml", "saved")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["saved"]


def test_a_fault_in_a_job_is_raised_and_the_writer_goes_on(writer):
    done = []
    writer.submit(FIRST, lambda: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        writer.flush()
    writer.submit(FIRST, partial(done.append, "next"))
    writer.flush()
    assert done == ["next"]
