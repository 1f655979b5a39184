"""Putting events, terms and refusals into one language."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec import structs

from rollbook_events import Command, Event, Language, Rejection
from rollbook_events.rejection import Hint, Term
from rollbook_projections.table.catalogue import Wording, load

if TYPE_CHECKING:
    from jinja2 import Environment, Template


class Words:
    """The wording of one language, for one campaign's names.

    A catalogue's `[events]` and `[phrases]` are Jinja templates. Besides their values they can
    call `name(id)`, `member(id)`, `term(id)`, `listing(words)`, `field_label(field)`,
    `belonging(character, id)` and `say(phrase, **values)`.
    Users' text is only ever a value, never part of a template.
    """

    def __init__(
        self,
        language: Language,
        *folders: Wording,
        characters: Mapping[str, str] | None = None,
        members: Mapping[str, str] | None = None,
        belongings: Callable[[str], Mapping[str, str] | None] = lambda character: None,
    ) -> None:
        self.language: Language = language
        self.catalogue = load(language, *folders)
        self._characters = {} if characters is None else characters
        self._members = {} if members is None else members
        self._belongings = belongings

    def name(self, character: str) -> str:
        return self._characters.get(character, character)

    def member(self, member: str) -> str:
        return self._members.get(member, member)

    def belonging(self, character: str, id: str, fallback: str | None = None) -> str:
        """The name of a thing of a character's own, such as a weapon."""
        return (self._belongings(character) or {}).get(id) or fallback or self.term(id)

    def term(self, word: str) -> str:
        """A word of the game. `stance.open` tells apart two meanings of one id."""
        terms = self.catalogue["terms"]
        if word in terms:
            return terms[word]
        bare = word.rpartition(".")[2]
        return terms.get(bare) or bare.replace("_", " ")

    def label(self, word: str) -> str:
        """A term as it stands alone, on a button or at the head of a row."""
        term = self.term(word)
        return term[:1].upper() + term[1:]

    def wording(self, section: str, type: str) -> str | None:
        """For a command or an event. The key `*.settle` serves the `settle` of every game."""
        wording = self.catalogue[section]
        return wording.get(type, wording.get(f"*.{type.partition('.')[2]}"))

    def listing(self, words: Iterable[object]) -> str:
        """`a, b and c`."""
        *first, last = [str(word) for word in words] or [""]
        return f"{', '.join(first)} {self.term('and')} {last}" if first else last

    def say(self, phrase: str, /, **values: object) -> str:
        return self._render(self.catalogue["phrases"][phrase], values)

    def tell(self, event: Event) -> str:
        """An event as a sentence. It is empty for one that is only book-keeping."""
        template = self.wording("events", event.type_name())
        if template is None:
            return self.term(event.type_name())
        return self._render(template, {"e": event, **_safe_fields(event)})

    def refusal(self, rejection: Rejection) -> str:
        """For programs and the command line: it calls fields and commands by their ids."""
        template = self.catalogue["refusals"].get(rejection.template, rejection.template)
        return self._filled(template, rejection.details)

    def plain_refusal(self, rejection: Rejection, field: str | None = None) -> str:
        """For people at a form: it calls fields and commands by their labels.

        A template names a field by its id in single quotes, or in a detail whose name ends in
        `field`. `[plain_refusals]` holds the sentences that need more than that put otherwise.
        """
        details = {
            name: self._path_label(str(value)) if name.endswith("field") else value
            for name, value in rejection.details.items()
        }
        if field and details.get("kind") == field and field not in self.catalogue["terms"]:
            details["kind"] = self._path_label(field).lower()
        if title := self.wording("commands", str(details.get("type"))):
            details["type"] = self.say("quoted", text=title)
        template = self.catalogue["plain_refusals"].get(rejection.template, rejection.template)
        template = self.catalogue["refusals"].get(template, template)
        labelled = _QUOTED_FIELD.sub(lambda found: self.field_label(found[0]), template)
        return self._filled(labelled, details)

    def _filled(self, template: str, details: Mapping[str, object]) -> str:
        return template.format(**{key: self._detail(value) for key, value in details.items()})

    def _path_label(self, path: str) -> str:
        """`weapons[0].damage` as "Damage". A table's key is worded as a term of the game."""
        name = _POSITION.sub("", path).rpartition(".")[2]
        if name not in self.catalogue["fields"] and name in self.catalogue["terms"]:
            return self.label(name)
        return self.field_label(name)

    def command_title(self, command: type[Command]) -> str:
        name = command.type_name()
        return self.wording("commands", name) or self.term(name).capitalize()

    def field_label(self, field: str) -> str:
        return self.catalogue["fields"].get(field) or field.replace("_", " ").capitalize()

    def choice_label(self, field: str, choice: str) -> str:
        """A value of `field`: a word of the game, or else the name of another field."""
        is_term = not self.catalogue["terms"].keys().isdisjoint((choice, f"{field}.{choice}"))
        if not is_term and choice in self.catalogue["fields"]:
            return self.field_label(choice)
        return self.term(f"{field}.{choice}")

    def hint(self, english: str) -> str | None:
        """The description of a command or a field. One with no translation is not shown."""
        if self.language == "en":
            return english
        return self.catalogue["hints"].get(" ".join(english.split()))

    def _detail(self, value: object) -> object:
        if isinstance(value, Rejection):
            return self.refusal(value)
        if isinstance(value, Hint) and self.language != "en":
            return value.spelling
        if isinstance(value, tuple):
            return ", ".join(str(self._detail(each)) for each in value)
        return self.catalogue["terms"].get(value, value) if isinstance(value, Term) else value

    def _render(self, template: str, values: Mapping[str, object]) -> str:
        if "{" not in template:
            return template
        compiled, functions = _compiled(template)
        known = {name: getattr(self, name) for name in functions}
        return compiled.render(known, **values).strip()


_POSITION = re.compile(r"\[\d+]")
_QUOTED_FIELD = re.compile(r"(?<=')[a-z_]+(?=')")
_RESERVED = ("name", "member", "term", "listing", "say")
_FUNCTIONS = (*_RESERVED, "field_label", "belonging")


def _safe_fields(event: Event) -> dict[str, Any]:
    """An event's fields, but for any with a reserved name: a template reads those as `e.name`."""
    return {key: value for key, value in structs.asdict(event).items() if key not in _RESERVED}


@cache
def _compiled(template: str) -> tuple["Template", list[str]]:
    """With the functions that it mentions. Each rendering copies all that it is given."""
    compiled = _environment().from_string(template)
    compiled.globals = {name: each for name, each in compiled.globals.items() if name in template}
    return compiled, [name for name in _FUNCTIONS if name in template]


@cache
def _environment() -> "Environment":
    # Imported late: a worker words only refusals, and a short command should start quickly.
    from jinja2 import Environment, StrictUndefined

    return Environment(undefined=StrictUndefined, autoescape=False)
