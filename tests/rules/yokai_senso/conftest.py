import pytest

from harness.yokai_senso import YokaiTable


@pytest.fixture
def table():
    return YokaiTable()
