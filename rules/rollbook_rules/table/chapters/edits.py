"""Changing a sheet: what a player changes at will, and what waits for the game master."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType, structs

from rollbook_events import Command, Event, Rejection, against_rules
from rollbook_events.mistakes import explain
from rollbook_events.table.chapters import for_game
from rollbook_events.table.chapters.edits import (
    EditProposed,
    EditRuled,
    EditSheet,
    EditWithdrawn,
    RuleOnEdit,
    SheetEdited,
    SheetKept,
    WithdrawEdit,
    edit_command,
)
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.chapters.free_words import reworded
from rollbook_rules.table.chapters.sheet_merge import as_json, merged
from rollbook_rules.table.game import AnyGame, Debt
from rollbook_rules.table.permissions import check_can_play, find_character
from rollbook_rules.table.turn import Turn

Fields = dict[str, Any]
G = TypeVar("G", bound=AnyGame)


class Proposal(Debt, tag="edit", kw_only=True):
    """A change that waits for a game master. `was` and `wanted` are the fields that differ."""

    character: str
    was: Fields
    wanted: Fields


class Edits(Chapter[G]):
    """For a game whose characters have a `sheet`: a frozen struct, of the type that is given.

    A player changes at once the fields that `words` names, at any depth. With no `sheet`, the game
    declares its own command, whose rule calls `edit`.
    """

    rule_on_command: Callable[[str, bool], Command]
    ruled_event: Callable[[str, bool], Event]

    def __init__(
        self,
        game: str,
        sheet: type[Struct] | None = None,
        *,
        words: Collection[str] = (),
        noun: str = "character",
        added_in: int = 1,
    ) -> None:
        super().__init__()
        self._words = {"name", *words}
        self.keeps(Proposal)
        self.declare(game, noun)
        self.withdraw_command = for_game(WithdrawEdit, game, "withdraw_edit", noun, (), added_in)
        self.rules[self.withdraw_command] = self._withdraw
        self.effect(self._withdrawn)
        if sheet:
            self.edit_command = edit_command(game, sheet, noun)
            self.rules[self.edit_command] = self._edit

    def declare(self, game: str, noun: str) -> None:
        """A game that has stored a command and events of its own for this names those instead."""
        command = for_game(RuleOnEdit, game, "rule_on_edit", noun)
        self.rule_on_command, self.ruled_event = command, EditRuled
        self.rules[command] = self._rule_on
        self.records(SheetKept)
        self.effect(self._edited)
        self.effect(self._answered)

    # What a game may override.

    adds_to: Collection[str] = ()
    """The dicts whose rows stay when an edit leaves them out, unless its `was` holds them."""

    def needs_consent(self, game: G, character: Any, /) -> bool:
        """Whether a player's change of this character's numbers waits for a game master."""
        return True

    def checked(self, game: G, character: Any, sheet: Any, /) -> Any:
        """The sheet as it is to be kept, or a `Rejection` if the game does not allow it."""
        return sheet

    def reworded(self, game: G, old: Any, new: Any) -> Any:
        """`old`, with as much of `new` as needs no consent."""
        return reworded(old, new, self._words)

    def record(
        self, game: G, character: Any, name: str, player: str | None, sheet: Any, turn: Turn, /
    ) -> Iterator[Event]:
        """The events by which a character comes to have this name, player and sheet."""
        yield SheetEdited(character.id, name, player, self.between(character.sheet, sheet)[1])

    def unchanged(self, character: Any, turn: Turn, /, *, proposes: bool) -> Iterator[Event]:
        """In place of `record`, when an edit changes nothing for now."""
        if not proposes:
            yield SheetKept(character.id)

    def proposed(self, character: Any, was: Fields, wanted: Fields, turn: Turn, /) -> Event:
        return EditProposed(character.id, was, wanted)

    def between(self, old: Any, new: Any) -> tuple[Fields, Fields]:
        """The fields that differ, before and after, as JSON."""
        names = differing(old, new)
        was, wanted = (as_json({name: getattr(own, name) for name in names}) for own in (old, new))
        return was, wanted

    def laid_over(self, game: G, character: Any, sheet: Any, was: Fields, wanted: Fields, /) -> Any:
        """`sheet`, with the changes that lead from `was` to `wanted`; or a `Rejection`."""
        now = as_json(structs.asdict(sheet))
        fields = {name: merged(was[name], wanted[name], now[name]) for name in wanted}
        return self.checked(game, character, _with(sheet, fields))

    def added_up(self, game: G, character: Any, granted: Any, wanted: Any, turn: Turn, /) -> Any:
        """A proposal is laid over the one that waits, unless that no longer fits the sheet."""
        earlier = None
        for waiting in game.owed(Proposal, character.id):
            with suppress(Rejection):
                earlier = self.laid_over(game, character, granted, waiting.was, waiting.wanted)
        if earlier is None:
            return wanted
        return self.laid_over(game, character, earlier, *self.between(granted, wanted))

    # What its rules and views use.

    def edit(
        self,
        game: G,
        character: Any,
        wanted: Any,
        turn: Turn,
        *,
        name: str | None = None,
        player: str | UnsetType | None = UNSET,
    ) -> Iterator[Event]:
        """Make at once as much of the sheet `wanted` as the sender may, and propose the rest."""
        name = name or getattr(wanted, "name", character.name)
        player = character.player if player is UNSET else player
        if player != character.player:
            check_handover(player, turn)
        self.keep_private(character, None, turn)
        granted = wanted = self.checked(game, character, wanted)
        if not turn.by_game_master and self.needs_consent(game, character):
            granted = self.reworded(game, character.sheet, wanted)
        if granted != wanted:
            wanted = self.added_up(game, character, granted, wanted, turn)
        if (name, player, granted) != (character.name, character.player, character.sheet):
            yield from self.record(game, character, name, player, granted, turn)
        else:
            yield from self.unchanged(character, turn, proposes=granted != wanted)
        if granted != wanted:
            yield self.proposed(character, *self.between(granted, wanted), turn)

    def rule_on(self, game: G, character_id: str, accept: bool, turn: Turn) -> Iterator[Event]:
        character, proposal = find_character(game, character_id), self.waiting(game, character_id)
        sheet = self.as_proposed(game, proposal) if accept else character.sheet
        self.keep_private(character, proposal, turn)
        yield self.ruled_event(character.id, accept)
        if sheet != character.sheet:
            yield from self.record(game, character, character.name, character.player, sheet, turn)

    def waiting(self, game: G, character: str) -> Proposal:
        name = find_character(game, character).name
        if not (proposals := game.owed(Proposal, character)):
            raise against_rules("no change to {name}'s sheet is waiting", name=name)
        return proposals[0]

    def as_proposed(self, game: G, proposal: Proposal) -> Any:
        """Today's sheet with the changes that were asked for; a `Rejection` if they do not fit."""
        character = game.characters[proposal.character]
        return self.laid_over(game, character, character.sheet, proposal.was, proposal.wanted)

    def keep_private(self, character: Any, ended: Proposal | None, turn: Turn, /) -> None:
        """Make secret, if it must be, an entry that edits a sheet or ends a proposal."""
        if character.hidden:
            turn.keep_secret()

    def _edit(self, game: G, command: EditSheet, turn: Turn) -> Iterator[Event]:
        character = find_character(game, command.character)
        sheet, seen = character.sheet, getattr(command, "was")  # noqa: B009
        now = as_json(structs.asdict(sheet))
        was, wanted = _given(seen, sheet), _given(command, sheet)
        was = {name: {} for name in self.adds_to if getattr(command, name)} | was
        if command.name and "name" in now:
            wanted["name"] = command.name
        fields = {name: merged((now | was)[name], wanted[name], now[name]) for name in wanted}
        player = command.player or UNSET
        return self.edit(
            game, character, _with(sheet, fields), turn, name=command.name, player=player
        )

    def _rule_on(self, game: G, command: RuleOnEdit, turn: Turn) -> Iterator[Event]:
        return self.rule_on(game, command.character, command.accept, turn)

    def _withdraw(self, game: G, command: WithdrawEdit, turn: Turn) -> Iterator[Event]:
        proposal = self.waiting(game, command.character)
        self.keep_private(game.characters[command.character], proposal, turn)
        yield EditWithdrawn(command.character)

    def _edited(self, game: G, event: SheetEdited) -> None:
        character = game.characters[event.character]
        character.sheet = _with(character.sheet, event.fields)
        character.name, character.player = event.name, event.player

    def _answered(self, game: G, event: EditProposed | EditRuled) -> None:
        game.forget(game.owed(Proposal, event.character))
        if isinstance(event, EditProposed):
            was, wanted = deepcopy((event.was, event.wanted))
            game.pending.append(Proposal(character=event.character, was=was, wanted=wanted))

    def _withdrawn(self, game: G, event: EditWithdrawn) -> None:
        game.forget(game.owed(Proposal, event.character))


def differing(old: Struct, new: Struct) -> list[str]:
    return [name for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name)]


def check_handover(player: str | None, turn: Turn) -> None:
    if not turn.by_game_master:
        raise Rejection("forbidden", "only a game master says who plays a character").at("player")
    if player is not None:
        check_can_play(turn.members, player)


def _given(source: Struct | None, sheet: Struct) -> Fields:
    """The sheet's fields that `source` names, as JSON. One with no value is at its default."""
    given = {}
    for field in structs.fields(sheet):
        value = UNSET if field.name == "name" else getattr(source, field.name, UNSET)
        if value is None and not field.required:
            value = field.default_factory() if callable(field.default_factory) else field.default
        if value is not UNSET:
            given[field.name] = value
    return dict(as_json(given))


def _with(sheet: Struct, fields: Fields) -> Any:
    """Two changes that are each within the sheet's limits may be beyond them together."""
    values = structs.asdict(sheet) | fields
    whole = as_json(dict(zip(sheet.__struct_encode_fields__, values.values(), strict=True)))
    try:
        return msgspec.convert(whole, type(sheet))
    except msgspec.ValidationError as error:
        raise explain(error, type(sheet), whole) from None
