"""Whose move it is in a combat, for deadlines and declared actions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import structs

from rollbook_events import Command
from rollbook_events.ring.combat import PlayRound
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.onset import warnings_left
from rollbook_rules.ring.company import ids
from rollbook_rules.ring.ventures import AnyCombat, AnyRing
from rollbook_rules.table.turn_order import Move

ROUND, FOES, VICTORY = Move("round"), Move("foes"), Move("victory")

G = TypeVar("G", bound=AnyRing)


def next_turn(game: AnyRing, hero: str) -> int | None:
    """An opening volley is no turn: everyone who has one can take it at once."""
    combat = game.combat
    if combat is None or board.victor(game, combat):
        return None
    if hero not in ids(board.standing_heroes(game, combat)):
        return None
    return combat.round + 1 if not combat.round or combat.fighters[hero].acted else combat.round


def at_next_turn(game: G, hero_id: str) -> G:
    """The game in a round, with the hero in the stance that they have chosen for their turn."""
    hero, combat = game.characters[hero_id], board.current_combat(game)
    if next_turn(game, hero.id) != combat.round:
        hero = structs.replace(hero, stance=combat.fighters[hero.id].next_stance or hero.stance)
    return structs.replace(
        game,
        characters=game.characters | {hero.id: hero},
        combat=structs.replace(combat, step="rounds"),
    )


@dataclass(frozen=True)
class Rounds:
    """What follows from an edition's order of play."""

    up_next: Callable[[Any, Any], board.UpNext]

    def moves(self, game: AnyRing, combat: AnyCombat) -> Iterator[Move]:
        yield Move("round", occasion=f"{combat.step} {combat.round}")
        heroes, foes = self.up_next(game, combat)
        if not (heroes and combat.round) and board.victor(game, combat):
            yield VICTORY
            return
        if combat.step != "rounds":
            for id in dict.fromkeys(warnings_left(game, combat)):
                yield Move("warning", id)
        for hero in heroes:
            yield Move("turn", hero.id, f"{combat.round} {combat.fighters[hero.id].acted}")
        if foes and combat.round:
            yield Move("foes", occasion=str(combat.round))

    def is_up(self, game: AnyRing, hero: str) -> bool:
        combat = game.combat
        return bool(combat and combat.round and hero in ids(self.up_next(game, combat)[0]))

    def sequel(self, game: AnyRing) -> Command | None:
        """The rest of the foes' turn, once nothing holds it up and while a hero stands."""
        combat = game.combat
        if combat is None or combat.held_up is None or board.victor(game, combat):
            return None
        round, held, scene = combat.held_up
        # Once a game master has played one of them by hand, the rest are theirs too.
        if round != combat.round or any(combat.foes[id].acted > n for id, n in held.items()):
            return None
        if any(foe.id in held for foe in self.up_next(game, combat)[1]):
            return game.own(PlayRound)(foes_only=True, carry_on=True, scene=scene)
        return None
