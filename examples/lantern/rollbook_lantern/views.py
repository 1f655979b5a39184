"""What people see of the game."""

from fractions import Fraction

from rollbook_events import Command, Event
from rollbook_lantern.rules import SIDES, Delver, Game, PressOn
from rollbook_lantern.vocabulary import Delve, Delved, GoHome
from rollbook_projections import (
    Action,
    Chance,
    Die,
    Display,
    Panel,
    Pending,
    Preview,
    RollShown,
    Row,
    Score,
    View,
    Words,
)


class DelverView(View, frozen=True):
    carried: int
    banked: int


def character(game: Game, delver: Delver, words: Words) -> DelverView:
    scores = [
        Score("carried", words.term("carried"), delver.carried),
        Score("banked", words.term("banked"), delver.banked),
    ]
    pick = Row(words.field_label("pick"), f"+{delver.sheet.pick}")
    gear = Panel("gear", words.term("gear"), [pick])
    display = Display(subtitle=delver.sheet.motto, scores=scores, panels=[gear])
    return DelverView(delver.carried, delver.banked, display=display)


def company(game: Game, words: Words, sees_hidden: bool) -> View:
    banked = sum(delver.banked for delver in game.characters.values())
    return View(display=Display(scores=[Score("banked", words.term("banked"), banked)]))


def pending(game: Game, words: Words) -> list[Pending]:
    return [
        Pending(
            kind="press_on",
            text=words.say("press_on", id=id),
            character=id,
            answers=[Action.of(words.command_title(way), way(id)) for way in (Delve, GoHome)],
        )
        for id in game.characters
        if game.owed(PressOn, id)
    ]


def show_roll(event: Event, words: Words) -> RollShown | None:
    if not isinstance(event, Delved):
        return None
    who, what = words.name(event.character), words.command_title(Delve)
    return RollShown(who=who, what=what, dice=[Die(SIDES, event.face)], passed=event.lit)


def preview(game: Game, command: Command, words: Words, sees_hidden: bool) -> Preview | None:
    if not isinstance(command, Delve):
        return None
    lit = Chance.of("lit", words.term("lit"), 1 - Fraction(game.house_rules.draught, SIDES))
    return Preview(text=f"{lit.label}: {lit.exact}", success=lit)
