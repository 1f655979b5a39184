"""Encounters: tolerance, introduction and interaction."""

from collections.abc import Iterator, Sequence

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.encounter import (
    BeginEncounter,
    CustomsRecalled,
    EncounterBegan,
    EncounterEnded,
    EncounterScored,
    EndEncounter,
    HeroesReceived,
    InteractionBegan,
    Introduce,
    Reception,
)
from rollbook_events.one_ring.purposes import (
    Customs,
    EncounterPurpose,
    Interaction,
    Introduction,
    Purpose,
)
from rollbook_events.one_ring.rolls import Rolled
from rollbook_events.one_ring.terms import MEASURES
from rollbook_events.vocabulary import plain
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import preliminary, rolls
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.peoples import are_one_people
from rollbook_rules.one_ring.ratings import one_of_skills, rank_in
from rollbook_rules.one_ring.rest import check_no_scene
from rollbook_rules.one_ring.rolls import Attempt, Result, follows
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Encounter
from rollbook_rules.one_ring.wounds import end_scene
from rollbook_rules.ring.company import able_hero, ids, named_heroes, overruled

AFTER_FAILING: dict[str, Reception] = {
    "awe": "unimpressed",
    "courtesy": "left_out",
    "riddle": "distrusted",
}
OPEN_TO_ALL = ("insight", "riddle")

chapter = Chapter[Game]()


def current_encounter(game: Game) -> Encounter:
    if game.encounter is None:
        raise against_rules("there is no encounter")
    return game.encounter


def those_of(people: str, heroes: Sequence[Hero], turn: Turn | None = None) -> list[Hero]:
    cultures = [(hero, hero.sheet.culture) for hero in heroes if hero.sheet.culture]
    if turn and not turn.corrected("peoples_in_any_number"):
        return [hero for hero, culture in cultures if plain(culture) == plain(people)]
    return [hero for hero, culture in cultures if are_one_people(culture, people)]


def guests(game: Game, named: Sequence[str]) -> list[Hero]:
    return named_heroes(game, named) or [hero for hero in game.company if is_able(hero)]


def tolerance(heroes: Sequence[Hero], command: BeginEncounter, turn: Turn) -> int:
    measure = MEASURES.read(command.measure)
    kin = [hero.standing for hero in those_of(command.culture or "", heroes, turn)]
    prejudiced = any(those_of(people, heroes, turn) for people in command.prejudices)
    best = max(rank_in(hero.sheet, measure) for hero in heroes)
    return max(0, best + max(kin, default=0) - prejudiced + command.modifier)


@chapter.rule
def begin_encounter(game: Game, command: BeginEncounter, turn: Turn) -> Iterator[Event]:
    check_no_scene(game)
    heroes = guests(game, command.heroes)
    if not heroes:
        raise against_rules("there is no hero to take part")
    yield EncounterBegan(command.hosts, tolerance(heroes, command, turn), ids(heroes))


def _attended_by(game: Game, hero: Hero) -> Encounter | None:
    encounter = game.encounter
    return encounter if encounter and not game.combat and hero.id in encounter.heroes else None


def introductions_open_to(encounter: Encounter, hero: Hero) -> tuple[str, ...]:
    """After a bad first reaction, only Awe can mend it."""
    reception = encounter.receptions.get(hero.id)
    if encounter.step == "interaction" or reception == "introduced":
        return ()
    return ("awe",) if reception else tuple(AFTER_FAILING)


def purpose_of(game: Game, hero: Hero, skill: str, overrule: bool) -> Purpose | None:
    """What a roll of the hero's own choosing is, if they are in an encounter."""
    encounter = _attended_by(game, hero)
    if encounter is None:
        return None
    if encounter.step == "opening" and skill == "lore" and hero.id not in encounter.customs_tried:
        return Customs()
    if skill in introductions_open_to(encounter, hero):
        return Introduction()
    if overrule or encounter.receptions.get(hero.id) == "introduced":
        return Interaction()
    if encounter.step != "interaction":
        raise against_rules("{hero} must first be introduced", hero=hero.name)
    if skill not in OPEN_TO_ALL:
        raise against_rules(
            "{hero} was not properly introduced, and may roll only Insight and Riddle",
            hero=hero.name,
        )
    return Interaction()


