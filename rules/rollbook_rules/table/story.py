"""Story posts and portraits, amending a post, and erasing the words of any entry."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.table.commands import (
    AmendStory,
    EraseText,
    OpenScene,
    PostStory,
    SetPortrait,
    as_sent,
)
from rollbook_events.table.events import PortraitSet, StoryAmended, StoryPosted, TextErased
from rollbook_rules.table import administration, journal, scenes
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.permissions import find_character
from rollbook_rules.table.posts import posted
from rollbook_rules.table.turn import Cited, Turn
from rollbook_rules.table.undo import cited_entry

MAX_AMENDMENTS = 50

chapter = Chapter[Campaign](scenes.chapter, administration.chapter, journal.chapter)


@chapter.rule
def post_story(campaign: Campaign, command: PostStory, turn: Turn) -> Iterator[Event]:
    post = posted(campaign.game, command, turn)
    if command.page:
        page = journal.find_page(campaign, command.page, turn)
        if command.pictures or command.character:
            raise journal.not_alone()
        pictures = page.wordings[page.wording]
        post = structs.replace(post, markdown=True, pictures=pictures, page=page.number)
    yield post


@chapter.rule
def amend_story(campaign: Campaign, command: AmendStory, turn: Turn) -> Iterator[Event]:
    if not command.note:
        raise invalid("'{field}' is missing", field="note")
    post = cited_entry(command.seq, turn)
    if post.actor != turn.actor:
        raise Rejection("forbidden", "only its author amends a post")
    if as_sent(post.type) != PostStory.type_name():
        raise against_rules("entry {seq} is not a post", seq=command.seq).at("seq")
    if command.seq in campaign.table.erased:
        raise against_rules("entry {seq} was erased", seq=command.seq).at("seq")
    if len(campaign.table.amendments.get(command.seq, ())) >= MAX_AMENDMENTS:
        raise Rejection("too_large", "a post may be amended {limit} times", limit=MAX_AMENDMENTS)
    if command.secret and not _is_secret(campaign, command.seq, post):
        raise invalid("an amendment is as secret as its post, and this one is public").at("secret")
    turn.audience = set(post.audience) if _is_secret(campaign, command.seq, post) else None
    yield StoryAmended(turn.actor, command.seq)


@chapter.rule
def erase_text(campaign: Campaign, command: EraseText, turn: Turn) -> Iterator[Event]:
    table, entry = campaign.table, cited_entry(command.seq, turn)
    page = table.journal.written_in(command.seq)
    is_on_own_page = page and page.owner == turn.actor and command.seq in page.wordings
    if entry.actor != turn.actor and not (turn.by_game_master or is_on_own_page):
        raise Rejection("forbidden", "a player erases only their own words")
    if page:
        yield from journal.erase_page(page, turn)
        return
    post = table.post_amended_by(command.seq) or command.seq
    wordings = [post, *table.amendments.get(post, ())]
    is_titled = entry.type == OpenScene.type_name() and post not in table.erased
    if not (entry.has_text or is_titled or post in table.pictures):
        raise against_rules("entry {seq} has no text", seq=command.seq)
    if _is_secret(campaign, command.seq, entry) and turn.corrected("shared.secret_erasure"):
        turn.audience = {turn.actor, *entry.audience}
    scene = next((each for each in table.scenes.values() if post in each.openings), None)
    if scene and turn.corrected("shared.erasable_names"):
        wordings += [each for each in scene.openings if each != post and each not in table.erased]
        if turn.audience is not None:
            turn.audience |= set(scene.members or ())
    yield from map(TextErased, wordings)


def _is_secret(campaign: Campaign, seq: int, entry: Cited) -> bool:
    return entry.secret and seq not in campaign.table.revealed


@chapter.rule
def set_portrait(campaign: Campaign, command: SetPortrait, turn: Turn) -> Iterator[Event]:
    if find_character(campaign.game, command.character).hidden:
        turn.keep_secret()
    yield PortraitSet(command.character, command.picture)


@chapter.effect
def story_posted(campaign: Campaign, event: StoryPosted) -> None:
    if event.pictures:
        campaign.table.pictures[campaign.seq + 1] = event.pictures


@chapter.effect
def story_amended(campaign: Campaign, event: StoryAmended) -> None:
    amendments = campaign.table.amendments
    amendments[event.seq] = (*amendments.get(event.seq, ()), campaign.seq + 1)


@chapter.effect
def text_erased(campaign: Campaign, event: TextErased) -> None:
    campaign.table.erased[event.seq] = campaign.seq + 1
    campaign.table.pictures.pop(event.seq, None)


@chapter.effect
def portrait_set(campaign: Campaign, event: PortraitSet) -> None:
    if event.picture is None:
        campaign.table.portraits.pop(event.character, None)
    else:
        campaign.table.portraits[event.character] = event.picture
