import json

from harness.one_ring_2e import GAME
from harness.table import Table

COMMANDS = [json.loads(line) for line in GAME.demo.read_text("utf-8").splitlines()]
MILESTONES = {"council_ended", "event_faced", "stage_ended", "combat_ended", "rank_raised"}


def test_the_demo_is_a_whole_adventure_whatever_the_dice_do():
    for seed in range(40):
        table = Table(GAME, seed=seed, seated=False)
        events = [event for command in COMMANDS for event in table.when(command)]
        assert {event.type_name().removeprefix("one_ring_2e.") for event in events} >= MILESTONES
        assert table.game.pending == []
