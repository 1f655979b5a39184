"""The Shadow: tests, misdeeds, scars and madness."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring_2e.heroes import Cause, HeroRetired
from rollbook_events.one_ring_2e.purposes import ShadowTest
from rollbook_events.one_ring_2e.shadow import (
    BoutOfMadness,
    HardenWill,
    MadnessStruck,
    Misdeed,
    MisdeedDone,
    WillHardened,
)
from rollbook_events.one_ring_2e.terms import Source
from rollbook_events.ring.fields import MAX_LINES
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.ratings import is_overshadowed
from rollbook_rules.one_ring_2e.rolls import (
    CALLS,
    Circumstances,
    Result,
    attempt,
    circumstances,
    follows,
    make,
)
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.company import able_hero, active_hero, ids, named_heroes

TESTED_BY: dict[Source, str] = {"dread": "valour", "greed": "wisdom", "sorcery": "wisdom"}

chapter = Chapter[Game]()
chapter.records(MisdeedDone, WillHardened)


def gain_shadow(game: Game, hero: Hero, points: int, cause: Cause) -> Iterator[Event]:
    """With no test. Whoever reaches the cap with all their flaws is lost."""
    before = hero.shadow
    if hero.active:
        yield from change(game, hero, "shadow", points, cause)
    is_far_gone = len(hero.sheet.flaws) >= game.house_rules.most_flaws
    if hero.shadow > before and is_overshadowed(hero) and is_far_gone:
        yield HeroRetired(hero.id, lost=True)


def test_shadow(
    game: Game, hero: Hero, source: Source, points: int, turn: Turn, *, at_once: bool
) -> Iterator[Event]:
    """The test is rolled `at_once`, or else owed. Whoever cannot roll gains all the points."""
    purpose, skill = ShadowTest(source, points), TESTED_BY[source]
    if not hero.able:
        yield from gain_shadow(game, hero, points, source)
    elif at_once:
        yield from make(game, attempt(game, hero, skill, None, purpose), turn)
    else:
        call = RollOwed(character=hero.id, roll=skill, purpose=purpose)
        yield from CALLS.call(game, [call], turn)


@circumstances.register
def shadow_faced(purpose: ShadowTest, game: Game, hero: Hero) -> Circumstances:
    return Circumstances(aspect=purpose.source)


@follows.register
def shadow_tested(purpose: ShadowTest, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    points = max(0, purpose.points - (0 if result.excused else result.successes))
    yield from gain_shadow(game, result.hero, points, purpose.source)


def grieve_for(game: Game, focus: Hero) -> Iterator[Event]:
    """A hero has been wounded, badly harmed or has gone mad: those whose focus they are suffer."""
    rules = game.house_rules
    for hero in game.company:
        if hero.focus == focus.id and not rules.solo:
            yield from gain_shadow(game, hero, rules.focus_shadow, "focus")


def change_scars(game: Game, hero: Hero, scars: int, cause: Cause) -> Iterator[Event]:
    """A scar is a point of Shadow too."""
    before = hero.scars
    if scars > 0:
        yield from gain_shadow(game, hero, scars, cause)
    yield from change(game, hero, "scars", min(scars, hero.shadow - before), cause)
    if scars < 0:
        yield from change(game, hero, "shadow", hero.scars - before, cause)


@chapter.rule
def misdeed(game: Game, command: Misdeed, turn: Turn) -> Iterator[Event]:
    heroes = named_heroes(game, command.heroes)
    yield MisdeedDone(ids(heroes))
    for hero in heroes:
        yield from gain_shadow(game, hero, command.shadow, "misdeed")
        yield from change_scars(game, hero, int(command.scar), "misdeed")


@chapter.rule
def harden_will(game: Game, command: HardenWill, turn: Turn) -> Iterator[Event]:
    hero = able_hero(game, command.hero)
    if is_overshadowed(hero):
        raise against_rules("only a bout of madness can help {hero} now", hero=hero.name)
    if hero.shadow == hero.scars:
        raise against_rules("{hero} has no Shadow but scars", hero=hero.name)
    yield WillHardened(hero.id)
    yield from change(game, hero, "scars", 1, "hardening")
    yield from change(game, hero, "shadow", -hero.shadow, "hardening")


def next_flaw(hero: Hero) -> str | None:
    return next((each for each in hero.sheet.shadow_path if each not in hero.sheet.flaws), None)


@chapter.rule
def bout_of_madness(game: Game, command: BoutOfMadness, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    if not is_overshadowed(hero):
        raise against_rules("madness comes only when Shadow reaches maximum Hope")
    if hero.shadow == hero.scars:
        raise against_rules("{hero} has no Shadow but scars", hero=hero.name)
    if not (flaw := (command.flaw or "").strip() or next_flaw(hero)):
        raise invalid("'{field}' is missing", field="flaw")
    yield MadnessStruck(hero.id, flaw)
    yield from change(game, hero, "shadow", -hero.shadow, "madness")
    yield from grieve_for(game, hero)


@chapter.effect
def madness_struck(game: Game, event: MadnessStruck) -> None:
    hero = game.characters[event.hero]
    hero.sheet = structs.replace(hero.sheet, flaws=(*hero.sheet.flaws, event.flaw)[-MAX_LINES:])
