import subprocess
import sys
from pathlib import Path

from harness import ROOT
from harness.deployment import DEPLOY
from harness.programs import program


def complaints(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, **how)
    return done.returncode, (done.stdout + done.stderr).splitlines()


def test_systemd_finds_no_fault_with_the_units(tmp_path):
    for unit in (DEPLOY / "systemd").iterdir():
        installed = unit.read_text().replace("/opt/rollbook/bin", str(Path(sys.executable).parent))
        (tmp_path / unit.name).write_text(installed)
    status, lines = complaints(program("systemd-analyze"), "verify", *tmp_path.iterdir())
    # It also reports on the machine's own units.
    assert (status, [line for line in lines if "rollbook" in line]) == (0, [])


def test_actionlint_finds_no_fault_with_the_workflow():
    workflows = list((ROOT / ".github" / "workflows").iterdir())
    assert complaints(program("actionlint"), *workflows, cwd=ROOT) == (0, [])
