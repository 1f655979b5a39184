"""The manual's commands run, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness.processes import environment
from harness.programs import program
from harness.stack import running

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")],
    key=lambda page: (page.name == "auditing.md", page),  # that one ends by erasing a demo
)
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def script_of(page):
    blocks = FENCED.findall(page.read_text("utf-8"))
    return "".join(block for language, block in blocks if language == "sh")


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running(tmp_path_factory.mktemp("manual"), "--demo") as stack:
        yield stack


@pytest.mark.parametrize("page", list(filter(script_of, PAGES)), ids=name_of)
def test_the_commands_on_a_page_run_in_order(page, demo, tmp_path):
    for needed in re.findall(r"\b(curl|jq|redis-cli|node) ", script_of(page)):
        program(needed)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "data").symlink_to(demo.data)
    env = environment(ROLLBOOK_DATA=str(demo.data))
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    ran = subprocess.run(
        ["bash", "-exo", "pipefail", "-c", script_of(page)],
        cwd=tmp_path,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout[-1000:] + ran.stderr[-2000:]
    assert not re.search(r'"status": ?"rejected"', ran.stdout), "curl and redis-cli exit with 0"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_on_a_page_lead_somewhere(page):
    prose = FENCED.sub("", page.read_text("utf-8"))
    for path, anchor in re.findall(r"]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
