from harness.discord_table import Channel
from harness.freeform_table import move
from harness.games import GAMES
from rollbook.discord_bot import slash


def test_a_saved_roll_is_made_with_advantage_and_a_counter_is_moved(bot, stack):
    campaign = stack.campaign("freeform")
    mara = move("create_character", character="mara", name="Mara", player="ana", template="d20")
    campaign.play_all(move("load_template", template="d20"), mara)
    channel = Channel(bot.discord, stack, campaign, "ana")
    assert "Melee attack" in channel.ana.suggestions("roll", what="mel")
    channel.ana.play("roll", what="Melee attack", edge="advantage")
    assert channel.last_command().items() >= {"roll": "attack", "edge": "advantage"}.items()
    channel.ana.play("adjust", counter="Hit points", by=-3)
    assert "now 7 of 10" in str(channel.entry(8))
    for options, rolled in [
        ({"what": "d6+@hp"}, "1d6+7"),
        ({"what": "d6", "modifier": 2}, "1d6+2"),
    ]:
        channel.ana.play("roll", **options)
        [event] = campaign.entries()[-1]["body"]["events"]
        assert (event["character"], event["formula"]) == ("mara", rolled)
    assert channel.gm.suggestions("call-roll", heroes="ma") == {"Mara": "mara"}
    channel.gm.play("call-roll", skill="stealth", heroes="Mara", tn=12)
    called = {"roll": "stealth", "characters": ["mara"], "target": 12}
    assert channel.last_command().items() >= called.items()


def test_roll_has_room_for_the_options_of_every_game():
    [roll] = [each for each in slash.commands(GAMES) if each["name"] == "roll"]
    wanted = {"for_focus", "hope", "ill_favoured", "edge", "target", "scene"}
    assert wanted <= {each["name"] for each in roll["options"]}
