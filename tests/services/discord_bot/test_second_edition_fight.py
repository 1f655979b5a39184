from harness.discord_table import Channel
from harness.one_ring_2e_combat import orc, warrior
from rollbook_projections.table.sheet_files import as_fields


def test_a_weapon_attacks_and_buttons_spend_its_icons_and_answer_a_blow(bot, stack):
    campaign = stack.campaign("one_ring_2e")
    campaign.play_all(as_fields(warrior()), as_fields(orc(endurance=37)))
    channel = Channel(bot.discord, stack, campaign, "ana")
    campaign.play("one_ring_2e.begin_combat", foes=[{"adversary": "orc"}], volleys=0)
    campaign.play("one_ring_2e.move_on")

    channel.ana.play("roll", what="Sword", hope=True, dice="7,6,4,1")
    assert channel.ana.press("Fend off: 4 damage, Parry \\+2") is None
    campaign.play("one_ring_2e.foe_attack", foe="orc", dice=[9, 5, 4])
    assert channel.ana.press("Be knocked back") is None
    channel.catch_up()
    assert "Orc attacks Ada (club) against 17" in channel.text()
    assert "Ada loses 3 Endurance" in channel.text()
    assert "Endurance 37" not in channel.text()
