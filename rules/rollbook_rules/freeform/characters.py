"""Characters: making them, editing their sheets, and moving their counters."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event
from rollbook_events.freeform.characters import (
    Adjust,
    Adjusted,
    CharacterCreated,
    CreateCharacter,
    RowsChanged,
)
from rollbook_events.freeform.sheet import Sheet
from rollbook_events.table.chapters.edits import SheetEdited
from rollbook_rules import Chapter, Edits, Turn, admit_character
from rollbook_rules.freeform import lookup, sheets
from rollbook_rules.freeform.row_changes import changes_between
from rollbook_rules.freeform.state import Figure, Game
from rollbook_rules.freeform.templates import find_template

chapter = Chapter[Game]()
chapter.records(RowsChanged)


class _Edits(Edits[Game]):
    adds_to = ("stats", "counters", "rolls", "lists", "labels")

    def needs_consent(self, game: Game, character: Figure) -> bool:
        return game.house_rules.edits_need_consent

    def checked(self, game: Game, character: Figure, sheet: Sheet) -> Sheet:
        return sheets.checked(sheet)

    def reworded(self, game: Game, old: Sheet, new: Sheet) -> Sheet:
        """Names and layout wait with the numbers, since they say which number is which."""
        lists = {id: new.lists.get(id, items) for id, items in old.lists.items()}
        return structs.replace(old, lists=lists, tags=new.tags, notes=new.notes)

    def record(
        self, game: Game, character: Figure, name: str, player: str | None, sheet: Sheet, turn: Turn
    ) -> Iterator[Event]:
        changes = list(changes_between(character.sheet, sheet))
        yield from super().record(game, character, name, player, sheet, turn)
        if changes:
            yield RowsChanged(character.id, changes)


EDITS = _Edits("freeform", Sheet)


@chapter.rule
def create_character(game: Game, command: CreateCharacter, turn: Turn) -> Iterator[Event]:
    player = admit_character(game, command.character, command.player, turn)
    template = command.template and game.templates[find_template(game, command.template)]
    sheet, values = sheets.written(command, template or sheets.BLANK)
    if player is None:
        turn.keep_secret()
    yield CharacterCreated(command.character, command.name, player, sheet, values)


@chapter.effect
def character_created(game: Game, event: CharacterCreated) -> None:
    game.characters[event.character] = Figure(
        id=event.character,
        name=event.name,
        player=event.player,
        hidden=event.player is None,
        sheet=event.sheet,
        values=dict(event.values),
    )


@chapter.effect
def sheet_edited(game: Game, event: SheetEdited) -> None:
    figure = game.characters[event.character]
    figure.hidden = figure.player is None
    figure.values = {
        id: limits.clamp(figure.values.get(id, limits.start))
        for id, limits in figure.sheet.counters.items()
    }


@chapter.rule
def adjust(game: Game, command: Adjust, turn: Turn) -> Iterator[Event]:
    figure = lookup.subject_of(game, command.character, turn)
    sheet = figure.sheet
    id = lookup.read("counter", command.counter, lookup.labels_of(sheet, sheet.counters))
    before, limits = figure.values[id], sheet.counters[id]
    value = limits.clamp(before + command.by)
    yield Adjusted(figure.id, id, sheet.label(id), value - before, value, limits.max)


@chapter.effect
def adjusted(game: Game, event: Adjusted) -> None:
    game.characters[event.character].values[event.counter] = event.value
