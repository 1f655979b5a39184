"""Programs that only some tests need."""

import os
import shutil

import pytest


def program(name):
    """Its path. Without it the test is skipped, except in CI, where it fails."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is not on the PATH")
    return found
