"""The journal, through a real gateway."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.json import encode

from harness.gateway import Seats, refusal
from harness.logs import audited
from harness.pictures import picture, upload
from harness.sheets import hero
from rollbook.client import Client

EVERYWHERE = ("journal", "chronicle", "entries", "export", "replay", "scenes", "audit")


@pytest.fixture
def seats(stack):
    return Seats(stack, stack.http, stack.token)


def write(caller, page, note=None, **fields):
    given = {} if note is None else {"note": note}
    return caller.play("journal.write", page=page, **given, **fields)["seq"]


def reeve(seats, *members, **sharing):
    seq = write(seats.gm, "reeve", "He keeps the toll.", title="Reeve Osmund", kind="person")
    if members or sharing:
        seats.gm.play("journal.share", page="reeve", members=members, **sharing)
    return seq


def listed(caller, **filters):
    return [page["id"] for page in caller.read("journal", **filters)["pages"]]


def all_seen_by(caller, *more):
    return "".join(caller.get(path).text for path in (*EVERYWHERE, *more))


def mentions(caller, page):
    return [(e["page"], e["text"]) for e in caller.read(f"journal/{page}")["mentions"]]


def test_sharing_shows_the_page_as_it_stands_and_none_of_its_drafts(seats):
    draft = write(seats.gm, "reeve", "He is a werewolf.", title="The Werewolf", kind="person")
    first = write(seats.gm, "reeve", "He keeps the toll.", title="Reeve Osmund")
    seats.gm.play("journal.annotate", page="reeve", note="He fears silver.")
    assert (listed(seats.gm), listed(seats.ana)) == (["reeve"], [])
    seats.gm.play("journal.share", page="reeve", members=["ana"], edit=True)
    second = write(seats.gm, "reeve", "He keeps the bridge.")

    page = seats.ana.read("journal/reeve")
    assert (page["title"], page["kind"]) == ("Reeve Osmund", "person")
    assert page["note"] == "He keeps the bridge."
    wordings = seats.ana.read("journal/reeve/wordings")["wordings"]
    assert [each["seq"] for each in wordings] == [second, first]
    assert seats.ana.read("journal/reeve", wording=first)["note"] == "He keeps the toll."
    for seq in (draft, first + 1):
        assert refusal(seats.ana.get("journal/reeve", wording=seq)) == (404, "not_found")
        for field in ("restore", "base"):
            assert refusal(seats.ana.send("journal.write", page="reeve", **{field: seq}))[0] == 404
    write(seats.ana, "reeve", "He keeps bees.")
    for asked in ({"q": "werewolf"}, {"q": "silver"}, {"link": "The Werewolf"}, {"title": "wolf"}):
        assert listed(seats.ana, **asked) == []
    seen = all_seen_by(seats.ana, "journal/reeve", "journal/reeve/wordings")
    assert "erewolf" not in seen and "silver" not in seen
    assert seats.gm.read("journal/reeve")["secrets"]["note"] == "He fears silver."
    assert listed(seats.gm, q="silver") == listed(seats.gm, link="the werewolf") == ["reeve"]
    for outsider in (seats.ben, seats.sam, seats.viewer):
        assert "eeve" not in all_seen_by(outsider)
        assert refusal(outsider.get("journal/reeve")) == (404, "not_found")


def test_what_was_written_while_a_page_was_taken_back_stays_unread(seats):
    reeve(seats, everyone=True)
    assert listed(seats.viewer) == listed(seats.gm, public=True) == ["reeve"]
    assert refusal(seats.gm.send("journal.unshare", page="reeve", members=["ana"]))[0] == 422
    seats.gm.play("journal.unshare", page="reeve", everyone=True)
    assert "eeve" not in all_seen_by(seats.ana)
    write(seats.gm, "reeve", "A werewolf.")
    last = write(seats.gm, "reeve", "A kind man.")
    seats.gm.play("journal.share", page="reeve", members=["ana"])
    assert [e["seq"] for e in seats.ana.read("journal/reeve/wordings")["wordings"]] == [last]
    for type in ("journal.write", "journal.mark", "journal.remove", "journal.annotate"):
        assert refusal(seats.ana.send(type, page="reeve")) == (403, "forbidden")


def test_a_player_who_takes_a_secret_pages_id_gets_a_page_of_their_own(seats):
    reeve(seats)
    for type in ("journal.write", "journal.remove", "story.post"):
        taken, free = (seats.ana.send(type, page=id).json()["error"] for id in ("reeve", "eevee"))
        assert json.dumps(taken).replace("reeve", "eevee") == json.dumps(free)
    own = write(seats.ana, "reeve", "I trust him.", title="My reeve")
    assert seats.ana.read("journal/reeve")["note"] == "I trust him."
    assert seats.gm.read("journal/reeve")["note"] == "He keeps the toll."
    assert (listed(seats.gm), listed(seats.ben)) == ([f"reeve--{own}", "reeve"], [])
    write(seats.gm, f"reeve--{own}", "I trust him. Unwisely.")
    seats.gm.play("journal.share", page="reeve", everyone=True)
    assert listed(seats.ana) == ["reeve", f"reeve--{own - 1}"]
    assert seats.ana.read("journal/reeve")["note"].endswith("Unwisely.")
    assert refusal(seats.ben.get(f"journal/reeve--{own}")) == (404, "not_found")


def test_the_journal_goes_with_the_game_masters_seat(seats):
    reeve(seats)
    seats.gm.play("member.change", member="ana", role="gm")
    write(seats.ana, "plot", "The mill burns.", title="The plot")
    assert listed(seats.ana) == ["reeve", "plot"]
    seats.gm.play("member.change", member="ana", role="player")
    seen = all_seen_by(seats.gm.invite("ana"))
    assert "eeve" not in seen and "mill" not in seen


def test_a_page_outlasts_its_player_and_a_spectator_only_reads(seats):
    write(seats.ana, "diary", "Rain.", title="Diary")
    seats.ana.play("journal.share", page="diary", members=["ben"], edit=True)
    seats.gm.play("member.change", member="ben", role="spectator")
    seats.gm.play("member.remove", member="ana")
    page = seats.gm.invite("ben").read("journal/diary")
    assert (page["note"], page["owner"], page["may_edit"]) == ("Rain.", "ana", False)
    assert refusal(seats.ben.send("journal.write", page="diary")) == (403, "forbidden")
    assert seats.ana.get("journal/diary").status_code == 401
    assert listed(seats.gm, q="rain") == ["diary"]


def test_a_bundle_has_drafts_only_for_game_masters_and_moves_the_journal(seats, installation):
    draft, face = upload(seats.gm), upload(seats.gm, picture("red"))
    write(seats.gm, "reeve", "A werewolf.", title="Reeve", pictures=[draft])
    write(seats.gm, "reeve", "A kind man.", pictures=[face])
    seats.gm.play("journal.annotate", page="reeve", note="He fears silver.")
    seats.gm.play("journal.share", page="reeve", members=["ana"])
    seats.gm.play("campaign.erase_text", seq=write(seats.gm, "plot", "Fire.", title="Plot"))
    with ZipFile(BytesIO(seats.ana.get("bundle").content)) as bundle:
        hers = str({name: bundle.read(name) for name in bundle.namelist()})
    assert face in hers and not any(each in hers for each in (draft, "werewolf", "silver"))

    with Client(installation.redis_url) as elsewhere:
        elsewhere.import_campaign(seats.gm.get("bundle").content)
        assert elsewhere.picture(seats.id, face, member="ana")
        for who in ("gm", "ana"):
            moved = json.loads(encode(elsewhere.page(seats.id, "reeve", member=who)))
            assert moved == getattr(seats, who).read("journal/reeve")
        assert [each.id for each in elsewhere.journal(seats.id).pages] == ["reeve"]


def test_two_who_edit_at_once_lose_nothing_and_a_wording_comes_back(seats):
    map, seal = upload(seats.ana), upload(seats.ben, picture("red"))
    base = write(seats.ana, "loot", "Rope\nLamp\nKey", title="Loot")
    seats.ana.play("journal.share", page="loot", everyone=True, edit=True)
    write(seats.ana, "loot", "Rope, cut\nLamp\nKey", base=base, title="Ours", pictures=[map])
    write(seats.ben, "loot", "Rope\nLamp\nKey\nSeal", base=base, title="Loot", pictures=[seal])
    page = seats.sam.read("journal/loot")
    assert (page["title"], page["note"]) == ("Ours", "Rope, cut\nLamp\nKey\nSeal")
    assert (page["pictures"], page["by"], page["may_edit"]) == ([seal, map], "ben", False)
    write(seats.ben, "loot", restore=base)
    page = seats.ana.read("journal/loot")
    assert (page["title"], page["note"], page["pictures"]) == ("Loot", "Rope\nLamp\nKey", [])


def test_commands_of_one_batch_build_on_each_other_and_can_be_sent_again(seats):
    edits = [{"type": "journal.write", "page": "log", "note": f"Day {n}"} for n in range(60)]
    renamed = {"type": "journal.write", "page": "log", "title": "Diary", "id": "renamed"}
    seats.campaign.play_all(edits[0] | {"title": "Log"}, *edits, renamed)
    page = seats.gm.read("journal/log")
    assert (page["title"], page["note"]) == ("Diary", "Day 59")
    again = seats.gm.play(**renamed)
    assert again["duplicate"] and again["events"][0]["type"] == "journal.written"


def test_a_page_lists_only_the_mentions_that_its_reader_sees(seats):
    reeve(seats, everyone=True)
    write(seats.gm, "plot", "[[Reeve Osmund]] lit the fire.", title="The Plot")
    write(seats.gm, "mill", "Old: [[Reeve Osmund]].", title="Mill")
    write(seats.gm, "mill", "Owned by [[reeve osmund|him]].\n\nSee [[The Plot|a rumour]].")
    seats.gm.play("journal.annotate", page="mill", note="[[Reeve Osmund]] hides here.")
    seats.gm.play("journal.share", page="mill", everyone=True)
    seats.gm.play("story.post", note="[[Reeve Osmund]] lies.", secret=True, to=["ben"])
    seats.gm.play("story.post", note="It was ||[[Reeve Osmund]]||.", markdown=True)
    seats.ana.play("story.post", note="[[Réeve  Osmund]] promised us a boat.")
    write(seats.gm, "reeve", title="Osmund the Bald")

    public = [(None, "Réeve Osmund promised us a boat."), ("mill", "Owned by him.")]
    assert mentions(seats.ana, "reeve") == public
    assert len(mentions(seats.ben, "reeve")) == 3 and len(mentions(seats.gm, "reeve")) == 5
    assert seats.ana.read("journal/mill")["links"] == {"reeve osmund": "reeve"}
    assert "Plot" not in all_seen_by(seats.ana, "journal/mill", "journal?q=rumour")
    assert seats.gm.read("journal/mill")["links"]["The Plot"] == "plot"


def test_a_players_own_notes_unmask_nobody(seats):
    reeve(seats)
    write(seats.ana, "notes", "Kind.", title="Reeve Osmund")
    write(seats.gm, "poster", "Wanted: [[Reeve Osmund|the masked man]].", title="Poster")
    seats.gm.play("journal.share", page="poster", everyone=True)
    assert "smund" not in seats.ana.get("journal/poster").text
    assert mentions(seats.ana, "notes") == []
    write(seats.gm, "poster", "Wanted: [[Reeve Osmund|the masked man]].\n\nAsk [[Reeve Osmund]].")
    write(seats.ana, "diary", "Met [[Reeve Osmund|him]].", title="Diary")
    assert seats.ana.read("journal/poster")["note"].startswith("Wanted: the masked man.")
    assert mentions(seats.ana, "notes") == [("diary", "Met him."), ("poster", "Ask Reeve Osmund.")]
    for author, label in ((seats.gm, "a stranger"), (seats.ana, "my friend")):
        author.play("story.post", note=f"Enter [[Reeve Osmund|{label}]].", markdown=True)
    assert mentions(seats.ana, "notes")[:2] == [(None, "Enter my friend."), ("diary", "Met him.")]
    assert (None, "Enter a stranger.") in mentions(seats.gm, "reeve")


def test_no_copy_of_a_post_names_the_secret_page_behind_its_link(seats):
    page = {"type": "journal.write", "page": "spy", "title": "The Traitor"}
    post = {"type": "story.post", "note": "Enter [[the traitor#Face|an old man]]."}
    seats.campaign.play_all(page, post)
    seq = seats.gm.play("story.post", note="Rain.", markdown=True)["seq"]
    seats.gm.play("story.amend", seq=seq, note="a | b\n-|-\n[[The Traitor\\|he]] | waits")
    seats.gm.play("dice.roll", formula="1d6", note="For [[The Traitor|him]].")
    assert "raitor" not in all_seen_by(seats.ana, "chronicle", "export", "replay?format=html")
    link = f"#{seats.gm.read('journal')['pages'][0]['number']}"
    assert (listed(seats.gm, link=link), listed(seats.ana, link=link)) == (["spy"], [])
    seats.gm.play("journal.share", page="spy", everyone=True)
    assert len(mentions(seats.ana, "spy")) == 3
    seats.gm.play("story.post", note="[[The Traitor|He]] runs.")
    assert "The Traitor" in seats.ana.get("export").text


def test_a_link_hides_a_hidden_sheet_a_former_title_and_a_page_still_to_be_written(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    sheet = {"attributes": {"fue": 2, "agi": 1}, "actions": {"lucha": ["fue", "agi"]}}
    seats.gm.play("yokai_senso.create_character", character="oni", name="The Traitor", **sheet)
    write(seats.gm, "reeve", title="The Werewolf")
    write(seats.gm, "reeve", title="Reeve Osmund")
    note = "[[The Traitor|A man]], [[the werewolf|a dog]] and ||[[The Dragon|smoke]]||."
    seq = seats.gm.play("story.post", note=note, markdown=True)["seq"]
    seats.gm.play("story.amend", seq=seq, note=f"{note} [[The Ring|Gold]].")
    write(seats.gm, "dragon", title="The Dragon")
    seen = all_seen_by(seats.ana, "replay?format=html")
    assert re.findall("raitor|erewolf|ragon|The Ring", seen) == []
    assert "[[#0|A man]], [[#0|a dog]] and ||[[#0|smoke]]||. [[#0|Gold]]." in seen


def test_brackets_that_hide_no_secret_are_kept_as_typed(seats):
    reeve(seats, everyone=True)
    seats.campaign.play_all(hero("aldis"))
    note = "[[Reeve Osmund|He]] met [[Aldis|her]] at [[Bree]]. Type `[[Name|words]]`."
    seq = seats.gm.play("story.post", note=note, markdown=True)["seq"]
    write(seats.gm, "reeve", title="The late reeve")
    seats.gm.play("story.amend", seq=seq, note=f"{note} Rain.")
    plain = seats.gm.play("story.post", note="[[left|right]]")["seq"]
    seats.gm.play("story.amend", seq=plain, note="[[up|down]]")
    seen = seats.ana.get("export").text
    assert "[[up|down]]" in seen
    assert (seen.count(note), seen.count("[[left|right]]")) == (2, 1)


def test_no_excerpt_has_a_name_that_its_page_keeps_from_the_reader(seats):
    reeve(seats, everyone=True)
    write(seats.gm, "poster", "Ask [[Reeve Osmund]] for `[[Werewolf|the beast]]`.", title="Poster")
    seats.gm.play("journal.share", page="poster", everyone=True)
    assert listed(seats.ana, q="werewolf") == []
    assert "erewolf" not in all_seen_by(seats.ana, "journal/reeve", "journal?q=beast")


def test_a_search_gives_the_page_of_that_title_before_those_that_speak_of_it(seats):
    reeve(seats)
    rumour = {"type": "journal.write", "title": "Rumour", "note": "Osmund knows."}
    seats.campaign.play_all(*(rumour | {"page": f"r{number}"} for number in range(50)))
    found = seats.gm.read("journal", q="osmund")
    assert (found["pages"][0]["id"], len(found["pages"]), found["more"]) == ("reeve", 50, True)
    assert listed(seats.gm, q="osmund", skip=1, limit=2) == ["r49", "r48"]


def test_a_mention_follows_its_post_through_amendment_reveal_undo_and_erasure(seats):
    write(seats.gm, "room", title=" Room\n#3 ")
    seats.gm.play("journal.share", page="room", everyone=True)
    assert seats.ana.read("journal/room")["title"] == "Room #3"
    post = seats.gm.play("story.post", note="A door.", secret=True)["seq"]
    seats.gm.play("story.amend", seq=post, note="To [[Room #3]].")
    seats.ana.play("dice.roll", formula="1d6", note="In [[Room #3#Chest|it]]?")
    assert mentions(seats.ana, "room") == [(None, "In it?")]
    seats.gm.play("campaign.reveal", seq=post)
    seats.gm.play("campaign.undo", reason="No")
    assert mentions(seats.ana, "room") == [(None, "To Room #3.")]
    seats.gm.play("campaign.erase_text", seq=post)
    assert mentions(seats.gm, "room") == []


def test_pages_are_listed_by_title_and_found_by_their_latest_words(seats):
    write(seats.gm, "ford", "Wolves.", title="Vado del Ánade", kind="place")
    write(seats.gm, "boat", "Find the *stolen* boats.", title="a boat", kind="quest")
    write(seats.gm, "ford", "Herons and an ox.")
    seats.gm.play("journal.mark", page="boat")
    assert [(e["id"], e["done"]) for e in seats.gm.read("journal")["pages"]] == [
        ("boat", True),
        ("ford", False),
    ]
    assert seats.gm.read("journal", limit=1)["more"] and listed(seats.gm, skip=1) == ["ford"]
    for asked in ({"kind": "place"}, {"q": "anade heron"}, {"q": "ox"}, {"title": "v"}):
        assert listed(seats.gm, **asked) == ["ford"]
    seats.gm.play("journal.share", page="ford", members=["ana"])
    assert listed(seats.ana, q="anade heron ox") == listed(seats.ana, title="vados") == ["ford"]
    assert listed(seats.ana, q="wolves") == listed(seats.ana, title="herons") == []
    assert listed(seats.gm, q="wolves") == listed(seats.gm, title="herons") == []
    [found] = seats.gm.read("journal", q="stolen")["pages"]
    assert found["match"] == {"text": "Find the stolen boats.", "marks": [[9, 15]]}


def test_a_removed_page_comes_back_shared_with_nobody(seats):
    reeve(seats, everyone=True)
    seats.gm.play("journal.remove", page="reeve")
    assert listed(seats.gm) == listed(seats.gm, q="toll") == listed(seats.ana, removed=True) == []
    assert listed(seats.gm, removed=True) == ["reeve"]
    write(seats.gm, "reeve")
    assert (listed(seats.gm, q="toll"), listed(seats.ana)) == (["reeve"], [])


def test_a_picture_is_as_secret_as_the_wordings_that_have_it(seats):
    draft, face = upload(seats.gm), upload(seats.gm, picture("red"))
    write(seats.gm, "reeve", title="Reeve", pictures=[draft])
    write(seats.gm, "reeve", pictures=[face], descriptions={face: "Bald"})
    seats.gm.play("journal.share", page="reeve", members=["ana"])

    def sees(caller):
        return [id for id in (draft, face) if caller.get(f"pictures/{id}").status_code == 200]

    assert (sees(seats.gm), sees(seats.ana), sees(seats.ben)) == ([draft, face], [face], [])
    assert listed(seats.ana, q="bald") == ["reeve"]
    seats.gm.play("journal.unshare", page="reeve", members=["ana"])
    assert sees(seats.ana) == []


def test_showing_posts_the_page_and_erasure_takes_every_wording_and_copy(seats):
    face, first = upload(seats.gm), reeve(seats)
    write(seats.gm, "reeve", "He keeps [[The Plot|the bridge]].", pictures=[face])
    seats.gm.play("journal.annotate", page="reeve", note="He fears silver.")
    shown = seats.gm.play("story.post", page="reeve")["seq"]
    item = seats.viewer.read(f"entries/{shown}")
    assert (item["note"], item["pictures"]) == ("He keeps the bridge.", [face])
    assert item["lines"][0]["text"].endswith("shows “Reeve Osmund”:")
    assert listed(seats.gm, q="bridge") == ["reeve"] and listed(seats.ana) == []

    assert refusal(seats.ana.send("campaign.erase_text", seq=first)) == (403, "forbidden")
    seats.gm.play("campaign.erase_text", seq=first)
    seen = all_seen_by(seats.operator, "journal?q=bridge", "journal?removed=true")
    assert re.findall(".{0,80}(?:Osmund|the toll|bridge|silver)", seen) == []
    assert seats.gm.get(f"pictures/{face}").status_code == 404
    assert seats.ana.read("chronicle")["items"][-1]["amends"][0]["seq"] == shown
    for caller in (seats.gm, seats.ana):
        report = audited([json.loads(line) for line in caller.get("export").text.splitlines()])
        assert report.verdict == "sound" and not any(e.missing_text for e in report.sessions)
    write(seats.gm, "reeve", "Anew.", title="Another")
    assert listed(seats.gm) == ["reeve"]


def test_play_and_its_story_leave_the_journal_alone(seats):
    seats.gm.play("scene.open", scene="cellar", title="Cellar", members=["ana"])
    roll = seats.gm.play("dice.roll", formula="1d6", secret=True)["seq"]
    unread = seats.gm.read("scenes")["main"]["unread"]
    seq = write(seats.gm, "reeve", "He keeps the toll.", title="Reeve Osmund", scene="cellar")
    write(seats.ana, "diary", "Rain.", title="Diary")
    assert seats.gm.read("scenes")["main"]["unread"] == unread
    assert [each["seq"] for each in seats.gm.read("chronicle", stubs=False)["items"]][-1] == roll
    assert "Osmund" not in seats.gm.get("chronicle").text + seats.gm.get("replay").text
    assert seats.gm.play("campaign.undo", reason="No")["events"][0]["entries"] == [roll]
    assert seats.gm.request("POST", "screen", json={"scenes": ["cellar"]}).status_code == 200
    assert refusal(seats.gm.send("campaign.reveal", seq=seq)) == (422, "against_rules")
    assert listed(seats.gm) == ["diary", "reeve"]
    assert not any(word in all_seen_by(seats.ben) for word in ("eeve", "iary"))
    report = audited([json.loads(line) for line in seats.ben.get("export").text.splitlines()])
    assert (report.verdict, report.not_decided) == ("sound", [])
