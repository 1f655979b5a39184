"""Life and death: Endurance, wounds and their treatment."""

from collections.abc import Iterator, Sequence

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.health import (
    ConditionEnded,
    ConditionGained,
    SetCondition,
    Treat,
    TreatmentFailed,
    WoundTreated,
)
from rollbook_events.one_ring.heroes import Cause
from rollbook_events.one_ring.purposes import Treatment
from rollbook_events.one_ring.terms import AFFLICTIONS, Affliction
from rollbook_events.rejection import Term
from rollbook_rules import HOUR, Chapter, Turn, find_character
from rollbook_rules.one_ring import effects, rolls
from rollbook_rules.one_ring.conditions import is_ailing, is_wounded
from rollbook_rules.one_ring.rolls import Attempt, Result, follows
from rollbook_rules.one_ring.scores import change, noting_thresholds
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.company import able_hero, active_hero, overruled

HOURS_TO_DIE = 12
HOURS_BETWEEN_TREATMENTS = 24
AILMENTS: tuple[Affliction, ...] = ("wounded", "poisoned", "sick")

chapter = Chapter[Game]()


def afflict(hero: Hero, condition: Affliction) -> Iterator[Event]:
    if hero.active and condition not in hero.afflictions:
        yield ConditionGained(hero.id, condition, HOURS_TO_DIE if condition == "dying" else 0)


def relieve(hero: Hero, *conditions: Affliction) -> Iterator[Event]:
    for condition in conditions:
        if condition in hero.afflictions:
            yield ConditionEnded(hero.id, condition)


def end_scene(game: Game) -> Iterator[Event]:
    """Fear and readied effects last for a scene.

    It ends with a combat, an encounter or a chapter, or when time passes.
    """
    for hero in game.company:
        yield from relieve(hero, "afraid")
        if hero.readied:
            yield from noting_thresholds(effects.spend(hero), hero)


def change_endurance(hero: Hero, points: int, cause: Cause, turn: Turn) -> Iterator[Event]:
    before = hero.endurance
    yield from change(hero, "endurance", points, cause)
    if hero.endurance > before:
        if not turn.corrected("dying_needs_treatment"):
            yield from relieve(hero, "dying")
        yield from relieve(hero, "unconscious")
    elif hero.endurance == 0 < before and is_wounded(hero):
        yield from afflict(hero, "dying")


def wound(hero: Hero, condition: Affliction = "wounded") -> Iterator[Event]:
    """A wound, or poison, which counts as one. A second knocks the hero out."""
    again = is_wounded(hero)
    yield ConditionGained(hero.id, condition)
    if again:
        yield from afflict(hero, "unconscious")
    if hero.endurance == 0:
        yield from afflict(hero, "dying")


def suffer_blow(
    hero: Hero, damage: int, harms: Sequence[Affliction], turn: Turn
) -> Iterator[Event]:
    """`harms` are a wound, poison, both or neither. One blow never counts as two wounds."""
    if harms and is_wounded(hero) and damage >= hero.endurance:
        yield from change(hero, "endurance", -damage, "blow")
        yield from afflict(hero, "dead")
        return
    yield from change_endurance(hero, -damage, "blow", turn)
    for place, harm in enumerate(harms):
        yield from afflict(hero, harm) if place else wound(hero, harm)


@chapter.rule
def set_condition(game: Game, command: SetCondition, turn: Turn) -> Iterator[Event]:
    condition = AFFLICTIONS.read(command.condition)
    if command.lift:
        hero = find_character(game, command.hero)
        if condition not in hero.afflictions:
            raise against_rules(
                "there is no lasting '{condition}' to lift from {hero}",
                condition=Term(condition),
                hero=hero.name,
            )
        yield from relieve(hero, condition)
        if condition == "dead" or (condition in AILMENTS and not is_wounded(hero)):
            yield from relieve(hero, "dying")
    elif condition in ("wounded", "poisoned"):
        yield from wound(active_hero(game, command.hero), condition)
    else:
        yield from afflict(active_hero(game, command.hero), condition)


def needs_treatment(hero: Hero) -> bool:
    return (is_ailing(hero) or "dying" in hero.afflictions) and not hero.treated


def attempt_of(game: Game, command: Treat) -> Attempt:
    healer = able_hero(game, command.hero)
    patient = active_hero(game, command.patient or healer.id)
    if not needs_treatment(patient):
        raise against_rules("{hero} has no untreated wound", hero=patient.name)
    purpose = Treatment(patient.id)
    tried = any(debt.purpose == purpose for debt in game.at_stake(Treatment))
    if (tried or game.clock < patient.treatable_at) and not command.overrule:
        raise against_rules(
            "after a failed treatment, {hero} must wait a full day for another", hero=patient.name
        )
    test = rolls.attempt(game, healer, "healing", None, purpose, command)
    return test._replace(for_focus=test.for_focus or healer.focus == patient.id)


@chapter.rule
def treat(game: Game, command: Treat, turn: Turn) -> Iterator[Event]:
    overruled(command.overrule, turn)
    yield from rolls.make(game, attempt_of(game, command), turn)


@follows.register
def treatment_tried(purpose: Treatment, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    patient = game.characters[purpose.patient]
    if not (patient.active and needs_treatment(patient)):
        return
    if result.failed:
        yield TreatmentFailed(patient.id, HOURS_BETWEEN_TREATMENTS)
    else:
        yield WoundTreated(patient.id)
        yield from relieve(patient, "dying")


def withdraw(game: Game, hero: Hero) -> None:
    """For effects: a hero who dies or retires owes nothing more, and holds no role."""
    game.forget(debt for debt in game.pending if debt.character == hero.id)
    hero.role, hero.taken_over = None, False


@chapter.effect
def condition_gained(game: Game, event: ConditionGained) -> None:
    hero, condition = game.characters[event.hero], event.condition
    if condition not in hero.afflictions:
        hero.afflictions.append(condition)
    if condition in (*AILMENTS, "dying"):
        hero.treated = False
    if condition in ("wounded", "poisoned"):
        hero.wounded_this_chapter, hero.treatable_at = True, 0
    elif condition == "dying":
        hero.dies_at = game.clock + event.hours * HOUR
    elif condition == "dead":
        withdraw(game, hero)


@chapter.effect
def condition_ended(game: Game, event: ConditionEnded) -> None:
    hero = game.characters[event.hero]
    hero.afflictions.remove(event.condition)
    if not set(AILMENTS) & set(hero.afflictions):
        hero.treated, hero.treatable_at = False, 0


@chapter.effect
def wound_treated(game: Game, event: WoundTreated) -> None:
    game.characters[event.hero].treated = True


@chapter.effect
def treatment_failed(game: Game, event: TreatmentFailed) -> None:
    game.characters[event.hero].treatable_at = game.clock + event.hours * HOUR
