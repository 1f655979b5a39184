"""Programs that only some tests need."""

import os
import shutil

import pytest


def program(name, *other_names):
    """Its path. Without it the test is skipped, except in CI, where it fails."""
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    found = next(
        filter(None, (shutil.which(each, path=path) for each in (name, *other_names))), None
    )
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is not on the PATH")
    return found
