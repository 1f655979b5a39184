"""What the channel shows, and who is told what."""

from io import BytesIO

from PIL import Image

from harness.discord_stand_in import buttons_of
from harness.discord_table import answer_to
from harness.pictures import upload
from harness.waiting import until


def everywhere(channel):
    users = (channel.gm, channel.ana, channel.ben)
    return "\n".join([channel.text(), *(text for user in users for text in user.direct())])


def told(user, words):
    return sum(words in each for each in user.direct())


def a_picture():
    Image.new("RGB", (8, 8), "teal").save(file := BytesIO(), "PNG")
    return file.getvalue()


def test_play_from_anywhere_is_shown_once_and_pings_nobody(channel):
    channel.campaign.play("member.change", member="ana", name="**@everyone**")
    channel.campaign.play("story.post", "ana", note=f"<@{channel.ben.id}> # *" + "long " * 900)
    channel.ana.play("roll", what="2d6")
    channel.catch_up()

    assert channel.entries() == [7, 8, 9, 10]
    assert channel.text().count("long") == 900
    assert r"\*\*\@everyone\*\* rolls 2d6" in channel.entry(9)["content"]
    assert not any(each["pinged"] for each in channel.messages())


def test_an_undo_an_amendment_and_an_erasure_change_what_was_posted(channel):
    channel.ana.play("roll", what="2d6")
    channel.gm.play("undo", reason="Too soon")
    channel.ana.play("say", text="The frod " * 400)
    channel.catch_up()
    assert channel.entry(7)["content"].startswith("`#7 · taken back by #8` ana rolls")
    assert channel.ana.suggestions("story-amend", seq="frod").popitem()[1] == 9

    channel.ana.play("story-amend", seq=9, note="The *ford*")
    channel.catch_up()
    assert channel.entry(9)["content"] == "`#9 · amended` ana tells:\n> The *ford*"
    assert (channel.text().count("ford"), "frod" in channel.text()) == (1, False)

    channel.ana.do("erase_text", "seq=9")
    channel.catch_up()
    assert channel.entry(9)["content"] == "`#9 · erased` ana tells:"
    assert "ford" not in channel.text()


def test_a_whisper_goes_to_its_audience_until_it_is_revealed(channel):
    assert "The key" in channel.gm.ask("say", text="The key", to="ana")
    channel.catch_up()
    assert [told(user, "The key") for user in (channel.gm, channel.ana, channel.ben)] == [1, 1, 0]
    assert "The key" not in channel.text() + channel.ben.ask("chronicle")
    assert channel.entries() == [8]

    channel.gm.play("reveal", seq=7)
    channel.catch_up()
    assert channel.entry(7)["content"] == "`#7 · revealed` gm tells:\n> The key"

    channel.campaign.play("campaign.erase_text", seq=7)
    channel.catch_up()
    assert "The key" not in everywhere(channel)


def test_only_a_page_that_is_shown_reaches_the_channel_until_it_is_erased(channel):
    play, note = channel.campaign.play, "He keeps **[[The toll|bees]]**."
    play(
        "journal.write",
        page="reeve",
        title="Osmund",
        note=note,
        pictures=[upload(channel.operator)],
    )
    play("journal.annotate", page="reeve", note="He fears silver.")
    play("story.post", page="reeve")
    channel.catch_up()
    assert channel.entry(9)["content"] == "`#9` gm shows “Osmund”:\n> He keeps **bees**."
    assert [each["content"] for each in channel.messages() if each["files"]] == ["`#9`"]
    assert "silver" not in everywhere(channel) and "toll" not in everywhere(channel)

    play("campaign.erase_text", seq=7)
    channel.catch_up()
    assert "Osmund" not in everywhere(channel) and "bees" not in everywhere(channel)
    assert not any(each["files"] for each in channel.messages())


def test_a_secret_is_erased_from_direct_messages(channel):
    channel.campaign.play("story.post", "ana", note="My address", secret=True)
    until(lambda: told(channel.gm, "My address"))
    channel.campaign.play("campaign.erase_text", "ana", seq=7)
    channel.catch_up()

    assert "My address" not in everywhere(channel)
    assert 8 not in channel.entries()


def test_a_blind_roll_goes_to_the_game_master_alone(channel):
    assert channel.ana.ask("roll", what="1d20", blind=True).startswith("Rolled blind")
    channel.catch_up()

    assert [told(user, "rolls 1d20") for user in (channel.gm, channel.ana)] == [1, 0]
    assert "1d20" not in channel.text()


def test_an_undo_across_a_secret_tells_each_reader_their_part(channel):
    channel.campaign.play("dice.roll", formula="d6")
    channel.campaign.play("dice.roll", formula="d20", secret=True)
    channel.campaign.play("campaign.undo", count=2, reason="The trap")
    channel.catch_up()

    assert channel.entry(9)["content"] == "`#9` Entry 7 taken back."
    assert "taken back by #9" in channel.entry(7)["content"]
    assert [told(user, "The trap") for user in (channel.gm, channel.ana)] == [1, 0]
    assert told(channel.gm, "#8 · secret · taken back by #9") == 1
    assert told(channel.ana, "taken back") == 0


