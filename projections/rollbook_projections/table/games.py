"""The installed games, and the way from a campaign to its wording, views and previews."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from rollbook_events import Command, Language, Rejection, invalid
from rollbook_events.entry import Text
from rollbook_events.table.commands import CloseSession, OpenSession, RollDice, Undo
from rollbook_events.vocabulary import unknown
from rollbook_projections.table.catalogue import Wording
from rollbook_projections.table.chapters import forms as chapters
from rollbook_projections.table.chronicle import Told, tell, with_name, wording_of
from rollbook_projections.table.forms import Asking, Form, closed_if_refused, outline_of
from rollbook_projections.table.formula_preview import preview_formula
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.preview import Preview
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.views import Views
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.formula import read_formula
from rollbook_rules.table.permissions import authorise
from rollbook_rules.table.play import TABLE, check_admissible
from rollbook_rules.table.rulebooks import Rulebooks


def _undo_form(game: object, asking: Asking) -> Form:
    asking.check(Undo(reason="?"))
    return Form()


_SHARED_FORMS = {OpenSession: closed_if_refused, CloseSession: closed_if_refused, Undo: _undo_form}


def _shared_form(kind: type[Command]) -> Callable[[Any, Asking], Form] | None:
    """A shared chapter's command goes by the pattern that it was made from."""
    return _SHARED_FORMS.get(kind) or chapters.FORMS.get(kind.__mro__[1])


class Games:
    """Wherever a `language` may be left out, it is the campaign's."""

    def __init__(self, systems: Iterable[GameSystem[Any]]) -> None:
        self.systems = {system.rulebook.game: system for system in systems}
        self.rulebooks = Rulebooks(system.rulebook for system in self.systems.values())

    @cached_property
    def _commands(self) -> dict[str, dict[str, type[Command]]]:
        """By game, and then by name."""
        return {
            game: {kind.type_name(): kind for kind in (*TABLE.rules, *system.rulebook.whole.rules)}
            for game, system in self.systems.items()
        }

    def words(self, roster: Roster, language: Language | None = None, *more: Wording) -> Words:
        """`more` are further catalogues, for a service with phrases of its own."""
        return Words(
            language or roster.language,
            self.systems[roster.game].wording,
            *more,
            characters=roster.former_characters | roster.characters,
            members=roster.former_members | {id: m.name for id, m in roster.members.items()},
            belongings=roster.belongings.get,
        )

    def refusal(self, rejection: Rejection, campaign: Campaign | None) -> str:
        if campaign is None:
            return Words("en").refusal(rejection)
        wording = self.systems[campaign.rulebook.game].wording
        return Words(campaign.table.language, wording).refusal(rejection)

    def views(
        self, campaign: Campaign, language: Language | None = None, today: Roster | None = None
    ) -> Views:
        """For a state in the past, `today` says who each reader is now."""
        roster = Roster.of(campaign)
        words = self.words(roster, language)
        return Views(self.systems[roster.game], campaign, today or roster, words)

    def tell(
        self,
        roster: Roster,
        entry: bytes,
        text: Text | None = None,
        language: Language | None = None,
    ) -> Told:
        """Word a stored entry. The caller has asked `roster.may_see`."""
        record = self.rulebooks.read(roster.game, entry)
        record = with_name(record, text, erased=record.seq in roster.erased)
        words, note = self.words(roster, language), text.note if text else None
        return tell(words, record, list(wording_of(self.systems[roster.game], words, record)), note)

    def preview(
        self,
        campaign: Campaign,
        command: Command,
        language: Language | None = None,
        reader: Reader | None = None,
    ) -> Preview:
        """What `command` would bring, as its actor or `reader` may see it; or a `Rejection`."""
        check_admissible(campaign, command)
        roster, reader = Roster.of(campaign), reader or Reader(command.actor)
        words, sees_hidden = self.words(roster, language), roster.sees_hidden(reader)
        campaign = roster.known_to(reader, campaign)
        _check_not_hidden(command, roster, sees_hidden)
        if isinstance(command, RollDice):
            return preview_formula(read_formula(command.formula), words)
        preview = self.systems[roster.game].preview(campaign.game, command, words, sees_hidden)
        if preview is None:
            raise invalid("{type} has no preview", type=command.type_name())
        return preview

    def form(
        self,
        campaign: Campaign,
        actor: str,
        values: Mapping[str, Any],
        language: Language | None = None,
        reader: Reader | None = None,
        roster: Roster | None = None,
    ) -> Form:
        """The form of the command that `values` begin. A `Rejection` if the game has none such.

        Whoever draws many gives the campaign's `roster`.
        """
        roster = roster or Roster.of(campaign)
        kinds = self._commands[roster.game]
        if (kind := kinds.get(name := str(values.get("type")))) is None:
            raise unknown("command", name, kinds)
        reader = reader or Reader(actor)
        words, sees_hidden = self.words(roster, language), roster.sees_hidden(reader)
        campaign = roster.known_to(reader, campaign)
        asking = Asking(campaign, kind, values, words, actor=actor, sees_hidden=sees_hidden)
        draw = self.systems[roster.game].forms.get(kind) or _shared_form(kind)
        try:
            outline = outline_of(kind, values, actor)
            _check_not_hidden(outline, roster, sees_hidden)
            authorise(roster.members, campaign.game, outline, campaign.table.pace)
            return asking.with_dice_hint(draw(campaign.game, asking) if draw else Form())
        except Rejection as rejection:
            return Form(closed=words.plain_refusal(rejection))


def _check_not_hidden(command: Command, roster: Roster, sees_hidden: bool) -> None:
    if not sees_hidden and (subject := command.subject()) and subject in roster.hidden:
        visible = (id for id in roster.characters if id not in roster.hidden)
        raise unknown("character", subject, visible, "not_found")
