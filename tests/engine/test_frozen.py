"""`frozen` is held against the standard library's own."""

import pickle
from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from roguesweeper.engine.actions import Dig
from roguesweeper.engine.frozen import frozen


@pytest.mark.parametrize("decorate", [frozen, dataclass(frozen=True)])
def test_it_behaves_as_a_frozen_dataclass(decorate):
    @decorate
    class Boat:
        hull: int
        name: str = field(default="", compare=False, repr=False)

        def __post_init__(self):
            if self.hull < 0:
                raise ValueError

    @decorate
    class Ship(Boat):
        cargo: list = field(default_factory=list)

    assert Boat(1, "Gull") == Boat(hull=1) != Boat(2)
    assert hash(Boat(1, "Gull")) == hash((1,))
    assert Ship(1) != Boat(1)
    assert Ship(1).cargo is not Ship(1).cargo
    assert repr(replace(Ship(1, "Gull"), cargo=[2])).endswith("Ship(hull=1, cargo=[2])")
    with pytest.raises(FrozenInstanceError):
        Ship(1).hull = 2
    with pytest.raises(TypeError, match="hull"):
        Ship()
    with pytest.raises(ValueError):  # noqa: PT011
        Ship(-1)


def test_an_instance_can_go_to_another_process():
    assert pickle.loads(pickle.dumps(Dig((1, 2)))) == Dig((1, 2))
