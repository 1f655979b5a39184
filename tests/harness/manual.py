"""The manual's pages, and running the blocks of code on them as a reader would."""

import re
import subprocess

from harness import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks_of(page, language):
    return [block for tag, block in FENCED.findall(page.read_text("utf-8")) if tag == language]


def script_of(page):
    """Its `sh` blocks, and then its `python` blocks as one program."""
    script, program = ("".join(blocks_of(page, language)) for language in ("sh", "python"))
    return script + (program and f"python - <<'PROGRAM'\n{program}PROGRAM\n")


def run_script(script, folder, env, typed=""):
    """What it printed. Every command in it must succeed."""
    ran = subprocess.run(
        ["bash", "-exo", "pipefail", "-c", script],
        cwd=folder,
        env=env,
        input=typed,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout[-1000:] + ran.stderr[-2000:]
    assert not re.search(r'"status": ?"rejected"', ran.stdout), "curl and redis-cli exit with 0"
    return ran.stdout
