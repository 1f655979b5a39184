"""The client. The blocking one only waits on this."""

from collections.abc import AsyncGenerator, Iterable, Mapping, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any, TypedDict, Unpack

from msgspec import json

from rollbook.backup.operations import RestoreRequest
from rollbook.backup.restoration import Restored
from rollbook.campaigns.members.notices import Notices, Wishes
from rollbook.campaigns.members.tokens import IssuedToken, TokenRequest
from rollbook.campaigns.story.screen import Screen, ScreenToOpen
from rollbook.campaigns.story.threads import Reading, Threads, Unscened
from rollbook.client import shapes
from rollbook.client.commands import CommandCalls
from rollbook.client.connection import method, method_for_part, method_reading
from rollbook.client.feeds import FeedCalls
from rollbook.client.patience import persist
from rollbook.client.request import Request, checked
from rollbook.client.shapes import Item, Stub
from rollbook.queries import (
    backups,
    games,
    history,
    journal,
    links,
    log,
    maps,
    notices,
    overlay,
    pictures,
    posts,
    screen,
    sheet_files,
    starting_points,
    tables,
    threads,
    tokens,
    vault,
    views,
)
from rollbook.queries.call import ReadOptions
from rollbook.replay.formats import Format, TextFormat
from rollbook.replay.history import Why
from rollbook.store.members.listeners import Occasion
from rollbook.store.members.tokens import Kind
from rollbook.upkeep.log_import import Imported
from rollbook.upkeep.vault.unpacking import Unpacked
from rollbook_events import Language


class NoticeChanges(TypedDict, total=False):
    about: Sequence[Occasion]
    language: Language | None
    discord: str | None
    subscription: Mapping[str, Any]


