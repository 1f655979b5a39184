"""The character: attributes, actions, skills and counters."""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from typing import Any

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.spelling import plain, unknown
from rollbook_events.yokai_senso.house_rules import YokaiRules
from rollbook_events.yokai_senso.sheets import (
    MAX_COUNT,
    MAX_ROWS,
    NAMING_TABLES,
    Adjust,
    Adjusted,
    CharacterCreated,
    CharacterEdited,
    CreateCharacter,
    EditCharacter,
    Sheet,
)
from rollbook_events.yokai_senso.vocabulary import USUAL_COUNTERS
from rollbook_rules import Chapter, Turn, admit_character, find_character
from rollbook_rules.table.seating import check_can_play
from rollbook_rules.yokai_senso.lookup import find_attribute, named, subject_of
from rollbook_rules.yokai_senso.state import Figure, Game, SaveOwed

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
    sheet = _rewritten(game.house_rules, BLANK, command)
    if player is None:
        turn.keep_secret()
    yield CharacterCreated(command.character, command.name, player, sheet)


@chapter.rule
def edit_character(game: Game, command: EditCharacter, turn: Turn) -> Iterator[Event]:
    figure = find_character(game, command.character)
    if command.player and command.non_player:
        raise invalid("give '{one}' or '{other}', not both", one="player", other="non_player")
    player = None if command.non_player else command.player or figure.player
    sheet = _rewritten(game.house_rules, figure.sheet, command)
    reserved = (figure.player, figure.sheet.counters, figure.sheet.maxima)
    if not turn.by_game_master and (player, sheet.counters, sheet.maxima) != reserved:
        raise Rejection("forbidden", "only a game master changes a character's player or counters")
    if player is None:
        turn.keep_secret()
    elif player != figure.player:
        check_can_play(turn.members, player)
    _check_nothing_in_use_is_lost(game, figure, sheet)
    yield CharacterEdited(figure.id, command.name or figure.name, player, sheet)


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
    if counter := named(word, sheet.counters, sheet):
        return counter
    if usual := USUAL_COUNTERS.find(word):
        return next((id for id in sheet.counters if USUAL_COUNTERS.find(id) == usual), usual)
    raise unknown("counter", word, [*sheet.counters, *USUAL_COUNTERS.ids])


def _rewritten(rules: YokaiRules, old: Sheet, command: CreateCharacter | EditCharacter) -> Sheet:
    tables: dict[str, Any] = {}
    for name in NAMING_TABLES:
        rows, changes = getattr(old, name), getattr(command, name)
        tables[name] = _merged(rows, {named(w, rows, old) or w: changes[w] for w in changes})
        if len(tables[name]) > MAX_ROWS:
            raise Rejection(
                "too_large", "each part of a sheet may have {limit} rows", limit=MAX_ROWS
            )
    if len(tables["actions"]) > max(rules.max_actions, len(old.actions)):
        raise against_rules("a sheet has at most {limit} actions", limit=rules.max_actions)
    ids = [id for rows in tables.values() for id in rows]
    skills = old.skills if command.skills is None else command.skills
    sheet = Sheet(
        **tables,
        skills=list({plain(skill): skill for skill in skills}.values()),
        passives=_about("action", tables["actions"], old.passives, command.passives, old),
        maxima=_about("counter", tables["counters"], old.maxima, command.maxima, old),
        labels=_about("row", ids, old.labels, command.labels, old),
    )
    return structs.replace(
        sheet,
        actions={
            action: [find_attribute(sheet, word) for word in pair]
            for action, pair in sheet.actions.items()
        },
        counters={id: min(n, sheet.maxima.get(id, n)) for id, n in sheet.counters.items()},
    )


def _merged(old: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Sorted, since that is how the log will give it back."""
    rows = {**old, **changes}
    return {id: rows[id] for id in sorted(rows) if rows[id] is not None}


def _about(
    kind: str, ids: Collection[str], old: Mapping[str, Any], new: Mapping[str, Any], sheet: Sheet
) -> dict[str, Any]:
    """A table whose keys are rows of another. A row goes when the one that it is about does."""
    changes = {}
    for word, value in new.items():
        if id := named(word, ids, sheet):
            changes[id] = value
        elif value is not None and word not in old:
            raise unknown(kind, word, ids)
    return {id: value for id, value in _merged(old, changes).items() if id in ids}


def _check_nothing_in_use_is_lost(game: Game, figure: Figure, sheet: Sheet) -> None:
    attempts = [task.attempt for task in game.tasks()]
    actions = {each.action for each in attempts if each.character == figure.id}
    actions |= {each.opponent_action or "" for each in attempts if each.opponent == figure.id}
    attributes = {each.attribute for each in figure.hindrances}
    attributes |= {each for owed in game.owed(SaveOwed, figure.id) for each in owed.attributes}
    if lost := sorted((actions - sheet.actions.keys()) | (attributes - sheet.attributes.keys())):
        raise against_rules(
            "'{id}' cannot be removed while a hindrance, save, Activity or Event uses it",
            id=lost[0],
        )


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
