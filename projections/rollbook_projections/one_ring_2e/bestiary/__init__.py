"""Adversaries on their way in and out: read from text, YAML or Foundry, shown, and saved."""

import msgspec
from msgspec import structs

from rollbook_events import Command
from rollbook_events.mistakes import explain
from rollbook_events.one_ring_2e.adversaries import Adversary, DefineAdversary
from rollbook_projections import Display, Panel, Row, Words
from rollbook_projections.one_ring_2e.bestiary.draft import Draft
from rollbook_projections.one_ring_2e.foundry.export import is_actor
from rollbook_projections.table.sheet_files import as_fields
from rollbook_projections.table.sheet_formats import Converted, Fields
from rollbook_rules.one_ring_2e.combat.adversaries import sheet_of
from rollbook_rules.one_ring_2e.state import Game


def read(text: str, found: Fields | None, words: Words) -> list[Converted]:
    """`found` is the text as JSON, if it is that. The list is empty if it tells of no adversary."""
    # Imported late: YAML and the patterns would slow every process's start.
    from rollbook_projections.one_ring_2e.bestiary import from_foundry, stat_block, yaml_block

    if found is not None and is_actor(found, "adversary"):
        return [_finished(from_foundry.read(found))]
    drafts = yaml_block.read(text) or ([] if found is not None else stat_block.read(text))
    return [_finished(draft) for draft in drafts]


def _finished(draft: Draft) -> Converted:
    """As a saved bestiary would hold it, so that one which is here already is known."""
    fields = draft.fields()
    try:
        command = msgspec.convert(fields, DefineAdversary, strict=False)
    except msgspec.ValidationError as error:
        raise explain(error, DefineAdversary, fields) from None
    return Converted(as_fields(as_command(command.adversary, sheet_of(command))), draft.left_out)


def as_command(id: str, sheet: Adversary) -> DefineAdversary:
    points: Fields = {"hate": None} if sheet.resolve else {"resolve": None}
    return DefineAdversary(id, **structs.asdict(sheet) | points)


def commands(game: Game) -> list[Command]:
    return [as_command(id, sheet) for id, sheet in game.adversaries.items()]


def display(game: Game, id: str, words: Words) -> Display:
    sheet = game.adversaries[id]
    drive = "resolve" if sheet.resolve else "hate"
    numbers = {
        "attribute_level": sheet.attribute_level,
        "endurance": sheet.endurance,
        "might": sheet.might,
        drive: sheet.drive,
        "parry": f"+{sheet.parry}",
        "armour": f"{sheet.armour}d",
    }
    rows = {
        "attributes": [Row(words.field_label(name), str(value)) for name, value in numbers.items()],
        "attacks": [
            Row(each.name or words.label(each.id), words.say("foe_weapon", weapon=each))
            for each in sheet.weapons
        ],
        "fell_abilities": [
            Row(each.name, words.say("ability", ability=each, paid_in=drive, hero=id))
            for each in sheet.abilities
        ],
        "notes": [Row(sheet.notes)] if sheet.notes else [],
    }
    return Display(
        subtitle=words.field_label("large") if sheet.large else "",
        panels=[Panel(id, words.label(id), each) for id, each in rows.items() if each],
    )
