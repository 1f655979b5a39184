"""The example plug-in game, installed."""

import subprocess
import sys
from pathlib import Path

import pytest

from harness.servers import redis_server
from harness.stack import running

LANTERN = Path(__file__).parents[2] / "examples" / "lantern"


@pytest.fixture(scope="module")
def with_lantern(tmp_path_factory):
    """A stack of its own, with the example built and installed beside an unchanged Rollbook."""
    folder = tmp_path_factory.mktemp("lantern")
    site = folder / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, *offline, "--target", site, LANTERN], check=True)
    with (
        redis_server(folder / "redis") as url,
        running(folder, "--redis", url, PYTHONPATH=str(site)) as stack,
    ):
        yield stack
