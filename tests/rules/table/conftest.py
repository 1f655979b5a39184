import pytest

from harness.table import Table
from harness.tally import TALLY, Join


@pytest.fixture
def table():
    table = Table(TALLY)
    table.given(Join("pip", player="ana"))
    return table
