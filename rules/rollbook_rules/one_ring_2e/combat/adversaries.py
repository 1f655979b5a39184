"""Adversaries: their hidden sheets, and their fell abilities."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from rollbook_events import Event, invalid
from rollbook_events.one_ring_2e.adversaries import (
    Adversary,
    AdversaryDefined,
    DefineAdversary,
    FoeWeapon,
)
from rollbook_events.one_ring_2e.combat import FoeAbility
from rollbook_events.one_ring_2e.combat_events import FoeAbilityUsed, FoeChanged, FoeEffectsSpent
from rollbook_events.one_ring_2e.combat_terms import FOE_SPECIALS, ORDERS
from rollbook_events.one_ring_2e.terms import ROLLABLES
from rollbook_events.ring.sheet import PIECES
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.battlefield import Foe
from rollbook_rules.one_ring_2e.sheets import EFFECTS
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring import abilities, effects
from rollbook_rules.ring.combat.bestiary import check_room
from rollbook_rules.ring.combat.board import find_foe, standing_foe
from rollbook_rules.ring.sheets import check_distinct, check_size

chapter = Chapter[Game]()


@chapter.rule
def define_adversary(game: Game, command: DefineAdversary, turn: Turn) -> Iterator[Event]:
    check_room(game, command.adversary)
    sheet = sheet_of(command)
    turn.keep_secret()
    yield AdversaryDefined(command.adversary, sheet)


def sheet_of(command: DefineAdversary) -> Adversary:
    if (command.hate is None and command.resolve is None) or (command.hate and command.resolve):
        raise invalid("an adversary has either 'hate' or 'resolve'").at("hate")
    check_distinct(command.weapons, "weapons")
    weapons = tuple(
        structs.replace(each, special=tuple(dict.fromkeys(map(FOE_SPECIALS.read, each.special))))
        for each in command.weapons
    )
    reader = EFFECTS._replace(read_skill=partial(read_foe_skill, weapons))
    fields = {name: getattr(command, name) for name in Adversary.__struct_fields__}
    fields |= {
        "hate": command.hate or 0,
        "resolve": command.resolve or 0,
        "weapons": weapons,
        "abilities": reader.abilities(command.abilities),
        "effects": reader.effects(command.effects),
        "protection": ORDERS.read(command.protection),
        "notes": command.notes or None,
    }
    sheet = Adversary(**fields)
    check_size(sheet)
    return sheet


def weapon_called(weapons: Sequence[FoeWeapon], word: str) -> FoeWeapon | None:
    by_word = {plain(each.name or each.id): each for each in weapons}
    return (by_word | {plain(each.id): each for each in weapons}).get(plain(word))


def read_foe_skill(weapons: Sequence[FoeWeapon], word: str) -> str:
    """A foe rolls its weapons, and Protection, whose own id no weapon's name takes away."""
    if word != "protection" and (weapon := weapon_called(weapons, word)):
        return weapon.id
    if ROLLABLES.find(word) == "protection" or PIECES.find(word) == "armour":
        return "protection"
    raise unknown("skill", word, ["protection", *(each.id for each in weapons)])


@chapter.rule
def foe_ability(game: Game, command: FoeAbility, turn: Turn) -> Iterator[Event]:
    foe = standing_foe(game, command.foe)
    ability = abilities.ability_to_use(foe, command.ability, lambda cost: cost <= foe.hate)
    yield FoeAbilityUsed(foe.id, foe.name, ability.id, ability.name)
    if ability.cost:
        yield FoeChanged(foe.id, foe.name, hate=-ability.cost)


def spend_foe_effects(foe: Foe, occasion: effects.Occasion) -> Iterator[Event]:
    if places := effects.used_up(foe, occasion):
        yield FoeEffectsSpent(foe.id, places)


@chapter.effect
def adversary_defined(game: Game, event: AdversaryDefined) -> None:
    game.adversaries[event.adversary] = event.sheet


@chapter.effect
def foe_ability_used(game: Game, event: FoeAbilityUsed) -> None:
    foe = find_foe(game, event.foe)
    abilities.ready(foe, event.ability)
    foe.measured = False


@chapter.effect
def foe_effects_spent(game: Game, event: FoeEffectsSpent) -> None:
    foe = find_foe(game, event.foe)
    effects.unready(foe, event.places)
    foe.measured = False
