import pytest

from roguesweeper.ui.voyage.chart.screen import ChartScreen


@pytest.fixture(autouse=True)
def only_the_chosen_island_is_dealt(request, monkeypatch):
    """A chart deals every way ahead, and most tests would wait for islands that they never see."""

    async def deal_nothing(screen):
        pass

    if not request.node.get_closest_marker("deals_ahead"):
        monkeypatch.setattr(ChartScreen, "_deal_each_way", deal_nothing)
