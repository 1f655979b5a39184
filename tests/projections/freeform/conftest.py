import pytest

from harness.freeform import FreeformTable


@pytest.fixture
def table():
    return FreeformTable()
