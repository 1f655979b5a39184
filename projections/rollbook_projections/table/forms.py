"""What a command's form may offer one member, and what it starts from."""

from collections.abc import Mapping
from copy import copy
from functools import cache
from typing import Any

import msgspec
from msgspec import UNSET, Struct, structs

from rollbook_events import Command, Rejection
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.dice import TableDice
from rollbook_rules.table.play import TABLE, check_admissible, dice_needed
from rollbook_rules.table.turn import Custody, Turn


class Choice(Struct, frozen=True, omit_defaults=True):
    """A value that a field may take. `detail` is shown beside it, as for a price."""

    value: Any
    label: str
    detail: str = ""


class Field(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`choices` replace the schema's. `value` is where to start. An `unused` one is not sent.

    `hint` is shown under the field.
    """

    choices: list[Choice] | None = None
    value: Any = UNSET
    unused: bool = False
    hint: str | None = None


class Form(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`closed` says why the command cannot be sent now. `text` is worth reading before it is."""

    closed: str | None = None
    text: str | None = None
    fields: dict[str, Field] = {}


class Forms(Struct, frozen=True):
    """One form for each command asked about, as the campaign stood after entry `seq`."""

    seq: int
    forms: list[Form]


class Asking:
    """Who asks for a form. `values` are those filled in so far, and may be of any type."""

    def __init__(
        self,
        campaign: Campaign,
        kind: type[Command],
        values: Mapping[str, Any],
        words: Words,
        *,
        actor: str,
        sees_hidden: bool,
    ) -> None:
        self._campaign = campaign
        self.kind = kind
        self.rulebook = campaign.rulebook
        self.values = values
        self.words = words
        self.actor = actor
        self.sees_hidden = sees_hidden

    @property
    def by_game_master(self) -> bool:
        return self._campaign.table.members[self.actor].role == "gm"

    def text(self, field: str) -> str | None:
        """A field's value, if it is text."""
        value = self.values.get(field)
        return value if isinstance(value, str) else None

    def within(self, field: str) -> "Asking":
        """The same question, about the values inside a field that holds a command."""
        inner, value = copy(self), self.values.get(field)
        inner.values = value if isinstance(value, dict) else {}
        return inner

    def command(self) -> Command | None:
        """The values as a command, if they make a whole one."""
        try:
            return msgspec.convert(self.values, self.kind)
        except msgspec.ValidationError:
            return None

    def check(self, command: Command) -> None:
        """Raise any `Rejection` that `command` would meet before its first event.

        No event takes effect, so the state needs no copy.
        """
        campaign, command = self._campaign, structs.replace(command, actor=self.actor)
        check_admissible(campaign, command)
        rulebook = campaign.rulebook
        turn = Turn(
            self.actor,
            campaign.table.members,
            TableDice(()),
            Custody(),
            audience={self.actor} if command.secret else None,
            corrections=rulebook.corrections_at(rulebook.revision),
            seq=campaign.seq + 1,
        )
        if rule := TABLE.rules.get(type(command)):
            next(iter(rule(campaign, command, turn)), None)
        else:
            play = rulebook.whole.rules[type(command)]
            next(iter(play(campaign.game, command, turn)), None)

    def allows(self, command: Command) -> bool:
        try:
            self.check(command)
        except Rejection:
            return False
        return True

    def with_dice_hint(self, form: Form) -> Form:
        """Say which faces to give, if `dice` is among the values and the game has not."""
        is_asked = "dice" in self.values and "dice" not in form.fields
        if not is_asked or self.kind in TABLE.rules or not (command := self.command()):
            return form
        needed = dice_needed(self._campaign, structs.replace(command, actor=self.actor))
        if needed is None:
            return form
        hint = self.words.say("faces_wanted", needed=needed)
        return structs.replace(form, fields=form.fields | {"dice": Field(hint=hint)})


def outline_of(kind: type[Command], values: Mapping[str, Any], actor: str) -> Command:
    """An unfinished command, good only for asking whose it is to send and whom it is about."""
    given: dict[str, Any] = dict.fromkeys(kind.__struct_fields__)
    names = _names_by_key(kind)
    for key, value in values.items():
        if isinstance(value, str) and key in names:
            given[names[key]] = value
    return structs.replace(kind(**given), actor=actor)


@cache
def _names_by_key(kind: type[Command]) -> dict[str, str]:
    """Each field's name in Python, by its name in JSON."""
    return dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))


def closed_if_refused(game: object, asking: Asking) -> Form:
    """The form of a button: closed if its values, sent as they are, would be refused."""
    if command := asking.command():
        asking.check(command)
    return Form()
