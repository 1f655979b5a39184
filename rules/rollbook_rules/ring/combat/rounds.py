"""The passing of volleys, rounds and the foes' turns."""

from rollbook_events.ring.combat import PlayRound
from rollbook_events.ring.combat_events import (
    FoesHeldUp,
    FoeTurnTaken,
    FoeVolleysPlayed,
    RoundBegan,
    VolleysEnded,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.ring.combat.board import current_combat
from rollbook_rules.ring.ventures import AnyRing

chapter = Chapter[AnyRing]()


def may_carry_on(command: PlayRound, turn: Turn) -> bool:
    """What is played later has the server's dice, and is no more secret than its scene."""
    return command.carry_on and not command.secret and turn.dice.source != "table"


@chapter.effect
def foe_volleys_played(game: AnyRing, event: FoeVolleysPlayed) -> None:
    current_combat(game).foe_volleys_played = True


@chapter.effect
def volleys_ended(game: AnyRing, event: VolleysEnded) -> None:
    current_combat(game).step = "rounds"


@chapter.effect
def round_began(game: AnyRing, event: RoundBegan) -> None:
    combat = current_combat(game)
    combat.round, combat.fresh = event.round, True
    for each in (*combat.fighters.values(), *combat.foes.values()):
        each.acted = 0


@chapter.effect
def foe_turn_taken(game: AnyRing, event: FoeTurnTaken) -> None:
    combat = current_combat(game)
    combat.foes[event.foe].acted += 1
    combat.fresh = False


@chapter.effect
def foes_held_up(game: AnyRing, event: FoesHeldUp) -> None:
    combat = current_combat(game)
    held = {id: combat.foes[id].acted for id in event.foes}
    combat.held_up = (combat.round, held, event.scene)
