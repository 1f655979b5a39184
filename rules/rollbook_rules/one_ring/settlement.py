"""What the table is waiting for: answering it, settling it, and carrying on afterwards."""

from collections.abc import Callable, Iterator
from types import NoneType

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat import EndCombat
from rollbook_events.one_ring.combat_events import FoeSpared
from rollbook_events.one_ring.journey import HazardDismissed, ResolveHazard
from rollbook_events.one_ring.purposes import Corruption, FatigueTest, Fear, Interaction, Protection
from rollbook_events.one_ring.rolls import SECRET_SKILL, Choose, MoveOn, RollWaived, Settle
from rollbook_rules import Chapter, Proposal, Turn, find_character
from rollbook_rules.one_ring import (
    blind_rolls,
    encounter,
    fellowship,
    hazards,
    journey,
    rolls,
    traits,
)
from rollbook_rules.one_ring.combat import blows, foe_rolls, onset, rounds
from rollbook_rules.one_ring.conditions import can_spend_hope, is_able
from rollbook_rules.one_ring.debts import (
    BlindRoll,
    DebtOfPlay,
    FoeProtection,
    Hazard,
    HopeOffer,
    KnockbackOffer,
    RollOwed,
    TraitRequest,
)
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.combat.board import current_combat, find_foe
from rollbook_rules.ring.pool import HopeRequest

_HARMLESS = (NoneType, Fear, Corruption, FatigueTest, Interaction)
"""Rolls that can be owed by the hundred. None fells a hero, so nobody need be looked over."""

chapter = Chapter[Game]()


@chapter.afterwards
def carry_on(game: Game, turn: Turn) -> Iterator[Event]:
    """Do whatever no longer needs anyone's word."""
    if game.pending:
        yield from _excuse_the_senseless(game, turn)
    if game.combat or game.journey:
        yield from _move_ventures_on(game, turn)


def _excuse_the_senseless(game: Game, turn: Turn) -> Iterator[Event]:
    """A secret call is left owed by a public blow, which would otherwise tell of it."""
    spares = turn.audience is None and turn.corrected("shared.secrets_follow_their_causes")
    while game.pending and (debt := next(_owed_by_the_senseless(game, spares), None)):
        if debt.secret:
            yield RollWaived(debt.character, SECRET_SKILL)
        else:
            yield from rolls.waive(game, debt, turn)


def _move_ventures_on(game: Game, turn: Turn) -> Iterator[Event]:
    yield from rounds.carry_on(game, turn)
    yield from journey.carry_on(game, turn)


def _owed_by_the_senseless(game: Game, only_open: bool) -> Iterator[RollOwed]:
    debts = (debt for debt in game.owed(RollOwed) if not (only_open and debt.secret))
    return (debt for debt in debts if not is_able(game.characters[debt.character]))


def offers_to(game: Game, hero_id: str) -> list[HopeOffer | KnockbackOffer]:
    offers = (debt for debt in game.pending if isinstance(debt, HopeOffer | KnockbackOffer))
    return [offer for offer in offers if offer.character == hero_id]


