"""Traits: a success, a roll or a mark, with the game master's consent."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.one_ring.rolls import (
    InvokeTrait,
    RollCalled,
    RuleOnTrait,
    TraitProposed,
    TraitRuled,
)
from rollbook_events.one_ring.terms import TRAIT_USES
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.one_ring import encounter, marks, rolls
from rollbook_rules.one_ring.debts import RollOwed, TraitRequest
from rollbook_rules.one_ring.ratings import read_rollable
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.company import able_hero

chapter = Chapter[Game]()


def find_trait(hero: Hero, word: str) -> str:
    for trait in hero.sheet.traits:
        if plain(trait) == plain(word):
            return trait
    raise unknown("trait", word, hero.sheet.traits)


@chapter.rule
def invoke_trait(game: Game, command: InvokeTrait, turn: Turn) -> Iterator[Event]:
    proposal = _proposal(game, able_hero(game, command.hero), command, turn)
    if turn.by_game_master:
        yield from rule_on(game, proposal, True, turn)
    else:
        yield proposal


@chapter.rule
def rule_on_trait(game: Game, command: RuleOnTrait, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    requests = game.owed(TraitRequest, hero.id)
    if not requests:
        raise against_rules("{hero} has proposed no trait", hero=hero.name)
    yield from rule_on(game, requests[0].proposal, command.accept, turn)


def _proposal(game: Game, hero: Hero, command: InvokeTrait, turn: Turn) -> TraitProposed:
    trait, use = find_trait(hero, command.trait), TRAIT_USES.read(command.use)
    if use == "advancement":
        roll = hero.last_roll
        if roll and roll.secret:
            if not turn.by_game_master:
                raise Rejection("forbidden", "only a game master uses a trait on a secret roll")
            turn.keep_secret()
        if not roll or not marks.earns_mark(game, hero, roll.skill, roll.outcome, trait=True):
            raise against_rules("even with a trait, the latest roll earns no further mark")
        return TraitProposed(hero.id, trait, use, roll.skill, roll.outcome)
    if command.skill is not None:
        return TraitProposed(hero.id, trait, use, read_rollable(hero.sheet.arms, command.skill))
    # Everyone reads a proposal, so it never borrows the skill of a secret roll.
    debts = [debt for debt in game.owed(RollOwed, hero.id) if not debt.secret]
    if use == "success" and debts:
        return TraitProposed(hero.id, trait, use, debts[0].roll)
    raise invalid("'{field}' is missing", field="skill")


def rule_on(game: Game, proposal: TraitProposed, allowed: bool, turn: Turn) -> Iterator[Event]:
    hero, skill = game.characters[proposal.hero], proposal.skill
    yield TraitRuled(hero.id, proposal.trait, proposal.use, skill, allowed)
    if not allowed:
        return
    if proposal.outcome:
        if marks.earns_mark(game, hero, skill, proposal.outcome, trait=True):
            yield from marks.award(hero, skill)
    elif proposal.use == "roll":
        purpose = encounter.called_purpose(game, hero)
        yield RollCalled((hero.id,), skill, game.house_rules.target_number, purpose)
    elif debt := rolls.oldest_debt(game, hero.id, skill):
        yield from rolls.waive(game, debt, turn)
    elif purpose := encounter.purpose_of(game, hero, skill, overrule=True):
        yield from rolls.follows(purpose, game, rolls.Result(hero, skill, "success"), turn)


@chapter.effect
def trait_settled(game: Game, event: TraitProposed | TraitRuled) -> None:
    game.forget(game.owed(TraitRequest, event.hero))
    if isinstance(event, TraitProposed):
        game.pending.append(TraitRequest(character=event.hero, proposal=event))
