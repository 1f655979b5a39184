import json

from harness import ROOT
from harness.table import Table
from rollbook_projections.one_ring import GAME

COMMANDS = [json.loads(line) for line in GAME.demo.read_text("utf-8").splitlines()]
MILESTONES = {"encounter_ended", "hazard_faced", "journey_ended", "combat_ended", "rank_raised"}


def test_the_demo_is_a_whole_adventure_whatever_the_dice_do():
    victors = set()
    for seed in range(150):
        table = Table(GAME, seed=seed, seated=False)
        events = [event for command in COMMANDS for event in table.when(command)]
        assert {event.type_name().removeprefix("one_ring.") for event in events} >= MILESTONES
        assert table.game.pending == []
        victors |= {event.victor for event in events if hasattr(event, "victor")}
    assert victors >= {"company", None}


def test_the_copy_among_the_examples_is_the_packaged_demo():
    example = ROOT / "examples" / "one-ring-demo.jsonl"
    assert example.read_bytes() == GAME.demo.read_bytes()
