"""The `browser` fixture notices what it promises to: every test of the pages leans on that."""

import pytest

from harness.browser import Browser
from harness.waiting import until

STRICT = """<meta http-equiv="Content-Security-Policy" content="default-src 'none'">"""


@pytest.mark.parametrize(
    ("html", "error"),
    [
        (STRICT + '<p style="color: red">', "Content Security Policy"),
        ("<script>missing()</script>", "missing is not defined"),
    ],
)
def test_a_faulty_page_is_noticed(chromium, html, error):
    browser = Browser(chromium)
    page = browser.open()
    page.set_content(html)
    until(lambda: page.evaluate("true") and browser.errors(), "the error")
    assert error in browser.errors()[0]
    browser.close()
