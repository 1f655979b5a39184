"""The bot as a real process, between the real stack and a stand-in for Discord."""

import subprocess
import sys

import pytest

from harness import ROOT, discord_stand_in
from harness.discord_stand_in import BOT_TOKEN, EPHEMERAL, DiscordStandIn, buttons_of
from harness.gateway import Caller
from harness.sheets import call_for_roll, hero
from harness.waiting import until

BOT = ROOT / "examples" / "discord_bot" / "bot.py"
GM, ANA, BEN, STRANGER = 11, 12, 13, 99


@pytest.fixture(scope="module")
def campaign(stack):
    campaign = stack.campaign()
    campaign.play_all(hero(name="Lif*stan* @everyone"), hero("beli", "ben"))
    return campaign


@pytest.fixture(scope="module")
def discord(stack, campaign):
    settings = {
        "DISCORD_TOKEN": BOT_TOKEN,
        "ROLLBOOK_URL": stack.http,
        "ROLLBOOK_TOKEN": Caller(stack.http, stack.token, campaign.id).invite(kind="bot").token,
        "ROLLBOOK_CAMPAIGN": campaign.id,
        "ROLLBOOK_MEMBERS": f"{GM}=gm, {ANA}=ana, {BEN}=ben",
    }
    with DiscordStandIn() as discord:
        command = [sys.executable, "-P", discord_stand_in.__file__, discord.address, BOT]
        with subprocess.Popen(command, env=stack.env | settings) as bot:
            try:
                until(lambda: discord.identified or bot.poll() is not None, "the bot to connect")
                assert discord.identified
                yield discord
            finally:
                bot.kill()
        assert discord.refusals == []


def said(interaction, count=1):
    until(lambda: len(interaction.messages) >= count, f"{count} messages from the bot")
    assert all(each["allowed_mentions"] == {"parse": []} for each in interaction.messages)
    return interaction.messages[count - 1]


def is_private(message):
    return bool(message["flags"] & EPHEMERAL)


def last_command(campaign):
    return campaign.entries()[-1]["body"]["command"]


def test_a_line_of_the_sheet_is_rolled_in_public_under_the_interactions_id(discord, campaign):
    interaction = discord.slash(ANA, "roll", what="travel")

    result = said(interaction, 2)
    assert not is_private(result)
    assert r"Lif\*stan\*" in result["content"]
    sent = last_command(campaign)
    assert (sent["id"], sent["actor"]) == (f"discord-{interaction.id}", "ana")
    assert (sent["hero"], sent["skill"]) == ("lifstan", "travel")


def test_a_secret_roll_is_shown_only_to_whoever_made_it(discord, campaign):
    interaction = discord.slash(BEN, "roll", what="2d6+1", secret=True)

    assert said(interaction, 2)["content"].startswith("ben rolls 2d6+1")
    assert all(map(is_private, interaction.messages))
    assert last_command(campaign)["secret"]


def test_it_suggests_what_can_be_rolled(discord):
    interaction = discord.slash(GM, "roll", what="TRAV", character="beli", focused="what")

    choices = until(lambda: interaction.callback)["data"]["choices"]
    assert [each["name"] for each in choices] == ["Travel"]


def test_a_sheet_is_private(discord):
    sheet = said(discord.slash(ANA, "sheet", character="Beli"))

    assert is_private(sheet)
    assert sheet["content"].startswith("## Beli\n") and "Hope 12/12" in sheet["content"]


def test_an_owed_roll_is_a_button_that_works_once_and_for_its_player(discord, campaign):
    called = campaign.play(**call_for_roll(skill="lore", heroes=["beli"]))
    assert said(discord.slash(ANA, "pending"))["content"] == "Nothing is waiting for you."
    offer = said(discord.slash(BEN, "pending"))
    button = buttons_of(offer)[0]

    assert "no longer waiting" in said(discord.press(ANA, offer, button))["content"]
    assert "Beli" in said(discord.press(BEN, offer, button), 2)["content"]
    assert "no longer waiting" in said(discord.press(BEN, offer, button))["content"]
    assert (len(campaign.entries()), last_command(campaign)["skill"]) == (called["seq"] + 1, "lore")


@pytest.mark.parametrize(
    ("user", "options", "cause"),
    [
        (STRANGER, {"what": "1d6"}, "Your Discord id is 99"),
        (ANA, {"what": "juggling"}, "neither on the sheet nor dice"),
        (ANA, {"what": "travel", "character": "nobody"}, "no character called nobody"),
        (ANA, {"what": "500d6"}, "100"),
    ],
)
def test_a_refusal_is_private_and_names_its_cause(discord, user, options, cause):
    refusal = said(discord.slash(user, "roll", **options))

    assert is_private(refusal) and cause in refusal["content"]
