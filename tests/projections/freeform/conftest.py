import pytest

from harness.freeform_table import FreeformTable


@pytest.fixture
def table():
    return FreeformTable()
