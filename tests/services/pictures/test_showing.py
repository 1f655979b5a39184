"""Who may upload and fetch a picture, and how long it is kept."""

import pytest

from harness.games import campaigns_in
from harness.gateway import Seats, refusal, start_gateway
from harness.pictures import noise, opened, picture, send_picture, upload
from harness.sheets import figure
from harness.stores import keys_of, with_store
from harness.waiting import until
from rollbook.campaigns.pictures.uploads import USUAL
from rollbook.campaigns.pictures.visibility import UNPOSTED_SECONDS
from rollbook.upkeep.erasure import scrubbed
from rollbook.upkeep.uploads import sweep

EVERYONE = {"gm", "ana", "ben", "sam", "viewer"}


@pytest.fixture
def seats(stack):
    return Seats(stack, stack.http, stack.token, "yokai_senso")


def who_sees(seats, id):
    statuses = {who: getattr(seats, who).get(f"pictures/{id}").status_code for who in EVERYONE}
    assert set(statuses.values()) <= {200, 404}
    return {who for who, status in statuses.items() if status == 200}


def stored(stack, seats):
    return {id.decode() for id in stack.redis.hkeys(keys_of(stack, seats.id).pictures)}


def test_a_picture_is_its_uploaders_then_its_whispers_and_after_a_reveal_everyones(seats):
    uploaded = send_picture(seats.ana, picture(size=(30, 20), format="JPEG")).json()
    id = uploaded["id"]
    assert uploaded == {"id": id, "width": 30, "height": 20}
    assert who_sees(seats, id) == {"ana"}

    whisper = seats.ana.play("story.post", pictures=[id], secret=True, to=["ben"])
    assert who_sees(seats, id) == {"gm", "ana", "ben"}
    assert refusal(seats.gm.get(f"pictures/{id}", public=True)) == (404, "not_found")

    seats.gm.play("campaign.reveal", seq=whisper["seq"])
    assert who_sees(seats, id) == EVERYONE
    fetched = seats.viewer.get(f"pictures/{id}")
    assert fetched.headers["content-type"] == "image/webp"
    assert opened(fetched.content).size == (30, 20)


def test_a_picture_in_a_limited_scene_is_for_its_members(seats):
    seats.gm.play("scene.open", scene="cellar", title="The cellar", members=["ben"])
    seats.gm.play("story.post", scene="cellar", pictures=[id := upload(seats.gm)])
    assert who_sees(seats, id) == {"gm", "ben"}


def test_a_portrait_is_seen_with_its_sheet_and_goes_when_it_is_replaced(stack, seats):
    seats.gm.play(**figure("kaede", player="ana"))
    seats.gm.play(**figure("oni", player=None))
    kaede, oni, older = upload(seats.ana), upload(seats.gm), upload(seats.ana)
    seats.ana.play("character.portrait", character="kaede", picture=older)
    seats.ana.play("character.portrait", character="kaede", picture=kaede)
    seats.gm.play("character.portrait", character="oni", picture=oni)
    assert (who_sees(seats, kaede), who_sees(seats, oni)) == (EVERYONE, {"gm"})
    assert stored(stack, seats) == {kaede, oni}


def test_a_portrait_is_deleted_when_its_character_is_undone(stack, seats):
    seats.gm.play(**figure("kaede", player="ana"))
    seats.ana.play("character.portrait", character="kaede", picture=(id := upload(seats.ana)))
    seats.gm.play("campaign.undo", reason="a mistake")
    assert (who_sees(seats, id), stored(stack, seats)) == (set(), set())


def test_erasing_a_post_deletes_the_pictures_that_nothing_else_shows(stack, seats):
    alone, shared = upload(seats.ana), upload(seats.ana)
    post = seats.ana.play("story.post", id="first", pictures=[alone, shared])
    seats.ana.play("story.post", pictures=[shared], secret=True)
    seats.ana.play("campaign.erase_text", seq=post["seq"])
    assert stored(stack, seats) == {shared}
    assert (who_sees(seats, alone), who_sees(seats, shared)) == (set(), {"gm", "ana"})

    assert seats.ana.play("story.post", id="first", pictures=[alone, shared])["duplicate"]
    again = seats.ana.send("story.post", pictures=[alone])
    assert (refusal(again), again.json()["error"]["field"]) == ((404, "not_found"), "pictures")
    assert "no existe la imagen" in again.json()["error"]["wording"]["es"]


def test_a_replaced_portrait_leaves_the_servers_files(stack, seats):
    def rewrites():
        return stack.redis.info("persistence")["aof_rewrites"]

    seats.gm.play(**figure("kaede", player="ana"))
    seats.ana.play("character.portrait", character="kaede", picture=upload(seats.ana))
    with_store(stack, scrubbed, seats.id)
    before = rewrites()
    seats.ana.play("character.portrait", character="kaede", picture=None)
    until(lambda: rewrites() > before, "Redis to rewrite its file")


def test_an_upload_that_is_never_posted_goes_by_itself(stack, seats):
    posted, forgotten, fresh = (upload(seats.ana) for _ in range(3))
    seats.ana.play("story.post", pictures=[posted])
    yesterday = f"{stack.redis.time()[0] - UNPOSTED_SECONDS} ana"
    uploads = keys_of(stack, seats.id).uploads
    stack.redis.hset(uploads, mapping=dict.fromkeys([posted, forgotten], yesterday))
    with_store(stack, lambda store: sweep(campaigns_in(store)))
    assert stored(stack, seats) == {posted, fresh}


def test_erasing_a_campaign_deletes_its_pictures(stack, seats):
    seats.ana.play("story.post", pictures=[upload(seats.ana)])
    keys = keys_of(stack, seats.id)
    assert stack.redis.exists(keys.pictures, keys.uploads) == 2
    stack.cli("erase", seats.id, "--yes")
    assert stack.redis.exists(keys.pictures, keys.uploads) == 0


def test_only_those_who_may_post_may_upload(seats):
    assert refusal(send_picture(seats.sam)) == (403, "forbidden")
    assert refusal(send_picture(seats.viewer)) == (403, "forbidden")
    assert refusal(send_picture(seats.bot)) == (400, "invalid")
    assert refusal(send_picture(seats.bot, **{"as": "nobody"})) == (404, "not_found")
    assert who_sees(seats, send_picture(seats.bot, **{"as": "ben"}).json()["id"]) == {"ben"}


def test_a_file_that_is_too_long_or_no_picture_is_refused_in_the_readers_language(seats):
    long = send_picture(seats.ana, bytes(USUAL.bytes + 1), language="es")
    assert (long.status_code, "15 MiB como máximo" in long.text) == (413, True)
    text = send_picture(seats.ana, b"a map", language="es")
    assert (text.status_code, "no es una imagen" in text.text) == (400, True)


def test_a_full_campaign_has_room_again_once_an_unposted_upload_is_a_day_old(stack, seats):
    gateway = start_gateway(stack, "--picture-quota", 1)
    try:
        ana, large = seats.ana.via(gateway.http), noise(760)
        posted, forgotten = upload(ana, large), upload(ana, large)
        ana.play("story.post", pictures=[posted])
        full = send_picture(ana, large)
        assert (refusal(full), "1 MiB in all" in full.text) == ((413, "too_large"), True)

        yesterday = f"{stack.redis.time()[0] - UNPOSTED_SECONDS} ana"
        uploads = keys_of(stack, seats.id).uploads
        stack.redis.hset(uploads, mapping=dict.fromkeys([posted, forgotten], yesterday))
        assert {posted, upload(ana, large)} == stored(stack, seats)
    finally:
        gateway.terminate()
