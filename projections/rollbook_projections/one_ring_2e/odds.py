"""The odds of a hero's roll as it is asked for, and with each help that it could have."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from msgspec import structs

from rollbook_events import SECRET_ROLL, Event, Rejection
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_projections import Chance, Preview, Words
from rollbook_projections.ring.odds import chance_to_pass, odds_preview
from rollbook_projections.ring.trials import without_secret_calls
from rollbook_rules.one_ring_2e import support
from rollbook_rules.one_ring_2e.rolls import Attempt
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.dice import Pool

AttemptOf = Callable[[Game, Any], Attempt]


def preview_of_roll(
    attempt_of: AttemptOf, game: Game, command: Any, words: Words, sees_hidden: bool
) -> Preview:
    is_secret = getattr(command, "skill", None) == SECRET_ROLL
    known = game if sees_hidden or is_secret else without_secret_calls(game)
    test = attempt_of(known, command)
    if is_secret and not sees_hidden:
        return Preview(text=words.say("number_secret"))
    more = list(with_help(attempt_of, known, command, words))
    if test.options.magical:
        return odds_preview(test.pool._replace(**_CERTAIN), words.term(test.skill), words, more)
    return odds_preview(test.pool, words.term(test.skill), words, more)


_CERTAIN: dict[str, Any] = {"modifier": 1000, "miserable": False}


def with_help(attempt_of: AttemptOf, game: Game, command: Any, words: Words) -> Iterator[Chance]:
    """The chance to pass with and without Hope, and with the best support that is to be had."""

    def chance(id: str, helper: str | None = None, **options: Any) -> Iterator[Chance]:
        changed = structs.replace(command, **{"magical": False, "support": helper} | options)
        with suppress(Rejection):
            passing = chance_to_pass(attempt_of(game, changed).pool)
            yield Chance.of(id, words.say(f"chance.{id}", helper=helper), passing)

    yield from chance("without_hope", hope=False)
    yield from chance("with_hope", hope=True)
    if helper := command.support or _best_supporter(attempt_of, game, command):
        yield from chance("with_support", helper, hope=False)
        yield from chance("with_both", helper, hope=True)


def _best_supporter(attempt_of: AttemptOf, game: Game, command: Any) -> str | None:
    """One who has offered comes before one who would give more."""
    hero, ranked = game.characters[command.hero], []
    for helper in game.company:
        with suppress(Rejection):
            dice = attempt_of(game, structs.replace(command, support=helper.id)).pool.dice
            ranked.append((bool(support.offer_of(game, helper, hero)), dice, helper.id))
    return max(ranked, key=lambda each: each[:2])[2] if ranked else None


def chance_of_roll(game: Game, roll: Event) -> Fraction | None:
    """That which a roll had of passing."""
    if not isinstance(roll, Rolled):
        return None
    pool = Pool(len(roll.faces), roll.tn, roll.modifier, roll.keep, roll.weary)
    return chance_to_pass(pool._replace(miserable=roll.miserable)) if roll.feat else Fraction(1)