@chapter.rule
def choose(game: Game, command: Choose, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    offer = next(iter(offers_to(game, hero.id)), None)
    if offer is None:
        raise against_rules("{hero} has no offer to answer", hero=hero.name)
    if command.accept and isinstance(offer, HopeOffer) and not can_spend_hope(hero):
        raise against_rules("{hero} cannot spend Hope now", hero=hero.name)
    yield from _settle_one(game, offer, turn, accept=command.accept, waive=False)


@chapter.rule
def settle(game: Game, command: Settle, turn: Turn) -> Iterator[Event]:
    held = game.owed(BlindRoll)

    def is_meant(debt: DebtOfPlay) -> bool:
        # What comes of a blind roll that is only now made waits, as if its player had made it.
        if isinstance(debt, BlindRoll) and not any(debt is each for each in held):
            return False
        is_fight = isinstance(debt, Hazard) and debt.shown_by is None
        return command.hero in (None, debt.character) and (command.waive or not is_fight)

    if command.hero is not None:
        find_character(game, command.hero)
    yield from settle_all(game, is_meant, turn, accept=command.accept, waive=command.waive)
    if command.hero is None and game.combat and game.combat.step == "approach":
        yield from onset.settle_approach(game, game.combat)


def settle_all(
    game: Game, is_meant: Callable[[DebtOfPlay], bool], turn: Turn, *, accept: bool, waive: bool
) -> Iterator[Event]:
    """Settle these debts, and any of their kind that come of doing so."""
    while debt := _next_to_settle(game, is_meant):
        is_harmless = isinstance(debt, RollOwed | HopeOffer) and isinstance(debt.purpose, _HARMLESS)
        yield from _settle_one(game, debt, turn, accept=accept, waive=waive)
        if not is_harmless:
            yield from _excuse_the_senseless(game, turn)
        yield from _move_ventures_on(game, turn)


def _next_to_settle(game: Game, is_meant: Callable[[DebtOfPlay], bool]) -> DebtOfPlay | None:
    """What a roll has already brought comes before the next roll, which it may change."""
    for debt in [each for each in game.pending if type(each) is not RollOwed]:
        if not isinstance(debt, Proposal) and is_meant(debt):
            return debt
    for debt in game.pending:
        if isinstance(debt, RollOwed) and is_meant(debt):
            return rolls.oldest_debt(game, debt.character, debt.roll)
    return None


def _settle_one(
    game: Game, debt: DebtOfPlay, turn: Turn, *, accept: bool, waive: bool
) -> Iterator[Event]:
    match debt:
        case RollOwed() if waive:
            yield from rolls.waive(game, debt, turn)
        case RollOwed():
            yield from rolls.make(game, rolls.owed_attempt(game, debt), turn)
        case HopeOffer():
            affordable = can_spend_hope(game.characters[debt.character])
            yield from rolls.answer_offer(game, debt, accept and affordable, turn)
        case BlindRoll():
            yield from blind_rolls.chapter.rule_on(game, debt.character, not waive, turn)
        case KnockbackOffer():
            yield from blows.answer_knockback(game, debt, accept, turn)
        case TraitRequest():
            yield from traits.rule_on(game, debt.proposal, accept, turn)
        case HopeRequest():
            yield from fellowship.close_request(game, debt, granted=accept)
        case _:
            yield from _settle_for_game_master(game, debt, turn, waive=waive)


def _settle_for_game_master(
    game: Game, debt: Hazard | FoeProtection, turn: Turn, *, waive: bool
) -> Iterator[Event]:
    if isinstance(debt, FoeProtection):
        foe = find_foe(game, debt.foe)
        spared = [FoeSpared(foe.id, foe.name)]
        yield from spared if waive else foe_rolls.test_protection(game, foe, debt.injury, turn)
    elif waive:
        yield HazardDismissed(hazards.oldest_hazard(game).test)
    else:
        yield from hazards.resolve_hazard(game, ResolveHazard(), turn)


@chapter.rule
def move_on(game: Game, command: MoveOn, turn: Turn) -> Iterator[Event]:
    if game.combat:
        yield from rounds.move_on(game, game.combat)
    elif game.encounter and game.encounter.step != "interaction":
        yield from encounter.begin_interaction(game.encounter)
    else:
        raise against_rules("there is no step to move on from")


@chapter.rule
def end_combat(game: Game, command: EndCombat, turn: Turn) -> Iterator[Event]:
    """A blow that has hit a hero still lands, with the usual answers."""
    combat = current_combat(game)
    while turn.corrected("blows_outlast_combat"):
        if debt := _next_to_settle(game, _holds_back_a_blow):
            yield from _settle_one(game, debt, turn, accept=False, waive=False)
        elif combat.blows:
            yield from blows.land_next(game, combat, turn)
        else:
            break
    yield from rounds.end(game, combat)


def _holds_back_a_blow(debt: DebtOfPlay) -> bool:
    purpose = getattr(debt, "purpose", None)
    return isinstance(debt, KnockbackOffer) or isinstance(purpose, Protection)
