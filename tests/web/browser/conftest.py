import pytest

from benchmarks.browser import NO_WEBGL, chromium, serving
from tests.web.browser.player import Player

_BLOCKED = "Content Security Policy"


@pytest.fixture(scope="session")
def site():
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_player(browser, site):
    """With storage of its own. No test may see an error in a page, or a request that leaves."""
    contexts, requests, errors = [], [], []

    def make(script=NO_WEBGL, **options):
        options = {"viewport": {"width": 800, "height": 500}} | options
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(120_000)
        context.add_init_script(script)
        context.on("request", lambda request: requests.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: _BLOCKED in line.text and errors.append(line.text))
        return Player(context.new_page(), site)

    yield make
    for context in contexts:
        context.close()
    assert [url for url in requests if not url.startswith((site, "blob:"))] == []
    assert errors == []
