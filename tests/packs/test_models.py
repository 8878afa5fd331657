"""Models that Python builds are held to the same rules as those read from files."""

import pytest
from pydantic import ValidationError

from roguesweeper.packs.models.gear import Relic
from roguesweeper.packs.models.places import Island
from roguesweeper.packs.vocabulary.modifiers import Modifier


def test_a_model_that_is_built_wrongly_raises_for_each_field():
    with pytest.raises(ValidationError) as caught:
        Island(name=3, width=-5)
    assert {error["loc"] for error in caught.value.errors()} == {("name",), ("width",), ("goal",)}


def test_a_rule_between_fields_holds_for_a_model_that_is_built():
    with pytest.raises(ValidationError, match="first_step is after last_step"):
        Island(name="Cay", goal="sweep", first_step=3, last_step=2)


def test_a_model_cannot_be_changed():
    with pytest.raises(ValidationError, match="frozen"):
        Island(name="Cay", goal="sweep").width = 9


def test_a_changed_copy_works_out_its_cached_properties_afresh():
    relic = Relic(name="Charm", price=1, modifiers=[{"stat": "tide", "add": 1}])
    assert relic.repeatable_powers[0].modifiers[0].add == 1
    copy = relic.model_copy(update={"modifiers": (Modifier(stat="tide", add=2),)})
    assert copy.repeatable_powers[0].modifiers[0].add == 2
