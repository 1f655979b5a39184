"""The rolls that players choose to make, and those that the game master calls for."""

from collections.abc import Collection, Iterator
from functools import partial

from rollbook_events import SECRET_ROLL, Event, against_rules, invalid
from rollbook_events.one_ring_2e.purposes import ShadowTest
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll
from rollbook_events.one_ring_2e.terms import ROLLABLES, SOURCES
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.councils import purpose_of, purpose_of_call
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.rolls import CALLS, Attempt
from rollbook_rules.one_ring_2e.shadow import TESTED_BY
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.company import able_hero

chapter = Chapter[Game]()


def attempt_of(game: Game, command: Roll, unknown: Collection[str] = ()) -> Attempt:
    """The roll that `command` stands for: an owed one, a part in a venture, or a plain one."""
    hero = able_hero(game, command.hero)
    skill = command.skill if command.skill == SECRET_ROLL else ROLLABLES.read(command.skill)
    if call := CALLS.owed(game, hero.id, skill):
        return rolls.owed_attempt(game, call, command)
    purpose = None if command.uncounted else purpose_of(game, hero, skill, unknown)
    return rolls.attempt(game, hero, skill, command.tn, purpose, command)


@chapter.rule
def roll(game: Game, command: Roll, turn: Turn) -> Iterator[Event]:
    yield from rolls.make(game, attempt_of(game, command, turn.kept_from(turn.actor)), turn)


@chapter.rule
def call_roll(game: Game, command: CallRoll, turn: Turn) -> Iterator[Event]:
    named = [able_hero(game, hero_id) for hero_id in dict.fromkeys(command.heroes)]
    if not (heroes := named or [hero for hero in game.company if hero.able]):
        raise against_rules("there is no hero to take part")
    test = ShadowTest(SOURCES.read(command.test), command.shadow) if command.test else None
    if not (word := command.skill or (test and TESTED_BY[test.source])):
        raise invalid("'{field}' is missing", field="skill")
    skill = ROLLABLES.read(word)
    counted = partial(purpose_of_call, game, skill=skill, alone=len(heroes) == 1)
    calls = [
        RollOwed(
            character=hero.id,
            roll=skill,
            tn=command.tn,
            purpose=test or (None if command.uncounted else counted(hero)),
            extra_dice=command.extra_dice,
            favoured=command.favoured,
            ill_favoured=command.ill_favoured,
            blind=command.blind,
        )
        for hero in heroes
    ]
    yield from CALLS.call(game, calls, turn)


@chapter.afterwards
def excuse_the_senseless(game: Game, turn: Turn) -> Iterator[Event]:
    """Whoever cannot roll owes no roll. A public entry leaves a secret call, or it would tell."""
    while call := next(_owed_by_the_senseless(game, turn), None):
        yield from CALLS.waive(game, call, turn)


def _owed_by_the_senseless(game: Game, turn: Turn) -> Iterator[RollOwed]:
    calls = (call for call in game.owed(RollOwed) if turn.audience is not None or not call.secret)
    return (call for call in calls if not game.characters[call.character].able)
