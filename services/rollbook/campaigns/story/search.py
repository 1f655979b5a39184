"""A page of the chronicle: every entry of a range, or those that pass some filters."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from msgspec import Raw, Struct, json, structs

from rollbook.campaigns import Campaigns
from rollbook.campaigns.log.existence import session_of
from rollbook.campaigns.rows.reader import Numbered, seen, select
from rollbook.campaigns.story.items import FetchedEntry, Item, ItemBuilder, Match
from rollbook.campaigns.story.pages import fetched_at, fetched_between, fill
from rollbook.campaigns.story.threads import Unscened, places_in
from rollbook.projections.file import ROWS_AN_ENTRY, table_of, value_of
from rollbook_events import Language
from rollbook_events.table.commands import PostStory, Undo
from rollbook_projections.table.passages import PASSAGES, shown_in
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.word_match import Query

MAX_QUERY = 200

_SHORTEST_INDEXED = 3
"""The index is of runs of three letters. What is shorter is sought in the rows themselves."""


class Filters(Struct, frozen=True):
    """An entry must pass them all. `q` is sought in all that the chronicle shows of it."""

    q: str = ""
    scene: str | None = None
    actor: str | None = None
    session: int | None = None
    aside: bool | None = None
    thread: Unscened | None = None
    whispers: bool = False
    stubs: bool = True


NO_FILTERS = Filters()


class Page(NamedTuple):
    """`items` are JSON, oldest first. `more` says that the page stops short."""

    items: list[Raw]
    more: bool


async def chronicle(
    campaigns: Campaigns,
    roster: Roster,
    reader: Reader,
    filters: Filters = NO_FILTERS,
    *,
    after: int | None = None,
    before: int | None = None,
    limit: int = 100,
    language: Language | None = None,
) -> Page:
    """The first `limit` after `after`, or else the last ones. With filters there are no stubs."""
    backwards, is_filtered = after is None, filters != NO_FILTERS
    first, last = after or 0, min(roster.seq, before - 1) if before else roster.seq
    language = language or roster.language
    query = Query(filters.q, {language, roster.language})
    if is_filtered:
        search = _Search(campaigns, roster, reader, filters, query, language)
        groups, is_part = search.between(first, last, limit + 1, backwards=backwards), False
    else:
        is_part = last - first > limit
        if is_part:
            first, last = (last - limit, last) if backwards else (first, first + limit)
        groups = fetched_between(campaigns, roster, after=first, through=last, backwards=backwards)
    builder = ItemBuilder(campaigns.games, roster, language)

    async def encoded() -> AsyncIterator[bytes]:
        async for group in groups:
            for fetched in group:
                await builder.prepare(fetched)
                item = builder.item(fetched, reader)
                if not is_filtered:
                    yield json.encode(item)
                elif isinstance(item, Item) and (marked := _marked(item, query)):
                    yield json.encode(marked)

    items, is_cut = await fill(encoded(), limit)
    return Page(items[::-1] if backwards else items, is_cut or is_part)


def _marked(item: Item, query: Query) -> Item | None:
    """The index only proposes. What matches is decided here, from what the reader is shown."""
    if not query:
        return item
    texts = shown_in(item)
    if (found := query.find(texts)) is None:
        return None
    matches = [Match(text, marks) for text, marks in zip(texts, found, strict=True) if marks]
    return structs.replace(item, matches=matches)


def split_needles(terms: list[list[str]], columns: Sequence[str]) -> tuple[str, list[list[str]]]:
    """What to ask a text index for, if anything, and the terms that are too short for it."""
    short = [needles for needles in terms if min(map(len, needles)) < _SHORTEST_INDEXED]
    indexed = " AND ".join(
        "({})".format(" OR ".join('"{}"'.format(each.replace('"', '""')) for each in needles))
        for needles in terms
        if needles not in short
    )
    return indexed and f"{{{' '.join(columns)}}}: ({indexed})", short


def _names_in(roster: Roster) -> list[tuple[str, str]]:
    members = {id: member.name for id, member in roster.members.items()}
    everyone = (members, roster.former_members, roster.characters, roster.former_characters)
    return [each for names in (*everyone, *roster.belongings.values()) for each in names.items()]


class _Search:
    """Asks the index for the entries that may pass some filters."""

    def __init__(
        self,
        campaigns: Campaigns,
        roster: Roster,
        reader: Reader,
        filters: Filters,
        query: Query,
        language: Language,
    ) -> None:
        self._campaigns, self._roster, self._reader = campaigns, roster, reader
        self._session = filters.session
        self._projections = [PASSAGES] if query else []
        self._tables, self._order, self._unit = "entries e", "e.seq", 1
        self._values: dict[str, object] = {}
        # Part of a secret undo may be told, but not its words, its actor or its scene.
        is_plain = not (query or filters.actor or filters.scene or filters.whispers)
        undo = self._value(Undo.type_name() if is_plain else None)
        self._conditions = [f"({seen()} OR e.type = {undo})", "NOT e.backstage"]
        if filters.actor:
            self._conditions.append(f"e.actor = {self._value(filters.actor)}")
        if filters.whispers:
            self._conditions.append(f"e.type = '{PostStory.type_name()}' AND e.secret")
        if (filters.scene, filters.aside, filters.thread) != (None, None, None):
            self._narrow_to_threads(filters)
            if filters.actor:  # SQLite would rather go through all that the actor ever sent.
                self._tables += " INDEXED BY entries_by_both"
        if query:
            self._narrow_to_words(query, language)

    async def between(
        self, after: int, through: int, at_once: int, *, backwards: bool
    ) -> AsyncIterator[list[FetchedEntry]]:
        campaigns, roster = self._campaigns, self._roster
        if self._session is not None:
            session = session_of(roster, self._session)
            after, through = max(after, session.first - 1), min(through, session.last or through)
        sql = f"""SELECT e.seq FROM {self._tables}
            WHERE {self._order} BETWEEN :first AND :last AND {" AND ".join(self._conditions)}
            ORDER BY {self._order} {"DESC" if backwards else ""} LIMIT {at_once}"""
        while after < through:
            span = {"first": (after + 1) * self._unit, "last": through * self._unit}
            found = await select(
                campaigns,
                roster,
                self._reader,
                Numbered,
                sql,
                self._projections,
                **span,
                **self._values,
            )
            async for group in fetched_at(campaigns, roster, [each.seq for each in found]):
                yield group
            if len(found) < at_once:
                return
            after, through = (after, found[-1].seq - 1) if backwards else (found[-1].seq, through)

    def _narrow_to_threads(self, wanted: Filters) -> None:
        places = [
            place
            for place in places_in(self._roster, self._reader)
            if wanted.scene in (None, place.scene)
            and wanted.aside in (None, place.aside)
            and wanted.thread in (None, place.unscened)
        ]
        for column in ("scene", "aside"):
            allowed = self._value(list({getattr(place, column) for place in places}))
            self._conditions.append(f"e.{column} IN (SELECT value FROM json_each({allowed}))")

    def _narrow_to_words(self, query: Query, language: Language) -> None:
        table, columns = table_of(PASSAGES), ("note", language)
        match, short = split_needles(query.needles(_names_in(self._roster)), columns)
        for needles in short:
            texts = " || ".join(value_of(column, "p") for column in columns)
            self._conditions.append(f"""EXISTS (
                SELECT 1 FROM "{table}" p, json_each({self._value(needles)})
                WHERE p.id = e.seq * {ROWS_AN_ENTRY} AND instr({texts}, value))""")
        if match:
            self._tables = f""" "{table}/text"({self._value(match)}) t
                CROSS JOIN entries e ON e.seq = t.rowid / {ROWS_AN_ENTRY}"""
            self._order, self._unit = "t.rowid", ROWS_AN_ENTRY

    def _value(self, value: object) -> str:
        self._values[name := f"value{len(self._values)}"] = value
        return f":{name}"
