"""The march of a combat, from volley to volley and round to round, to its end."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring_2e.combat import MoveOn
from rollbook_events.one_ring_2e.combat_events import (
    CombatEnded,
    FoeTurnTaken,
    RoundBegan,
    TurnTaken,
    VolleyBegan,
    VolleysEnded,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.battlefield import Combat
from rollbook_rules.one_ring_2e.combat import stances, weapons
from rollbook_rules.one_ring_2e.combat.order_of_play import debts_of_the_fight, is_waiting, up_next
from rollbook_rules.one_ring_2e.combat.surprise import settle_surprise
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.combat import board, engagement
from rollbook_rules.ring.combat.onset import must_choose_warnings

chapter = Chapter[Game]()


@chapter.afterwards
def carry_on(game: Game, turn: Turn) -> Iterator[Event]:
    """Go on with the fight until someone must act or answer."""
    combat = game.combat
    if combat is None or is_waiting(game):
        return
    if combat.step == "approach" and not must_choose_warnings(game, combat):
        yield from settle_surprise(game, combat)
    if combat.step == "volleys" and combat.foe_volleys_played:
        yield next_volley(combat)
    while combat.step == "rounds" and not board.is_decided(game, combat):
        heroes, foes = up_next(game, combat)
        if lost_turn := next(_lost_turns(combat, heroes), None):
            yield lost_turn
        elif heroes:
            return
        elif foes:
            yield from engagement.foes_close_in(game, combat)
            return
        else:
            yield RoundBegan(combat.round + 1)
            yield from stances.take_chosen_stances(game, combat)
            yield from stances.form_up(game, combat)


def next_volley(combat: Combat) -> Event:
    return VolleyBegan(combat.volley + 1) if combat.volley < combat.volleys else VolleysEnded()


def _lost_turns(combat: Combat, heroes: list[Hero]) -> Iterator[Event]:
    for hero in heroes:
        fighter = combat.fighters[hero.id]
        if fighter.surprised or fighter.knocked_back:
            yield TurnTaken(hero.id, "surprised" if fighter.surprised else "recover")


@chapter.rule
def move_on(game: Game, command: MoveOn, turn: Turn) -> Iterator[Event]:
    combat = board.current_combat(game)
    if is_waiting(game):
        raise board.still_waiting()
    heroes, foes = up_next(game, combat)
    if combat.step == "approach":
        yield from settle_surprise(game, combat)
    elif combat.step == "volleys":
        yield next_volley(combat)
    elif not (heroes or foes):
        raise board.already_decided()
    else:
        yield from [TurnTaken(hero.id, "pass") for hero in heroes]
        yield from [FoeTurnTaken(foe.id, foe.name, None) for foe in foes]


@chapter.effect
def volley_began(game: Game, event: VolleyBegan) -> None:
    combat = board.current_combat(game)
    combat.volley, combat.foe_volleys_played, combat.held_up = event.volley, False, None
    for each in (*combat.fighters.values(), *combat.foes.values()):
        each.acted = 0


@chapter.effect
def round_began(game: Game, event: RoundBegan) -> None:
    combat = board.current_combat(game)
    combat.rallied, combat.rallied_next, combat.rally_tried = combat.rallied_next, 0, False
    for fighter in combat.fighters.values():
        fighter.fending = 0
        fighter.surprised &= event.round == 1
    for foe in combat.foes.values():
        foe.spent, foe.thrust = foe.hate == 0, False


@chapter.effect
def turn_taken(game: Game, event: TurnTaken) -> None:
    combat = board.current_combat(game)
    fighter = combat.fighters[event.hero]
    fighter.acted += 1
    fighter.knocked_back &= event.deed != "recover"
    combat.fresh &= event.deed in ("recover", "surprised")
    combat.rally_tried |= event.deed == "rally"


@chapter.effect
def combat_ended(game: Game, event: CombatEnded) -> None:
    """What was dropped is picked up again."""
    for hero, fighter in board.current_combat(game).fighters.items():
        for item in fighter.dropped:
            weapons.set_carried(game.characters[hero], item, carried=True)
    game.forget(debts_of_the_fight(game))
    game.combat = None