def test_closed_direct_messages_hold_nothing_up(channel):
    shy = channel.user()
    channel.discord.closed_to_bots.add(shy.id)
    assert "/chronicle" in channel.seat(shy, member="ana").welcome
    channel.campaign.play("story.post", note="Psst", secret=True, to=["ana"])
    channel.catch_up()

    assert "Psst" not in channel.text()
    assert "Psst" in shy.ask("chronicle", search="psst")


def test_a_scene_is_a_thread_and_what_is_done_there_belongs_to_it(channel):
    discord = channel.discord
    channel.gm.play("scene-open", scene="ford", title="The *Old* Ford")
    thread = until(lambda: discord.threads_in(channel.id).get("The *Old* Ford"))
    channel.entry(7)
    channel.ana.play("say", text="Cold water", speaker="Lifstan", channel=thread)
    channel.gm.play("call-roll", skill="athletics", heroes="Beli", channel=thread)
    assert channel.ben.press("Roll", thread) is None
    channel.ben.play("say", text="Back in five", aside=True, channel=thread)
    channel.gm.play("scene-close", scene="The *Old* Ford")
    channel.campaign.play("campaign.erase_text", seq=8)
    channel.catch_up()

    places = {seq: int(channel.entry(seq)["channel_id"]) for seq in range(7, 14)}
    aside = discord.threads_in(channel.id)["Out of character"]
    assert places == dict.fromkeys([7, 8, 9, 10, 12], thread) | {11: aside, 13: channel.id}
    assert channel.entry(8)["content"] == "`#8 · erased` ana tells:"
    assert discord.channels[thread]["thread_metadata"]["archived"]


def test_an_erased_title_leaves_the_thread_and_the_direct_messages(channel):
    channel.campaign.play("scene.open", scene="ford", title="Elm Street")
    channel.campaign.play("story.post", note="Psst", scene="ford", secret=True, to=["ana"])
    channel.campaign.play("scene.close", scene="ford")
    channel.catch_up()
    assert told(channel.ana, "Elm Street")

    channel.campaign.play("campaign.erase_text", seq=7)
    channel.catch_up()
    assert "Elm" not in everywhere(channel) + str(channel.discord.threads_in(channel.id))
    assert told(channel.ana, "Psst") == 1


def test_a_deleted_thread_is_started_again(channel):
    channel.campaign.play("scene.open", scene="ford", title="Ford")
    del channel.discord.channels[int(channel.entry(7)["channel_id"])]
    channel.campaign.play("story.post", note="Still here", scene="ford")

    assert int(channel.entry(8)["channel_id"]) == channel.discord.threads_in(channel.id)["Ford"]


def test_a_limited_scene_is_played_in_direct_messages(channel):
    discord, ana = channel.discord, channel.ana
    channel.gm.ask("scene-open", scene="cellar", title="The cellar", members="ana")
    channel.gm.ask("say", text="A door", scene="cellar")
    until(lambda: told(ana, "A door"))
    whisper = discord.direct_messages(ana.id)[-1]
    assert whisper["content"].startswith("-# Test · The cellar\n")

    opened = discord.press(ana.id, whisper, buttons_of(whisper)[0])
    until(lambda: opened.callback)
    assert "I knock" in answer_to(discord.submit(opened, note="I knock"))
    assert channel.last_command()["scene"] == "cellar"
    channel.catch_up()

    assert told(channel.gm, "I knock") == 1
    assert channel.ben.suggestions("say", scene="") == {}
    assert "cellar" not in channel.text() + "".join(channel.ben.direct())
    assert (channel.entries(), discord.threads_in(channel.id)) == ([10], {})


def test_a_picture_is_uploaded_shown_to_its_audience_and_erased(channel):
    def files(messages):
        return [data for each in messages for _, data in each["files"]]

    channel.ana.play("say", text="A map", picture=a_picture(), description="The ford")
    channel.gm.ask("say", text="Its back", picture=a_picture(), to="ben")
    channel.catch_up()
    [shown] = files(channel.messages())
    assert [*channel.operator.read("entries/7")["descriptions"].values()] == ["The ford"]
    assert Image.open(BytesIO(shown)).size == (8, 8)
    assert len(files(channel.discord.direct_messages(channel.ben.id))) == 1
    assert files(channel.discord.direct_messages(channel.ana.id)) == []

    channel.campaign.play_all(*({"type": "campaign.erase_text", "seq": seq} for seq in (7, 8)))
    channel.catch_up()
    assert files(channel.messages() + channel.discord.direct_messages(channel.ben.id)) == []


def test_a_portrait_is_set_with_an_attachment(channel):
    channel.ana.play("do", command="Set a portrait", picture=a_picture())

    assert channel.operator.read("characters/lifstan")["portrait"]
    assert "no picture" in channel.ana.ask("do", command="dice.roll", picture=a_picture())


def test_a_roll_in_a_post_stays_in_its_message_when_the_words_change(channel):
    channel.ana.play("say", text="I leap [[1d20+5]]", dice="12")
    channel.catch_up()
    assert channel.entry(7)["content"].endswith("= 17.\nana tells:\n> I leap `1d20+5 = 17`")
    channel.ana.play("story-amend", seq=7, note="I stroll")
    channel.catch_up()
    assert channel.entry(7)["content"].endswith("= 17.\nana tells:\n> I stroll")
