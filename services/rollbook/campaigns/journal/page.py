"""One page: its words, its earlier wordings, and where it was mentioned."""

import asyncio

from msgspec import UNSET, Struct, UnsetType, structs

from rollbook.base.errors import NotFound
from rollbook.campaigns.journal.index import (
    HEAD,
    IS_LISTED,
    ROWS,
    Head,
    Index,
    Listed,
    is_current,
    may_lead_to,
    page_of,
)
from rollbook.campaigns.rows.reader import seen
from rollbook.projections.file import ROWS_AN_ENTRY, table_of, value_of
from rollbook_events.entry import Text
from rollbook_projections.table.journal import MENTIONS, PageRow
from rollbook_projections.table.page_links import LINK, link_in, name_for, name_of, names_in
from rollbook_projections.table.rich_text import Node, parse
from rollbook_rules.table.journal import no_wording

MOST_MENTIONS = 50

_POSTS_A_PAGE = 4
_MENTIONS = f'"{table_of(MENTIONS)}"'
_OF_THE_PAGE = f"""{value_of("id", "r")} = :id AND {value_of("number", "r")} = :number
    AND r.seq BETWEEN :since AND :seq"""


class Wording(Struct, frozen=True, kw_only=True):
    """One version of a page, or with `secret` of the game masters' part. `by` is a member."""

    seq: int
    at: str
    by: str
    secret: bool


class Wordings(Struct, frozen=True):
    """Those that the reader may see, the latest first."""

    wordings: list[Wording]


class Secrets(Struct, frozen=True):
    """The game masters' part of a page. `wording` is 0 if it has never had one."""

    wording: int
    note: str
    rich: list[Node] | None


class Share(Struct, frozen=True):
    """`member` is `*` for everyone."""

    member: str
    edit: bool


class Mention(Struct, frozen=True, kw_only=True):
    """The line that links to a page: in the entry `seq` of the story, or else in another `page`."""

    seq: int
    at: str
    by: str
    text: str
    scene: str | None = None
    page: str | None = None
    title: str | None = None


class Page(Listed, frozen=True, kw_only=True):
    """`wording` is the version shown, and the `base` of an edit. `rich` is `note` as a tree.

    `links` has the id of the page that each of its links leads the reader to. Only game masters
    get `secrets`, and only those who `may_share` get `shares`. `mentions` are the latest first.
    """

    removed: bool
    wording: int
    at: str
    by: str
    note: str
    rich: list[Node] | None
    pictures: list[str]
    descriptions: dict[str, str]
    links: dict[str, str]
    may_share: bool
    mentions: list[Mention]
    more_mentions: bool
    secrets: Secrets | UnsetType = UNSET
    shares: list[Share] | UnsetType = UNSET


class _Version(Wording, frozen=True):
    data: PageRow


class _Name(Struct):
    name: str


class _InPage(Head):
    seq: int
    at: str
    by: str
    text: str
    veiled: int


async def read(index: Index, id: str, *, wording: int | None, before: int | None) -> Page:
    """With the latest words, or with those of one `wording`; and the mentions `before` an entry."""
    head = await index.page(id)
    page, (shown, annotation) = head.data.page, await _shown(index, head, wording)
    texts = await index.campaigns.store.log.texts(index.roster.campaign, [shown.seq, annotation])
    text, secret = (texts.get(seq, Text("", "")) for seq in (shown.seq, annotation))
    linked = await index.linked(names_in(f"{text.note}\n{secret.note}"))
    listed = await index.listed(structs.replace(head, title=shown.data.title))
    may_share = page.is_kept_by(index.member, is_master=index.is_master)
    note = await index.as_shown(page, text.note)
    ids = {name: (await index.listed(each)).id for name, each in linked.items()}
    targets = filter(None, map(link_in, LINK.finditer(f"{note}\n{secret.note}")))
    mentions = await _mentions(index, head, before or index.roster.seq + 1)
    secrets = Secrets(annotation, secret.note, await _tree(secret.note))
    shares = [Share(member, grant.edits) for member, grant in sorted(page.grants.items())]
    return Page(
        **structs.asdict(listed),
        removed=page.removed,
        wording=shown.seq,
        at=shown.at,
        by=shown.by,
        note=note,
        rich=await _tree(note),
        pictures=list(shown.data.pictures),
        descriptions=text.descriptions,
        links={e.target: ids[name_of(e.target)] for e in targets if name_of(e.target) in ids},
        may_share=may_share and index.may_write,
        mentions=mentions[:MOST_MENTIONS],
        more_mentions=len(mentions) > MOST_MENTIONS,
        secrets=secrets if index.is_master else UNSET,
        shares=shares if may_share else UNSET,
    )


