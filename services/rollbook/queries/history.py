"""Looking back: exports, replays, audits, and how the sheets came to be as they are."""

from typing import Annotated, Unpack

from msgspec import Meta

from rollbook.audit.auditor import BadReceipt
from rollbook.audit.live import audit
from rollbook.audit.report import Report
from rollbook.campaigns.log_export import export
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.problems import Problem
from rollbook.queries.query import CAMPAIGN, WHOLE_LOG, Download, Position, query
from rollbook.replay.formats import FILE_TYPES, TIMED_TYPES, Format, replay
from rollbook.replay.history import Changes, Why, changes, why
from rollbook.replay.video_times import read_start
from rollbook.upkeep import bundle
from rollbook_events import Id, Name
from rollbook_events.fields import Seq

_JSON_LINES = "application/x-ndjson"
_REPLAY_TYPES = FILE_TYPES | TIMED_TYPES
_REPLAY_MEDIA = tuple(dict.fromkeys(each.media_type for each in _REPLAY_TYPES.values()))
_LONG = {"cost": WHOLE_LOG, "line": "long_jobs"}

Session = Annotated[Seq | None, Meta(description="Only the session with this number.")]
_Score = Annotated[Name, Meta(description="The id or label of a score, a badge or a row.")]
_Stop = Annotated[Seq | None, Meta(description="As it was after this entry.")]


@query("GET", f"{CAMPAIGN}/export", also=(_JSON_LINES,), cost=WHOLE_LOG)
async def export_log(call: Call, campaign: Id, **who: Unpack[ReadOptions]) -> Download:
    """Download the log, an entry a line. One that the reader may not see has no body."""
    lines = await export(call.campaigns, campaign, await call.reader(campaign, who))
    return Download(lines, _JSON_LINES, f"{campaign}.jsonl")


@query("GET", f"{CAMPAIGN}/bundle", also=(bundle.MEDIA_TYPE,), cost=WHOLE_LOG)
async def export_bundle(call: Call, campaign: Id, **who: Unpack[ReadOptions]) -> Download:
    """Download a ZIP file of the export, and of the pictures that the reader may see."""
    pieces = await bundle.bundle(call.campaigns, campaign, await call.reader(campaign, who))
    return Download(pieces, bundle.MEDIA_TYPE, f"{campaign}.zip")


@query("GET", f"{CAMPAIGN}/replay", also=_REPLAY_MEDIA, cost=WHOLE_LOG)
async def replay_story(
    call: Call,
    campaign: Id,
    *,
    format: Format = "text",
    session: Session = None,
    start: Annotated[
        str | None,
        Meta(
            description="For `vtt` and `chapters`, which are always public: when the recording "
            "began, in ISO 8601. With no zone it is UTC. By default, at the first entry."
        ),
    ] = None,
    secrets: Annotated[bool, Meta(description="Add the secrets that the reader sees.")] = False,
    **who: Unpack[ReadOptions],
) -> Download:
    """Download the story, roll by roll. It is the public one, unless `secrets` or `as` is given."""
    if not (secrets or who.get("member")):
        who["public"] = True
    pieces = await replay(
        call.campaigns,
        campaign,
        await call.reader(campaign, who),
        format=format,
        session=session,
        language=who.get("language"),
        start=read_start(start) if start else None,
    )
    media_type, suffix = _REPLAY_TYPES[format]
    name = f"{campaign}-session-{session}" if session else campaign
    return Download((piece.encode() async for piece in pieces), media_type, name + suffix)


@query("GET", f"{CAMPAIGN}/audit", **_LONG)
async def audit_log(
    call: Call,
    campaign: Id,
    *,
    receipt: Annotated[
        str | None, Meta(description="The `hash` of a reply, which the log must hold.")
    ] = None,
    **who: Unpack[ReadOptions],
) -> Report:
    """Audit the campaign. Every entry is checked, and the report tells the reader no secret."""
    reader, receipts = await call.reader(campaign, who), [] if receipt is None else [receipt]
    try:
        return await audit(
            call.campaigns, campaign, reader, receipts=receipts, language=who.get("language")
        )
    except BadReceipt as error:
        raise Problem(
            "invalid", "the receipt cannot be read: {cause}", cause=error, field="receipt"
        ) from None


@query("GET", f"{CAMPAIGN}/changes", rename={"since": "from", "until": "to"}, line="long_jobs")
async def compare_sheets(
    call: Call,
    campaign: Id,
    since: Annotated[Position, Meta(description="From just after this entry, or 0.")],
    until: Annotated[Seq | None, Meta(description="Up to this entry; by default the last.")] = None,
    **who: Unpack[ReadOptions],
) -> Changes:
    """Say what changed on the sheets between two entries."""
    reader = await call.reader(campaign, who)
    return await changes(
        call.campaigns, campaign, reader, since=since, until=until, language=who.get("language")
    )


@query("GET", f"{CAMPAIGN}/characters/{{character}}/scores/{{score}}", **_LONG)
async def explain_score(
    call: Call,
    campaign: Id,
    score: _Score,
    *,
    at: _Stop = None,
    character: Id,
    **who: Unpack[ReadOptions],
) -> Why:
    """List the entries that moved one of a character's scores."""
    return await explain(call, campaign, character, score, at, who)


@query("GET", f"{CAMPAIGN}/company/scores/{{score}}", **_LONG)
async def explain_company_score(
    call: Call, campaign: Id, score: _Score, *, at: _Stop = None, **who: Unpack[ReadOptions]
) -> Why:
    """List the entries that moved one of the company's scores."""
    return await explain(call, campaign, None, score, at, who)


async def explain(
    call: Call, campaign: str, character: str | None, score: str, at: int | None, who: ReadOptions
) -> Why:
    reader, language = await call.reader(campaign, who), who.get("language")
    return await why(
        call.campaigns, campaign, reader, character=character, score=score, at=at, language=language
    )
