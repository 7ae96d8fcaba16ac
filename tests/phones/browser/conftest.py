import pytest

from companion.phones import limits
from tests.phones.browser import require_browser


@pytest.fixture(autouse=True)
def browser_and_no_clocks(monkeypatch):
    """A slow machine must not look like a lost connection. Tests of the two times set them again."""
    require_browser()
    monkeypatch.setattr(limits, "DOUBLE_TAP_SECONDS", 0)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 600)