async def wordings(index: Index, id: str) -> Wordings:
    versions = await _versions(index, await index.page(id))
    return Wordings([Wording(seq=e.seq, at=e.at, by=e.by, secret=e.secret) for e in versions])


async def _tree(note: str) -> list[Node] | None:
    """In a thread, since the longest would hold up the event loop."""
    return await asyncio.to_thread(parse, note, lengths=_POSTS_A_PAGE) if note else None


def _key(index: Index, head: Head) -> dict[str, object]:
    return {"id": head.data.id, "number": head.data.number, "since": index.since(head.data.page)}


async def _versions(index: Index, head: Head, only: int | None = None) -> list[_Version]:
    is_secret = f"{value_of('annotation', 'r')} IS r.seq"
    sql = f"""SELECT r.seq, e.at, e.actor AS "by", {is_secret} AS secret, r.data
        FROM {ROWS} r CROSS JOIN entries e ON e.seq = r.seq
        WHERE {_OF_THE_PAGE} {f"AND r.id = :only * {ROWS_AN_ENTRY}" if only else ""}
        AND ({value_of("wording", "r")} = r.seq OR :sees_hidden AND {is_secret})
        ORDER BY r.id DESC"""
    return await index.select(_Version, sql, **_key(index, head), only=only)


async def _shown(index: Index, head: Head, wording: int | None) -> tuple[_Version, int]:
    """The wording and the annotation to show. An old one comes with the other as it then was."""
    seq = wording or head.data.wording
    if not (found := await _versions(index, head, seq)):
        raise NotFound(no_wording(seq))
    then = found[0].data if wording else head.data
    [shown] = await _versions(index, head, then.wording) if found[0].secret else found
    return shown, (index.is_master and then.annotation) or 0


async def _mentions(index: Index, head: Head, before: int) -> list[Mention]:
    """Under any title that the reader knew it by, and only by links that `may_lead_to` allows."""
    name = value_of("name", "r")
    sql = f"SELECT DISTINCT {name} AS name FROM {ROWS} r WHERE {_OF_THE_PAGE} AND +{name} NOTNULL"
    columns = f"""m.seq, e.at, e.actor AS "by", {value_of("text", "m")} AS text"""
    named = f"{value_of('name', 'm')} = :name AND m.seq < :before"
    latest, page = "ORDER BY m.seq DESC LIMIT :limit", head.data.page
    in_story = f"""SELECT {columns}, nullif(e.scene, '') AS scene, NULL AS page, NULL AS title
        FROM {_MENTIONS} m CROSS JOIN entries e ON e.seq = m.seq
        WHERE {named} AND NOT e.backstage AND {seen()} AND (:sees_hidden OR :owner ISNULL
            OR e.actor IN (:owner, :member) OR {value_of("veiled", "m")} IS NOT 1)
        AND NOT EXISTS (SELECT 1 FROM undone u WHERE u.seq = m.seq AND undo <= :seq) {latest}"""
    in_pages = f"""SELECT {columns}, {value_of("veiled", "m")} AS veiled, {HEAD}
        FROM {_MENTIONS} m {page_of("m")} CROSS JOIN entries e ON e.seq = m.seq
        WHERE {named} AND {is_current("m")} AND {IS_LISTED}
        AND {value_of("number", "h")} != :number {latest}"""
    found: dict[int, Mention] = {}
    titles = await index.select(_Name, sql, **_key(index, head))
    for each in [*titles, _Name(name_for(page.number))]:
        values = {"name": each.name, "before": before, "limit": MOST_MENTIONS + 1}
        values |= {"owner": page.owner, "member": index.member}
        found |= {e.seq: e for e in await index.select(Mention, in_story, MENTIONS, **values)}
        values |= {"number": page.number} | ({"limit": -1} if page.owner else {})
        for e in await index.select(_InPage, in_pages, MENTIONS, **values):
            if e.veiled and not (index.may_edit(e.data.page) or may_lead_to(page, e.data.page)):
                continue
            id = (await index.listed(e)).id
            found[e.seq] = Mention(seq=e.seq, at=e.at, by=e.by, text=e.text, page=id, title=e.title)
    return [found[seq] for seq in sorted(found, reverse=True)]
