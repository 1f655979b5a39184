import pytest

from harness.gateway import Seats


@pytest.fixture
def seats(stack):
    """A campaign of Yôkai Sensô, the game with hidden sheets. It has four entries."""
    return Seats(stack, stack.http, stack.token, "yokai_senso")
