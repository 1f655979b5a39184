"""A character's sheet."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from rollbook_events import Rejection
from rollbook_events.freeform.characters import CreateCharacter
from rollbook_events.freeform.rolls import Roll
from rollbook_events.freeform.sheet import Counter, SavedRoll, Section, Sheet
from rollbook_projections import Action, Display, Panel, Row, Score, View, Words, laid_badges
from rollbook_projections.freeform.rolls import chance_of_success
from rollbook_rules.freeform.sheets import counters_of
from rollbook_rules.freeform.state import Figure, Game
from rollbook_rules.freeform.throws import throw_of

_MOST_DICE_WITH_ODDS = 12
"""A sheet is drawn often, so the odds of a larger roll are left to its preview."""


class SheetView(View, frozen=True, kw_only=True):
    """The fields with which the character was made, as they now stand.

    `layout` is `sections` with a place for every row, and `conditions` are the game master's.
    """

    stats: dict[str, int]
    counters: dict[str, Counter]
    rolls: dict[str, SavedRoll]
    lists: dict[str, list[str]]
    tags: list[str]
    notes: str
    labels: dict[str, str]
    sections: list[Section]
    layout: list[Section]
    conditions: list[str]


def fields_of(sheet: Sheet, values: dict[str, int]) -> dict[str, Any]:
    """As the commands that hold a whole sheet take them."""
    return structs.asdict(sheet) | {"counters": counters_of(sheet, values)}


def remade(game: Game, figure: Figure) -> CreateCharacter:
    return CreateCharacter(figure.id, figure.name, **fields_of(figure.sheet, figure.values))


def layout_of(sheet: Sheet, words: Words) -> list[Section]:
    """The sheet's own sections, then one for each kind of row that they leave out."""
    layout, placed = list(sheet.sections), {id for each in sheet.sections for id in each.rows}
    for part in ("counters", "stats", "rolls", "lists"):
        if rows := sorted(getattr(sheet, part).keys() - placed):
            layout.append(Section(words.field_label(part), rows))
            placed.update(rows)
    return layout


def in_order(sheet: Sheet, part: str, words: Words) -> list[str]:
    """The ids of the `stats`, `counters`, `rolls` or `lists`, as they are laid out."""
    rows = getattr(sheet, part)
    return [id for section in layout_of(sheet, words) for id in section.rows if id in rows]


def character_view(game: Game, figure: Figure, words: Words) -> SheetView:
    sheet, layout = figure.sheet, layout_of(figure.sheet, words)
    return SheetView(
        **fields_of(sheet, figure.values),
        layout=layout,
        conditions=list(figure.laid_conditions),
        display=Display(
            subtitle=", ".join(sheet.tags),
            scores=[
                Score(id, sheet.label(id), figure.values[id], sheet.counters[id].max)
                for id in in_order(sheet, "counters", words)
            ],
            badges=laid_badges(figure.laid_conditions),
            panels=list(_panels(figure, layout, words)),
        ),
    )


def _panels(figure: Figure, layout: list[Section], words: Words) -> Iterator[Panel]:
    sheet, numbers = figure.sheet, figure.numbers
    for section in layout:
        ids = [id for id in section.rows if id in sheet.stats or id in sheet.rolls]
        if ids:
            rows = [_row(figure, id, numbers, words) for id in ids]
            yield Panel(f"section:{section.title}", section.title, rows)
        for id in filter(sheet.lists.__contains__, section.rows):
            yield Panel(f"list:{id}", sheet.label(id), [Row(item) for item in sheet.lists[id]])
    if lines := [line for line in sheet.notes.splitlines() if line.strip()]:
        yield Panel("notes", words.field_label("notes"), [Row(line) for line in lines])


def _row(figure: Figure, id: str, numbers: dict[str, int], words: Words) -> Row:
    """Its value is the stat, the dice and their chance of success: `1 (2d6+1, 72%)`."""
    sheet, action = figure.sheet, None
    parts = []
    if saved := sheet.rolls.get(id):
        action = Action.of(words.say("roll"), Roll(figure.id, id))
        try:
            throw = throw_of(saved, numbers, id)
        except Rejection:  # A counter that it divides by stands at 0.
            parts.append(saved.formula)
        else:
            parts.append(throw.formula.labelled)
            is_small = sum(pool.dice for pool in throw.formula.pools) <= _MOST_DICE_WITH_ODDS
            if is_small and (chance := chance_of_success(throw)) is not None:
                parts.append(f"{float(chance):.0%}")
    value = ", ".join(parts)
    if id in sheet.stats:
        value = f"{sheet.stats[id]} ({value})" if value else str(sheet.stats[id])
    return Row(sheet.label(id), value, action=action)
