"""The march of a combat, from round to round to its end."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring.combat_events import (
    CombatEnded,
    FoeRearmed,
    FoeTurnTaken,
    RoundBegan,
    TurnTaken,
    VolleysEnded,
)
from rollbook_events.one_ring.purposes import CombatPurpose
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import preliminary
from rollbook_rules.one_ring.combat import blows, field, onset, stances
from rollbook_rules.one_ring.debts import FoeProtection, KnockbackOffer
from rollbook_rules.one_ring.scores import noting_thresholds
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.one_ring.wounds import end_scene
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.board import victor
from rollbook_rules.ring.combat.onset import must_choose_warnings

chapter = Chapter[Game]()


def carry_on(game: Game, turn: Turn) -> Iterator[Event]:
    """Go on with the fight until someone must act or answer."""
    combat = game.combat
    if combat is None or field.is_waiting(game):
        return
    if combat.step == "approach" and not must_choose_warnings(game, combat):
        yield from onset.settle_approach(game, combat)
    while combat.step == "rounds" and not field.is_waiting(game):
        heroes, foes = field.up_next(game, combat)
        if combat.blows:
            yield from blows.land_next(game, combat, turn)
        elif lost_turn := next(_lost_turns(combat, heroes, foes), None):
            yield lost_turn
        elif heroes or foes or board.is_decided(game, combat):
            return
        else:
            yield RoundBegan(combat.round + 1)
            yield from stances.take_chosen_stances(game, combat, turn)
            yield from stances.form_up(game, combat)


def _lost_turns(combat: Combat, heroes: list[Hero], foes: list[Foe]) -> Iterator[Event]:
    """The turns of those who must first find their feet, or their weapon."""
    for hero in heroes:
        fighter = combat.fighters[hero.id]
        if fighter.knocked_back or fighter.disarmed:
            yield TurnTaken(hero.id, "recover" if fighter.knocked_back else "rearm")
    yield from (FoeRearmed(foe.id, foe.name) for foe in foes if foe.disarmed)


def move_on(game: Game, combat: Combat) -> Iterator[Event]:
    field.check_not_waiting(game)
    heroes, foes = field.up_next(game, combat)
    if combat.step == "approach":
        yield from onset.settle_approach(game, combat)
    elif combat.step == "volleys":
        yield VolleysEnded()
    elif not (heroes or foes):
        raise board.already_decided()
    else:
        yield from [TurnTaken(hero.id, "pass") for hero in heroes]
        yield from [FoeTurnTaken(foe.id, foe.name, None) for foe in foes]


def end(game: Game, combat: Combat) -> Iterator[Event]:
    fighters = [game.characters[hero] for hero in combat.fighters]
    yield from noting_thresholds([CombatEnded(victor(game, combat), combat.round)], *fighters)
    yield from end_scene(game)


@chapter.effect
def round_began(game: Game, event: RoundBegan) -> None:
    for fighter in board.current_combat(game).fighters.values():
        fighter.surprised = False


@chapter.effect
def turn_taken(game: Game, event: TurnTaken) -> None:
    combat = board.current_combat(game)
    fighter = combat.fighters[event.hero]
    fighter.acted += 1
    fighter.knocked_back = False
    combat.fresh &= event.deed in ("recover", "rearm")


@chapter.effect
def combat_ended(game: Game, event: CombatEnded) -> None:
    for hero in board.current_combat(game).fighters:
        game.characters[hero].helm_relief, game.characters[hero].winded = None, True
    game.forget(
        [*game.at_stake(CombatPurpose), *game.owed(KnockbackOffer), *game.owed(FoeProtection)]
    )
    preliminary.lapse(game, "combat")
