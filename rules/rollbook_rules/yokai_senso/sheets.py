"""The character: attributes, actions, skills and counters."""

from collections.abc import Iterator
from copy import deepcopy

from rollbook_events import Event
from rollbook_events.vocabulary import unknown
from rollbook_events.yokai_senso.burdens import TroubleDescribed
from rollbook_events.yokai_senso.house_rules import YokaiRules
from rollbook_events.yokai_senso.sheets import (
    MAX_COUNT,
    Adjust,
    Adjusted,
    CharacterCreated,
    CharacterEdited,
    CreateCharacter,
    Sheet,
)
from rollbook_events.yokai_senso.vocabulary import USUAL_COUNTERS
from rollbook_rules import Chapter, Turn, admit_character
from rollbook_rules.yokai_senso.hindrance import laid
from rollbook_rules.yokai_senso.lookup import Spellings, subject_of
from rollbook_rules.yokai_senso.rows import changes_in, rewritten
from rollbook_rules.yokai_senso.state import Figure, Game, Hindrance
from rollbook_rules.yokai_senso.troubles import new_trouble

BLANK = Sheet(attributes={}, actions={})

chapter = Chapter[Game]()


def action_bonus(rules: YokaiRules, sheet: Sheet, action: str) -> int:
    lower, higher = sorted(sheet.attributes[each] for each in sheet.actions[action])
    return {"sum": lower + higher, "higher": higher, "lower": lower}[rules.action_bonus]


def passive_number(rules: YokaiRules, sheet: Sheet, action: str) -> int:
    return sheet.passives.get(action, rules.passive_base + action_bonus(rules, sheet, action))


@chapter.rule
def create_character(game: Game, command: CreateCharacter, turn: Turn) -> Iterator[Event]:
    player = admit_character(game, command.character, command.player, turn)
    sheet = rewritten(game.house_rules, BLANK, changes_in(command))
    if player is None:
        turn.keep_secret()
    yield CharacterCreated(command.character, command.name, player, sheet)
    yield from _burdens_brought(game, game.characters[command.character], command, turn)


def _burdens_brought(
    game: Game, figure: Figure, command: CreateCharacter, turn: Turn
) -> Iterator[Event]:
    attributes = Spellings(figure.sheet.attributes, figure.sheet.labels)
    for each in command.hindrances:
        attribute = attributes.read("attribute", each.attribute)
        yield laid(game, figure, Hindrance(attribute, each.cause, each.box))
    for trouble in command.troubles:
        yield (gained := new_trouble(figure, trouble.kind, trouble.source, turn))
        if trouble.text:
            yield TroubleDescribed(figure.id, gained.number, trouble.kind, trouble.text)


@chapter.rule
def adjust(game: Game, command: Adjust, turn: Turn) -> Iterator[Event]:
    sheet = subject_of(game, command.character, turn).sheet
    counter = _find_counter(sheet, command.counter)
    before = sheet.counters.get(counter, 0)
    value = max(-MAX_COUNT, min(before + command.change, sheet.maxima.get(counter, MAX_COUNT)))
    label = counter_label(sheet, counter)
    yield Adjusted(command.character, counter, value - before, value, label, command.reason)


def counter_label(sheet: Sheet, counter: str) -> str | None:
    """The sheet's name for a counter, or `None` for one that each language has a word for."""
    is_usual = counter in USUAL_COUNTERS.ids and counter not in sheet.labels
    return None if is_usual else sheet.label(counter)


def _find_counter(sheet: Sheet, word: str) -> str:
    """Health and experience are on every sheet, in either language, even if not written in."""
    if counter := Spellings(sheet.counters, sheet.labels).find(word):
        return counter
    if usual := USUAL_COUNTERS.find(word):
        return next((id for id in sheet.counters if USUAL_COUNTERS.find(id) == usual), usual)
    raise unknown("counter", word, [*sheet.counters, *USUAL_COUNTERS.ids])


@chapter.effect
def character_created(game: Game, event: CharacterCreated) -> None:
    game.characters[event.character] = Figure(id=event.character, name=event.name, sheet=BLANK)


@chapter.effect
def sheet_written(game: Game, event: CharacterCreated | CharacterEdited) -> None:
    figure = game.characters[event.character]
    figure.name, figure.sheet = event.name, deepcopy(event.sheet)
    figure.player, figure.hidden = event.player, event.player is None


@chapter.effect
def adjusted(game: Game, event: Adjusted) -> None:
    game.characters[event.character].sheet.counters[event.counter] = event.value
