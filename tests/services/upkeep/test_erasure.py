"""Erased words are looked for in the bytes of the server's own files."""

import json
from contextlib import suppress
from types import SimpleNamespace

import pytest
import redis

from harness.gateway import Caller
from harness.logs import WrittenLog, digest, eventful_log, lines, rechain
from harness.servers import LocalRedis
from harness.stack import Installation, fresh_id, running
from harness.stores import keys_of, with_store
from harness.topologies import Cluster
from harness.waiting import until
from rollbook.audit.live import audit
from rollbook.store.queues.letters import Letter
from rollbook.store.upkeep.scrubber import Files
from rollbook.upkeep.erasure import erase_campaign, scrubbed
from rollbook.upkeep.log_import import import_log


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with running(tmp_path_factory.mktemp("erasure")) as stack:
        yield stack


@pytest.fixture
def alone(tmp_path):
    """A server with its files in the test's folder, the campaign `test` and no service."""
    with LocalRedis(tmp_path / "redis") as server, Installation(tmp_path, server.url) as alone:
        with_store(alone, import_log, lines(eventful_log().entries))
        yield alone


def files_with(words, folder):
    while True:
        with suppress(FileNotFoundError):  # A rewrite has just swapped the files.
            files = [file for file in folder.rglob("*") if file.is_file()]
            return [file.name for file in files if words.encode() in file.read_bytes()]


def leave_dead_letters(stack, *commands):
    """With no `reply_to`, a refused command has nowhere else to go."""
    before = stack.redis.xlen("rollbook:dead-letters")
    stack.publish(*({"id": fresh_id(), **command} for command in commands))
    until(lambda: stack.redis.xlen("rollbook:dead-letters") >= before + len(commands))


def test_rollbook_erase_leaves_no_copy_of_a_note(embedded):
    campaign, other, words = embedded.campaign(), embedded.campaign(), fresh_id("regret")
    leave_dead_letters(
        embedded,
        campaign.command("story.post", "sam", note=words),
        campaign.command("story.post", note=words, campaign="misspelt"),
        other.command("story.post", "sam", note="another table's"),
    )
    seq = campaign.play("story.post", "ana", note=words)["seq"]
    campaign.play("story.post", "ben", note="These words stay.")
    assert files_with(words, embedded.folder.parent)

    refusal = embedded.cli("erase", campaign.id, "--entry", seq, "--as", "ben", status=1).stdout
    assert "only their own words" in refusal
    assert "rewritten" in embedded.cli("erase", campaign.id, "--entry", seq).stdout
    assert files_with(words, embedded.folder.parent) == []
    assert files_with("These words stay.", embedded.data)
    assert files_with("another table's", embedded.data)
    report = with_store(embedded, audit, campaign.id)
    assert (report.verdict, report.sessions[0].notices[0].kind) == ("sound", "erasure")


def test_a_speaker_and_a_title_leave_the_server_with_their_entries_words(embedded):
    campaign, speaker, title = embedded.campaign(), fresh_id("Jane"), fresh_id("Elm")
    reader = Caller(embedded.http, embedded.token, campaign.id)
    opening = campaign.play("scene.open", scene="street", title=title)["seq"]
    post = campaign.play("story.post", "ana", speaker=speaker, note="Hi.", scene="street")["seq"]
    campaign.play("story.amend", "ana", seq=post, note="Hello.")
    campaign.play("scene.close", scene="street")
    for path in ("chronicle", "replay", "export"):
        assert speaker in (text := reader.get(path).text) and title in text
    assert reader.read("scenes")["scenes"][0]["title"] == title
    for seq, name in (opening, title), (post, speaker):
        assert [each["seq"] for each in reader.read("chronicle", q=name)["items"]] == [seq]

    with reader.socket(after=reader.read("company")["seq"]) as socket:
        campaign.play("campaign.erase_text", seq=opening)
        assert socket.next("item")["amends"][0]["lines"][0]["text"] == "A scene opens."
    embedded.cli("erase", campaign.id, "--entry", post)
    assert files_with(speaker, embedded.data) == files_with(title, embedded.data) == []
    assert reader.read("scenes")["scenes"][0]["title"] == "street"
    assert with_store(embedded, audit, campaign.id).verdict == "sound"


