"""The threads of a campaign as one member finds them: how far they have read, and what is new."""

from collections.abc import Collection, Container, Mapping, Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, structs

from rollbook.base.errors import NotFound
from rollbook.campaigns import Campaigns
from rollbook.campaigns.log.existence import check_entry
from rollbook.campaigns.log.titles import titles_of
from rollbook.campaigns.rows.reader import seen, select
from rollbook_events import Id, Rejection, invalid
from rollbook_events.fields import Seq
from rollbook_events.marks import marks_of
from rollbook_events.record import Record
from rollbook_events.table.commands import AmendStory, EraseText, PostStory, ReplaceSeed, RotateSeed
from rollbook_events.table.events import is_backstage
from rollbook_events.vocabulary import unknown
from rollbook_projections.table.chronicle import post_in
from rollbook_projections.table.roster import Reader, Roster

Unscened = Literal["main", "aside"]
"""The two threads that every campaign has."""

_EVERYTHING = ":all"
"""A member's mark in all threads at once. A scene's is its id, and no id has a colon."""

_NO_NEWS = tuple(each.type_name() for each in (AmendStory, EraseText, RotateSeed, ReplaceSeed))
_POST = PostStory.type_name()

# What the server played for a member is news to them. A whisper that names nobody is for the game
# masters, even once it is revealed. Talk out of character does not move the story on.
_UNREAD = f"""
    SELECT e.seq, json_extract(place.value, '$[2]') AS thread,
        e.type = '{_POST}' AND e.secret AND (
            (:is_master AND e.audience = json_array(e.actor))
            OR :member IN (SELECT value FROM json_each(e.audience))
        ) AS is_whisper,
        e.scene != '' OR (e.type = '{_POST}' AND NOT e.aside) AS is_story
    FROM json_each(:places) place CROSS JOIN entries e
        ON e.scene = json_extract(place.value, '$[0]')
        AND e.aside = json_extract(place.value, '$[1]')
        AND e.seq > json_extract(place.value, '$[3]')
    WHERE e.type NOT IN {_NO_NEWS} AND NOT e.backstage
        AND (e.actor != :member OR e.automatic) AND {seen()}"""


class Place(NamedTuple):
    """Where an entry may belong. It is `unscened` for a reader who knows of no such scene."""

    scene: str
    aside: bool
    unscened: Unscened | None

    @property
    def thread(self) -> str:
        """The name of its mark."""
        return f":{self.unscened}" if self.unscened else self.scene


class UnreadEntry(Struct):
    seq: int
    is_whisper: bool
    is_story: bool


class _Count(Struct):
    thread: str
    unread: int
    first_unread: int
    whispers: int


class Thread(Struct, kw_only=True):
    """`read` is the last entry read. `whispers` are those of the `unread` that are whispers."""

    read: int
    unread: int = 0
    first_unread: int | None = None
    whispers: int = 0


class SceneThread(Thread, kw_only=True):
    """With `members`, the scene is secret to them and the game masters."""

    id: str
    title: str
    open: bool
    members: list[str] | None


class Threads(Struct, frozen=True, kw_only=True):
    """`seq` is the campaign's last entry, and `read` the furthest that the reader has come.

    `whispers` counts the unread ones in all threads. `scenes` end with the last opened.
    """

    seq: int
    read: int
    whispers: int
    main: Thread
    aside: Thread
    scenes: list[SceneThread]


