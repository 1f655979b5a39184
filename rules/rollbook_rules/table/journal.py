"""Writing, sharing and erasing the journal's pages.

Only game masters see these entries, whoever sent them, so no draft reaches a member through
the log. What members read is the page, as its grants allow.
"""

from collections.abc import Container, Iterator

from rollbook_events import Event, Rejection, against_rules, invalid, not_found
from rollbook_events.table.commands import MAX_PICTURES
from rollbook_events.table.events import StoryPosted, TextErased
from rollbook_events.table.journal import (
    AnnotatePage,
    MarkQuest,
    PageAnnotated,
    PageCommand,
    PageErased,
    PageRemoved,
    PageShared,
    PageUnshared,
    PageWritten,
    QuestMarked,
    RemovePage,
    SharePage,
    UnsharePage,
    WritePage,
)
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.pages import EVERYONE, Grant, Page, no_page, number_in
from rollbook_rules.table.permissions import find_member
from rollbook_rules.table.turn import Turn

MAX_PAGES = 10_000
"""For the game masters together, and for each player: one limit for all would count secrets."""

chapter = Chapter[Campaign]()


def find_page(campaign: Campaign, id: str, turn: Turn) -> Page:
    """A page that the actor may read, or `not_found`."""
    page = campaign.table.journal.find(id, turn.actor, is_master=turn.by_game_master)
    if page is None or page.removed:
        raise no_page(id)
    return page


@chapter.rule
def write_page(campaign: Campaign, command: WritePage, turn: Turn) -> Iterator[Event]:
    _keep_backstage(command, turn)
    page = campaign.table.journal.find(command.page, turn.actor, is_master=turn.by_game_master)
    written = _rewritten(page, command, turn) if page else _begun(campaign, command, turn)
    if command.descriptions.keys() - set(written.pictures):
        raise invalid("a description is of a picture that the page lacks").at("descriptions")
    yield written


def _begun(campaign: Campaign, command: WritePage, turn: Turn) -> PageWritten:
    if command.base or command.restore or number_in(command.page):
        raise no_page(command.page)
    if not command.title:
        raise invalid("'{field}' is missing", field="title")
    owner, pages = None if turn.by_game_master else turn.actor, campaign.table.journal.pages
    if len(pages) >= MAX_PAGES and sum(e.owner == owner for e in pages.values()) >= MAX_PAGES:
        raise Rejection("too_large", "you may have {limit} pages", limit=MAX_PAGES)
    pictures = tuple(dict.fromkeys(command.pictures or ()))
    return PageWritten(turn.seq, command.page, command.kind or "note", pictures, owner)


def _rewritten(page: Page, command: WritePage, turn: Turn) -> PageWritten:
    _check_edits(page, turn)
    _check_wordings(command, page.wordings, page, turn)
    now = page.wordings[page.wording]
    pictures = command.pictures
    if pictures is None:
        pictures = page.wordings[command.restore or page.wording]
    if command.base:  # What others added or took away meanwhile stays so.
        base = page.wordings[command.base]
        kept = [id for id in pictures if id in now or id not in base]
        pictures = (*kept, *(id for id in now if id not in base))
    pictures = tuple(dict.fromkeys(pictures))
    if len(pictures) > MAX_PICTURES:
        raise Rejection("too_large", "a page may have {limit} pictures", limit=MAX_PICTURES)
    return PageWritten(page.number, page.id, command.kind or page.kind, pictures)


@chapter.rule
def annotate_page(campaign: Campaign, command: AnnotatePage, turn: Turn) -> Iterator[Event]:
    page = _page_of(campaign, command, turn)
    _check_wordings(command, page.annotations, page, turn)
    yield PageAnnotated(page.number)


def _check_wordings(
    command: WritePage | AnnotatePage, wordings: Container[int], page: Page, turn: Turn
) -> None:
    """A draft from before the page was shared with the actor is no wording to them."""
    since = page.since(turn.actor, is_master=turn.by_game_master)
    for field, seq in (("base", command.base), ("restore", command.restore)):
        if seq and not (seq in wordings and since and seq >= since):
            raise no_wording(seq).at(field)


def not_alone() -> Rejection:
    return invalid("a post that shows a page has that page's words and pictures").at("page")


def no_wording(seq: int) -> Rejection:
    return not_found("the page has no wording {seq}", seq=seq)


@chapter.rule
def share_page(campaign: Campaign, command: SharePage, turn: Turn) -> Iterator[Event]:
    page = _page_of(campaign, command, turn)
    _check_keeps(page, turn)
    _check_named(command)
    for member in command.members:
        find_member(turn.members, member)
    members = [EVERYONE] if command.everyone else sorted(set(command.members))
    yield PageShared(page.number, tuple(members), command.edit)