def test_a_title_is_erased_from_every_opening_of_its_scene(embedded):
    campaign, title = embedded.campaign(), fresh_id("Elm")
    reader = Caller(embedded.http, embedded.token, campaign.id)
    first, second = (
        campaign.play("scene.open", scene="street", title=title, members=[each])["seq"]
        for each in ("ana", "ben")
    )
    with reader.socket(after=second, **{"as": "ben"}) as socket:
        campaign.play("campaign.erase_text", seq=first)
        amends = socket.next("item")["amends"]
    assert [each["seq"] for each in amends if "lines" in each] == [second]
    told = [str(amends), *(reader.get(path).text for path in ("chronicle", "scenes", "export"))]
    assert title not in "".join(told)
    assert with_store(embedded, audit, campaign.id).verdict == "sound"


def test_names_that_an_old_entry_has_in_its_body_are_shown_nowhere_once_erased(embedded):
    log = WrittenLog(fresh_id())
    log.play("campaign.create", name="Old", game="one_ring")
    log.play("scene.open", scene="street", title="Elm Street")
    log.play("story.post", speaker="Jane Roe", note="Hi.", scene="street")
    log.play("scene.close", scene="street")
    opening, post, closing = (each["body"] for each in log.entries[1:])
    for part in (opening["command"], opening["events"][0], closing["events"][0]):
        part["title"] = "Elm Street"
    post["command"]["speaker"] = post["events"][0]["speaker"] = "Jane Roe"
    del log.entries[1]["text"], opening["text_digest"], log.entries[2]["text"]["name"]
    post["text_digest"] = digest(log.entries[2]["text"])
    del log.entries[0]["body"]["events"][-1]
    for entry in log.entries:
        entry.pop("outline", None), entry["body"].pop("via", None)
        entry["format"], entry["body"]["shared_rules"] = 1, 2
    rechain(log.entries)
    with_store(embedded, import_log, lines(log.entries))
    reader = Caller(embedded.http, embedded.token, log.campaign)

    def shown():
        told = "".join(reader.get(path).text for path in ("chronicle", "replay", "scenes"))
        names = ("Elm Street", "Jane Roe")
        return [(name in told, bool(reader.read("chronicle", q=name)["items"])) for name in names]

    assert shown() == [(True, True)] * 2
    reader.play("campaign.erase_text", actor="gm", seq=2)
    assert "stays in the raw log" in embedded.cli("erase", log.campaign, "--entry", 3).stdout
    assert shown() == [(False, False)] * 2
    assert with_store(embedded, audit, log.campaign).verdict == "sound"


def test_an_erasure_over_http_is_scrubbed_with_nobody_waiting(embedded):
    campaign, words = embedded.campaign(), fresh_id("regret")
    ana = Caller(embedded.http, embedded.token, campaign.id).invite("ana")
    seq = ana.play("story.post", note=words)["seq"]
    assert files_with(words, embedded.data)
    ana.play("campaign.erase_text", seq=seq)
    until(lambda: not files_with(words, embedded.data), "the words to leave the files")


def test_a_whole_campaign_goes_and_only_a_tombstone_stays(embedded):
    words = fresh_id("private")
    campaign, other = embedded.campaign(name=words), embedded.campaign()
    ana = Caller(embedded.http, embedded.token, campaign.id).invite("ana")
    leave_dead_letters(embedded, campaign.command("session.open", "sam", title=words))
    last = campaign.play("session.open", title=words, note=words)

    embedded.cli("erase", campaign.id, stdin="no\n", status=1)
    assert ana.read("company")["name"] == words
    embedded.cli("erase", campaign.id, stdin=campaign.id + "\n")
    assert files_with(words, embedded.folder.parent) == []
    assert embedded.redis.keys(f"*{campaign.id}*") == []
    assert ana.get("company").status_code == 401
    assert last["hash"] in embedded.cli("erase", "--list").stdout
    assert "was erased" in embedded.cli("audit", campaign.id, status=2).stderr

    assert campaign.send("dice.roll", formula="d6")["error"]["code"] == "not_found"
    assert other.play("dice.roll", formula="d6")["seq"] == 5
    assert campaign.play("campaign.create", name="Afresh", game="one_ring")["seq"] == 1


