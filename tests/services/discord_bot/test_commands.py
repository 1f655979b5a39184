"""Reaching each game's commands, with suggestions."""

import pytest

from harness.discord_table import Channel, answer_to
from harness.games import GAMES
from harness.sheets import figure
from harness.waiting import until
from rollbook_events.command import ENVELOPE_FIELDS


def test_do_suggests_what_is_open_then_its_fields_then_their_values(channel):
    ana = channel.ana
    offered = ana.suggestions("do", command="")
    assert "Roll" in offered and not {"Attack", "Call for a roll"} & offered.keys()
    assert channel.gm.suggestions("do", command="call") == {"Call for a roll": "one_ring.call_roll"}

    asked = {"command": "one_ring.roll"}
    assert ana.suggestions("do", **asked, field1="lor")["Skill: Lore"] == "skill=lore"
    assert ana.suggestions("do", **asked, field1="Skill: so")["Skill: Song"] == "skill=song"
    assert ana.suggestions("do", **asked, field1="skill=lore", field2="tn").popitem()[1] == "tn="
    assert ana.suggestions("do", **asked, field1="overrule") == {}
    assert channel.gm.suggestions("call-roll", heroes="beli,lif") == {
        "beli,Lifstan": "beli,lifstan"
    }

    ana.do("Roll", "Skill: Lore", "tn=16", "note=Why: a=b, c")
    assert channel.last_command().items() >= {"hero": "lifstan", "skill": "lore", "tn": 16}.items()
    assert channel.entry(7)["content"].endswith("> Why: a=b, c")


@pytest.mark.parametrize("game", GAMES.systems)
def test_every_command_of_a_game_is_reached_with_each_of_its_fields(bot, stack, game):
    channel = Channel(bot.discord, stack, stack.campaign(game))
    for command in channel.operator.read(f"/v1/games/{game}")["commands"]:
        own = [
            n for n, field in command["schema"]["properties"].items() if "x-envelope" not in field
        ]
        if command["type"] != "campaign.create":
            name = own[-1] if own else "note"
            offered = channel.gm.suggestions("do", command=command["type"], field1=f"{name}=7")
            assert offered and all(each.startswith(f"{name}=") for each in offered.values())


def test_a_refusal_is_private_and_names_its_cause(channel):
    def refusal(name, **options):
        return channel.ana.ask(name, **options)

    assert "did you mean 'modifier'" in refusal("do", command="roll", field1="modifer=1")
    assert "name=value" in refusal("do", command="roll", field1="lore")
    assert "no command 'juggle'" in refusal("do", command="juggle")
    assert "game master" in refusal("call-roll", skill="lore")
    assert "Yôkai Sensô" in refusal("check", action="atletismo")
    assert "no field 'tn'" in refusal("roll", what="2d6", tn=7)
    assert "no turn to declare" in refusal("declare")
    assert len(channel.campaign.entries()) == 6


def test_the_odds_are_told_without_rolling(channel):
    assert "%" in channel.ana.ask("roll", what="Lore", tn=16, odds=True)
    assert len(channel.campaign.entries()) == 6


def test_an_action_is_declared_ahead(channel):
    foe = {"adversary": "rat", "name": "Rat", "attribute_level": 1, "endurance": 9, "hate": 1}
    channel.campaign.play("one_ring.define_adversary", **foe)
    channel.campaign.play(
        "one_ring.begin_combat", foes=[{"adversary": "rat"}], opening="attacking", volleys=0
    )
    label = next(iter(channel.ana.suggestions("declare", action="")))

    assert channel.ana.ask("declare", action=label) is None
    assert channel.last_command()["command"]["hero"] == "lifstan"


def test_a_longer_post_is_written_in_a_box(channel):
    opened = channel.discord.slash(channel.ana.id, "write", channel=channel.id)
    until(lambda: opened.callback)
    channel.discord.submit(opened, note="# Dusk\n\nIt **rains**.", speaker="Lifstan")

    shown = channel.entry(7)["content"].split("\n")
    assert shown == ["`#7` ana, as Lifstan:", "> # Dusk", "> ", "> It **rains**."]


def test_a_refused_post_is_handed_back(channel):
    opened = channel.discord.slash(channel.user().id, "write", channel=channel.id)
    until(lambda: opened.callback)
    refused = channel.discord.submit(opened, note="An hour's work")

    until(lambda: len(refused.messages) == 2)
    assert "no seat" in answer_to(refused)
    assert refused.messages[1]["content"] == "> An hour's work"
    assert "hour" not in channel.text()


def test_no_option_is_a_field_that_only_the_server_sets(bot):
    options = {each["name"] for c in bot.discord.commands.values() for each in c["options"]}
    typed = {"note", "dice", "secret", "to", "scene", "corrects"}
    assert options & set(ENVELOPE_FIELDS) == typed


def test_yokai_senso_is_played_in_spanish(bot, stack):
    campaign = stack.campaign("yokai_senso", language="es")
    campaign.play(**figure())
    channel = Channel(bot.discord, stack, campaign, "ana")
    ana = channel.ana

    assert ana.welcome == "Te sientas como ana."
    assert ana.suggestions("check", action="atle").popitem()[1] == "atletismo"
    ana.play("check", action="ATLETISMO", cd=7, dice="6")
    assert channel.last_command().items() >= {"character": "kaede", "cd": 7}.items()
    assert channel.entry(6)["content"].startswith("`#6 · dados de mesa` Kaede")
    assert "no está en la hoja" in ana.ask("roll", what="volar")
    assert "Kaede" in ana.ask("company")
    described = bot.discord.commands["check"]["description_localizations"]
    assert described["es-ES"] == described["es-419"] != bot.discord.commands["check"]["description"]
