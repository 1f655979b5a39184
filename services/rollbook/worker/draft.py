"""One campaign's part of a batch: commands answered in memory, ready to be committed."""

from collections.abc import MutableMapping, Sequence
from functools import partial
from typing import Any

from msgspec import DecodeError, Raw, json

from rollbook.base.errors import ArchiveAway, Damaged, RollbookError
from rollbook.campaigns import Campaigns
from rollbook.campaigns.commands.entry_writer import EntryWriter, events_for_actor
from rollbook.campaigns.commands.page_words import copies_erased_by, words_for
from rollbook.campaigns.commands.veiled_links import with_links_veiled
from rollbook.campaigns.log.fold import load
from rollbook.campaigns.log.seeds import is_committed_to
from rollbook.campaigns.members.tokens import check_may_seat
from rollbook.campaigns.pictures import visibility
from rollbook.store.queues.alarms import NO_ALARM
from rollbook.store.queues.shards import ANY_HEAD, CampaignWrites, Known, Superseded
from rollbook.worker.automatic_play import play_due
from rollbook.worker.budget import Budget
from rollbook.worker.recaps import RECAPPED, Recaps
from rollbook_events import Command, Rejection, Reply, not_found
from rollbook_events.entry import Text, canonical
from rollbook_events.record import RawRecord, read_raw_record
from rollbook_events.table.commands import (
    CreateCampaign,
    EraseText,
    PostAndRoll,
    PostStory,
    RotateSeed,
)
from rollbook_events.table.formats import UpgradeCampaign
from rollbook_events.via import BY_SERVER, Via
from rollbook_rules.table.automatic import check_unmarked
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.permissions import first_game_master
from rollbook_rules.table.play import check_admissible
from rollbook_rules.table.turn import Cited

_NO_LIMIT = Budget()
_UPGRADES = (CreateCampaign, UpgradeCampaign)

Writers = MutableMapping[str, EntryWriter]


class SetAside(RollbookError):
    def __init__(self) -> None:
        super().__init__("this campaign is damaged, and takes no command until `rollbook repair`")


