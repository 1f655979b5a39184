"""The events of every game."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rollbook_events.event import Event
from rollbook_events.fields import Language
from rollbook_events.table.commands import Role
from rollbook_events.table.pool_readings import PoolReading


class TableEvent(Event, frozen=True):
    """A fact about the table rather than the game. Undo leaves it standing."""


class BackstageEvent(TableEvent, frozen=True):
    """An entry that begins with one is no part of the story, such as an edit of a page."""


def is_backstage(events: Sequence[object]) -> bool:
    return bool(events) and isinstance(events[0], BackstageEvent)


class CampaignCreated(TableEvent, tag="campaign.created", frozen=True):
    """The campaign began, with these house rules in full."""

    name: str
    game: str
    language: Language
    game_master: str
    house_rules: dict[str, Any]
    game_master_name: str | None = None


class MemberAdded(TableEvent, tag="member.added", frozen=True):
    """Someone took a seat."""

    member: str
    role: Role
    name: str


class MemberChanged(TableEvent, tag="member.changed", frozen=True):
    """A member now has this role and name."""

    member: str
    role: Role
    name: str


class MemberRemoved(TableEvent, tag="member.removed", frozen=True):
    """A member left."""

    member: str
    name: str


class SessionOpened(TableEvent, tag="session.opened", frozen=True):
    """A session began. Sessions count from 1."""

    session: int
    title: str | None = None


class SessionClosed(TableEvent, tag="session.closed", frozen=True):
    """A session ended."""

    session: int
    title: str | None = None


class SeedCommitted(TableEvent, tag="dice.seed_committed", frozen=True):
    """Server dice from the next entry on come from the seed with this SHA-256."""

    commitment: str


class SeedRevealed(TableEvent, tag="dice.seed_revealed", frozen=True):
    """The seed behind the last commitment, in hex."""

    seed: str


class SeedAbandoned(TableEvent, tag="dice.seed_abandoned", frozen=True):
    """The seed behind this commitment stayed on another server, and is never revealed here."""

    commitment: str


class PlayUndone(TableEvent, tag="campaign.undone", frozen=True):
    """These entries no longer stand."""

    entries: list[int]
    reason: str


class EntryRevealed(TableEvent, tag="campaign.revealed", frozen=True):
    """A secret entry became public."""

    seq: int


class TextErased(TableEvent, tag="campaign.text_erased", frozen=True):
    """An entry's note was erased."""

    seq: int


class StoryPosted(TableEvent, tag="story.posted", frozen=True):
    """A member told a piece of the story. Its words, `speaker` and `descriptions` are its text.

    If it shows a page of the journal, `page` is that page's number, and `speaker` its title.
    """

    member: str
    speaker: str | None = None
    character: str | None = None
    aside: bool = False
    markdown: bool = False
    pictures: tuple[str, ...] = ()
    descriptions: dict[str, str] = {}
    page: int | None = None


class StoryAmended(TableEvent, tag="story.amended", frozen=True):
    """A post's author replaced its words with this entry's text."""

    member: str
    seq: int


class SceneOpened(TableEvent, tag="scene.opened", frozen=True):
    """A thread of the story began, or began again. With `members`, it is secret to them.

    The log keeps the `title` in the entry's text.
    """

    scene: str
    title: str = ""
    members: list[str] | None = None


class SceneClosed(TableEvent, tag="scene.closed", frozen=True):
    """A thread of the story ended. Only old entries hold its `title`."""

    scene: str
    title: str = ""


class PortraitSet(TableEvent, tag="character.portrait_set", frozen=True):
    """A character now has this portrait, or none."""

    character: str
    picture: str | None = None


class CampaignRenamed(TableEvent, tag="campaign.renamed", frozen=True):
    """The campaign now has this name."""

    name: str


class CampaignClosed(TableEvent, tag="campaign.closed", frozen=True):
    """The campaign was closed to play."""


class CampaignReopened(TableEvent, tag="campaign.reopened", frozen=True):
    """The campaign is open to play again."""


class HouseRulesChanged(Event, tag="campaign.house_rules_changed", frozen=True):
    """The house rules are now these, in full. `changed` names those that differ."""

    house_rules: dict[str, Any]
    changed: list[str]


class DieRolled(Struct, frozen=True, omit_defaults=True):
    """`value` is what the die counts as, where that is not its face."""

    sides: int
    face: int
    dropped: bool = False
    value: int | None = None


class DiceRolled(Event, tag="dice.rolled", frozen=True):
    """A member rolled a formula. `readings` say how its rerolls and comparisons were read.

    `character` is whoever speaks in the post that holds the roll.
    """

    member: str
    formula: str
    dice: list[DieRolled]
    total: int
    readings: list[PoolReading] = []
    character: str | None = None


class ClockAdvanced(Event, tag="clock.advanced", frozen=True):
    """Time passed in the story."""

    seconds: int
