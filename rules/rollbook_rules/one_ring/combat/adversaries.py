"""Adversaries: their hidden sheets."""

from collections.abc import Iterator, Sequence
from functools import partial

from rollbook_events import Event
from rollbook_events.one_ring.combat import DefineAdversary
from rollbook_events.one_ring.combat_events import (
    Adversary,
    AdversaryDefined,
    FoeFell,
)
from rollbook_events.one_ring.sheet import Weapon
from rollbook_events.one_ring.terms import GROUPS
from rollbook_events.ring.sheet import PIECES
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.debts import FoeProtection
from rollbook_rules.one_ring.ratings import read_rollable, weapon_called
from rollbook_rules.one_ring.sheets import effect_reader, read_weapons
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.combat.bestiary import check_room
from rollbook_rules.ring.sheets import check_size

chapter = Chapter[Game]()


@chapter.rule
def define_adversary(game: Game, command: DefineAdversary, turn: Turn) -> Iterator[Event]:
    check_room(game, command.adversary)
    weapons = read_weapons(command.weapons)
    read_skill = partial(read_foe_skill, weapons)
    fields = {name: getattr(command, name) for name in Adversary.__struct_fields__}
    fields |= {
        "weapons": weapons,
        "effects": effect_reader(read_skill).effects(command.effects),
        "abilities": effect_reader(read_skill).abilities(command.abilities),
        "favoured_skills": tuple(sorted(set(map(read_skill, command.favoured_skills)))),
        "notes": command.notes or None,
    }
    sheet = Adversary(**fields)
    if turn.corrected("owned_sheets"):
        check_size(sheet)
    turn.keep_secret()
    yield AdversaryDefined(command.adversary, sheet)


def read_foe_skill(weapons: Sequence[Weapon], word: str) -> str:
    """As for a hero; but a foe also rolls whole groups, and `armour` means its protection."""
    if weapon := weapon_called(weapons, word):
        return weapon.id
    if PIECES.find(word) == "armour":
        return "protection"
    return GROUPS.find(word) or read_rollable(weapons, word)


@chapter.effect
def adversary_defined(game: Game, event: AdversaryDefined) -> None:
    game.adversaries[event.adversary] = event.sheet


@chapter.effect
def foe_fell(game: Game, event: FoeFell) -> None:
    game.forget(debt for debt in game.owed(FoeProtection) if debt.foe == event.foe)
