"""Rolls as they are foreseen, drawn and marked on a stream."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec import structs

from rollbook_events import Command, Event, Rejection
from rollbook_events.freeform.company import CompanyAdjusted, TableRolled
from rollbook_events.freeform.rolls import Roll, Rolled
from rollbook_events.freeform.turns import RollInitiative, TurnsBegan, TurnsEnded
from rollbook_events.table.chapters.rolls import SECRET_ROLL
from rollbook_projections import Chance, Preview, RollShown, Words
from rollbook_projections.table.display import dice_shown
from rollbook_projections.table.formula_odds import odds_of
from rollbook_projections.table.formula_preview import preview_formula
from rollbook_rules import find_character
from rollbook_rules.freeform.rolls import plan
from rollbook_rules.freeform.state import Game, RollOwed
from rollbook_rules.freeform.throws import Throw
from rollbook_rules.freeform.turns import initiative_of


def chance_of_success(throw: Throw) -> Fraction | None:
    """None if no total is known to succeed, or if there are too many to count."""
    if throw.passing is None:
        return None
    try:
        odds = odds_of(throw.formula)
    except Rejection:
        return None
    return sum((odds.between(*span) for span in throw.passing), Fraction())


def as_told(game: Game, sees_hidden: bool) -> Game:
    """A player who owes a secret roll is not told which it is, so no odds or form may show it."""
    if sees_hidden:
        return game
    told = [c for c in game.owed(RollOwed) if not c.secret or game.is_of_a_limited_scene(c)]
    return structs.replace(game, pending=[*told])


def preview(game: Game, command: Command, words: Words, sees_hidden: bool) -> Preview | None:
    if isinstance(command, Roll) and (sees_hidden or command.roll != SECRET_ROLL):
        throw: Throw | None = plan(as_told(game, sees_hidden), command)[0]
    elif isinstance(command, RollInitiative):
        throw = initiative_of(find_character(game, command.character), command)
    else:
        return None
    if throw is None:
        return None
    outcomes = [(band.name, band.least) for band in throw.bands]
    if not outcomes and throw.target is not None:
        outcomes = [(words.label("failure"), None), (words.label("success"), throw.target)]
    elif outcomes and outcomes[0][1] is not None:
        outcomes.insert(0, ("", None))
    odds, chance = preview_formula(throw.formula, words, outcomes), chance_of_success(throw)
    if chance is None:
        return odds
    return structs.replace(odds, success=Chance.of("success", words.label("success"), chance))


def natural(event: Event) -> int | None:
    """The face of the one d20 that counted, if that is a 1 or a 20."""
    if not isinstance(event, Rolled):
        return None
    faces = [die.face for die in event.dice if die.sides == 20 and not die.dropped]
    return faces[0] if faces in ([1], [20]) else None


def show_roll(event: Event, words: Words) -> RollShown | None:
    if isinstance(event, TableRolled):
        return RollShown(
            who=words.member(event.member),
            what=event.label,
            dice=dice_shown(event.dice),
            total=event.total,
            reason=event.text,
        )
    if not isinstance(event, Rolled):
        return None
    face, result = natural(event), {True: "success", False: "failure", None: None}[event.passed]
    return RollShown(
        who=words.name(event.character),
        character=event.character,
        what=event.label or event.formula,
        dice=[
            structs.replace(die, mark="natural")
            if (die.sides, die.face, die.void) == (20, face, False)
            else die
            for die in dice_shown(event.dice)
        ],
        total=event.total,
        target=event.target,
        passed=event.passed,
        outcome=event.outcome or result,
        verdict=event.outcome or (result and words.label(result)),
        reason=words.say("natural", face=face) if face else None,
    )


def _shows(face: int, event: Event) -> bool:
    return natural(event) == face


def _fills_a_clock(event: Event) -> bool:
    if not isinstance(event, CompanyAdjusted):
        return False
    return event.is_clock and event.by > 0 and event.value == event.max


CUES: dict[str, Callable[[Event], bool]] = {
    "natural_twenty": partial(_shows, 20),
    "natural_one": partial(_shows, 1),
    "clock_full": _fills_a_clock,
    "combat_start": lambda event: isinstance(event, TurnsBegan),
    "combat_end": lambda event: isinstance(event, TurnsEnded),
}
