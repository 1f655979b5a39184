"""The files in `deploy/`, and the compose file as Compose itself reads it."""

import json
import subprocess

from harness import ROOT
from harness.processes import environment
from harness.programs import program

DEPLOY = ROOT / "deploy"


def new_secrets():
    printed = subprocess.check_output([DEPLOY / "make-secrets"], text=True)
    return dict(line.split("=") for line in printed.splitlines())


def compose_config(variables):
    """The finished `docker-compose config`, which needs no engine. No `.env` is read."""
    command = [program("docker-compose"), "--env-file", "/dev/null", "config", "--format", "json"]
    env = {name: value for name, value in environment().items() if name in ("PATH", "HOME")}
    return subprocess.run(command, cwd=ROOT, env=env | variables, capture_output=True, text=True)


def compose_services(variables):
    done = compose_config(variables)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def with_replacements(text, replacements):
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text
