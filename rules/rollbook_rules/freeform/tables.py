"""Random tables."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rollbook_events import Event, Rejection, invalid
from rollbook_events.freeform.company import (
    RemoveTable,
    RollTable,
    TableEntry,
    TableRemoved,
    TableRolled,
    TableWritten,
    WriteTable,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.freeform import lookup
from rollbook_rules.freeform.state import Game, RandomTable
from rollbook_rules.table.formula import read_formula
from rollbook_rules.table.steps import evaluate

MAX_TABLES = 100

_NUMBERED = re.compile(
    r"(?P<least>\d{1,6})(?: ?[-\u2013\u2014] ?(?P<most>\d{1,6}))?"
    r"(?:(?P<mark> *[:.)|\t])(?!\d)| )\s*(?P<text>\S.*)",
    re.DOTALL | re.ASCII,
)

chapter = Chapter[Game]()
chapter.records(TableRolled)


def _find(game: Game, word: str) -> str:
    return lookup.read("table", word, {id: each.name for id, each in game.tables.items()})


@chapter.rule
def write_table(game: Game, command: WriteTable, turn: Turn) -> Iterator[Event]:
    if command.table not in game.tables and len(game.tables) >= MAX_TABLES:
        raise Rejection("too_large", "a campaign may have {limit} tables", limit=MAX_TABLES)
    lines = [line.strip() for line in command.entries if line.strip()]
    if command.formula:
        formula = read_formula(command.formula)
        least = evaluate(formula.steps, [min(pool.extremes()) for pool in formula.pools])
        entries = _numbered(lines) or _in_order(lines, least)
    else:
        entries = _numbered(lines) or _in_order(lines, 1)
        if entries[0].least != 1:
            raise invalid("a table that does not begin at 1 needs a 'formula'").at("formula")
        formula = read_formula(f"1d{entries[-1].most}")
    turn.keep_secret()
    yield TableWritten(command.table, command.name, formula.text, entries)


def _in_order(lines: list[str], first: int) -> list[TableEntry]:
    if not lines:
        raise invalid("'{field}' cannot be empty", field="entries")
    return [TableEntry(total, total, text) for total, text in enumerate(lines, first)]


def _numbered(lines: list[str]) -> list[TableEntry]:
    """None, unless every line begins with its totals. `3 wolves` alone is no sign of that."""
    found = [match for line in lines if (match := _NUMBERED.fullmatch(line))]
    if not any(each["mark"] for each in found) and not (
        len(found) == len(lines) and any(each["most"] for each in found)
    ):
        return []
    for line in lines:
        if not _NUMBERED.fullmatch(line):
            raise invalid("'{entry}' needs its totals, like the others", entry=line[:80]).at(
                "entries"
            )
    entries = [
        TableEntry(_total(each["least"]), _total(each["most"] or each["least"]), each["text"])
        for each in found
    ]
    for before, entry in pairwise([TableEntry(0, entries[0].least - 1, ""), *entries]):
        if not before.most + 1 == entry.least <= entry.most:
            raise invalid(
                "the totals of '{entry}' must go up from {total}",
                entry=entry.text[:80],
                total=before.most + 1,
            ).at("entries")
    return entries


def _total(digits: str) -> int:
    """Books write the 100 of a d100 as 00."""
    return 100 if digits == "00" else int(digits)


@chapter.effect
def table_written(game: Game, event: TableWritten) -> None:
    game.tables[event.table] = RandomTable(event.label, event.formula, event.entries)


@chapter.rule
def roll_table(game: Game, command: RollTable, turn: Turn) -> Iterator[Event]:
    """A total past either end of the table gives the entry at that end."""
    table = game.tables[id := _find(game, command.table)]
    formula = read_formula(table.formula)
    if command.blind:
        turn.keep_blind()
    dice, total = formula.roll(turn.dice)
    entry = next((each for each in table.entries if total <= each.most), table.entries[-1])
    yield TableRolled(turn.actor, id, table.name, formula.notation, dice, total, entry.text)


@chapter.rule
def remove_table(game: Game, command: RemoveTable, turn: Turn) -> Iterator[Event]:
    id = _find(game, command.table)
    turn.keep_secret()
    yield TableRemoved(id, game.tables[id].name)


@chapter.effect
def table_removed(game: Game, event: TableRemoved) -> None:
    del game.tables[event.table]
