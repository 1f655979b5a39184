"""Making a campaign of an exported log: all of it, or nothing."""

from collections.abc import Iterable, Mapping
from contextlib import AsyncExitStack

from msgspec import Struct, json, structs

from rollbook.audit.auditor import Auditor, Lines, erased_by
from rollbook.audit.chain import Link
from rollbook.audit.report import Report
from rollbook.base.errors import RollbookError, UnknownGame
from rollbook.campaigns import Campaigns
from rollbook.campaigns.commands.entry_writer import EntryWriter
from rollbook.campaigns.commands.page_words import copies_erased_by
from rollbook.campaigns.commands.sender import new_command_id
from rollbook.campaigns.log.seeds import replace_seed
from rollbook.campaigns.pictures.visibility import checked, shown_in
from rollbook.store.log import Head
from rollbook.store.members.withdrawals import Withdrawn
from rollbook.store.pictures import Picture
from rollbook.store.queues.shards import NewEntry
from rollbook.store.upkeep.staged_log import AlreadyExists, Staging
from rollbook_events.table.commands import EraseText
from rollbook_events.table.events import StoryPosted
from rollbook_rules.table.permissions import first_game_master
from rollbook_rules.table.turn import Cited


class Unsound(RollbookError):
    """The log fails its audit."""


class Imported(Struct, frozen=True):
    """`seq` and `hash` are those of the entry that starts the new seed, one past the export's.

    `pictures` came with the log, and `missing_pictures` are shown in it but did not.
    `erased_again` counts the entries whose words this server had erased since the export.
    """

    campaign: str
    seq: int
    hash: str
    audit: Report
    pictures: int = 0
    missing_pictures: int = 0
    erased_again: int = 0


async def import_log(
    campaigns: Campaigns, lines: Lines, pictures: Iterable[Picture] = ()
) -> Imported:
    """`lines` are read once: each is audited, then put aside until the whole log has passed.

    `pictures` are read after them, and only those that the log shows are kept. Words and
    pictures that this server has erased are never stored, and the log is made to say so.
    """
    async with AsyncExitStack() as cleanup:
        auditor, staging = cleanup.enter_context(Auditor(campaigns.games)), None
        withdrawn, to_erase, copies = Withdrawn(), {}, {}
        async for link in auditor.follow(lines):
            if staging is None:
                if await campaigns.store.log.length(auditor.chain.campaign):
                    raise AlreadyExists(auditor.chain.campaign)
                staging = campaigns.store.staging(auditor.chain.campaign)
                cleanup.push_async_callback(staging.discard)
                withdrawn = await campaigns.store.withdrawals.of(auditor.chain.campaign)
            if link.opened and withdrawn.has("text", link.hash):
                to_erase[link.seq] = Cited.of(link.opened.body, has_text=True)
                link = structs.replace(link, opened=structs.replace(link.opened, text=None))
            elif link.opened and _shows_page(link.opened.body.events):
                copies[link.seq] = Cited.of(link.opened.body, has_text=True)
            await stage(staging, link)
        report = auditor.report()
        require_playable(report)
        assert staging and auditor.campaign, "a log that was decided to its end has both"

        writer = EntryWriter(campaigns.games.rulebooks, auditor.campaign, report.head)
        await staging.add(replace_seed(writer), [])
        seeded = Head(writer.campaign.seq, writer.hash)
        for seq, cited in to_erase.items():
            if seq not in writer.campaign.table.erased:
                await _erase_again(staging, writer, seq, cited, copies)

        shown = {id for id in shown_in(writer.campaign.table) if not withdrawn.has("picture", id)}
        missing = set(shown)
        for picture in pictures:
            if (id := picture.id) in missing:
                missing.remove(id)
                await staging.add_picture(checked(picture))

        head, wake = Head(writer.campaign.seq, writer.hash), writer.campaign.table.pace.is_set
        await staging.swap_in(head, writer.seed, wake=wake)
    counts = len(shown - missing), len(missing), head.seq - seeded.seq
    return Imported(report.campaign, *seeded, report, *counts)


def _shows_page(events: Iterable[Mapping[str, object]]) -> bool:
    return any(each["type"] == StoryPosted.type_name() and each.get("page") for each in events)


async def _erase_again(
    staging: Staging, writer: EntryWriter, seq: int, cited: Cited, copies: Mapping[int, Cited]
) -> None:
    """A page takes with it the `copies` that showed it, even those that this server never had."""
    campaign = writer.campaign
    actor = first_game_master(campaign.table.members)
    command = EraseText(seq, id=new_command_id(), campaign=campaign.id, actor=actor)
    shown = [each for each in copies_erased_by(campaign.table, command) if each in copies]
    entry, _ = writer.append(command, cited)
    await staging.add(entry, writer.last_erased())
    for each in shown:
        await _erase_again(staging, writer, each, copies[each], {})


async def stage(staging: Staging, link: Link) -> None:
    if link.opened is None:
        raise RollbookError(
            f"entry {link.seq} is withheld, and a campaign cannot be played without it; "
            "import an export made by the operator or a game master"
        )
    text = json.encode(link.opened.text) if link.opened.text else b""
    entry = NewEntry(link.seq, link.opened.command.id, link.stored, text)
    await staging.add(entry, erased_by(link.opened))


def require_playable(report: Report) -> None:
    if report.fault:
        raise Unsound(f"the log is broken at {report.fault}")
    for each in report.not_decided:
        if each.reason == "unknown_rules":
            raise UnknownGame(f"the campaign cannot be played here: {each.cause}")
