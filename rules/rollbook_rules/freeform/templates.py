"""Keeping templates. The log holds each one whole."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, invalid
from rollbook_events.freeform.templates import (
    SHIPPED,
    LoadTemplate,
    RemoveTemplate,
    SaveTemplate,
    TemplateRemoved,
    TemplateSaved,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.freeform import lookup, sheets
from rollbook_rules.freeform.state import Game, Template
from rollbook_rules.freeform.template_file import read_template

MAX_TEMPLATES = 30

chapter = Chapter[Game]()


def find_template(game: Game, word: str) -> str:
    return lookup.read("template", word, {id: each.name for id, each in game.templates.items()})


@chapter.rule
def load_template(game: Game, command: LoadTemplate, turn: Turn) -> Iterator[Event]:
    if command.file is None:
        raise invalid(
            "no template '{id}' comes with Rollbook; give its 'file', or choose from {all}",
            id=command.template,
            all=", ".join(id for ids in SHIPPED.values() for id in ids),
        ).at("template")
    yield _saved(game, command.template, read_template(command.file, command.template))


@chapter.rule
def save_template(game: Game, command: SaveTemplate, turn: Turn) -> Iterator[Event]:
    yield _saved(game, command.template, Template(command.name, *sheets.written(command)))


def _saved(game: Game, id: str, template: Template) -> TemplateSaved:
    if id not in game.templates and len(game.templates) >= MAX_TEMPLATES:
        raise Rejection("too_large", "a campaign may have {limit} templates", limit=MAX_TEMPLATES)
    return TemplateSaved(id, template.name, template.sheet, template.values)


@chapter.effect
def template_saved(game: Game, event: TemplateSaved) -> None:
    game.templates[event.template] = Template(event.label, event.sheet, event.values)


@chapter.rule
def remove_template(game: Game, command: RemoveTemplate, turn: Turn) -> Iterator[Event]:
    id = find_template(game, command.template)
    yield TemplateRemoved(id, game.templates[id].name)


@chapter.effect
def template_removed(game: Game, event: TemplateRemoved) -> None:
    del game.templates[event.template]
