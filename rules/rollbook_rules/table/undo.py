"""Undo and reveal. Both are new entries: the log is never edited."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules, invalid, not_found
from rollbook_events.table.commands import UNDO_DEPTH, Reveal, Undo
from rollbook_events.table.events import EntryRevealed, PlayUndone
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.history import Play
from rollbook_rules.table.turn import Cited, Turn

chapter = Chapter[Campaign]()


@chapter.rule
def undo(campaign: Campaign, command: Undo, turn: Turn) -> Iterator[Event]:
    plays = _plays_meant(list(campaign.history.plays), command)
    audiences = [
        set(play.audience)
        for play in plays
        if play.audience is not None and play.seq not in campaign.table.revealed
    ]
    if audiences:
        turn.audience = set.intersection(*audiences) | {turn.actor}
    elif turn.audience is not None:
        raise invalid("an undo is as secret as the entries that it takes back; these are public")
    yield PlayUndone([play.seq for play in plays], command.reason)


def _plays_meant(standing: list[Play[Event]], command: Undo) -> list[Play[Event]]:
    named = sorted(set(command.entries))
    if named and command.count not in (1, len(named)):
        raise invalid("give the entries to take back, or how many, but not both").at("count")
    plays = standing[-(len(named) or command.count) :]
    if named and named != [play.seq for play in plays]:
        raise Rejection(
            "conflict", "those are not the latest entries of play; look again before you undo"
        ).at("entries")
    if command.count > len(standing):
        raise against_rules(
            "entries of play that can be taken back: {count} (undo goes {limit} deep)",
            count=len(standing),
            limit=UNDO_DEPTH,
        ).at("count")
    return plays


@chapter.rule
def reveal(campaign: Campaign, command: Reveal, turn: Turn) -> Iterator[Event]:
    if not cited_entry(command.seq, turn).secret or command.seq in campaign.table.revealed:
        raise against_rules("entry {seq} is already public", seq=command.seq)
    if cited_entry(command.seq, turn).type.startswith("journal."):
        raise against_rules("entry {seq} is of the journal; share its page", seq=command.seq)
    if post := campaign.table.post_amended_by(command.seq):
        raise against_rules("an amendment is revealed with its post, entry {seq}", seq=post)
    yield EntryRevealed(command.seq)


def cited_entry(seq: int, turn: Turn) -> Cited:
    if turn.custody.cited is None:
        raise not_found("there is no entry {seq}", seq=seq)
    return turn.custody.cited


@chapter.effect
def play_undone(campaign: Campaign, event: PlayUndone) -> None:
    settled = campaign.history.settled.characters
    campaign.table.former_characters |= {
        id: each.name for id, each in campaign.game.characters.items() if id not in settled
    }
    campaign.history.take_back(event.entries)
    campaign.table.undone |= dict.fromkeys(event.entries, campaign.seq + 1)
    portraits = campaign.table.portraits
    for character in [id for id in portraits if id not in campaign.game.characters]:
        del portraits[character]


@chapter.effect
def entry_revealed(campaign: Campaign, event: EntryRevealed) -> None:
    campaign.table.revealed |= {event.seq, *campaign.table.amendments.get(event.seq, ())}
    if erasure := campaign.table.erased.get(event.seq):
        campaign.table.revealed.add(erasure)