@chapter.rule
def unshare_page(campaign: Campaign, command: UnsharePage, turn: Turn) -> Iterator[Event]:
    page = _page_of(campaign, command, turn)
    _check_keeps(page, turn)
    _check_named(command)
    for member in command.members:
        if member == page.owner or EVERYONE in page.grants:
            raise against_rules(
                "'{member}' would still read it, as their own page or as a public one",
                member=member,
            ).at("members")
        if member not in page.grants:
            raise against_rules("it is not shared with '{member}'", member=member).at("members")
    yield PageUnshared(page.number, tuple(sorted(set(command.members or page.grants))))


def _check_named(command: SharePage | UnsharePage) -> None:
    if bool(command.members) == command.everyone:
        raise invalid("name some members, or everyone, but not both").at("members")


@chapter.rule
def mark_quest(campaign: Campaign, command: MarkQuest, turn: Turn) -> Iterator[Event]:
    page = _page_of(campaign, command, turn)
    _check_edits(page, turn)
    if page.kind != "quest":
        raise against_rules("that page is no quest").at("page")
    yield QuestMarked(page.number, command.done)


@chapter.rule
def remove_page(campaign: Campaign, command: RemovePage, turn: Turn) -> Iterator[Event]:
    page = _page_of(campaign, command, turn)
    _check_keeps(page, turn)
    yield PageRemoved(page.number)


def erase_page(page: Page, turn: Turn) -> Iterator[Event]:
    """Each wording repeats the one before, so they all go together."""
    _check_keeps(page, turn)
    turn.audience = set()
    yield PageErased(page.number)
    yield from map(TextErased, sorted([*page.wordings, *page.annotations]))


def _page_of(campaign: Campaign, command: PageCommand, turn: Turn) -> Page:
    _keep_backstage(command, turn)
    return find_page(campaign, command.page, turn)


def _keep_backstage(command: PageCommand, turn: Turn) -> None:
    if command.to:
        raise invalid("a page is shared with journal.share").at("to")
    if command.note and not isinstance(command, WritePage | AnnotatePage):
        raise invalid("{type} takes no note", type=command.type_name()).at("note")
    turn.audience = set()


def _check_edits(page: Page, turn: Turn) -> None:
    if not page.is_edited_by(turn.actor, is_master=turn.by_game_master):
        raise Rejection("forbidden", "you may read that page, but not edit it")


def _check_keeps(page: Page, turn: Turn) -> None:
    if not page.is_kept_by(turn.actor, is_master=turn.by_game_master):
        raise Rejection("forbidden", "a player shares, removes and erases only their own pages")


@chapter.effect
def page_written(campaign: Campaign, event: PageWritten) -> None:
    journal = campaign.table.journal
    if (page := journal.pages.get(event.number)) is None:
        page = Page(number=event.number, id=event.page, kind=event.kind, owner=event.owner)
        journal.pages[page.number] = page
        journal.numbers.setdefault(page.id, []).append(page.number)
    page.kind, page.removed = event.kind, False
    page.done &= page.kind == "quest"
    page.wordings[campaign.seq + 1] = event.pictures
    if event.pictures:
        shown = dict.fromkeys(event.pictures, page.audience(page.wording))
        journal.pictures[page.number] = journal.pictures.get(page.number, {}) | shown


@chapter.effect
def page_annotated(campaign: Campaign, event: PageAnnotated) -> None:
    campaign.table.journal.pages[event.number].annotations.append(campaign.seq + 1)


@chapter.effect
def access_changed(campaign: Campaign, event: PageShared | PageUnshared | PageRemoved) -> None:
    journal = campaign.table.journal
    page = journal.pages[event.number]
    if isinstance(event, PageShared):
        for member in event.members:
            since = page.grants[member].since if member in page.grants else page.wording
            page.grants[member] = Grant(since, event.edit)
    elif isinstance(event, PageUnshared):
        page.grants = {id: each for id, each in page.grants.items() if id not in event.members}
    else:
        page.grants, page.removed = {}, True
    if page.number in journal.pictures:
        last_shown = {id: seq for seq, ids in page.wordings.items() for id in ids}
        journal.pictures[page.number] = {id: page.audience(seq) for id, seq in last_shown.items()}


@chapter.effect
def quest_marked(campaign: Campaign, event: QuestMarked) -> None:
    campaign.table.journal.pages[event.number].done = event.done


@chapter.effect
def page_shown(campaign: Campaign, event: StoryPosted) -> None:
    """A member's export has the post, but none of the journal."""
    if page := campaign.table.journal.pages.get(event.page or 0):
        page.copies.append(campaign.seq + 1)


@chapter.effect
def page_erased(campaign: Campaign, event: PageErased) -> None:
    journal = campaign.table.journal
    page = journal.pages.pop(event.number)
    journal.pictures.pop(page.number, None)
    journal.numbers[page.id].remove(page.number)
    if not journal.numbers[page.id]:
        del journal.numbers[page.id]
