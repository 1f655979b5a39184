"""Preliminary rolls, and the bonus dice that they earn for a venture."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.purposes import Preliminary
from rollbook_events.one_ring.rolls import (
    BonusDiceEarned,
    BonusDiceSpent,
    GiveBonusDie,
    Prepare,
    Rolled,
)
from rollbook_events.one_ring.terms import Venture
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import rolls
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.rolls import Attempt, Result, follows
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Encounter, Journey, Underway
from rollbook_rules.ring.company import able_hero, companion_of, overruled

SKILL_FOR: dict[Venture, str] = {"journey": "lore", "combat": "battle", "encounter": "insight"}
WITHOUT_INITIATIVE = 18

chapter = Chapter[Game]()


def may_prepare(game: Game, hero: Hero) -> bool:
    """Each hero may roll once, while the venture is only beginning."""
    venture = game.venture
    if venture is None or hero.id in venture.prepared or not is_able(hero):
        return False
    match venture:
        case Journey(stage=stage):
            untested = stage is None or (stage.test == 0 and hero.id in stage.plan.heroes)
            return venture.stages == 0 and untested
        case Encounter():
            return venture.step == "opening" and hero.id in venture.heroes
        case Combat():
            fighter = venture.fighters.get(hero.id)
            return venture.step == "volleys" and fighter is not None and not fighter.surprised


def attempt_of(game: Game, command: Prepare) -> Attempt:
    hero, venture = able_hero(game, command.hero), game.venture
    if venture is None:
        raise against_rules("no journey, combat or encounter has begun")
    if not (command.overrule or may_prepare(game, hero)):
        raise against_rules(
            "a preliminary roll is made once, as the venture begins, and not by the surprised"
        )
    behind = isinstance(venture, Combat) and venture.initiative == "enemy"
    tn = WITHOUT_INITIATIVE if behind else None
    return rolls.attempt(
        game, hero, SKILL_FOR[venture.kind], tn, Preliminary(venture.kind), command
    )


@chapter.rule
def prepare(game: Game, command: Prepare, turn: Turn) -> Iterator[Event]:
    overruled(command.overrule, turn)
    yield from rolls.make(game, attempt_of(game, command), turn)


@follows.register
def prepared(purpose: Preliminary, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.outcome != "failure":
        count = game.house_rules.preliminary_dice[result.outcome]
        yield BonusDiceEarned(result.hero.id, purpose.venture, count)


@chapter.rule
def give_bonus_die(game: Game, command: GiveBonusDie, turn: Turn) -> Iterator[Event]:
    hero = able_hero(game, command.hero)
    companion = companion_of(game, hero, command.companion)
    rolls.check_bonus_dice(game, hero, 1)
    assert game.venture, "there are no bonus dice outside a venture"
    yield BonusDiceSpent(hero.id, game.venture.kind, 1, companion.id)


def lapse(game: Game, venture: Venture) -> None:
    """For effects: a venture is over, and no offer of Hope can earn dice for it any more."""
    game.forget(debt for debt in game.at_stake(Preliminary) if debt.purpose == Preliminary(venture))
    setattr(game, venture, None)


def _add_dice(game: Game, venture: Venture, hero: str, count: int) -> None:
    underway: Underway | Combat = getattr(game, venture)
    underway.bonus_dice[hero] = underway.bonus_dice.get(hero, 0) + count


@chapter.effect
def preliminary_rolled(game: Game, event: Rolled) -> None:
    if isinstance(event.purpose, Preliminary):
        getattr(game, event.purpose.venture).prepared.append(event.hero)


@chapter.effect
def bonus_dice_earned(game: Game, event: BonusDiceEarned) -> None:
    _add_dice(game, event.venture, event.hero, event.count)


@chapter.effect
def bonus_dice_spent(game: Game, event: BonusDiceSpent) -> None:
    _add_dice(game, event.venture, event.hero, -event.count)
    if event.companion:
        _add_dice(game, event.venture, event.companion, event.count)
