"""Editing a sheet, and the house rule by which a change of numbers waits for the game master."""

from collections.abc import Iterator
from typing import Any

from msgspec import convert, structs

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.yokai_senso.checks import Checked, Saved
from rollbook_events.yokai_senso.sheets import (
    NAMING_TABLES,
    CharacterEdited,
    EditCharacter,
    EditProposed,
    EditRuledOn,
    RuleOnEdit,
    Sheet,
    SheetChanges,
)
from rollbook_rules import Edits, Proposal, Turn, find_character
from rollbook_rules.table.chapters.edits import Fields
from rollbook_rules.table.chapters.sheet_merge import as_json
from rollbook_rules.yokai_senso.lookup import Spellings
from rollbook_rules.yokai_senso.rows import changes_between, changes_in, rewritten
from rollbook_rules.yokai_senso.state import EditWaiting, Figure, Game, SaveOwed


class FigureEdits(Edits[Game]):
    """A proposal holds in `wanted` the rows that are to change, as `SheetChanges` has them."""

    def declare(self, game: str, noun: str) -> None:
        self.rule_on_command, self.ruled_event = RuleOnEdit, EditRuledOn

    def needs_consent(self, game: Game, figure: Figure) -> bool:
        return game.house_rules.edits_need_consent and figure.has_rolled

    def checked(self, game: Game, figure: Figure, sheet: Sheet) -> Sheet:
        _check_nothing_in_use_is_lost(game, figure, sheet)
        return sheet

    def reworded(self, game: Game, old: Sheet, new: Sheet) -> Sheet:
        return _reworded(game, old, new)

    def record(
        self, game: Game, figure: Figure, name: str, player: str | None, sheet: Sheet, turn: Turn
    ) -> Iterator[Event]:
        yield CharacterEdited(figure.id, name, player, sheet)

    def unchanged(self, figure: Figure, turn: Turn, *, proposes: bool) -> Iterator[Event]:
        if not turn.corrected("unchanged_sheets_are_not_recorded"):
            yield CharacterEdited(figure.id, figure.name, figure.player, figure.sheet)

    def proposed(self, figure: Figure, was: Fields, wanted: Fields, turn: Turn) -> Event:
        return EditProposed(figure.id, convert(wanted, SheetChanges), turn.audience is not None)

    def between(self, old: Sheet, new: Sheet) -> tuple[Fields, Fields]:
        return {}, as_json(changes_between(old, new))

    def laid_over(self, game: Game, figure: Figure, sheet: Sheet, was: Fields, rows: Fields) -> Any:
        changed = rewritten(game.house_rules, sheet, convert(rows, SheetChanges))
        return self.checked(game, figure, changed)

    def added_up(self, game: Game, figure: Figure, granted: Any, wanted: Any, turn: Turn) -> Any:
        if not turn.corrected("proposals_add_up"):
            return wanted
        for waiting in game.owed(EditWaiting, figure.id) if turn.audience is None else ():
            self.keep_private(figure, waiting, turn)
        return super().added_up(game, figure, granted, wanted, turn)

    def keep_private(self, figure: Figure, ended: Proposal | None, turn: Turn) -> None:
        if isinstance(ended, EditWaiting) and ended.secret:
            turn.keep_secret(figure.player or turn.actor)


chapter = FigureEdits("yokai_senso", added_in=3)


@chapter.rule
def edit_character(game: Game, command: EditCharacter, turn: Turn) -> Iterator[Event]:
    figure = find_character(game, command.character)
    if command.player and command.non_player:
        raise invalid(
            "give '{field}' or '{other_field}', not both", field="player", other_field="non_player"
        )
    player = None if command.non_player else command.player or figure.player
    wanted = rewritten(game.house_rules, figure.sheet, changes_in(command))
    if turn.corrected("whole_counters_stay_whole"):
        wanted = _still_whole(figure.sheet, wanted, command)
    reserved = (figure.player, figure.sheet.counters, figure.sheet.maxima)
    if not turn.by_game_master and (player, wanted.counters, wanted.maxima) != reserved:
        raise Rejection("forbidden", "only a game master changes a character's player or counters")
    if player is None:
        turn.keep_secret()
    return chapter.edit(game, figure, wanted, turn, name=command.name, player=player)


@chapter.rule
def rule_on_edit(game: Game, command: RuleOnEdit, turn: Turn) -> Iterator[Event]:
    return chapter.rule_on(game, command.character, command.accept, turn)


def _reworded(game: Game, old: Sheet, new: Sheet) -> Sheet:
    """`old` with the words of `new`: its skills, its order, and its labels for rows that stay."""
    staying = {
        id for part in NAMING_TABLES for id in getattr(old, part) if id in getattr(new, part)
    }
    words = SheetChanges(
        skills=new.skills,
        labels={id: new.labels.get(id) for id in staying},
        order={
            part: new.rows(part)
            for part in NAMING_TABLES
            if getattr(old, part).keys() == getattr(new, part).keys()
        },
    )
    return rewritten(game.house_rules, old, words)


def _still_whole(old: Sheet, new: Sheet, command: EditCharacter) -> Sheet:
    """A counter that stood at its maximum rises with it, unless the edit sets the counter too."""
    stated = set(map(Spellings(new.counters, old.labels).find, command.counters))
    raised = {
        id: most
        for id, most in new.maxima.items()
        if id not in stated and id in old.maxima and old.counters[id] == old.maxima[id]
    }
    return structs.replace(new, counters=new.counters | raised)


def _check_nothing_in_use_is_lost(game: Game, figure: Figure, sheet: Sheet) -> None:
    attempts = [task.attempt for task in game.tasks()]
    actions = {each.action for each in attempts if each.character == figure.id}
    actions |= {each.opponent_action or "" for each in attempts if each.opponent == figure.id}
    attributes = {each.attribute for each in figure.hindrances}
    # A refusal over the save that a blind check left would give that check away.
    saves = (owed for owed in game.owed(SaveOwed, figure.id) if not owed.covert_trouble)
    attributes |= {each for owed in saves for each in owed.attributes}
    if lost := sorted((actions - sheet.actions.keys()) | (attributes - sheet.attributes.keys())):
        raise against_rules(
            "{row} cannot be removed while a hindrance, save, Activity or Event uses it",
            row=figure.sheet.label(lost[0]),
        ).at("actions" if lost[0] in actions else "attributes")


@chapter.effect
def rolled(game: Game, event: Checked | Saved) -> None:
    if not (isinstance(event, Checked) and event.covert):
        game.characters[event.character].has_rolled = True


@chapter.effect
def proposal_ended(game: Game, event: EditProposed | EditRuledOn | CharacterEdited) -> None:
    if isinstance(event, CharacterEdited) and event.player is not None:
        return
    game.forget(game.owed(EditWaiting, event.character))
    if isinstance(event, EditProposed):
        id, rows = event.character, as_json(event.changes)
        game.pending.append(EditWaiting(character=id, was={}, wanted=rows, secret=event.secret))
