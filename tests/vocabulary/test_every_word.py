from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from roguesweeper.packs.fields import Model
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.vocabulary.selectors import Anchor
from tests.vocabulary.words import words_of


def claimed_words():
    files = Path(__file__).parent.glob("test_*.py")
    modules = [import_module(f"tests.vocabulary.{file.stem}") for file in files]
    members = [member for module in modules for member in vars(module).items()]
    tests = [test for name, test in members if name.startswith("test_")]
    return {word for test in tests for word in getattr(test, "words", ())}


def test_every_word_has_a_test_of_what_it_does():
    untested = sorted(words_of(Content) - claimed_words())
    assert not untested, f"add a row to an @each, or a test with @covers, for {untested}"


def test_no_test_claims_a_word_that_does_not_exist():
    assert claimed_words() - words_of(Content) == set()


def test_a_word_is_found_however_deep_it_lies():
    class Whistle(Model):
        effect: Literal["whistle"]
        pitch: Literal["high", "low"] | None = Field(alias="is")
        at: Anchor

    class Bosun(Model):
        calls: dict[str, tuple[Annotated[Whistle | int, "noted"], ...]]

    expected = {("effect", "whistle"), ("Whistle.is", "high"), ("Whistle.is", "low")}
    assert words_of(Bosun) == expected | {("Anchor", anchor.value) for anchor in Anchor}
