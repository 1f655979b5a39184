"""What the table is waiting for, with the buttons that answer it. Everyone reads it."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events.one_ring.combat import FoeRoll
from rollbook_events.one_ring.fellowship import Consent
from rollbook_events.one_ring.journey import DismissHazard, ResolveHazard
from rollbook_events.one_ring.rolls import Choose, RuleOnTrait
from rollbook_events.one_ring.terms import ROLES
from rollbook_projections import Action, Pending, Words, buttons
from rollbook_projections.one_ring.turns import turns
from rollbook_projections.one_ring.ventures import hazard_roles
from rollbook_projections.ring.pool import votes
from rollbook_rules.one_ring.conditions import can_spend_hope
from rollbook_rules.one_ring.debts import (
    AnyDebt,
    FoeProtection,
    Hazard,
    HopeOffer,
    KnockbackOffer,
    RollOwed,
    TraitRequest,
)
from rollbook_rules.one_ring.defaults import is_private, roll_for
from rollbook_rules.one_ring.hazards import oldest_hazard
from rollbook_rules.one_ring.settlement import offers_to
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.pool import HopeRequest


def pending(game: Game, words: Words) -> list[Pending]:
    """A debt has buttons only when it is the one that they would settle."""
    debts = [each.about(debt) for debt in game.pending for each in _described(game, debt, words)]
    return [*debts, *turns(game, words)]


def _described(game: Game, debt: AnyDebt, words: Words) -> Iterator[Pending]:
    match debt:
        case RollOwed():
            yield _roll(game, debt, words)
        case HopeOffer() | KnockbackOffer():
            yield _offer(game, debt, words)
        case TraitRequest(character=hero):
            answers = buttons(words, allow=RuleOnTrait(hero, True), refuse=RuleOnTrait(hero, False))
            yield Pending(kind="trait", text=words.tell(debt.proposal), answers=answers)
        case HopeRequest():
            yield from votes(game, debt, Consent, words)
        case Hazard():
            yield from _hazard(game, debt, words)
        case FoeProtection() if game.combat:
            foe = game.combat.foes[debt.foe].name
            text = words.say("foe_owes_protection", foe=foe, injury=debt.injury)
            answers = buttons(words, roll=FoeRoll(debt.foe, "protection"))
            yield Pending(kind="foe_protection", text=text, answers=answers)


def _roll(game: Game, debt: RollOwed, words: Words) -> Pending:
    hero, answers = debt.character, []
    if roll := roll_for(game, debt):
        answers = buttons(words, roll=roll)
        with_bonus = structs.replace(roll, bonus_dice=1)
        has_bonus = game.venture and game.venture.bonus_dice.get(hero)
        if has_bonus and game.house_rules.bonus_dice_a_roll:
            answers += buttons(words, roll_with_bonus=with_bonus)
    text = words.say("owes_secret_call" if debt.secret else "owes_roll", call=debt)
    return Pending(kind="roll", text=text, character=hero, answers=answers)


def _offer(game: Game, offer: HopeOffer | KnockbackOffer, words: Words) -> Pending:
    hero = offer.character
    if isinstance(offer, KnockbackOffer):
        kind, text = "knockback", words.say("may_fall_back", hero=hero, points=offer.halved)
        answers = buttons(words, fall_back=Choose(hero, True), stand_firm=Choose(hero, False))
    else:
        skill = None if offer.secret else offer.roll.skill
        kind, text = "hope", words.say("may_spend_hope", hero=hero, skill=skill)
        yes, no = (Choose(hero, accept, secret=is_private(game, offer)) for accept in (True, False))
        answers = buttons(words, spend_hope=yes) if can_spend_hope(game.characters[hero]) else []
        answers += buttons(words, keep_hope=no)
    is_next = offer is offers_to(game, hero)[0]
    return Pending(kind=kind, text=text, character=hero, answers=answers if is_next else [])


def _hazard(game: Game, hazard: Hazard, words: Words) -> Iterator[Pending]:
    roles = [
        Action.of(each.label, ResolveHazard(each.value))
        for each in hazard_roles(game, words, ROLES.ids)
    ]
    answers = buttons(words, dismiss=DismissHazard())
    if hazard.shown_by:
        answers = (roles if hazard.chooser else buttons(words, resolve=ResolveHazard())) + answers
    text = words.say("hazard_waits", hazard=hazard)
    yield Pending(
        kind="hazard", text=text, answers=answers if hazard is oldest_hazard(game) else []
    )
    if hazard.chooser == "players" and hazard is oldest_hazard(game):
        for hero in {hero.player: hero.id for hero in game.company if hero.player}.values():
            yield Pending(kind="hazard_role", text=text, character=hero, answers=roles)
