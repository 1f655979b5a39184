"""Writing a backup again without what has since been erased or revoked."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import BinaryIO

from msgspec import UNSET, DecodeError, Raw, json, structs

from rollbook.backup.reader import Backup, hash_of
from rollbook.backup.records import CampaignRecord, Checks, Erased, Header, PictureRecord
from rollbook.store.members.withdrawals import Withdrawn
from rollbook.store.upkeep.erasures import Tombstone

_REWORDED = {
    "story.amended": "seq",
    "journal.written": "number",
    "journal.annotated": "number",
    "story.posted": "page",
}
"""The events that reword a post or a page, or repeat one, and the field with its first entry."""


def redact(
    lines: Iterable[str],
    file: BinaryIO,
    withdrawn: Mapping[str, Withdrawn],
    tombstones: Iterable[Tombstone],
) -> None:
    """Raises `BadLine` if any of the backup cannot be read, since that part would be lost."""
    backup, checks, erased = Backup(lines), Checks(), dict.fromkeys(tombstones)
    file.write(checks.line(Header.now()))
    for _, record, entries in backup.sections():
        if isinstance(record, Erased):
            erased[record.tombstone] = None
        elif isinstance(record, CampaignRecord):
            marks, first = withdrawn.get(record.campaign, Withdrawn()), next(entries, "")
            if marks.has_log(hash_of(first), record.hash, record.at):
                continue
            file.write(checks.line(without(marks, record)))
            file.writelines(_without_erased_words(marks, chain([first], entries)))
            for picture in backup.pictures():
                if not marks.has("picture", picture.id):
                    file.write(checks.line(PictureRecord(*picture)))
    if backup.strays:
        raise backup.strays[0]
    for tombstone in erased:
        file.write(checks.line(Erased(tombstone)))
    file.write(checks.line(backup.end))


def without(marks: Withdrawn, record: CampaignRecord) -> CampaignRecord:
    """The record with no revoked link or removed webhook, and with the marks that say so."""
    return structs.replace(
        record,
        tokens=[each for each in record.tokens if not marks.has("link", each.id)],
        webhooks=[each for each in record.webhooks if not marks.has("webhook", each.webhook.id)],
        withdrawn=sorted(marks.union(record.withdrawn or ())) or UNSET,
    )


def _without_erased_words(marks: Withdrawn, entries: Iterable[str]) -> Iterator[bytes]:
    """An edit goes with its post or page. It has no mark if play was taken back to before it."""
    erased: set[int] = set()
    for seq, line in enumerate(entries, 1):
        has_text = marks and '"text"' in line
        if has_text and (marks.has("text", hash_of(line)) or _amends(line, erased)):
            erased.add(seq)
        yield _without_text(line) if seq in erased else line.encode()


def _amends(entry: str, posts: set[int]) -> bool:
    if posts and any(type in entry for type in _REWORDED):
        with suppress(DecodeError, LookupError, TypeError):
            events = json.decode(entry)["body"]["events"]
            return any(each.get(_REWORDED.get(each["type"])) in posts for each in events)
    return False


def _without_text(entry: str) -> bytes:
    fields = json.decode(entry, type=dict[str, Raw])
    fields.pop("text", None)
    return json.encode(fields) + b"\n"
