import json

from harness.foundry import actor

WOLF = "Wolf\nLevel 3, Endurance 12, Hate 3, Parry +1\nAttacks: Fangs 3 (3/14, Pierce)\n"


def test_a_hero_from_foundry_fights_a_pasted_adversary(stack):
    campaign = stack.campaign("one_ring_2e")
    bring = ("import-sheet", campaign.id, "-")
    assert "3d, damage 3, injury 14" in stack.cli(*bring, "--preview", stdin=WOLF).stdout
    assert len(campaign.entries()) == 4

    stack.cli(*bring, stdin=WOLF)
    stack.cli(*bring, "--player", "ana", stdin=json.dumps(actor()))
    campaign.play("one_ring_2e.begin_combat", foes=[{"adversary": "wolf"}], volleys=0)
    campaign.play("one_ring_2e.move_on")
    campaign.play("one_ring_2e.attack", actor="ana", hero="ida", dice=[8, 5, 4])
    story = stack.cli("replay", campaign.id).stdout
    assert ("Wolf loses 5 Endurance" in story, "Endurance 12" in story) == (True, False)
