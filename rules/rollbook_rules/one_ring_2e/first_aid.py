"""Healing: saving the dying, shortening a wound, and curing a poison."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.health import MendingSet, Treat, TreatmentFailed
from rollbook_events.one_ring_2e.purposes import Treatment
from rollbook_rules import HOUR, Chapter, Turn
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.ratings import is_wounded
from rollbook_rules.one_ring_2e.rolls import Attempt, Circumstances, Result, circumstances, follows
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.wounds import hours_to_mend, relieve, save
from rollbook_rules.ring.company import able_hero, active_hero

chapter = Chapter[Game]()


def needs(game: Game, hero: Hero) -> list[Treatment]:
    """What Healing could do for a hero, the most urgent first."""
    if "dying" in hero.afflictions:
        return [Treatment(hero.id)]
    poison = [Treatment(hero.id, poison=True)] if "poisoned" in hero.afflictions else []
    can_be_shortened = not hero.treated and hours_to_mend(game, hero) > 24
    return [*poison, Treatment(hero.id)] if can_be_shortened else poison


def _is_due(game: Game, patient: Hero, need: Treatment) -> bool:
    is_in_hand = any(debt.purpose == need for debt in game.at_stake(Treatment))
    due_at = patient.curable_at if need.poison else patient.treatable_at
    return game.clock >= due_at and not is_in_hand


def attempt_of(game: Game, command: Treat) -> Attempt:
    healer = able_hero(game, command.hero)
    patient = active_hero(game, command.patient or healer.id)
    if not (all_needs := needs(game, patient)):
        raise against_rules("first aid can do no more for {hero}", hero=patient.name)
    if not (
        due := [each for each in all_needs if command.overrule or _is_due(game, patient, each)]
    ):
        raise against_rules(
            "after a failed treatment, {hero} must wait a full day for another", hero=patient.name
        )
    if "dying" in patient.afflictions and healer.id in patient.tried_by and not command.overrule:
        raise against_rules(
            "{hero} has already tried to save {patient}", hero=healer.name, patient=patient.name
        )
    return rolls.attempt(game, healer, "healing", None, due[0], command)


@chapter.rule
def treat(game: Game, command: Treat, turn: Turn) -> Iterator[Event]:
    yield from rolls.make(game, attempt_of(game, command), turn)


@circumstances.register
def poison_resists(purpose: Treatment, game: Game, hero: Hero) -> Circumstances:
    severity = game.characters[purpose.patient].poison
    return Circumstances(dice=-game.house_rules.poison_dice[severity] if purpose.poison else 0)


@follows.register
def treatment_tried(purpose: Treatment, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    patient = game.characters[purpose.patient]
    if not (patient.active and purpose in needs(game, patient)):
        return
    is_dying = "dying" in patient.afflictions
    if result.failed:
        hours = 0 if is_dying else game.house_rules.hours_for["second_treatment"]
        yield TreatmentFailed(patient.id, result.hero.id, hours, purpose.poison)
    elif is_dying:
        yield from save(game, patient, result.successes)
    elif purpose.poison:
        yield from relieve(patient, "poisoned")
    elif is_wounded(patient):
        hours = hours_to_mend(game, patient) - 24 * result.successes
        yield MendingSet(patient.id, max(24, hours), treated=True)


@chapter.effect
def treatment_failed(game: Game, event: TreatmentFailed) -> None:
    patient, again_at = game.characters[event.hero], game.clock + event.hours * HOUR
    if "dying" in patient.afflictions:
        patient.tried_by.append(event.healer)
    elif event.poison:
        patient.curable_at = again_at
    else:
        patient.treatable_at = again_at
