"""Formulas such as `2d6+1` or `4d6kh3`, and the free roll of one."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rollbook_events import Event, Rejection
from rollbook_events.table.commands import RollDice
from rollbook_events.table.events import DiceRolled, DieRolled
from rollbook_events.table.pool_readings import PoolReading
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.dice import Dice
from rollbook_rules.table.extra_dice import may_run_out
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.modifiers import Edge, at_least_empty, with_edge, with_modifier
from rollbook_rules.table.notation import parse, without_prefix
from rollbook_rules.table.pools import MAX_DICE, Pool
from rollbook_rules.table.steps import (
    Labels,
    Step,
    check_total,
    evaluate,
    labelled_notation_of,
    notation_of,
)
from rollbook_rules.table.turn import Turn

chapter = Chapter[AnyGame]()
chapter.records(DiceRolled)


class Formula(NamedTuple):
    """A formula that has a total however its dice fall. `text` is what was typed."""

    text: str
    steps: list[Step]
    labels: Labels = Labels()

    @property
    def pools(self) -> list[Pool]:
        return [step for step in self.steps if isinstance(step, Pool)]

    @property
    def notation(self) -> str:
        """What is rolled, with a sheet's numbers in place and no labels: `2d20kh+(16-10)/2`."""
        return notation_of(self.steps)

    @property
    def labelled(self) -> str:
        """What is rolled, with its labels: `2d6[fire]+3`."""
        return labelled_notation_of(self.steps, self.labels)

    @property
    def readings(self) -> list[PoolReading]:
        return [reading for pool in self.pools if (reading := pool.reading())]

    def roll(self, dice: Dice) -> tuple[list[DieRolled], int]:
        """Every die that was drawn, and the total."""
        pools = self.pools
        spare = MAX_DICE - sum(pool.dice for pool in pools)
        rolled: list[DieRolled] = []
        totals: list[int] = []
        for pool in pools:
            drawn = pool.roll(dice, spare)
            spare -= len(drawn) - pool.dice
            rolled += drawn
            totals.append(pool.total_of(drawn))
        return rolled, evaluate(self.steps, totals)


def read_formula(
    text: str,
    numbers: Mapping[str, int] | None = None,
    *,
    edge: Edge | None = None,
    modifier: int = 0,
    wary: bool = True,
) -> Formula:
    """The formula, with `numbers["str"]` for `@str`; or a `Rejection` of the field `formula`.

    Only the audit of an old entry is not `wary`: see `notation.parse`.
    """
    text = without_prefix(text) if wary else text
    try:
        steps, labels = parse(text, numbers, wary=wary)
        formula = _checked(text, with_modifier(steps, modifier) if modifier else steps, wary)
        formula = _checked(text, with_edge(formula.steps, edge), wary) if edge else formula
        return formula._replace(labels=labels)
    except Rejection as rejection:
        raise rejection.at("formula") from None


def _checked(text: str, steps: list[Step], wary: bool) -> Formula:
    formula = Formula(text, [at_least_empty(s) if isinstance(s, Pool) else s for s in steps])
    pools = formula.pools
    if sum(pool.dice for pool in pools) > MAX_DICE or (wary and may_run_out(pools)):
        raise Rejection("too_large", "a formula may roll {limit} dice", limit=MAX_DICE)
    check_total(formula.steps)
    return formula


@chapter.rule
def roll_dice(game: AnyGame, command: RollDice, turn: Turn) -> Iterator[Event]:
    wary = turn.corrected("shared.formulas_as_others_read_them")
    formula = read_formula(command.formula, wary=wary)
    if command.blind:
        turn.keep_blind()
    yield DiceRolled(turn.actor, formula.text, *formula.roll(turn.dice), formula.readings)
