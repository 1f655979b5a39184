"""A journey and a council of The One Ring's second edition, played through Discord."""

from harness.discord_table import Channel
from harness.waiting import until

ADA = {"hero": "ada", "name": "Ada", "player": "ana", "endurance": 24, "hope": 12, "parry": 14}
ADA |= {"attributes": {"strength": 4, "heart": 5, "wits": 5}}


def test_a_journey_and_a_council(bot, stack):
    campaign = stack.campaign("one_ring_2e")
    campaign.play("one_ring_2e.create_hero", **ADA)
    channel = Channel(bot.discord, stack, campaign, "ana")
    gm, ana = channel.gm, channel.ana

    for role in ("Guide", "Hunter", "Look-out", "Scout"):
        ana.play("take-role", role=role)
    gm.play("travel", route="4:Road", season="Autumn", region="Wild", rolls="players")
    ana.button("Roll with Hope")
    ana.play("roll", what="Travel", dice="12,1,8")
    ana.play("roll", what="Explore", dice="12,1")
    ana.play("roll", what="Travel", dice="12")
    until(lambda: "The road is 1 day shorter." in channel.text())
    ana.play("roll", what="Travel", dice="12")

    gm.play("begin-council", hosts="the reeve")
    ana.button("Roll Awe")
    ana.play("introduce", skill="Awe", dice="12")
    ana.play("roll", what="Song", dice="12")
    until(lambda: "1 of 3 successes, 2 attempts left." in channel.text())
    assert stack.cli("audit", campaign.id).returncode == 0