def test_queued_commands_go_with_their_campaign_and_no_others(alone):
    create = {"id": "c", "actor": "gm", "type": "campaign.create", "game": "one_ring", "name": "N"}

    async def queue(store):
        shard = store.keys.shard_of("test")
        names = (f"c{number}" for number in range(1000))
        neighbour = next(name for name in names if store.keys.shard_of(name) == shard)
        kept = json.dumps(create | {"campaign": neighbour, "reply_to": "neighbour"}).encode()
        letters = [Letter((0, n), "test", None, b'"queued words"') for n in range(1, 300)]
        await store.queues.admit(shard, "a-test", [*letters, Letter((1, 0), neighbour, None, kept)])

    with_store(alone, queue)
    alone.publish({"campaign": "test", "note": "queued words"})
    with_store(alone, erase_campaign, "test")
    assert with_store(alone, scrubbed, "test") is Files.REWRITTEN
    assert files_with("queued words", alone.folder) == []
    alone.start("worker")
    assert alone.replies("neighbour", 1)[0]["status"] == "accepted"


def test_an_erasure_is_scrubbed_by_a_projector_that_starts_later(alone):
    alone.start("worker")
    erasure = {"campaign": "test", "actor": "gm", "type": "campaign.erase_text", "seq": 8}
    assert alone.send_all([erasure])[0]["status"] == "accepted"
    assert alone.redis.hget(keys_of(alone, "test").text, 8) is None
    assert files_with("a trap", alone.folder)
    alone.start("projector")
    until(lambda: not files_with("a trap", alone.folder), "the words to leave the files")


def test_a_server_that_forbids_the_rewrite_is_owned_up_to(alone):
    alone.redis.execute_command("ACL", "SETUSER", "default", "-bgrewriteaof")
    with pytest.raises(redis.exceptions.NoPermissionError):
        alone.redis.bgrewriteaof()
    assert "forbids BGREWRITEAOF" in alone.cli("erase", "test", "--yes").stdout
    assert alone.redis.keys("*:campaign:*") == []


@pytest.mark.parametrize("setting", [("save", "3600 1"), ("aof-use-rdb-preamble", "yes")])
def test_so_is_one_that_writes_dumps(alone, setting):
    alone.redis.config_set(*setting)
    assert "its dumps may hold a copy" in alone.cli("erase", "test", "--yes").stdout


def test_on_a_cluster_every_primary_is_scrubbed(tmp_path):
    async def leave_replies(store):
        reply = json.dumps({"campaign": "test", "events": [{"reason": "wrong target"}]}).encode()
        for stream in range(16):
            await store.replies.deliver(f"bot-{stream}", [(0, reply)])

    with Cluster(tmp_path) as cluster:
        servers = SimpleNamespace(redis_url=cluster.start().url)
        folders = [tmp_path / str(node.port) for node in cluster.primaries]
        for node in cluster.primaries:
            node.admin.config_set("aof-use-rdb-preamble", "no", "save", "")
        with_store(servers, import_log, lines(eventful_log().entries))
        with_store(servers, leave_replies)
        assert with_store(servers, audit, "test").verdict == "sound"
        assert all(files_with("wrong target", folder) for folder in folders)

        with_store(servers, erase_campaign, "test")
        assert with_store(servers, scrubbed, "test") is Files.REWRITTEN
        assert not any(files_with("wrong target", folder) for folder in folders)
