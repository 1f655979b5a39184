"""Solo play, a house rule: the telling table, turns of fortune, and milestones."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_events.one_ring_2e.solo import (
    AskTellingTable,
    FortuneTurned,
    Milestone,
    MilestoneReached,
    TellingRolled,
)
from rollbook_events.one_ring_2e.venture_terms import LIKELIHOODS, Likelihood
from rollbook_events.ring.dice import EYE, RUNE
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.company import active_hero

chapter = Chapter[Game]()
chapter.records(TellingRolled, FortuneTurned, MilestoneReached)


def check_is_solo(game: Game) -> None:
    if not game.house_rules.solo:
        raise against_rules("only in solo play")


def means_yes(game: Game, likelihood: Likelihood, feat: int) -> bool:
    return feat == RUNE or (feat != EYE and feat >= game.house_rules.telling_table[likelihood])


@chapter.rule
def ask_telling_table(game: Game, command: AskTellingTable, turn: Turn) -> Iterator[Event]:
    check_is_solo(game)
    likelihood = LIKELIHOODS.read(command.likelihood)
    feat = turn.dice.roll(12)
    yield TellingRolled(likelihood, feat, means_yes(game, likelihood, feat), feat in (EYE, RUNE))


def fortune(game: Game, roll: Rolled) -> Iterator[Event]:
    """A rune on a success invites an event of fortune, and an Eye on a failure one of ill."""
    failed = roll.outcome == "failure"
    if game.house_rules.solo and roll.feat == (EYE if failed else RUNE):
        yield FortuneTurned(roll.hero, ill=failed)


@chapter.rule
def milestone(game: Game, command: Milestone, turn: Turn) -> Iterator[Event]:
    check_is_solo(game)
    hero, most = active_hero(game, command.hero), game.house_rules.milestone_points
    if not (worth := command.skill_points + command.adventure_points):
        raise invalid("give some 'skill_points' or 'adventure_points'")
    if worth > most:
        raise against_rules("a milestone is worth at most {limit} points in all", limit=most)
    yield MilestoneReached(hero.id)
    yield from change(game, hero, "skill_points", command.skill_points, "award")
    yield from change(game, hero, "adventure_points", command.adventure_points, "award")
