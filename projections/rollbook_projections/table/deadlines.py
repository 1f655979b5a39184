"""What every game's `pending` and declared actions say of time: since when, and what comes next."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, cast

from msgspec import Struct, structs

from rollbook_events import Command, Rejection
from rollbook_projections.table.chapters.cards import card
from rollbook_projections.table.display import Action, Pending, PendingAbout
from rollbook_projections.table.forms import Asking
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.view_check import checked_pending
from rollbook_projections.table.words import Words
from rollbook_rules import Character
from rollbook_rules.table import automatic
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.game import Began
from rollbook_rules.table.pace import Declaration
from rollbook_rules.table.turn import player_of
from rollbook_rules.table.turn_order import Move, Owed


class DeclaredTurn(Struct, frozen=True, kw_only=True):
    """A character's next turn, in that `round`. `choices` are commands that may be declared for it.

    `command` is the one that has been, if any, and `text` is that in words. `refusal` says why it
    cannot be played, once the turn has come.
    """

    character: str
    player: str | None
    round: int
    choices: list[Action]
    command: dict[str, Any] | None = None
    text: str | None = None
    ask: bool = False
    refusal: str | None = None


class Awaiting:
    def __init__(self, system: GameSystem[Any], campaign: Campaign, words: Words) -> None:
        self._system = system
        self._campaign = campaign
        self._words = words
        game = campaign.game
        self._debts_began = dict(zip(map(id, game.pending), game.debts_began, strict=False))
        self._unclaimed: dict[str | None, list[Owed]] = defaultdict(list)
        for debt in reversed(game.pending):
            if not campaign.rulebook.own.keeper_of(debt):
                self._unclaimed[debt.character].append(debt)

    def pending(self) -> list[Pending]:
        """The game's own list, filled in, with what is optional last."""
        listed = checked_pending(self._system.pending, self._campaign.game, self._words)
        listed = [*self._of_chapters(listed), *listed]
        return sorted(map(self._filled_in, listed), key=lambda each: each.optional)

    def _of_chapters(self, listed: list[Pending]) -> Iterator[Pending]:
        """The shared chapters' cards, for those of their debts that the game has not listed."""
        game, chapters = self._campaign.game, self._campaign.rulebook.own
        told = {id(each.owed) for each in listed if isinstance(each, PendingAbout)}
        for debt in game.pending:
            if id(debt) not in told and (keeper := chapters.keeper_of(debt)):
                yield card(keeper, game, debt, self._words).about(debt)

    def _filled_in(self, listed: Pending) -> Pending:
        campaign, owed = self._campaign, self._meant_by(listed)
        began = self._began(owed)
        character = campaign.game.characters.get(listed.character or "")
        answers = campaign.rulebook.defaults(campaign.game, owed) if owed is not None else ()
        default = next((each for each in answers if each.subject() == listed.character), None)
        scene = None if began.limited else automatic.open_scene(campaign, began.scene)
        fields: dict[str, Any] = {"since": automatic.since(campaign, began) or None, "scene": scene}
        fields["answers"] = [_in_scene(each, scene) for each in listed.answers]
        if character and not listed.secret:
            fields["player"] = self._player(character, default, owed, began)
        if default and owed is not None:
            action = _in_scene(self._as_button(default, listed.answers), scene)
            due = automatic.when_played(campaign, default, owed, began)
            fields |= {"default": action.command, "default_label": action.label}
            fields["due"] = _timestamp(due.at) if due and due.at else None
        if isinstance(owed, Move) and owed.kind == "turn" and (cause := self._setback(owed)):
            fields["text"] = f"{listed.text} {self._words.say('declared_in_vain', cause=cause)}"
        return _completed(listed, fields)

    def _meant_by(self, listed: Pending) -> Owed | None:
        """Where a game does not say, a character's debts are taken to be listed in their order."""
        if isinstance(listed, PendingAbout):
            return cast("Owed", listed.owed)
        debts = self._unclaimed[listed.character]
        return debts.pop() if debts and not listed.optional else None

    def _began(self, owed: Owed | None) -> Began:
        game, plays = self._campaign.game, self._campaign.history.plays
        if isinstance(owed, Move):
            began = game.moves_began.get(owed.key)
        else:
            began = self._debts_began.get(id(owed))
        public = (Began(play.seq, play.at) for play in reversed(plays) if play.audience is None)
        return began or next(public, Began(0, self._campaign.table.pace.created_at))

    def _player(
        self, character: Character, answer: Command | None, owed: Owed | None, began: Began
    ) -> str | None:
        player = player_of(character, self._campaign.table.members)
        return automatic.stand_in(self._campaign, player, answer, owed, began) or player

    def _as_button(self, default: Command, answers: list[Action]) -> Action:
        action = Action.of(self._words.command_title(type(default)), default)
        alike = (each for each in answers if each.command.items() <= action.command.items())
        return Action(next(alike, action).label, action.command)

    def declarations(self, roster: Roster, reader: Reader) -> Iterator[DeclaredTurn]:
        """One that was made in secret is, to those who did not see it, as if it had not been."""
        game, order = self._campaign.game, self._campaign.rulebook.turn_order
        if order is None or order.round(game) is None:
            return
        for character in game.characters.values():
            round = order.next_turn(game, character.id)
            if round is None or (character.hidden and not roster.sees_hidden(reader)):
                continue
            row = DeclaredTurn(
                character=character.id,
                player=self._player(character, None, None, Began(0, "")),
                round=round,
                choices=self._system.declarable(game, character, self._words),
            )
            made = self._standing(character.id)
            is_seen = made and roster.may_see(reader, made.seq, made.audience)
            yield self._as_made(row, made) if made and is_seen else row

    def _as_made(self, row: DeclaredTurn, made: Declaration) -> DeclaredTurn:
        action = made.action
        return structs.replace(
            row,
            command=action.command,
            text=self._words.say("declared_action", command=action.command, target=action.target),
            ask=action.ask,
            refusal=self._refusal(made),
        )

    def _standing(self, character: str | None) -> Declaration | None:
        made = self._campaign.table.pace.declarations.get(character or "")
        return made if made and made.stands else None

    def _is_public(self, made: Declaration) -> bool:
        return made.audience is None or made.seq in self._campaign.table.revealed

    def _setback(self, turn: Move) -> str | None:
        made = self._standing(turn.character)
        return self._refusal(made) if made and self._is_public(made) else None

    def _refusal(self, made: Declaration) -> str | None:
        campaign, order = self._campaign, self._campaign.rulebook.turn_order
        if not (order and order.is_up(campaign.game, made.action.character)):
            return None
        action = automatic.declared_action(campaign, made)
        asking = Asking(
            campaign, type(action), {}, self._words, actor=made.actor, sees_hidden=False
        )
        try:
            asking.check(action)
        except Rejection as rejection:
            return self._words.refusal(rejection)
        return None


def _completed(listed: Pending, fields: dict[str, Any]) -> Pending:
    if isinstance(listed, PendingAbout):
        listed = Pending(**{name: getattr(listed, name) for name in Pending.__struct_fields__})
    return structs.replace(listed, **fields)


def _in_scene(action: Action, scene: str | None) -> Action:
    """An answer goes to the thread in which it was asked for."""
    return Action(action.label, action.command | {"scene": scene}) if scene else action


def _timestamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
