"""Whole stretches of play, in which every command comes through Discord."""

from harness.discord_stand_in import buttons_of
from harness.discord_table import Channel
from harness.waiting import until

SWORD = "id=sword,name=Sword,rank=2,damage=5,edge=10,injury=16"


def answer(user, label):
    """A button may still be that of the moment before, which is refused."""
    until(lambda: user.press(label) is None, f"{label} to be taken")


def an_encounter(channel, gm, ana):
    gm.play("begin-encounter", hosts="Reeve Osmund")
    ana.button("Courtesy")
    ana.play("introduce", skill="Courtesy", dice="9,4,4", modifier=1)
    ana.play("roll", what="lore", tn=12, dice="8,4,4,4")
    assert channel.last_command().items() >= {"skill": "lore", "tn": 12}.items()
    answer(gm, "End it")


def a_journey(channel, gm, ana):
    gm.play("begin-journey", destination="the bell tower")
    ana.play("take-role", role="Guide")
    assert gm.suggestions("travel", route="2:har")["2:Hard"] == "2:hard"
    gm.play("travel", route="2:Hard", season="Autumn", rolls="players")
    ana.button("Roll")
    ana.play("roll", what="Travel", dice="9,5,5")
    gm.do("End the journey")


def a_combat(channel, gm, ana):
    sheet = "adversary=gnawer", "Name: Reed gnawer", "attribute_level=2", "endurance=5", "hate=2"
    slots = {f"field{number}": each for number, each in enumerate(sheet, 1)}
    assert "secret" in gm.ask("do", command="define_adversary", **slots)
    assert gm.suggestions("begin-combat", foes="reed") == {"Reed gnawer": "gnawer"}
    gm.play("begin-combat", foes="Reed gnawer:1", volleys=0)
    answer(ana, "Forward")
    answer(gm, "Move on")
    ana.button("Attack.*")
    assert ana.suggestions("attack", foe="") == {"Reed gnawer": "gnawer"}
    ana.play("roll", what="Sword", dice="5,4,4", modifier=2)
    attack = {"type": "one_ring.attack", "weapon": "sword", "modifier": 2}
    assert channel.last_command().items() >= attack.items()
    assert "Reed gnawer" in channel.entry(len(channel.campaign.entries()))["content"]
    until(
        lambda: not any("Attack" in b["label"] for m in channel.messages() for b in buttons_of(m))
    )
    answer(gm, "End it")


def a_fellowship_phase(channel, gm, ana):
    gm.do("adjust", "hero=Aldis", "reason=a long road, well walked", "advancement=10")
    gm.do("fellowship_phase", "place=Greywater")
    offered = ana.suggestions("advance", **{"raise": "song"})
    ana.play("advance", **{"raise": next(iter(offered))})
    ana.play("undertake", undertaking="open_sanctuary")
    gm.do("adventuring_phase")


def test_an_encounter_a_journey_a_combat_and_a_fellowship_phase(bot, stack):
    channel = Channel(bot.discord, stack, stack.campaign())
    gm, ana = channel.gm, channel.seat()
    gm.play("session-open", title="The ferry")
    ana.do(
        "Create a hero",
        *("hero=aldis", "name=Aldis", "endurance=29", "hope=14", f"weapons={SWORD}"),
        *("attributes=body=5,heart=6,wits=3", "skills=courtesy=2,travel=2,lore=3"),
        *("invoke=never", "knockback=never"),
    )

    for chapter in (an_encounter, a_journey, a_combat, a_fellowship_phase):
        chapter(channel, gm, ana)
    gm.play("session-close")

    entries = [e for e in channel.campaign.entries()[4:] if e["body"]["via"]["way"] != "server"]
    channel.entry(entries[-1]["seq"])
    assert all(each["body"]["command"]["id"].startswith("discord-") for each in entries)
    public = [each["seq"] for each in entries if each["body"].get("audience") is None]
    assert channel.entries() == public and len(public) == len(entries) - 1
    assert "Song 1" in ana.ask("sheet")
    assert stack.cli("audit", channel.campaign.id).returncode == 0
