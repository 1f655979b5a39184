"""Laying and lifting hindrance. What it does to a roll is in `degrees` and `saves`."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.spelling import plain, unknown
from rollbook_events.yokai_senso.burdens import Hinder, Hindered, Unhinder, Unhindered
from rollbook_events.yokai_senso.house_rules import YokaiRules
from rollbook_events.yokai_senso.vocabulary import BOXES, Box
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.lookup import find_attribute, subject_of
from rollbook_rules.yokai_senso.state import Game, Hindrance

chapter = Chapter[Game]()


def boxes_for(rules: YokaiRules, box: Box) -> int:
    return rules.armour_boxes if box == "armour" else rules.state_boxes


@chapter.rule
def hinder(game: Game, command: Hinder, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    attribute = find_attribute(figure.sheet, command.attribute)
    box = BOXES.read(command.box) if command.box else BOXES.find(command.cause) or "state"
    limit = boxes_for(game.house_rules, box)
    if sum(each.box == box for each in figure.hindrances) >= limit:
        if box == "armour":
            raise against_rules("a sheet has {limit} boxes for armour, all taken", limit=limit)
        raise against_rules("a sheet has {limit} boxes for special states, all taken", limit=limit)
    yield Hindered(figure.id, attribute, figure.sheet.label(attribute), command.cause, box)


@chapter.rule
def unhinder(game: Game, command: Unhinder, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    attribute = find_attribute(figure.sheet, command.attribute)
    laid = [each for each in figure.hindrances if each.attribute == attribute]
    if not laid:
        raise against_rules("nothing hinders '{attribute}'", attribute=attribute)
    lifted = next((each for each in laid if _meaning(each.cause) == _meaning(command.cause)), None)
    if lifted is None:
        raise unknown("cause", command.cause, (each.cause for each in laid))
    label = figure.sheet.label(attribute)
    yield Unhindered(figure.id, attribute, label, lifted.cause, lifted.box, len(laid) > 1)


def _meaning(cause: str) -> str:
    return BOXES.find(cause) or plain(cause)


@chapter.effect
def hindered(game: Game, event: Hindered) -> None:
    hindrance = Hindrance(event.attribute, event.cause, event.box)
    game.characters[event.character].hindrances.append(hindrance)


@chapter.effect
def unhindered(game: Game, event: Unhindered) -> None:
    hindrance = Hindrance(event.attribute, event.cause, event.box)
    game.characters[event.character].hindrances.remove(hindrance)
