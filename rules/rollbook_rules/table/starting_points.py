"""Starting points for new sheets. Each is a character as they stood at the entry that kept it."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules, not_found
from rollbook_events.table.starting_points import (
    DropStartingPoint,
    KeepStartingPoint,
    StartingPointDropped,
    StartingPointKept,
)
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.permissions import find_character
from rollbook_rules.table.turn import Turn

MAX_STARTING_POINTS = 200

chapter = Chapter[Campaign]()


def no_starting_point(seq: int) -> Rejection:
    return not_found("entry {seq} keeps no starting point", seq=seq)


@chapter.rule
def keep(campaign: Campaign, command: KeepStartingPoint, turn: Turn) -> Iterator[Event]:
    character = find_character(campaign.game, command.character)
    if len(campaign.table.starting_points) >= MAX_STARTING_POINTS:
        raise against_rules("a campaign keeps {limit} starting points", limit=MAX_STARTING_POINTS)
    if character.hidden:
        turn.keep_secret()
    yield StartingPointKept(character.id, command.name or character.name, character.hidden)


@chapter.rule
def drop(campaign: Campaign, command: DropStartingPoint, turn: Turn) -> Iterator[Event]:
    kept = campaign.table.starting_points.get(command.starting_point)
    if kept is None:
        raise no_starting_point(command.starting_point).at("starting_point")
    if kept.hidden:
        turn.keep_secret()
    yield StartingPointDropped(command.starting_point, kept.name)


@chapter.effect
def kept(campaign: Campaign, event: StartingPointKept) -> None:
    campaign.table.starting_points[campaign.seq + 1] = event


@chapter.effect
def dropped(campaign: Campaign, event: StartingPointDropped) -> None:
    campaign.table.starting_points.pop(event.starting_point, None)
