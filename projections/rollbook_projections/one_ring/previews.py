"""The odds of a roll or an attack, and the length of a route, before anything is played."""

from fractions import Fraction

from rollbook_events import Command
from rollbook_events.one_ring.combat import Attack, CombatTask, FoeAttack
from rollbook_events.one_ring.encounter import Introduce
from rollbook_events.one_ring.health import Treat
from rollbook_events.one_ring.journey import TravelStage
from rollbook_events.one_ring.purposes import Rally
from rollbook_events.one_ring.rolls import Prepare, Roll
from rollbook_events.one_ring.sheet import Weapon
from rollbook_projections import Chance, Preview, Words
from rollbook_projections.one_ring.labels import label
from rollbook_projections.one_ring.odds import Fall, Odds
from rollbook_rules.one_ring import calls, encounter, preliminary, wounds
from rollbook_rules.one_ring.abilities import attribute_bonus
from rollbook_rules.one_ring.combat import attacks, field, foe_attacks, strikes, tasks
from rollbook_rules.one_ring.conditions import can_spend_hope, is_unconscious
from rollbook_rules.one_ring.dice import DEGREES, Pool
from rollbook_rules.one_ring.rolls import Attempt
from rollbook_rules.one_ring.route import plan_stage
from rollbook_rules.one_ring.state import Game


def preview(game: Game, command: Command, words: Words, sees_hidden: bool) -> Preview | None:
    match command:
        case TravelStage():
            plan = plan_stage(game, command)
            facts = {"km": plan.km, "days": plan.days, "tests": plan.tests, "tn": plan.tn}
            return Preview(text=words.say("route", plan=plan), facts=facts)
        case Attack():
            return _hero_attack(game, command, words, sees_hidden)
        case FoeAttack():
            return _foe_attack(game, command, words)
        case CombatTask():
            test = tasks.attempt_of(game, command)
            if test is None:
                return Preview(text=words.say("no_roll"))
            if not (sees_hidden or isinstance(test.purpose, Rally)):
                return Preview(text=words.say("number_unknown"))
            return _roll(game, test, words)
    test = _attempt_of(game, command)
    if test and test.secret and not sees_hidden:
        return Preview(text=words.say("number_secret"))
    return _roll(game, test, words) if test else None


def _attempt_of(game: Game, command: Command) -> Attempt | None:
    match command:
        case Roll():
            return calls.attempt_of(game, command)
        case Prepare():
            return preliminary.attempt_of(game, command)
        case Treat():
            return wounds.attempt_of(game, command)
        case Introduce():
            return encounter.attempt_of(game, command)
    return None


def _roll(game: Game, test: Attempt, words: Words, **more: Fraction) -> Preview:
    hero, needs_six = test.hero, test.purpose is not None and test.purpose.needs_six
    if can_spend_hope(hero):
        bonus = attribute_bonus(game.house_rules, hero.sheet, test.skill)
        more["with_hope"] = _passing(Odds(test.pool, bonus), needs_six)
    return _described(test.pool, test.skill, needs_six, words, more)


def _passing(odds: Odds, needs_six: bool) -> Fraction:
    return odds.of(lambda fall: strikes.hits(fall.outcome, needs_six=needs_six))


def _described(
    pool: Pool, skill: str, needs_six: bool, words: Words, more: dict[str, Fraction]
) -> Preview:
    odds = Odds(pool)
    success = Chance.of("passes", label(words, "passes"), _passing(odds, needs_six))
    by_outcome = {"failure": odds.of_outcome("failure")}
    by_outcome |= {degree: odds.of_outcome(degree) for degree in DEGREES}
    return Preview(
        text=words.say("odds", skill=skill, pool=pool, percent=success.percent),
        success=success,
        chances=[Chance.of(id, label(words, id), each) for id, each in (by_outcome | more).items()],
        facts={"tn": pool.tn, "success_dice": pool.dice, "weary": pool.weary},
    )


def _piercing(pool: Pool, weapon: Weapon, *, needs_six: bool, called: bool) -> Fraction:
    def pierces(fall: Fall) -> bool:
        damage = strikes.damage_of(weapon, 0, fall.outcome, fall.feat, called=called)
        return strikes.hits(fall.outcome, needs_six=needs_six) and damage.injury is not None

    return Odds(pool).of(pierces)


def _hero_attack(game: Game, command: Attack, words: Words, sees_hidden: bool) -> Preview:
    test, strike, weapon, foe = attacks.plan(game, command, in_turn=False)
    # The number holds the foe's Parry, which a player learns only from an attack at the table.
    shown = foe.measured and field.current_combat(game).step == "rounds"
    if not (sees_hidden or shown or foe.exposed):
        return Preview(text=words.say("number_unknown"))
    called = strike.called or strike.prepared
    piercing = _piercing(test.pool, weapon, needs_six=strike.needs_six, called=called)
    return _roll(game, test, words, piercing=piercing)


def _foe_attack(game: Game, command: FoeAttack, words: Words) -> Preview:
    _, weapon, _, target, pool, called = foe_attacks.plan(game, command, in_turn=False)
    if is_unconscious(target):
        return Preview(text=words.say("killing_blow", hero=target.id))
    piercing = _piercing(pool, weapon, needs_six=called, called=called)
    return _described(pool, weapon.id, called, words, {"piercing": piercing})
