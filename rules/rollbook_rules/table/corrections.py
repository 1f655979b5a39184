"""Undo and reveal. Both are new entries: the log is never edited."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules, invalid, not_found
from rollbook_events.table.commands import UNDO_DEPTH, Reveal, Undo
from rollbook_events.table.events import EntryRevealed, PlayUndone
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.turn import Cited, Turn

chapter = Chapter[Campaign]()


@chapter.rule
def undo(campaign: Campaign, command: Undo, turn: Turn) -> Iterator[Event]:
    standing = list(campaign.history.plays)
    if command.count > len(standing):
        raise against_rules(
            "entries of play that can be taken back: {count} (undo goes {limit} deep)",
            count=len(standing),
            limit=UNDO_DEPTH,
        )
    plays = standing[-command.count :]
    audiences = [
        set(play.audience)
        for play in plays
        if play.audience is not None and play.seq not in campaign.table.revealed
    ]
    if audiences:
        turn.audience = set.intersection(*audiences) | {turn.actor}
    elif command.secret:
        raise invalid("an undo is as secret as the entries that it takes back; these are public")
    yield PlayUndone([play.seq for play in plays], command.reason)


@chapter.rule
def reveal(campaign: Campaign, command: Reveal, turn: Turn) -> Iterator[Event]:
    if not cited_entry(command.seq, turn).secret or command.seq in campaign.table.revealed:
        raise against_rules("entry {seq} is already public", seq=command.seq)
    yield EntryRevealed(command.seq)


def cited_entry(seq: int, turn: Turn) -> Cited:
    if turn.custody.cited is None:
        raise not_found("there is no entry {seq}", seq=seq)
    return turn.custody.cited


@chapter.effect
def play_undone(campaign: Campaign, event: PlayUndone) -> None:
    campaign.history.take_back(event.entries)


@chapter.effect
def entry_revealed(campaign: Campaign, event: EntryRevealed) -> None:
    campaign.table.revealed.add(event.seq)