class Reading(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How far a member has read: in one scene or thread, or with neither, in them all."""

    seq: Annotated[Seq, Meta(description="The last entry read.")]
    scene: Id | None = None
    thread: Unscened | None = None


async def threads(campaigns: Campaigns, roster: Roster, reader: Reader) -> Threads:
    """Nothing is unread for the public. The operator has a game master's marks."""
    member, scenes = member_of(roster, reader), roster.scenes_of(reader)
    read = await _marks(campaigns, roster, member, scenes)
    titles = await titles_of(campaigns.store, roster.campaign, scenes)
    in_scenes = {
        id: SceneThread(
            id=id,
            title=titles[id],
            open=scene.open,
            members=None if scene.members is None else list(scene.members),
            read=read[id],
        )
        for id, scene in scenes.items()
    }
    every = {name: Thread(read=read[name]) for name in (":main", ":aside")} | in_scenes
    for count in await _counts(campaigns, roster, member, read) if member else ():
        thread = every[count.thread]
        thread.unread, thread.first_unread = count.unread, count.first_unread
        thread.whispers = count.whispers
    return _whole(roster, every)


async def threads_after(
    campaigns: Campaigns,
    roster: Roster,
    reader: Reader,
    earlier: Threads,
    latest: Sequence[Record],
    marked: Mapping[str, int],
) -> Threads:
    """What `threads` would give, mostly without its query, given what it gave `earlier`.

    `latest` ends with all the entries since then, and `marked` holds the marks that this process
    has stored since. No scene or member has changed, and nothing was revealed or erased.
    """
    member = member_of(roster, reader)
    every = {":main": earlier.main, ":aside": earlier.aside} | {e.id: e for e in earlier.scenes}

    def news_after(seq: int) -> list[tuple[str, int, bool]]:
        found = (_news(roster, member, each, every) for each in latest if each.seq > seq)
        return list(filter(None, found))

    read = {
        name: min(max(thread.read, marked.get(name, 0), marked.get(_EVERYTHING, 0)), roster.seq)
        for name, thread in every.items()
    }
    has_unread = any(each.unread and read[name] < earlier.seq for name, each in every.items())
    if has_unread or any(seq > read[name] for name, seq, _ in news_after(earlier.seq)):
        # Another device may have read them.
        read = await _marks(campaigns, roster, member, roster.scenes_of(reader))
    counted = {name: max(seq, earlier.seq) for name, seq in read.items()}
    for name, thread in every.items():
        thread = every[name] = structs.replace(thread, read=read[name])
        if thread.first_unread and thread.read >= thread.first_unread:
            if thread.read < roster.seq - len(latest):
                return await threads(campaigns, roster, reader)
            thread.unread, thread.first_unread, thread.whispers = 0, None, 0
            counted[name] = thread.read
    for name, seq, is_whisper in news_after(min(counted.values())):
        if seq > counted[name]:
            thread = every[name]
            thread.unread += 1
            thread.first_unread = thread.first_unread or seq
            thread.whispers += is_whisper
    return _whole(roster, every)


async def mark_read(
    campaigns: Campaigns, roster: Roster, reader: Reader, reading: Reading
) -> Threads:
    """A mark never moves back, so two devices cannot undo each other's."""
    member, name = mark_for(roster, reader, reading)
    await campaigns.store.marks.advance(roster.campaign, member, name, reading.seq)
    return await threads(campaigns, roster, reader)


def mark_for(roster: Roster, reader: Reader, reading: Reading) -> tuple[str, str]:
    """Whose mark it moves, and that mark's name; or a refusal."""
    member = member_of(roster, reader)
    if member is None:
        raise Rejection("forbidden", "only a member keeps a place in the story")
    if reading.scene and reading.thread:
        raise invalid("give a scene or a thread, but not both").at("thread")
    check_entry(reading.seq, roster.seq)
    if reading.scene and reading.scene not in (scenes := roster.scenes_of(reader)):
        raise NotFound(unknown("scene", reading.scene, scenes))
    return member, reading.scene or (f":{reading.thread}" if reading.thread else _EVERYTHING)


def places_in(roster: Roster, reader: Reader) -> list[Place]:
    known = roster.scenes_of(reader)
    return [
        Place(scene, aside, None if scene in known else "aside" if aside else "main")
        for scene in ("", *roster.scenes)
        for aside in (False, True)
    ]


async def unread_entries(
    campaigns: Campaigns,
    roster: Roster,
    reader: Reader,
    member: str,
    *,
    after: int,
    also: Collection[int] = (),
) -> list[UnreadEntry]:
    """Those that `reader` sees and `member` has yet to read: of `also`, and after `after`."""
    read = await _marks(campaigns, roster, member, roster.scenes_of(Reader(member)))
    later = {thread: max(seq, after) for thread, seq in read.items()}
    ask = partial(select, campaigns, roster, reader, UnreadEntry, **_whose(roster, member))
    among = f"{_UNREAD} AND e.seq IN (SELECT value FROM json_each(:also))"
    found = await ask(among, places=_places(roster, member, read), also=list(also)) if also else []
    return found + await ask(f"{_UNREAD} ORDER BY e.seq", places=_places(roster, member, later))


def _news(
    roster: Roster, member: str | None, record: Record, known: Container[str]
) -> tuple[str, int, bool] | None:
    """The row that `_UNREAD` has for an entry, until it is read: its thread, `seq` and whisper."""
    marks, audience, post = marks_of(record.body.command), record.body.audience, post_in(record)
    if member is None or marks.type in _NO_NEWS or (marks.actor == member and not marks.automatic):
        return None
    if is_backstage(record.body.events) or not roster.may_see(Reader(member), record.seq, audience):
        return None
    is_for_masters = audience == [marks.actor] and roster.sees_hidden(Reader(member))
    is_addressed = is_for_masters or member in (audience or ())
    unscened = ":aside" if post and post.aside else ":main"
    thread = marks.scene if marks.scene in roster.scenes and marks.scene in known else unscened
    return thread, record.seq, bool(marks.type == _POST and marks.secret and is_addressed)


def _whole(roster: Roster, every: Mapping[str, Thread]) -> Threads:
    return Threads(
        seq=roster.seq,
        read=max(thread.read for thread in every.values()),
        whispers=sum(thread.whispers for thread in every.values()),
        main=every[":main"],
        aside=every[":aside"],
        scenes=[thread for thread in every.values() if isinstance(thread, SceneThread)],
    )


async def _counts(
    campaigns: Campaigns, roster: Roster, member: str, read: dict[str, int]
) -> list[_Count]:
    sql = f"""SELECT thread, count(*) AS unread, min(seq) AS first_unread,
        sum(is_whisper) AS whispers FROM ({_UNREAD}) GROUP BY thread"""
    values = _whose(roster, member) | {"places": _places(roster, member, read)}
    return await select(campaigns, roster, Reader(member), _Count, sql, **values)


def _whose(roster: Roster, member: str) -> dict[str, object]:
    return {"member": member, "is_master": roster.sees_hidden(Reader(member))}


def _places(roster: Roster, member: str, read: dict[str, int]) -> list[tuple[str, bool, str, int]]:
    places = places_in(roster, Reader(member))
    return [(each.scene, each.aside, each.thread, read[each.thread]) for each in places]


async def _marks(
    campaigns: Campaigns, roster: Roster, member: str | None, scenes: Collection[str]
) -> dict[str, int]:
    names = [_EVERYTHING, ":main", ":aside", *scenes]
    if member is None:
        return dict.fromkeys(names, 0)
    stored = await campaigns.store.marks.of(roster.campaign, member, names)
    return {name: min(max(seq, stored[_EVERYTHING]), roster.seq) for name, seq in stored.items()}


def member_of(roster: Roster, reader: Reader) -> str | None:
    """A roster's order depends on whether it was stored, so the operator's is chosen by id."""
    game_masters = (id for id, member in roster.members.items() if member.role == "gm")
    return min(game_masters) if reader.operator else reader.member
