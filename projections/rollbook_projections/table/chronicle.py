"""An entry as it is told: the one wording that the CLI, the pages, webhooks and replays share."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct, structs

from rollbook_events import Event
from rollbook_events.command import Automatic
from rollbook_events.entry import Text
from rollbook_events.marks import marks_of
from rollbook_events.record import Record
from rollbook_events.table.events import (
    DiceRolled,
    SceneClosed,
    SceneOpened,
    StoryAmended,
    StoryPosted,
)
from rollbook_events.table.journal import PageWritten
from rollbook_projections.table.display import RollShown, dice_shown
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.post_results import with_results
from rollbook_projections.table.rich_text import Node, as_typed
from rollbook_projections.table.words import Words


class Line(Struct, frozen=True, omit_defaults=True):
    """One event in words. `roll` is there if it is one to draw.

    `cues` name the moments in it that a stream may mark.
    """

    type: str
    text: str
    roll: RollShown | None = None
    cues: list[str] = []


Wording = list[list[Line]]
"""For each event of an entry, its line, or none."""


class Recipient(Struct, frozen=True):
    """A member with whom a secret is shared."""

    id: str
    name: str


class EarlierWording(Struct, frozen=True, omit_defaults=True):
    """What a post said from entry `seq` until it was amended. `rich` marks any spoilers."""

    seq: int
    at: str
    note: str
    rich: list[Node] | None = None


class Told(Struct, frozen=True, kw_only=True):
    """An entry with its wording. `dice` says who rolled, if anyone did: `server` or `table`.

    `undone_by` is the undo that took it back, and `erased` says that it once had a note. `to` are
    those who share a secret with its actor and the game masters. A `blind` one is kept from its
    actor too.

    A post's `note` is its latest wording, and `wordings` are the earlier ones, oldest first.
    `rich` is that note as a tree, if it is Markdown. `descriptions` say what its `pictures` show.
    `corrects` is the entry that an adjustment puts right, and
    `automatic` says why the server played the entry for its actor.
    """

    campaign: str
    seq: int
    hash: str
    at: str
    id: str
    type: str
    actor: str
    actor_name: str
    secret: bool
    dice: str | None
    note: str | None
    events: list[dict[str, Any]]
    lines: list[Line]
    undone_by: int | None = None
    erased: bool = False
    to: list[Recipient] = []
    blind: bool = False
    scene: str | None = None
    speaker: str | None = None
    character: str | None = None
    aside: bool = False
    rich: list[Node] | None = None
    pictures: list[str] = []
    descriptions: dict[str, str] = {}
    wordings: list[EarlierWording] = []
    corrects: int | None = None
    automatic: Automatic | None = None


class Heading(Struct, frozen=True):
    """The fields that every logged command has."""

    id: str
    campaign: str
    actor: str
    type: str


_decode_heading = msgspec.json.Decoder(Heading).decode


def heading_of(record: Record) -> Heading:
    return _decode_heading(record.body.command)


def post_in(record: Record) -> StoryPosted | None:
    return next((event for event in record.body.events if isinstance(event, StoryPosted)), None)


def with_name(record: Record, text: Text | None, *, erased: bool) -> Record:
    """The record to be told: with the speaker, descriptions or title that its text holds.

    An old entry has that in its body, so it is taken out once the entry is `erased`.
    """
    is_gone = erased or (text is None and record.body.text_digest is not None)
    name = text.name if text and not is_gone else ""
    described = text.descriptions if text and not is_gone else {}
    event: Event
    match record.body.events[-1:]:
        case [StoryPosted() as post] if name or is_gone:
            event = structs.replace(post, speaker=name or None, descriptions=described)
        case [StoryPosted() as post] if described:
            event = structs.replace(post, descriptions=described)
        case [SceneOpened() as opened] if name or is_gone:
            event = structs.replace(opened, title=name)
        case [PageWritten() as written]:
            event = structs.replace(written, title=name, descriptions=described)
        case [SceneClosed() as closed]:
            event = SceneClosed(closed.scene)
        case _:
            return record
    events = [*record.body.events[:-1], event]
    return structs.replace(record, body=structs.replace(record.body, events=events))


def tell(
    words: Words,
    record: Record,
    wording: Wording,
    note: str | None = None,
    amendments: Sequence[tuple[Record, str]] = (),
    *,
    erased: bool = False,
) -> Told:
    """`amendments` are a post's, with their notes. `erased` is for one that had only pictures."""
    body, heading, marks = record.body, heading_of(record), marks_of(record.body.command)
    lines = [line for lines in wording for line in lines]
    if marks.corrects:
        lines.append(Line("corrects", words.say("corrects", seq=marks.corrects)))
    told = Told(
        campaign=heading.campaign,
        seq=record.seq,
        hash=record.hash,
        at=body.at,
        id=heading.id,
        type=marks.type,
        actor=heading.actor,
        actor_name=words.member(heading.actor) or words.term("role.gm").capitalize(),
        secret=body.audience is not None,
        dice=body.dice.source if body.dice else None,
        note=(note or None) if body.text_digest else None,
        events=msgspec.to_builtins(body.events),
        lines=lines,
        erased=erased or (body.text_digest is not None and note is None),
        to=[Recipient(id, words.member(id)) for id in body.audience or () if id != heading.actor],
        blind=body.audience is not None and heading.actor not in body.audience,
        scene=marks.scene,
        corrects=marks.corrects,
        automatic=marks.automatic,
    )
    if told.note and any(isinstance(event, StoryAmended) for event in body.events):
        return structs.replace(told, rich=as_typed(told.note))  # Its post may be Markdown.
    post = post_in(record)
    return _as_post(told, post, amendments) if post else told