class Draft:
    """A cached state is trusted only while its hash is the stored head's.

    So whatever a failed commit, a bug or another writer left in the cache is never used.
    """

    def __init__(
        self,
        campaigns: Campaigns,
        writers: Writers,
        campaign_id: str,
        known: Known,
        budget: Budget = _NO_LIMIT,
    ) -> None:
        self._campaigns = campaigns
        self._store, self._games = campaigns.store, campaigns.games
        self._writers = writers
        self._id = campaign_id
        self._log_key = self._store.log.key(campaign_id)
        self._known = known
        self._budget = budget
        self._is_damaged = False
        expected = ANY_HEAD if known.damage else known.hash
        seed_rollback = known.seed_rollback if known.hash else known.rollback
        self.changes = CampaignWrites(expected, known.hash, known.seed, seed_rollback)
        cached = writers.get(campaign_id)
        is_current = cached and (cached.hash, cached.seed) == (known.hash, known.seed)
        self._writer = cached if is_current else None

    async def campaign(self) -> Campaign | None:
        writer = self._writer or await self._load()
        return writer.campaign if writer else None

    async def answer(self, command: Command, via: Via) -> Reply:
        """The accepted reply, or a `Rejection`."""
        check_unmarked(command)
        try:
            if command.id in self._known.entries:
                return self._repeat(command, self._known.entries[command.id])
            writer = await self._ready() or self._create(command)
            await check_may_seat(self._store, writer.campaign, command, via)
            seq = command.cited_seq()
            cited = None if seq is None else await self._cite(seq)
            await visibility.hold(self._store, self._id, command, self.changes.dropped_pictures)
            table = writer.campaign.table
            command = await with_links_veiled(writer.campaign, command, cited, self._texts)
            words = await words_for(table, command, self._text)
            copies = {seq: await self._cite(seq) for seq in copies_erased_by(table, command)}
        except Damaged as error:
            await self._set_aside(error)
            raise SetAside from None
        reply = self._append(writer, command, cited, via, words)
        for seq, copy in copies.items():  # Each has readers of its own, who must be told.
            name, actor = f"erase-{writer.hash[:32]}", first_game_master(table.members)
            erase = EraseText(seq, id=name, campaign=self._id, actor=actor)
            self._append(writer, erase, copy, BY_SERVER)
        if isinstance(command, RECAPPED):
            append, made = partial(self._append, writer, cited=None, via=BY_SERVER), self.changes
            recaps = Recaps(self._campaigns, writer, made.entries, self._budget, append, self._text)
            await recaps.follow(command)
            writer = await self._ready() or writer  # A failure there drops the state.
        if writer.campaign.table.pace.is_set:
            await self._play_due(writer)
        return reply

    async def wake(self, by: int | None) -> None:
        """Play what is due `by` then, and set the next alarm."""
        try:
            writer = await self._ready()
        except Damaged as error:
            await self._set_aside(error)
            return
        if writer:
            await self._play_due(writer, by)
        else:
            self.changes.alarm = NO_ALARM

    async def _ready(self) -> EntryWriter | None:
        """The campaign's writer, with a seed that nobody knows, if the campaign exists."""
        if self._is_damaged or self._known.damage:
            raise Damaged(self._known.damage)
        if self._known.archived:
            raise ArchiveAway
        writer = self._writer or await self._load()
        if writer and self.changes.seed_rollback != self._known.rollback:
            self._change_seed(writer)
        return writer

    async def _play_due(self, writer: EntryWriter, by: int | None = None) -> None:
        append = partial(self._append, writer, cited=None, via=BY_SERVER)
        self.changes.alarm = await play_due(writer, append, self._budget, by)

    def _append(
        self,
        writer: EntryWriter,
        command: Command,
        cited: Cited | None,
        via: Via,
        words: Text | None = None,
    ) -> Reply:
        if writer.campaign.table.log.format == 1 and not isinstance(command, _UPGRADES):
            self._upgrade_before(writer, command)
        at_stake = visibility.at_stake(writer.campaign, command)
        try:
            with self._budget:
                new, events = writer.append(command, cited, via, words)
        except Rejection:
            raise
        except Exception:
            self._writer = None
            self._writers.pop(self._id, None)
            raise
        if self._writer is None:
            self._writer = self._writers[self._id] = writer
        self._known.entries[command.id] = new.entry
        self.changes.entries.append(new)
        self.changes.hash, self.changes.seed = writer.hash, writer.seed
        if at_stake:
            self.changes.dropped_pictures += visibility.unshown(writer.campaign, at_stake)
        if isinstance(command, EraseText):
            self.changes.erased += writer.last_erased()
        return self._accepted(command, new.seq, writer.hash, events, duplicate=False)

    def _upgrade_before(self, writer: EntryWriter, command: Command) -> None:
        """A campaign from an earlier release leaves log format 1 as soon as it is played again."""
        with self._budget:
            check_admissible(writer.campaign, command)
        actor = first_game_master(writer.campaign.table.members)
        upgrade = UpgradeCampaign(
            2, id=f"upgrade-{writer.hash[:32]}", campaign=self._id, actor=actor
        )
        self._append(writer, upgrade, None, BY_SERVER)

    def _change_seed(self, writer: EntryWriter) -> None:
        """The entries that a rollback lost have shown what the old seed would roll next."""
        rollback, members = self._known.rollback, writer.campaign.table.members
        name = f"rollback-{rollback}-{writer.hash[:16]}"
        rotate = RotateSeed(id=name, campaign=self._id, actor=first_game_master(members))
        self._append(writer, rotate, None, BY_SERVER)
        self.changes.seed_rollback = rollback

    async def _set_aside(self, error: Damaged) -> None:
        if not self._is_damaged:
            cause = "" if self._known.damage else str(error)
            await self._store.damage.set_aside(self._id, cause, self._known.hash)
            self._is_damaged = True

    def _repeat(self, command: Command, entry: bytes) -> Reply:
        record = _read(entry)
        if _as_meant(record.body.command) != _as_meant(canonical(command.content())):
            raise Rejection(
                "id_reused", "the id '{id}' was already used for another command", id=command.id
            )
        events = events_for_actor(record.body)
        return self._accepted(command, record.seq, record.hash, events, duplicate=True)

    def _accepted(
        self, command: Command, seq: int, entry_hash: str, events: list[Any], *, duplicate: bool
    ) -> Reply:
        self.changes.accepted = True
        return Reply(
            id=command.id,
            campaign=self._id,
            status="accepted",
            seq=seq,
            hash=entry_hash,
            duplicate=duplicate,
            events=events,
            log=self._log_key,
        )

    def _create(self, command: Command) -> EntryWriter:
        if not isinstance(command, CreateCampaign):
            raise not_found("there is no campaign '{id}'", id=self._id)
        return EntryWriter(self._games.rulebooks, self._games.rulebooks.create(command))

    async def _load(self) -> EntryWriter | None:
        """The stored state with this draft's entries on top, if the campaign exists."""
        changes, rulebooks = self.changes, self._games.rulebooks
        if not changes.hash or self._is_damaged or self._known.damage or self._known.archived:
            return None
        if self._known.hash:
            campaign, last = await self._stored_state(), self._known.hash
        else:
            campaign, last = rulebooks.begin(self._id, changes.entries[0].entry), ""
        for new in changes.entries:
            last = rulebooks.fold(campaign, new.entry).hash
        writer = EntryWriter(rulebooks, campaign, last, changes.seed)
        self._writer = self._writers[self._id] = writer
        return writer

    async def _stored_state(self) -> Campaign:
        folded = await load(self._campaigns, self._id)
        if folded.hash != self._known.hash:
            head = await self._store.log.head(self._id)
            if head and head.hash == self._known.hash:
                raise Damaged("its last entry is not the one that was committed")
            # Cached beside the seed that was looked up, this state would roll with a stale one.
            raise Superseded(f"the campaign {self._id} has moved on")
        if not is_committed_to(folded.campaign, self._known.seed):
            raise Damaged("its seed is not the one that its log commits to")
        return folded.campaign

    async def _text(self, seq: int) -> Text | None:
        return (await self._texts([seq])).get(seq)

    async def _texts(self, seqs: Sequence[int]) -> dict[int, Text]:
        new = {each.seq: each.text for each in self.changes.entries if each.seq in seqs}
        stored = await self._store.log.texts(self._id, [seq for seq in seqs if seq not in new])
        return stored | {seq: json.decode(text, type=Text) for seq, text in new.items() if text}

    async def _cite(self, seq: int) -> Cited | None:
        if new := next((new for new in self.changes.entries if new.seq == seq), None):
            entry, has_text = new.entry, bool(new.text)
        elif stored := await self._store.log.entry(self._id, seq):
            entry, has_text = stored, bool(await self._store.log.stored_texts(self._id, [seq]))
        else:
            return None
        return Cited.of(_read(entry).body, has_text=has_text and seq not in self.changes.erased)


def _as_meant(logged: bytes | Raw) -> dict[str, Any]:
    """The rules may change a command's scene or add its rolls, and an old entry holds its names."""
    fields: dict[str, Any] = json.decode(logged)
    if fields["type"] == PostAndRoll.type_name():
        fields["type"] = PostStory.type_name()
        del fields["formulas"]
    if not fields["type"].startswith("scene."):
        fields.pop("scene", None)
    fields.pop({"story.post": "speaker", "scene.open": "title"}.get(fields["type"], ""), None)
    return fields


def _read(entry: bytes) -> RawRecord:
    try:
        return read_raw_record(entry)
    except (DecodeError, UnicodeError) as error:
        raise Damaged(f"one of its entries cannot be read: {error}") from None
