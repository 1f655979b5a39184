"""A hit lands: knockback, the Protection roll, and the loss of Endurance.

With the server's dice a Protection roll can be made at once. With the table's it is owed, since
whoever rolled the attack neither rolls it nor knows how many dice it takes.
"""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.combat import Choose, FoeRoll
from rollbook_events.one_ring_2e.combat_events import (
    Blow,
    FoePierced,
    Hit,
    KnockbackOffered,
    KnockbackSettled,
    Swing,
)
from rollbook_events.one_ring_2e.combat_purposes import Protection
from rollbook_events.one_ring_2e.fields import RollCommand
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.one_ring_2e import ratings, rolls, wounds
from rollbook_rules.one_ring_2e.battlefield import KnockbackOffer
from rollbook_rules.one_ring_2e.combat import foe_rolls
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.rolls import Result
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.combat.bestiary import harm
from rollbook_rules.ring.combat.board import current_combat, find_foe
from rollbook_rules.table.chapters.calls import MAX_PENDING

chapter = Chapter[Game]()
chapter.records(Hit)


def _is_owed(blow: Blow, turn: Turn) -> bool:
    return blow.table_dice or turn.dice.source == "table"


def land_on_foe(game: Game, swing: Swing, blow: Blow, turn: Turn) -> Iterator[Event]:
    foe = find_foe(game, swing.foe)
    yield Hit(foe.id, foe.name, swing.hero, "company", blow.damage, blow.injury)
    if not foe.out:
        yield from harm(game, foe, endurance=-blow.damage)
    if foe.out or blow.injury is None:
        return
    yield FoePierced(foe.id, foe.name, blow.injury)
    order = foe.sheet.protection if foe.hate else "never"
    if order != "ask" and not _is_owed(blow, turn):
        roll = FoeRoll(foe.id, "protection", hate=order == "always")
        yield from foe_rolls.foe_roll(game, roll, turn)


def land_on_hero(game: Game, swing: Swing, blow: Blow, turn: Turn) -> Iterator[Event]:
    hero, combat = game.characters[swing.hero], current_combat(game)
    yield Hit(swing.foe, swing.foe_name, hero.id, "enemy", blow.damage, blow.injury)
    fighter, halved, order = combat.fighters[hero.id], -(-blow.damage // 2), hero.orders.knockback
    has_given_ground = fighter.knocked_back or fighter.knocked_back_in == combat.round
    if has_given_ground or halved == blow.damage:
        yield from _suffer(game, hero, blow, turn)
    elif order == "ask":
        yield KnockbackOffered(hero.id, blow, halved)
    elif order == "always" or (order == "at_need" and _is_needed(game, hero, blow.damage, halved)):
        yield KnockbackSettled(hero.id, knocked_back=True)
        yield from _suffer(game, hero, structs.replace(blow, damage=halved), turn)
    else:
        yield from _suffer(game, hero, blow, turn)


def _is_needed(game: Game, hero: Hero, whole: int, halved: int) -> bool:
    """Whether it makes the difference between standing and falling, or to weariness."""
    floors = (0, ratings.load(game.house_rules, hero))
    return any(hero.endurance - whole <= floor < hero.endurance - halved for floor in floors)


@chapter.rule
def choose(game: Game, command: Choose, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    if not (offers := game.owed(KnockbackOffer, hero.id)):
        raise against_rules("{hero} has no offer to answer", hero=hero.name)
    blow, halved = offers[0].blow, offers[0].halved
    yield KnockbackSettled(hero.id, command.accept)
    yield from _suffer(
        game, hero, structs.replace(blow, damage=halved) if command.accept else blow, turn
    )


def _suffer(game: Game, hero: Hero, blow: Blow, turn: Turn) -> Iterator[Event]:
    if blow.injury is None:
        yield from wounds.change_endurance(game, hero, -blow.damage, "blow")
        return
    stakes, order = Protection(blow.damage), hero.orders.protection if hero.hope else "never"
    can_wait = hero.able and len(game.pending) < MAX_PENDING
    if can_wait and (order == "ask" or _is_owed(blow, turn)):
        owed = RollOwed(character=hero.id, roll="protection", tn=blow.injury, purpose=stakes)
        yield from rolls.CALLS.call(game, [owed], turn)
    else:
        options = RollCommand(hero.id, hope=order == "always" and hero.able)
        test = rolls.attempt(game, hero, "protection", blow.injury, stakes, options)
        yield from rolls.make(game, test, turn)


@rolls.follows.register
def protected(purpose: Protection, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    yield from wounds.change_endurance(game, result.hero, -purpose.damage, "blow")
    if result.failed:
        yield from wounds.wound(game, result.hero, turn)


@chapter.effect
def knockback_offered(game: Game, event: KnockbackOffered) -> None:
    game.pending.append(KnockbackOffer(character=event.hero, blow=event.blow, halved=event.halved))


@chapter.effect
def knockback_settled(game: Game, event: KnockbackSettled) -> None:
    game.forget(game.owed(KnockbackOffer, event.hero)[:1])
    if event.knocked_back:
        combat = current_combat(game)
        fighter = combat.fighters[event.hero]
        fighter.knocked_back, fighter.knocked_back_in = True, combat.round
