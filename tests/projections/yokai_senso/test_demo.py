import json

from harness import ROOT
from harness.table import Table
from rollbook_projections.yokai_senso import GAME

COMMANDS = [json.loads(line) for line in GAME.demo.read_text("utf-8").splitlines()]


def test_no_command_of_the_demo_is_refused_whatever_the_dice_do():
    degrees = set()
    for seed in range(100):
        table = Table(GAME, seed=seed, seated=False)
        events = [event for command in COMMANDS for event in table.when(command)]
        degrees |= {event.degree for event in events if hasattr(event, "degree")}
    assert len(degrees) == 6
    assert table.company()["language"] == "es"
    assert len(table.told(events)) == len(events)


def test_the_copy_among_the_examples_is_the_packaged_demo():
    example = ROOT / "examples" / "yokai-senso-demo.jsonl"
    assert example.read_bytes() == GAME.demo.read_bytes()
