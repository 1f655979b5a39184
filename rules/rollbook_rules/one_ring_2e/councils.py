"""Councils and skill endeavours: successes against a Resistance, within a limit of attempts."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.councils import (
    BeginCouncil,
    BeginEndeavour,
    CompanyIntroduced,
    CouncilBegan,
    CouncilEnded,
    CouncilScored,
    EndCouncil,
    EndeavourBegan,
    EndeavourEnded,
    EndeavourScored,
    EndEndeavour,
    Introduce,
)
from rollbook_events.one_ring_2e.terms import SEVERITIES, SKILLS
from rollbook_events.one_ring_2e.venture_purposes import (
    CouncilPurpose,
    Interaction,
    Introduction,
    Labour,
)
from rollbook_events.one_ring_2e.venture_terms import ATTITUDES, REQUESTS, RISKS, TIMES, Ending
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.abilities import end_scene
from rollbook_rules.one_ring_2e.rest import check_not_during
from rollbook_rules.one_ring_2e.rolls import Attempt, Circumstances, Result, circumstances, follows
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.ventures import Council, Effort, Endeavour
from rollbook_rules.one_ring_2e.wounds import suffer
from rollbook_rules.ring.company import able_hero, ids

FOR_INTRODUCTIONS = ("awe", "courtesy", "riddle")

S = TypeVar("S", CouncilScored, EndeavourScored)

chapter = Chapter[Game]()


def purpose_of(
    game: Game, hero: Hero, skill: str, unknown: Collection[str] = ()
) -> Interaction | Labour | None:
    """What a skill roll counts for. It is no part of a venture that is `unknown` to its roller."""
    known = [venture for venture in game.underway if venture not in unknown]
    if "combat" in known or skill not in SKILLS.ids:
        return None
    if "council" in known and hero.id in (council := current_council(game)).heroes:
        return Interaction() if council.limit else None
    if "endeavour" in known and hero.id in (endeavour := current_endeavour(game)).heroes:
        return Labour() if skill in (endeavour.skills or SKILLS.ids) else None
    return None


def _present(game: Game, hero_ids: tuple[str, ...], turn: Turn) -> tuple[str, ...]:
    """Unless some are named, all who can be, but for those of players outside a limited scene."""
    named = [able_hero(game, hero_id) for hero_id in dict.fromkeys(hero_ids)]
    inside = {None, *(turn.members if turn.scene_audience is None else turn.scene_audience)}
    at_hand = [hero for hero in game.company if hero.able and turn.player_of(hero) in inside]
    if not (heroes := named or at_hand):
        raise against_rules("there is no hero to take part")
    return ids(heroes)


def _scored(kind: type[S], effort: Effort, result: Result) -> S:
    successes, attempts = effort.successes + result.successes, effort.attempts + 1
    return kind(result.successes, successes, effort.resistance, attempts, effort.limit)


# Councils


def current_council(game: Game) -> Council:
    if game.council is None:
        raise against_rules("no council is under way")
    return game.council


@chapter.rule
def begin_council(game: Game, command: BeginCouncil, turn: Turn) -> Iterator[Event]:
    resistance = game.house_rules.resistance[REQUESTS.read(command.request)]
    attitude = ATTITUDES.read(command.attitude)
    check_not_during(game, "combat", "council")
    yield CouncilBegan(command.hosts, resistance, attitude, _present(game, command.heroes, turn))


def awaits_introduction(game: Game) -> bool:
    council = game.council
    return bool(council and not (council.limit or game.combat or game.at_stake(Introduction)))


def purpose_of_call(
    game: Game, hero: Hero, skill: str, *, alone: bool
) -> CouncilPurpose | Labour | None:
    """To call on one hero for a skill that suits it is to name the spokesperson."""
    is_apt = alone and skill in FOR_INTRODUCTIONS and awaits_introduction(game)
    if is_apt and hero.id in current_council(game).heroes:
        return Introduction()
    return purpose_of(game, hero, skill)


def introduction_of(game: Game, command: Introduce) -> Attempt:
    hero, council = able_hero(game, command.hero), current_council(game)
    check_not_during(game, "combat")
    if council.limit or game.at_stake(Introduction):
        raise against_rules("the company has been introduced")
    if hero.id not in council.heroes:
        raise against_rules("{hero} is not at the council", hero=hero.name)
    skill = SKILLS.read(command.skill)
    return rolls.attempt(game, hero, skill, command.tn, Introduction(), command)


@chapter.rule
def introduce(game: Game, command: Introduce, turn: Turn) -> Iterator[Event]:
    yield from rolls.make(game, introduction_of(game, command), turn)


@circumstances.register
def as_spokesperson(purpose: Introduction, game: Game, hero: Hero) -> Circumstances:
    return Circumstances(supporters=current_council(game).heroes)


@follows.register
def introduced(purpose: Introduction, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    rules, attempts = game.house_rules, current_council(game).resistance
    if rules.council_limit == "fixed":
        attempts = rules.fixed_attempts["failure" if result.failed else "success"]
    yield CompanyIntroduced(attempts + result.icons, not result.failed)


@circumstances.register
def before_the_hosts(purpose: Interaction, game: Game, hero: Hero) -> Circumstances:
    council = current_council(game)
    dice = game.house_rules.attitude_dice[council.attitude]
    return Circumstances(dice=dice, supporters=council.heroes)


@follows.register
def interacted(purpose: Interaction, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    """A roll that was waived is no attempt."""
    council = current_council(game)
    if result.roll:
        yield _scored(CouncilScored, council, result)
    if council.is_won or council.is_out_of_time:
        yield from _close(game, council, "won" if council.is_won else _lost(council))


def _lost(council: Council) -> Ending:
    return "disaster" if council.precarious or not council.successes else "lost"


def _close(game: Game, council: Council, ending: Ending) -> Iterator[Event]:
    yield CouncilEnded(council.hosts, ending)
    yield from end_scene(game)


@chapter.rule
def end_council(game: Game, command: EndCouncil, turn: Turn) -> Iterator[Event]:
    council = current_council(game)
    yield from _close(game, council, _lost(council) if command.failed else "dropped")


@chapter.effect
def council_began(game: Game, event: CouncilBegan) -> None:
    game.council = Council(**structs.asdict(event))


@chapter.effect
def company_introduced(game: Game, event: CompanyIntroduced) -> None:
    council = current_council(game)
    council.limit, council.precarious = event.limit, not event.passed


@chapter.effect
def council_scored(game: Game, event: CouncilScored) -> None:
    council = current_council(game)
    council.successes, council.attempts = event.successes, event.attempts


@chapter.effect
def council_ended(game: Game, event: CouncilEnded) -> None:
    game.council = None
    game.forget(game.at_stake(CouncilPurpose))


# Endeavours


def current_endeavour(game: Game) -> Endeavour:
    if game.endeavour is None:
        raise against_rules("no endeavour is under way")
    return game.endeavour


@chapter.rule
def begin_endeavour(game: Game, command: BeginEndeavour, turn: Turn) -> Iterator[Event]:
    spare = game.house_rules.spare_attempts[TIMES.read(command.time)] if command.time else None
    check_not_during(game, "combat", "council", "endeavour")
    yield EndeavourBegan(
        goal=command.goal,
        resistance=command.resistance,
        limit=None if spare is None else command.resistance + spare,
        risk=RISKS.read(command.risk),
        severity=SEVERITIES.read(command.severity),
        skills=tuple(dict.fromkeys(map(SKILLS.read, command.skills))),
        heroes=_present(game, command.heroes, turn),
    )


@circumstances.register
def among_the_labourers(purpose: Labour, game: Game, hero: Hero) -> Circumstances:
    return Circumstances(supporters=current_endeavour(game).heroes)


@follows.register
def laboured(purpose: Labour, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    endeavour = current_endeavour(game)
    if result.roll:
        yield _scored(EndeavourScored, endeavour, result)
    if result.failed and endeavour.risk == "hazardous":
        yield from suffer(game, result.hero, "other", endeavour.severity, turn)
    if result.failed and endeavour.risk == "foolish":
        yield EndeavourEnded(endeavour.goal, "disaster")
    elif endeavour.is_won or endeavour.is_out_of_time:
        yield EndeavourEnded(endeavour.goal, "won" if endeavour.is_won else "lost")


@chapter.rule
def end_endeavour(game: Game, command: EndEndeavour, turn: Turn) -> Iterator[Event]:
    yield EndeavourEnded(current_endeavour(game).goal, "lost" if command.failed else "dropped")


@chapter.effect
def endeavour_began(game: Game, event: EndeavourBegan) -> None:
    game.endeavour = Endeavour(**structs.asdict(event))


@chapter.effect
def endeavour_scored(game: Game, event: EndeavourScored) -> None:
    endeavour = current_endeavour(game)
    endeavour.successes, endeavour.attempts = event.successes, event.attempts


@chapter.effect
def endeavour_ended(game: Game, event: EndeavourEnded) -> None:
    game.endeavour = None
    game.forget(game.at_stake(Labour))