def _as_post(told: Told, post: StoryPosted, amendments: Sequence[tuple[Record, str]]) -> Told:
    told = structs.replace(told, speaker=post.speaker, character=post.character, aside=post.aside)
    if told.erased:
        return told
    *earlier, latest = [
        EarlierWording(told.seq, told.at, told.note or ""),
        *(EarlierWording(each.seq, each.body.at, note) for each, note in amendments),
    ]
    totals = [line.roll.total or 0 for line in told.lines if line.roll]
    is_rich = post.markdown and latest.note
    return structs.replace(
        told,
        note=latest.note or None,
        rich=with_results(latest.note, told.note or "", totals) if is_rich else None,
        pictures=list(post.pictures),
        descriptions=post.descriptions,
        wordings=[
            structs.replace(each, rich=as_typed(each.note)) if post.markdown else each
            for each in earlier
        ],
    )


def secrecy(told: Told, words: Words) -> str:
    """How a secret entry is marked: blind, or secret, and shared with whom."""
    return words.say("secrecy", blind=told.blind, names=[each.name for each in told.to])


def remarks_on(told: Told, words: Words, *, is_revealed: bool = False) -> list[str]:
    """What a reader should know of an entry besides what it says."""
    remarks = [
        told.secret and (words.say("remark.revealed") if is_revealed else secrecy(told, words)),
        told.wordings and words.say("remark.amended"),
        told.erased and words.say("remark.erased"),
        told.dice == "table" and words.say("remark.table_dice"),
        told.undone_by and words.say("remark.undone", by=told.undone_by),
    ]
    return [remark for remark in remarks if isinstance(remark, str)]


def wording_of(system: GameSystem[Any], words: Words, record: Record) -> Iterator[list[Line]]:
    """An event at a time, since one entry may hold hundreds."""
    return (_somehow(system, words, event) for event in record.body.events)


def lines_of(system: GameSystem[Any], words: Words, events: list[Event]) -> list[Line]:
    return [
        Line(event.type_name(), text, roll_in(system, words, event), _cues_in(system, event))
        for event in events
        if (text := words.tell(event))
    ]


def _somehow(system: GameSystem[Any], words: Words, event: Event) -> list[Line]:
    """An entry is there for good, so a slip in a game's wording must not stop its feeds."""
    try:
        return lines_of(system, words, [event])
    except Exception as error:
        return [Line(event.type_name(), words.say("unworded", type=event.type_name(), cause=error))]


def roll_in(system: GameSystem[Any], words: Words, event: Event) -> RollShown | None:
    if not isinstance(event, DiceRolled):
        return system.show_roll(event, words)
    return RollShown(
        who=words.name(event.character) if event.character else words.member(event.member),
        character=event.character,
        what=event.formula,
        dice=dice_shown(event.dice),
        total=event.total,
    )


def _cues_in(system: GameSystem[Any], event: Event) -> list[str]:
    return [cue for cue, fits in system.cues.items() if fits(event)]
