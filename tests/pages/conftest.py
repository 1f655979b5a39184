import pytest
from playwright.sync_api import expect

from harness import sheets
from harness.gateway import Seats


@pytest.fixture
def seats(stack):
    """A campaign of The One Ring in which Ana plays Lifstan, with a token for every seat."""
    seats = Seats(stack, stack.http, stack.token)
    seats.gm.play(**sheets.hero())
    return seats


@pytest.fixture
def watch(browser):
    """Opens the overlay with a caller's token, and waits until it shows the campaign."""

    def watch(caller, options="", page=None, **how):
        page = page or browser.open(**how)
        page.goto(f"{caller.http}/overlay?{options}#token={caller.token}")
        expect(page.locator("html[data-state=live][data-seq]")).to_be_attached()
        return page

    return watch
