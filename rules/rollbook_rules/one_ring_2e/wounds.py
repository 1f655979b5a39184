"""Endurance, wounds and dying, and the other harms that a hero may come to."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.health import (
    ConditionEnded,
    ConditionGained,
    Harm,
    HarmRolled,
    MendingSet,
    SetCondition,
    SeverityRolled,
)
from rollbook_events.one_ring_2e.heroes import Cause, HeroRetired, ScoreChanged
from rollbook_events.one_ring_2e.terms import (
    AFFLICTIONS,
    PERILS,
    SEVERITIES,
    Affliction,
    Peril,
    Severity,
)
from rollbook_events.rejection import Term
from rollbook_events.ring.dice import EYE, RUNE, Keep
from rollbook_rules import HOUR, Chapter, Turn, find_character
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.ratings import is_wounded
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.shadow import grieve_for
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.company import active_hero, named_heroes
from rollbook_rules.ring.dice import throw_feat

_KEPT_FOR: dict[Severity, Keep | None] = {"moderate": "better", "severe": None, "grievous": "worse"}

chapter = Chapter[Game]()
chapter.records(SeverityRolled, HarmRolled)


def afflict(hero: Hero, condition: Affliction) -> Iterator[Event]:
    if hero.active and condition not in hero.afflictions:
        yield ConditionGained(hero.id, condition)


def relieve(hero: Hero, *conditions: Affliction) -> Iterator[Event]:
    for condition in conditions:
        if condition in hero.afflictions:
            yield ConditionEnded(hero.id, condition)


def change_endurance(game: Game, hero: Hero, points: int, cause: Cause) -> Iterator[Event]:
    """At 0 a hero is unconscious. The dying regain nothing until they are saved."""
    if points > 0 and "dying" in hero.afflictions:
        return
    yield from change(game, hero, "endurance", points, cause)
    if points > 0:
        yield from relieve(hero, "unconscious")


def wound(game: Game, hero: Hero, turn: Turn) -> Iterator[Event]:
    """A first wound rolls its severity. A second means dying."""
    if not hero.active:
        return
    if is_wounded(hero):
        yield from start_dying(game, hero)
    else:
        yield ConditionGained(hero.id, "wounded")
        feat = turn.dice.roll(12)
        yield SeverityRolled(hero.id, feat)
        if feat == EYE:
            yield from start_dying(game, hero)
        else:
            light = game.house_rules.hours_for["light_wound"]
            yield MendingSet(hero.id, light if feat == RUNE else feat * 24)
    yield from grieve_for(game, hero)


def start_dying(game: Game, hero: Hero) -> Iterator[Event]:
    if hero.active and "dying" not in hero.afflictions:
        yield from change(game, hero, "endurance", -hero.endurance, "harm")
        yield ConditionGained(hero.id, "dying", game.house_rules.hours_for["dying"])


def hours_to_mend(game: Game, hero: Hero) -> int:
    return max(0, -((game.clock - hero.mends_at) // HOUR)) if is_wounded(hero) else 0


def days_to_mend(game: Game, hero: Hero) -> int:
    return -(-hours_to_mend(game, hero) // 24)


def save(game: Game, hero: Hero, days_removed: int = 0) -> Iterator[Event]:
    """Bring a hero back from dying. A wound of theirs is then the slower to mend."""
    yield ConditionEnded(hero.id, "dying")
    if is_wounded(hero):
        hours = hours_to_mend(game, hero) + 24 * (game.house_rules.dying_days - days_removed)
        yield MendingSet(hero.id, max(24, hours), treated=True)


def suffer(
    game: Game, hero: Hero, source: Peril, severity: Severity, turn: Turn
) -> Iterator[Event]:
    """Lose the number on a feat die: nothing on the rune, and everything on the Eye."""
    feat, discarded = throw_feat(turn.dice, _KEPT_FOR[severity])
    yield HarmRolled(hero.id, source, severity, feat, discarded)
    if feat == RUNE:
        yield from relieve(hero, "poisoned") if source == "poison" else ()
        return
    if source == "poison" and not _is_as_poisoned(hero, severity):
        yield ConditionGained(hero.id, "poisoned", severity=severity)
    yield from change_endurance(game, hero, -(hero.endurance if feat == EYE else feat), "harm")
    if hero.endurance or "dying" in hero.afflictions:
        return
    if source in ("falling", "fire"):
        yield from wound(game, hero, turn)
    elif source != "other":
        yield from start_dying(game, hero)
        yield from grieve_for(game, hero)


def _is_as_poisoned(hero: Hero, severity: Severity) -> bool:
    order = SEVERITIES.ids.index
    return "poisoned" in hero.afflictions and order(hero.poison) >= order(severity)


@chapter.rule
def harm(game: Game, command: Harm, turn: Turn) -> Iterator[Event]:
    source, severity = PERILS.read(command.source), SEVERITIES.read(command.severity)
    for hero in named_heroes(game, command.heroes):
        yield from suffer(game, hero, source, severity, turn)


@chapter.rule
def set_condition(game: Game, command: SetCondition, turn: Turn) -> Iterator[Event]:
    condition = AFFLICTIONS.read(command.condition)
    if command.lift:
        yield from _lift(game, find_character(game, command.hero), condition)
        return
    hero = active_hero(game, command.hero)
    if condition == "wounded" and "dying" not in hero.afflictions:
        yield from wound(game, hero, turn)
    elif condition in hero.afflictions:
        raise against_rules("{name} is already {text}", name=hero.name, text=Term(condition))
    else:
        yield from start_dying(game, hero) if condition == "dying" else afflict(hero, condition)
        if condition in ("dying", "dead"):
            yield from grieve_for(game, hero)


def _lift(game: Game, hero: Hero, condition: Affliction) -> Iterator[Event]:
    if condition not in hero.afflictions:
        raise against_rules(
            "there is no lasting '{condition}' to lift from {hero}",
            condition=Term(condition),
            hero=hero.name,
        )
    if condition != "dying":
        yield ConditionEnded(hero.id, condition)
    if condition in ("dying", "dead") and "dying" in hero.afflictions:
        yield from save(game, hero)


@chapter.effect
def condition_gained(game: Game, event: ConditionGained) -> None:
    hero, condition = game.characters[event.hero], event.condition
    if condition not in hero.afflictions:
        hero.afflictions.append(condition)
    if condition == "wounded":
        hero.mends_at, hero.treated, hero.treatable_at, hero.wakes_at = game.clock, False, 0, None
    elif condition == "poisoned":
        hero.poison, hero.curable_at = event.severity or "moderate", 0
    elif condition == "dying":
        hero.dies_at, hero.wakes_at = game.clock + event.hours * HOUR, None
        hero.treatable_at, hero.tried_by = 0, []
    elif condition == "dead":
        _withdraw(game, hero)


@chapter.effect
def hero_retired(game: Game, event: HeroRetired) -> None:
    hero = game.characters[event.hero]
    hero.retired, hero.lost = True, event.lost
    _withdraw(game, hero)


def _withdraw(game: Game, hero: Hero) -> None:
    """A hero who dies or retires owes nothing more. Their rolls are waived, so ventures go on."""
    game.forget(
        debt for debt in game.pending if debt.character == hero.id and type(debt) is not RollOwed
    )
    game.offers = [offer for offer in game.offers if hero.id not in (offer.hero, offer.companion)]


@chapter.effect
def condition_ended(game: Game, event: ConditionEnded) -> None:
    hero = game.characters[event.hero]
    hero.afflictions.remove(event.condition)
    if event.condition == "wounded":
        hero.treated = False
    if event.condition == "dying" or (event.condition == "wounded" and hero.wakes_at is None):
        _wake_later(game, hero)


@chapter.effect
def endurance_changed(game: Game, event: ScoreChanged) -> None:
    if event.score == "endurance":
        hero = game.characters[event.hero]
        hero.wakes_at = None
        if not is_wounded(hero):
            _wake_later(game, hero)


def _wake_later(game: Game, hero: Hero) -> None:
    if hero.endurance == 0 and "dying" not in hero.afflictions:
        hero.wakes_at = game.clock + game.house_rules.hours_for["waking"] * HOUR


@chapter.effect
def mending_set(game: Game, event: MendingSet) -> None:
    hero = game.characters[event.hero]
    hero.mends_at, hero.treated = game.clock + event.hours * HOUR, event.treated
