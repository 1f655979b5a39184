"""The odds of a roll or an attack, and the length of a route, before anything is played."""

from fractions import Fraction

from rollbook_events import Command
from rollbook_events.one_ring.combat import Attack, CombatTask, FoeAttack, FoeRoll
from rollbook_events.one_ring.encounter import Introduce
from rollbook_events.one_ring.health import Treat
from rollbook_events.one_ring.journey import StagePlanned, TravelStage
from rollbook_events.one_ring.purposes import FatigueTest, Rally
from rollbook_events.one_ring.rolls import SECRET_SKILL, Prepare, Roll
from rollbook_events.one_ring.sheet import Weapon
from rollbook_events.ring.dice import EYE
from rollbook_projections import Chance, Preview, Words
from rollbook_projections.one_ring.mortality import Passage, time_taken, warning_of_deaths
from rollbook_projections.ring.odds import Fall, Odds, chance_to_pass, chances, odds_preview
from rollbook_projections.ring.trials import without_secret_calls
from rollbook_rules import DAY
from rollbook_rules.one_ring import calls, encounter, preliminary, rolls, wounds
from rollbook_rules.one_ring.combat import attacks, foe_attacks, foe_rolls, strikes, tasks
from rollbook_rules.one_ring.conditions import can_spend_hope, is_able, is_unconscious
from rollbook_rules.one_ring.ratings import attribute_bonus
from rollbook_rules.one_ring.rolls import Attempt
from rollbook_rules.one_ring.route import plan_stage
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.dice import Pool, feat_value, passes


def preview(game: Game, command: Command, words: Words, sees_hidden: bool) -> Preview | None:
    match command:
        case TravelStage():
            plan = plan_stage(game, command)
            facts = {"km": plan.km, "days": plan.days, "tests": plan.tests, "tn": plan.tn}
            told = [words.say("route", plan=plan), warning_of_deaths(game, plan.days * DAY, words)]
            return Preview(
                text=" ".join(filter(None, told)),
                facts=facts,
                chances=_road_odds(game, plan, words),
            )
        case _ if isinstance(command, Passage):
            warning = warning_of_deaths(game, time_taken(command), words)
            return Preview(text=warning or words.say("nobody_dies"))
        case FoeRoll():
            roll = foe_rolls.attempt_of(game, command)
            return _described(roll.pool, words.term(roll.skill), False, words, {})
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
    return _other_roll(game, command, words, sees_hidden)


def _road_odds(game: Game, plan: StagePlanned, words: Words) -> list[Chance]:
    """Each hero's chance at a fatigue test as they are now, and that of any Eye on the way."""
    heroes = [hero for id in plan.heroes if is_able(hero := game.characters[id])]
    chances, no_eye = [], Fraction(1)
    for hero in heroes:
        pool = rolls.attempt(game, hero, "travel", plan.tn, FatigueTest(1)).pool
        passes = words.say("passes_a_test", hero=hero.id)
        chances.append(Chance.of(f"passes.{hero.id}", passes, chance_to_pass(pool, False)))
        no_eye *= Odds(pool).of(lambda fall: fall.feat != feat_value(EYE))
    return [*chances, Chance.of("hazard", words.say("any_hazard"), 1 - no_eye**plan.tests)]


def _other_roll(game: Game, command: Command, words: Words, sees_hidden: bool) -> Preview | None:
    asks_for_secret = isinstance(command, Roll) and command.skill == SECRET_SKILL
    test = _attempt_of(
        game if sees_hidden or asks_for_secret else without_secret_calls(game), command
    )
    if asks_for_secret and not sees_hidden:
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
    if can_spend_hope(hero) and not test.blind:
        bonus = attribute_bonus(game.house_rules, hero.sheet, test.skill)
        more["with_hope"] = chance_to_pass(test.pool, needs_six, bonus)
    return _described(test.pool, words.belonging(hero.id, test.skill), needs_six, words, more)


def _described(
    pool: Pool, what: str, needs_six: bool, words: Words, more: dict[str, Fraction]
) -> Preview:
    return odds_preview(pool, what, words, chances(words, more), needs_six=needs_six)


def _piercing(pool: Pool, weapon: Weapon, *, needs_six: bool, called: bool) -> Fraction:
    def pierces(fall: Fall) -> bool:
        hits = passes(fall.outcome, needs_six=needs_six)
        return hits and strikes.pierces(weapon, fall.feat, called=called)

    return Odds(pool).of(pierces)


def _hero_attack(game: Game, command: Attack, words: Words, sees_hidden: bool) -> Preview:
    test, strike, weapon, foe, _ = attacks.plan(game, command)
    # The number holds the foe's Parry, which a player learns only from an attack at the table.
    shown = foe.measured and board.current_combat(game).step == "rounds"
    if not (sees_hidden or shown or foe.exposed):
        return Preview(text=words.say("number_unknown"))
    called = strike.called or strike.prepared
    piercing = _piercing(test.pool, weapon, needs_six=strike.needs_six, called=called)
    return _roll(game, test, words, piercing=piercing)


def _foe_attack(game: Game, command: FoeAttack, words: Words) -> Preview:
    _, weapon, _, target, test, called, _ = foe_attacks.plan(game, command)
    if is_unconscious(target):
        return Preview(text=words.say("killing_blow", hero=target.id))
    piercing = _piercing(test.pool, weapon, needs_six=called, called=called)
    return _described(test.pool, words.term(test.skill), called, words, {"piercing": piercing})
