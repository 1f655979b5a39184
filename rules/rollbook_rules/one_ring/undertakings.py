"""What heroes do with a fellowship phase."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.one_ring.growth import (
    LivingRaised,
    SanctuaryOpened,
    TraitChanged,
    Undertake,
    Undertaken,
)
from rollbook_events.one_ring.purposes import Cleansing
from rollbook_events.one_ring.terms import LIVINGS, UNDERTAKINGS, Undertaking
from rollbook_events.rejection import Term
from rollbook_events.vocabulary import plain
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import rolls
from rollbook_rules.one_ring.phases import current_respite
from rollbook_rules.one_ring.ratings import one_of_skills
from rollbook_rules.one_ring.rolls import Result, follows
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Hero, Respite
from rollbook_rules.one_ring.traits import find_trait
from rollbook_rules.one_ring.treasure import pay
from rollbook_rules.ring.belongings import check_funds
from rollbook_rules.ring.company import able_hero

HEALING_ARTS = ("craft", "song")

chapter = Chapter[Game]()


def open_to(game: Game, respite: Respite, hero: Hero) -> list[Undertaking]:
    """The undertakings that the hero may still choose from."""
    rules, done = game.house_rules, respite.undertaken.get(hero.id, [])
    allowed = rules.year_end_undertakings if respite.year_end else rules.undertakings
    return [each for each in UNDERTAKINGS.ids if each not in done and len(done) < allowed]


def usual_cost(game: Game, hero: Hero, undertaking: Undertaking) -> int | None:
    """The treasure that it takes, or `None` where the house rules' table has run out."""
    rules = game.house_rules
    if undertaking == "raise_standing":
        return next(iter(rules.standing_costs[hero.standing :]), None)
    if undertaking == "raise_standard_of_living":
        higher = LIVINGS.ids[LIVINGS.ids.index(hero.sheet.standard_of_living) + 1 :]
        return rules.living_costs[higher[0]] if higher else None
    return 0


@chapter.rule
def undertake(game: Game, command: Undertake, turn: Turn) -> Iterator[Event]:
    undertaking = UNDERTAKINGS.read(command.undertaking)
    hero, respite = able_hero(game, command.hero), current_respite(game)
    if command.treasure is not None and not turn.by_game_master:
        raise Rejection("forbidden", "only a game master sets the cost of an undertaking")
    if undertaking not in open_to(game, respite, hero):
        raise against_rules(
            "{hero} has no such undertaking left: one a phase, or two different at a year's end",
            hero=hero.name,
        )
    cost = usual_cost(game, hero, undertaking) if command.treasure is None else command.treasure
    at_the_top = (
        undertaking == "raise_standard_of_living" and hero.sheet.standard_of_living == "rich"
    )
    if cost is None or at_the_top:
        raise against_rules(
            "{skill} can rise no further", skill=Term(undertaking.removeprefix("raise_"))
        )
    check_funds(hero, cost)
    if turn.corrected("no_idle_undertaking"):
        _check_worthwhile(game, hero, undertaking, command)
    yield Undertaken(hero.id, undertaking, command.text)
    yield from pay(hero, cost)
    yield from _carry_out(game, hero, undertaking, command, turn)


def _check_worthwhile(game: Game, hero: Hero, undertaking: Undertaking, command: Undertake) -> None:
    match undertaking:
        case "heal_corruption" if hero.shadow == hero.permanent_shadow:
            raise against_rules("{hero} has no Shadow that can be healed", hero=hero.name)
        case "open_sanctuary":
            place = command.text or current_respite(game).place
            if plain(place) in map(plain, game.sanctuaries):
                raise against_rules("{place} is already a sanctuary", place=place).at("text")
        case "change_trait" if not (command.trait or command.text):
            raise against_rules("name a trait to give up, or a new one").at("text")
        case "change_trait" if plain(command.text or "") in map(plain, hero.sheet.traits):
            raise against_rules(
                "{hero} already has the trait '{trait}'", hero=hero.name, trait=command.text
            ).at("text")


def _carry_out(
    game: Game, hero: Hero, undertaking: Undertaking, command: Undertake, turn: Turn
) -> Iterator[Event]:
    rules, respite = game.house_rules, current_respite(game)
    match undertaking:
        case "heal_corruption":
            skill = one_of_skills(hero.sheet, command.skill, *HEALING_ARTS)
            for _ in range(rules.sanctuary_rolls if respite.sanctuary else 1):
                test = rolls.attempt(game, hero, skill, rules.heal_corruption_tn, Cleansing())
                yield from rolls.make(game, test, turn)
        case "raise_standing":
            yield from change(hero, "standing", 1, "undertaking")
        case "raise_standard_of_living":
            step = LIVINGS.ids.index(hero.sheet.standard_of_living)
            yield LivingRaised(hero.id, LIVINGS.ids[step + 1])
        case "open_sanctuary":
            yield SanctuaryOpened(command.text or respite.place)
        case "change_trait" if command.trait or command.text:
            if command.trait is None and hero.sheet.traits:
                raise invalid("'{field}' is missing", field="trait")
            old = None if command.trait is None else find_trait(hero, command.trait)
            yield TraitChanged(hero.id, old, command.text)


@follows.register
def corruption_healed(
    purpose: Cleansing, game: Game, result: Result, turn: Turn
) -> Iterator[Event]:
    if result.outcome != "failure":
        healed = game.house_rules.heal_corruption[result.outcome]
        yield from change(result.hero, "shadow", -healed, "undertaking")


@chapter.effect
def undertaken(game: Game, event: Undertaken) -> None:
    current_respite(game).undertaken.setdefault(event.hero, []).append(event.undertaking)


@chapter.effect
def living_raised(game: Game, event: LivingRaised) -> None:
    hero = game.characters[event.hero]
    hero.sheet = structs.replace(hero.sheet, standard_of_living=event.standard_of_living)


@chapter.effect
def trait_changed(game: Game, event: TraitChanged) -> None:
    hero = game.characters[event.hero]
    kept = [trait for trait in hero.sheet.traits if trait != event.old]
    hero.sheet = structs.replace(hero.sheet, traits=(*kept, *filter(None, [event.new])))


@chapter.effect
def sanctuary_opened(game: Game, event: SanctuaryOpened) -> None:
    if event.place not in game.sanctuaries:
        game.sanctuaries.append(event.place)
