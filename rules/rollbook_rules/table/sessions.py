"""Sessions, and the seeds of the server's dice that they reveal."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.table.commands import CloseSession, OpenSession, ReplaceSeed, RotateSeed
from rollbook_events.table.events import (
    SeedAbandoned,
    SeedCommitted,
    SeedRevealed,
    SessionClosed,
    SessionOpened,
)
from rollbook_rules.table.campaign import Campaign, Session
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.turn import Turn

chapter = Chapter[Campaign]()
chapter.records(SeedRevealed, SeedAbandoned)


@chapter.rule
def open_session(campaign: Campaign, command: OpenSession, turn: Turn) -> Iterator[Event]:
    if session := campaign.table.open_session:
        raise against_rules("session {number} is still open", number=session.number)
    yield SessionOpened(len(campaign.table.sessions) + 1, command.title)


@chapter.rule
def close_session(campaign: Campaign, command: CloseSession, turn: Turn) -> Iterator[Event]:
    session = campaign.table.open_session
    if session is None:
        raise against_rules("no session is open")
    yield SessionClosed(session.number, command.title or session.title)
    yield from _turn_seed(turn)


@chapter.rule
def rotate_seed(campaign: Campaign, command: RotateSeed, turn: Turn) -> Iterator[Event]:
    yield from _turn_seed(turn)


@chapter.rule
def replace_seed(campaign: Campaign, command: ReplaceSeed, turn: Turn) -> Iterator[Event]:
    yield SeedAbandoned(campaign.table.commitment)
    yield SeedCommitted(turn.custody.next_commitment)


def _turn_seed(turn: Turn) -> Iterator[Event]:
    yield SeedRevealed(turn.custody.seed)
    yield SeedCommitted(turn.custody.next_commitment)


@chapter.effect
def session_opened(campaign: Campaign, event: SessionOpened) -> None:
    campaign.table.sessions.append(Session(event.session, event.title, first=campaign.seq + 1))


@chapter.effect
def session_closed(campaign: Campaign, event: SessionClosed) -> None:
    sessions = campaign.table.sessions
    sessions[-1] = Session(event.session, event.title, sessions[-1].first, last=campaign.seq + 1)


@chapter.effect
def seed_committed(campaign: Campaign, event: SeedCommitted) -> None:
    campaign.table.commitment = event.commitment
