"""The Eye, a house rule: Eye Awareness rises until the company is found.

It rises with no event of its own, so no entry tells a player of a secret roll's Eye.
"""

import re
from collections.abc import Iterator

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring_2e.eye import AdjustEye, CompanyFound, EyeAdjusted, Revelation
from rollbook_events.one_ring_2e.growth import FellowshipPhaseOpened
from rollbook_events.one_ring_2e.heroes import ScoreChanged
from rollbook_events.one_ring_2e.house_rules import SecondEditionRules
from rollbook_events.one_ring_2e.journey import Marched
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_events.one_ring_2e.venture_terms import HUNTS, REGIONS
from rollbook_events.ring.dice import EYE
from rollbook_events.vocabulary import plain
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.state import Game, Hero

chapter = Chapter[Game]()


def awareness(game: Game) -> int:
    if game.eye.awareness is not None:
        return game.eye.awareness
    rules = game.house_rules
    people = max((_for_people(rules, hero) for hero in game.company), default=0)
    return people + sum(_for_fame(rules, hero) for hero in game.company)


def _for_people(rules: SecondEditionRules, hero: Hero) -> int:
    culture = _words(hero.sheet.culture or "")
    return max((n for word, n in rules.eye_peoples.items() if _words(word) <= culture), default=0)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", plain(text)))


def _for_fame(rules: SecondEditionRules, hero: Hero) -> int:
    sheet, fame = hero.sheet, rules.eye_fame
    gear = (*sheet.weapons, sheet.armour, sheet.helm, sheet.shield)
    famous = sum(1 for item in gear if item and item.magical and item.carried)
    return (sheet.valour >= fame["valour"]) * fame["valiant_hero"] + famous * fame["famous_gear"]


def threshold(game: Game) -> int:
    rules, eye = game.house_rules, game.eye
    return rules.hunt_threshold[eye.region] + sum(rules.hunt_modifiers[each] for each in eye.hunt)


def is_found(game: Game) -> bool:
    """Once the threshold is reached, a safer land does not put the episode off."""
    is_watched = game.house_rules.eye and not game.respite
    return is_watched and (game.eye.found or awareness(game) >= threshold(game))


def check_is_watching(game: Game) -> None:
    if not game.house_rules.eye:
        raise against_rules("only with the house rule 'eye'")
    if game.respite:
        raise against_rules("not in the fellowship phase")


@chapter.rule
def adjust_eye(game: Game, command: AdjustEye, turn: Turn) -> Iterator[Event]:
    check_is_watching(game)
    region = REGIONS.read(command.region) if command.region else None
    hunt = None if command.hunt is None else tuple(dict.fromkeys(map(HUNTS.read, command.hunt)))
    if not (command.awareness or region or hunt is not None):
        raise invalid("give an 'awareness', a 'region' or a 'hunt'")
    turn.keep_secret()
    yield EyeAdjusted(command.awareness, region, hunt)


@chapter.rule
def revelation(game: Game, command: Revelation, turn: Turn) -> Iterator[Event]:
    check_is_watching(game)
    yield CompanyFound()


def _stir(game: Game, points: int) -> None:
    if game.house_rules.eye and not (game.combat or game.respite):
        game.eye.awareness = awareness(game) + points
        game.eye.found = is_found(game)


@chapter.effect
def eye_rolled(game: Game, event: Rolled) -> None:
    if event.feat == EYE:
        _stir(game, 1)


@chapter.effect
def shadow_gained(game: Game, event: ScoreChanged) -> None:
    if event.score == "shadow" and event.points > 0:
        _stir(game, event.points)


@chapter.effect
def land_entered(game: Game, event: Marched) -> None:
    game.eye.region = event.region
    game.eye.found = is_found(game)


@chapter.effect
def eye_adjusted(game: Game, event: EyeAdjusted) -> None:
    eye = game.eye
    eye.awareness = max(0, awareness(game) + event.awareness)
    eye.region = event.region or eye.region
    eye.hunt = eye.hunt if event.hunt is None else event.hunt
    eye.found = awareness(game) >= threshold(game)


@chapter.effect
def eye_turned_away(game: Game, event: CompanyFound | FellowshipPhaseOpened) -> None:
    game.eye.awareness, game.eye.found = None, False
