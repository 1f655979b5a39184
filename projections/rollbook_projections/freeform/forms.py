"""What each command's form offers."""

from collections.abc import Callable, Mapping

import msgspec

from rollbook_events import Command, against_rules
from rollbook_events.freeform import characters, company, rolls, templates, turns
from rollbook_events.table.turns import Declare
from rollbook_projections import (
    UNUSED,
    Asking,
    Choice,
    Field,
    Form,
    about_a_character,
    closed_if_refused,
    named,
    seen,
    unused_unless,
)
from rollbook_projections.freeform.character import fields_of, in_order, layout_of
from rollbook_projections.freeform.rolls import as_told
from rollbook_projections.freeform.template_file import shipped, template_file
from rollbook_projections.freeform.turns import declarable
from rollbook_rules.freeform.state import Figure, Game, RollOwed
from rollbook_rules.freeform.turns import order_of


def _rows(figure: Figure, part: str, asking: Asking) -> list[Choice]:
    return [Choice(id, figure.sheet.label(id)) for id in in_order(figure.sheet, part, asking.words)]


def _one_of(field: str, names: Mapping[str, str]) -> Form:
    if not names:
        raise against_rules("there is nothing to choose from yet")
    return Form(fields={field: Field(choices=[Choice(id, name) for id, name in names.items()])})


def _templates(game: Game, asking: Asking) -> Form:
    return _one_of("template", {id: each.name for id, each in game.templates.items()})


def _starting_from(game: Game, asking: Asking) -> dict[str, Field]:
    """Once a template is named, the sheet's fields start from it."""
    template = (shipped(asking.words.language) | game.templates).get(asking.text("template") or "")
    if template is None:
        return {}
    layout = {"sections": layout_of(template.sheet, asking.words)}
    values = msgspec.to_builtins(fields_of(template.sheet, template.values) | layout)
    return {name: Field(value=value) for name, value in values.items()}


def _create_character(game: Game, asking: Asking) -> Form:
    fields = _templates(game, asking).fields if game.templates else {"template": UNUSED}
    fields |= unused_unless({"player": asking.by_game_master})
    return Form(fields=fields | _starting_from(game, asking))


def _save_template(game: Game, asking: Asking) -> Form:
    return Form(fields=_starting_from(game, asking))


def _load_template(game: Game, asking: Asking) -> Form:
    """`file` starts as the campaign's template of that id, or else as the one that is shipped."""
    id = asking.text("template") or ""
    if own := game.templates.get(id):
        file: str | None = template_file(own, layout_of(own.sheet, asking.words))
    else:
        file = templates.shipped_file(id)
    return Form(fields={"file": Field(value=file)} if file else {})


def _adjust(game: Game, figure: Figure, asking: Asking) -> Form:
    counters = in_order(figure.sheet, "counters", asking.words)
    return _one_of("counter", {id: figure.sheet.label(id) for id in counters})


def _roll(game: Game, figure: Figure, asking: Asking) -> Form:
    """A roll that was called for as a formula, or in secret, is no line of the sheet."""
    choices = _rows(figure, "rolls", asking)
    word = asking.text("roll")
    if word and word not in figure.sheet.rolls:
        choices.append(Choice(word, word))
    calls = as_told(game, asking.sees_hidden).owed(RollOwed, figure.id)
    needed = {
        "formula": not word,
        "target": all(each.target is None for each in calls if each.roll == word),
        "openly": figure.hidden,
        "ends_turn": game.order and game.order.place_of(figure.id),
    }
    return Form(fields={"roll": Field(choices=choices)} | unused_unless(needed))


def _call_roll(game: Game, asking: Asking) -> Form:
    if not game.party:
        raise against_rules("no player has a character yet")
    return Form()


def _begin_turns(game: Game, asking: Asking) -> Form:
    asking.check(turns.BeginTurns())
    return Form(fields={"characters": Field(choices=named(game.party))})


def _initiative(game: Game, asking: Asking) -> Form:
    order_of(game)
    if figure := seen(game, asking).get(asking.text("character") or ""):
        asking.check(turns.RollInitiative(figure.id))
    needed = {"total": asking.by_game_master, "openly": figure and figure.hidden}
    return Form(fields=unused_unless(needed))


def _add_to_turns(game: Game, asking: Asking) -> Form:
    order_of(game)
    return Form()


def _leave_turns(game: Game, asking: Asking) -> Form:
    places = [each for each in order_of(game).places if asking.sees_hidden or not each.hidden]
    return _one_of("place", {str(each.number): each.name for each in places})


def _declare(game: Game, asking: Asking) -> Form:
    """Once `command` has a type, the fields are those of that command."""
    order_of(game)
    figure, inner = seen(game, asking).get(asking.text("character") or ""), asking.within("command")
    if figure is None:
        return Form()
    if inner.text("type") == rolls.Roll.type_name():
        return _roll(game, figure, inner)
    choices = [Choice(each.command, each.label) for each in declarable(game, figure, asking.words)]
    return Form(fields={"command": Field(choices=choices)})


def _company_counters(game: Game, asking: Asking) -> Form:
    movable = [each for each in game.counters if asking.by_game_master or not each.is_clock]
    return _one_of("counter", {each.id: each.name for each in movable})


def _tables(game: Game, asking: Asking) -> Form:
    tables = game.tables if asking.sees_hidden else {}
    return _one_of("table", {id: each.name for id, each in tables.items()})


def _write_table(game: Game, asking: Asking) -> Form:
    """A table that exists starts as it stands."""
    table = game.tables.get(asking.text("table") or "")
    if not (table and asking.sees_hidden):
        return Form()
    spans = [f"{e.least}" + f"-{e.most}" * (e.most > e.least) for e in table.entries]
    lines = [f"{span}: {entry.text}" for span, entry in zip(spans, table.entries, strict=True)]
    values: dict[str, object] = {"name": table.name, "entries": lines}
    if table.formula != f"1d{table.entries[-1].most}":
        values["formula"] = table.formula
    return Form(fields={name: Field(value=value) for name, value in values.items()})


FORMS: dict[type[Command], Callable[[Game, Asking], Form]] = {
    characters.CreateCharacter: _create_character,
    characters.Adjust: about_a_character(_adjust),
    rolls.Roll: about_a_character(_roll),
    rolls.CallRoll: _call_roll,
    templates.LoadTemplate: _load_template,
    templates.SaveTemplate: _save_template,
    templates.RemoveTemplate: _templates,
    turns.BeginTurns: _begin_turns,
    turns.RollInitiative: _initiative,
    turns.AddToTurns: _add_to_turns,
    turns.LeaveTurns: _leave_turns,
    turns.NextTurn: closed_if_refused,
    turns.EndTurn: closed_if_refused,
    turns.StopTurns: closed_if_refused,
    Declare: _declare,
    company.AdjustCompany: _company_counters,
    company.RemoveCounter: _company_counters,
    company.WriteTable: _write_table,
    company.RollTable: _tables,
    company.RemoveTable: _tables,
}
