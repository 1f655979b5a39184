"""What hangs on a blind roll. It would show how the roll went, so the game master says when."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring.rolls import BlindRollHeld, BlindRollRuled, Rolled, RuleOnBlindRoll
from rollbook_events.ring.dice import EYE
from rollbook_rules import BlindRolls, Turn
from rollbook_rules.one_ring import journey
from rollbook_rules.one_ring.debts import BlindRoll
from rollbook_rules.one_ring.madness import madness
from rollbook_rules.one_ring.rolls import Result, follows
from rollbook_rules.one_ring.state import Game


class HeroesBlindRolls(BlindRolls[Game, BlindRoll]):
    def declare(self, game: str, noun: str) -> None:
        self.rule_on_command, self.ruled_event = RuleOnBlindRoll, BlindRollRuled


def _what_follows(game: Game, held: BlindRoll, turn: Turn) -> Iterator[Event]:
    hero, roll = game.characters[held.character], held.roll
    if held.miserable and roll.feat == EYE:
        yield from madness(game, hero, turn)
    if roll.purpose:
        result = Result(hero, roll.skill, roll.outcome, roll.feat)
        yield from follows(roll.purpose, game, result, turn)


chapter = HeroesBlindRolls("one_ring", BlindRoll, _what_follows)


@chapter.rule
def rule_on_blind_roll(game: Game, command: RuleOnBlindRoll, turn: Turn) -> Iterator[Event]:
    return chapter.rule_on(game, command.hero, command.accept, turn)


@chapter.effect
def blind_roll_held(game: Game, event: BlindRollHeld) -> None:
    roll = game.characters[event.hero].last_roll
    assert isinstance(roll, Rolled), "a blind roll is held as soon as it is made"
    game.pending.append(BlindRoll(character=event.hero, roll=roll, miserable=event.miserable))


@chapter.effect
def blind_roll_ruled(game: Game, event: BlindRollRuled) -> None:
    held = game.owed(BlindRoll, event.hero)[0]
    game.forget([held])
    if event.applied:
        journey.note_eye(game, held.roll)