def called_purpose(game: Game, hero: Hero) -> Purpose | None:
    """A roll that is called for counts in an encounter, once the introductions have begun."""
    encounter = _attended_by(game, hero)
    return Interaction() if encounter and encounter.step != "opening" else None


def attempt_of(game: Game, command: Introduce) -> Attempt:
    hero, encounter = able_hero(game, command.hero), current_encounter(game)
    skill = one_of_skills(hero.sheet, command.skill, *AFTER_FAILING)
    if _attended_by(game, hero) is None:
        raise against_rules("{hero} is not before the hosts", hero=hero.name)
    waiting = any(debt.character == hero.id for debt in game.at_stake(Introduction))
    if (waiting or skill not in introductions_open_to(encounter, hero)) and not command.overrule:
        raise against_rules(
            "a hero is introduced once, before the interaction; only Awe mends a bad first reaction"
        )
    return rolls.attempt(game, hero, skill, command.tn, Introduction(command.spokesman), command)


@chapter.rule
def introduce(game: Game, command: Introduce, turn: Turn) -> Iterator[Event]:
    overruled(command.overrule, turn)
    yield from rolls.make(game, attempt_of(game, command), turn)


@follows.register
def customs_tried(purpose: Customs, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if not result.failed:
        yield CustomsRecalled(result.hero.id)


@follows.register
def introduced(purpose: Introduction, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    encounter, speaker = current_encounter(game), result.hero.id
    if result.failed:
        yield HeroesReceived((speaker,), AFTER_FAILING[result.skill])
        yield from _count(game, encounter, passed=False)
        return
    spoken_for = [
        hero
        for hero in encounter.heroes
        if purpose.spokesman
        and result.skill in introductions_open_to(encounter, game.characters[hero])
    ]
    yield HeroesReceived(tuple(dict.fromkeys([speaker, *spoken_for])), "introduced")
    if all(encounter.receptions.get(hero) == "introduced" for hero in encounter.heroes):
        yield from begin_interaction(encounter)


def begin_interaction(encounter: Encounter) -> Iterator[Event]:
    if encounter.step != "interaction":
        yield InteractionBegan()


@follows.register
def interacted(purpose: Interaction, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    encounter = current_encounter(game)
    yield from begin_interaction(encounter)
    yield from _count(game, encounter, passed=not result.failed)


def _count(game: Game, encounter: Encounter, *, passed: bool) -> Iterator[Event]:
    successes, failures = encounter.successes + passed, encounter.failures + (not passed)
    yield EncounterScored(passed, successes, failures, encounter.tolerance)
    if failures > encounter.tolerance:
        yield from _end(game, encounter, failed=True)


@chapter.rule
def end_encounter(game: Game, command: EndEncounter, turn: Turn) -> Iterator[Event]:
    yield from _end(game, current_encounter(game), failed=command.failed)


def _end(game: Game, encounter: Encounter, *, failed: bool) -> Iterator[Event]:
    yield EncounterEnded(encounter.hosts, failed, encounter.successes, encounter.failures)
    if not game.combat:
        yield from end_scene(game)


@chapter.effect
def encounter_began(game: Game, event: EncounterBegan) -> None:
    game.encounter = Encounter(hosts=event.hosts, tolerance=event.tolerance, heroes=event.heroes)


@chapter.effect
def customs_rolled(game: Game, event: Rolled) -> None:
    if isinstance(event.purpose, Customs):
        current_encounter(game).customs_tried.append(event.hero)


@chapter.effect
def customs_recalled(game: Game, event: CustomsRecalled) -> None:
    current_encounter(game).customs_known = True


@chapter.effect
def heroes_received(game: Game, event: HeroesReceived) -> None:
    encounter = current_encounter(game)
    encounter.receptions |= dict.fromkeys(event.heroes, event.reception)
    if event.reception == "distrusted":
        encounter.distrusted += event.heroes
    if encounter.step == "opening":
        encounter.step = "introduction"


@chapter.effect
def interaction_began(game: Game, event: InteractionBegan) -> None:
    current_encounter(game).step = "interaction"


@chapter.effect
def encounter_scored(game: Game, event: EncounterScored) -> None:
    encounter = current_encounter(game)
    encounter.successes, encounter.failures = event.successes, event.failures


@chapter.effect
def encounter_ended(game: Game, event: EncounterEnded) -> None:
    game.forget(game.at_stake(EncounterPurpose))
    preliminary.lapse(game, "encounter")
