"""What a combat is waiting for, with the buttons that answer it, and what may be declared."""

from collections.abc import Callable, Iterator

from rollbook_events import Command
from rollbook_events.one_ring_2e.combat import (
    Attack,
    Choose,
    CombatTask,
    FoeAttack,
    FoeRoll,
    MoveOn,
    Protect,
    SpecialDamage,
)
from rollbook_events.one_ring_2e.combat_terms import STANCES, TASKS
from rollbook_projections import Action, Pending, Words, buttons
from rollbook_projections.ring.trials import works
from rollbook_projections.ring.turns import MOST_BUTTONS, Cards
from rollbook_rules.one_ring_2e.battlefield import (
    Combat,
    FoeProtection,
    IconsOffer,
    KnockbackOffer,
)
from rollbook_rules.one_ring_2e.combat import attacks, foe_attacks, special_damage, stances
from rollbook_rules.one_ring_2e.combat.order_of_play import is_waiting, up_next
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.turn_order import try_ahead, try_now
from rollbook_rules.ring.combat.board import current_combat, standing_heroes
from rollbook_rules.ring.turn_order import at_next_turn

Trial = Callable[[Game, Command], object]


def pending(game: Game, words: Words) -> Iterator[Pending]:
    if (combat := game.combat) is None:
        return
    for debt in game.pending:
        if isinstance(debt, IconsOffer):
            yield _icons(game, debt, words).about(debt)
        elif isinstance(debt, KnockbackOffer):
            yield _knockback(debt, words).about(debt)
        elif isinstance(debt, FoeProtection) and debt.foe in combat.foes:
            yield _foe_protection(combat, debt, words).about(debt)
    if not is_waiting(game):
        yield from _turns(game, combat, words)


def _icons(game: Game, offer: IconsOffer, words: Words) -> Pending:
    answers = [
        Action.of(
            words.say("purchase", on=way.on, blow=way.blow, parry=way.parry),
            SpecialDamage(offer.character, way.on),
        )
        for way in special_damage.ways_to_spend(game, offer.swing)
    ]
    text = words.say("may_spend_icons", swing=offer.swing)
    return Pending(kind="icons", text=text, character=offer.character, answers=answers)


def _knockback(offer: KnockbackOffer, words: Words) -> Pending:
    hero = offer.character
    text = words.say("may_be_knocked_back", hero=hero, blow=offer.blow, halved=offer.halved)
    answers = buttons(words, fall_back=Choose(hero, True), stand_firm=Choose(hero, False))
    return Pending(kind="knockback", text=text, character=hero, answers=answers)


def _foe_protection(combat: Combat, debt: FoeProtection, words: Words) -> Pending:
    """Everyone reads the card, so it tells of a foe's points only if its sheet would spend one."""
    foe = combat.foes[debt.foe]
    text = words.say("foe_owes_protection", foe=foe.name, injury=debt.injury)
    answers = buttons(words, roll=FoeRoll(foe.id, "protection"))
    if foe.hate and foe.sheet.protection != "never":
        answers += buttons(words, roll_with_hate=FoeRoll(foe.id, "protection", hate=True))
    return Pending(kind="foe_protection", text=text, answers=answers)


def _turns(game: Game, combat: Combat, words: Words) -> Iterator[Pending]:
    cards = Cards(game, words)
    if ended := cards.victory():
        yield ended
        return
    heroes, foes = up_next(game, combat)
    yield from cards.warnings()
    if combat.step != "approach" and stances.may_change_now(combat):
        for hero in standing_heroes(game, combat):
            allowed = [each for each in STANCES.ids if not stances.bar_to(game, combat, hero, each)]
            if set(allowed) - {hero.stance}:
                yield cards.stance(hero, allowed)
    for hero in heroes:
        yield cards.turn(hero, [*_attacks(game, hero, words), *_tasks(game, hero, words, try_now)])
    if combat.step != "rounds":
        yield cards.opening(MoveOn(), foes_wait=bool(heroes))
    elif foes:
        assaults = (FoeAttack(foe.id) for foe in foes[:MOST_BUTTONS])
        possible = {each.foe: each for each in assaults if works(foe_attacks.plan, game, each)}
        yield cards.foes_turn(foes, possible, MoveOn())


def _attacks(game: Game, hero: Hero, words: Words) -> list[Action]:
    """Hope is spent before the roll, so the likeliest attack is offered with it too."""
    foes = attacks.targets(game, current_combat(game), hero)[:MOST_BUTTONS]
    aims = [("attack_foe", foe, Attack(hero.id, foe.id)) for foe in foes]
    aims[1:1] = [("attack_with_hope", foe, Attack(hero.id, foe.id, hope=True)) for foe in foes[:1]]
    return [
        Action.of(words.say(phrase, foe=foe.name), attack)
        for phrase, foe, attack in aims
        if works(try_now, game, attack)
    ]


def _tasks(game: Game, hero: Hero, words: Words, trial: Trial) -> list[Action]:
    others = standing_heroes(game, current_combat(game))[:MOST_BUTTONS]
    deeds: list[tuple[str, Command]] = [
        *((words.say("protect_hero", hero=each.id), Protect(hero.id, each.id)) for each in others),
        *((words.label(task), CombatTask(hero.id, task)) for task in TASKS.ids),
    ]
    return [Action.of(label, deed) for label, deed in deeds if works(trial, game, deed)]


def declarable(game: Game, hero: Hero, words: Words) -> list[Action]:
    """An attack that names no foe comes first, since it outlives any one of them."""
    then, at_any = at_next_turn(game, hero.id), Attack(hero.id)
    first = [Action.of(words.say("attack_any_foe"), at_any)] if works(try_now, then, at_any) else []
    aimed = _attacks(then, then.characters[hero.id], words)
    return [*first, *aimed, *_tasks(game, hero, words, try_ahead)]