class AsyncClient(CommandCalls, FeedCalls):
    """Reaches a gateway (`http://`, `https://`, with a `token`) or Redis, as `url` says.

    With no `url` it finds the `rollbook up` of this machine, and is its operator unless given a
    token. Each call is retried through outages for `timeout` seconds; `None` never gives up.
    """

    game = method(games.describe_game)
    games = method_for_part(games.list_games, lambda found: found.games)
    campaigns = method_for_part(views.list_campaigns, lambda found: found.campaigns)
    company = method_reading(views.read_company, shapes.read_company)
    character = method_reading(views.read_character, shapes.read_character)
    chronicle = method_reading(log.read_chronicle, shapes.read_chronicle)
    entries = method_reading(log.read_entries, shapes.read_entries)
    scenes = method(threads.list_scenes)
    picture = method_reading(pictures.read_picture, bytes)
    page = method(journal.read_page)
    wordings = method(journal.list_wordings)
    journal = method(journal.list_pages)
    export_journal = method_reading(vault.export_vault, bytes)
    add_picture = method(pictures.upload_picture)
    add_map_picture = method(maps.upload_map_picture)
    map = method(maps.read_map)
    maps = method(maps.list_maps)
    cues = method_for_part(overlay.list_cues, lambda found: found.cues)
    session_summary = method(overlay.sum_up_session)
    export = method_reading(history.export_log, bytes)
    bundle = method_reading(history.export_bundle, bytes)
    audit = method(history.audit_log)
    compare = method(history.compare_sheets)
    projections = method_for_part(tables.list_projections, lambda found: found.projections)
    figures = method(tables.read_figures)
    save_character = method_reading(sheet_files.save_character, bytes)
    save_bestiary = method_reading(sheet_files.save_bestiary, bytes)
    starting_point = method_reading(starting_points.starting_point, bytes)
    starting_points = method(starting_points.starting_points)
    arrivals = method(sheet_files.preview_arrivals)
    me = method(tokens.describe_token)
    revoke_token = method(tokens.revoke_token)
    tokens = method_for_part(tokens.list_tokens, lambda found: found.tokens)
    links = method_for_part(links.list_links, lambda found: found.links)
    stop_pushing = method(notices.stop_pushing)
    notices = method(notices.show_notices)
    back_up = method(backups.make_backup)
    backup_file = method_reading(backups.download_backup, bytes)
    saved_campaigns = method_for_part(backups.list_saved_campaigns, lambda found: found.campaigns)
    backups = method(backups.list_backups)

    # These take their arguments in a handier shape than their queries do.

    async def preview_post(self, campaign: str, note: str) -> posts.PostPreview:
        """Read a post's Markdown, without posting it."""
        return await self._ask(
            posts.preview_post, campaign, checked({"note": note}, posts.PostDraft)
        )

    async def search(
        self,
        campaign: str,
        q: str,
        *,
        scene: str | None = None,
        actor: str | None = None,
        session: int | None = None,
        **who: Unpack[ReadOptions],
    ) -> AsyncGenerator[Item]:
        """Every item that shows the words of `q`, newest first, a page at a time."""
        before, more = None, True
        while more:
            page = await self.chronicle(
                campaign, q=q, scene=scene, actor=actor, session=session, before=before, **who
            )
            for item in reversed(page.items):
                if isinstance(item, Item):
                    yield item
            before, more = (page.items[0].seq, page.more) if page.items else (None, False)

    async def item(self, campaign: str, seq: int, **who: Unpack[ReadOptions]) -> Item | Stub:
        """One item of the chronicle."""
        return await self._read(Request.of(log.read_entry, campaign, seq, **who), shapes.read_item)

    async def quote(
        self,
        campaign: str,
        seq: int,
        *,
        format: TextFormat = "markdown",
        **who: Unpack[ReadOptions],
    ) -> str:
        """One entry, marked up to be pasted into a post."""
        request = Request.of(log.read_entry, campaign, seq, format=format, **who)
        return await self._read(request, bytes.decode)

    async def replay(
        self,
        campaign: str,
        *,
        format: Format = "text",
        session: int | None = None,
        start: datetime | str | None = None,
        secrets: bool = False,
        **who: Unpack[ReadOptions],
    ) -> str:
        """The public story, or one session's. Subtitles and chapters are timed from `start`."""
        request = Request.of(
            history.replay_story,
            campaign,
            format=format,
            session=session,
            start=start,
            secrets=secrets,
            **who,
        )
        return await self._read(request, bytes.decode)

    async def why(
        self,
        campaign: str,
        score: str,
        *,
        character: str | None = None,
        at: int | None = None,
        **who: Unpack[ReadOptions],
    ) -> Why:
        """The entries that moved a score of a character, or else of the company."""
        if character is None:
            return await self._ask(history.explain_company_score, campaign, score, at=at, **who)
        return await self._ask(
            history.explain_score, campaign, score, character=character, at=at, **who
        )

    async def rows(
        self, campaign: str, name: str, *, after: int = 0, **who: Unpack[ReadOptions]
    ) -> AsyncGenerator[dict[str, Any]]:
        """Every row of a projection, oldest first, a page at a time."""
        more = True
        while more:
            request = Request.of(tables.read_rows, campaign, name, after=after, **who)
            page = await self._read(request, json.Decoder(tables.Rows).decode)
            for row in page.rows:
                yield row
            after, more = (page.rows[-1]["seq"], page.more) if page.rows else (after, False)

    async def rows_csv(self, campaign: str, name: str, **who: Unpack[ReadOptions]) -> bytes:
        """The same rows, as a file for a spreadsheet."""
        request = Request.of(tables.read_rows, campaign, name, format="csv", **who)
        return await self._read(request, bytes)

    async def mark_read(
        self,
        campaign: str,
        seq: int,
        *,
        scene: str | None = None,
        thread: Unscened | None = None,
        member: str | None = None,
    ) -> Threads:
        """Keep that the reader has come to entry `seq`: in one scene or thread, or in all."""
        place = checked({"seq": seq, "scene": scene, "thread": thread}, Reading)
        return await self._ask(threads.keep_place, campaign, place, member=member)

    async def behind_screen(
        self,
        campaign: str,
        *,
        session: int | None = None,
        scenes: Iterable[str] = (),
        member: str | None = None,
    ) -> Screen:
        """What `open_screen` would reveal. Nothing changes."""
        named = ",".join(_to_open(session, scenes).scenes)
        return await self._ask(
            screen.look_behind_screen, campaign, session=session, scenes=named, member=member
        )

    async def open_screen(
        self,
        campaign: str,
        *,
        session: int | None = None,
        scenes: Iterable[str] = (),
        member: str | None = None,
    ) -> Screen:
        """Reveal the secret play of one session, or all of it. Of limited scenes, only `scenes`."""
        wanted = _to_open(session, scenes)
        return await self._ask(screen.reveal_secret_play, campaign, wanted, member=member)

    async def import_journal(
        self, campaign: str, zipped: bytes, *, shared: bool = False, **who: Unpack[ReadOptions]
    ) -> Unpacked:
        """Make pages of the bytes of a ZIP file of Markdown notes."""
        return await self._ask(vault.import_vault, campaign, BytesIO(zipped), shared=shared, **who)

    async def change_notices(
        self, campaign: str, *, member: str | None = None, **changes: Unpack[NoticeChanges]
    ) -> Notices:
        """Only what is given changes. A browser's push `subscription` adds a device."""
        wishes = checked(changes, Wishes)
        return await self._ask(notices.change_notices, campaign, wishes, member=member)

    async def issue_token(
        self,
        campaign: str,
        member: str | None = None,
        *,
        kind: Kind = "member",
        label: str | None = None,
    ) -> IssuedToken:
        """A new token for a member, a bot or a viewer. On Redis it comes with no `url`."""
        wanted = checked({"kind": kind, "member": member, "label": label}, TokenRequest)
        return await self._ask(tokens.issue_token, campaign, wanted)

    async def seat_key(self) -> str:
        """Take a member's seat. Use the key as the token: it outlives whoever issued the link."""
        return await persist(self._transport.seat_key, self._timeout)

    async def restore(
        self, name: str, only: Sequence[str] = (), *, replace: bool = False
    ) -> list[Restored]:
        """Restore from an automatic backup. `replace` takes the campaigns in `only` back to it."""
        wanted = checked({"only": only, "replace": replace}, RestoreRequest)
        return (await self._ask(backups.restore_backup, name, wanted)).campaigns

    async def restore_file(self, backup: bytes) -> list[Restored]:
        """Restore the campaigns that the server lacks from the bytes of a backup."""
        return (await self._ask(backups.restore_file, BytesIO(backup))).campaigns

    async def import_campaign(self, bundle: bytes) -> Imported:
        """Make a campaign of the bytes of a bundle or an export."""
        return await self._ask(backups.import_campaign, BytesIO(bundle))


def _to_open(session: int | None, scenes: Iterable[str]) -> ScreenToOpen:
    named = [scenes] if isinstance(scenes, str) else list(scenes)
    return checked({"session": session, "scenes": named}, ScreenToOpen)
