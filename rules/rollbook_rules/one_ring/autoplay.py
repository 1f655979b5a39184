"""Playing out a round of combat for everyone who has yet to act."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection
from rollbook_events.one_ring.combat import Attack, CombatTask, FoeAttack, PlayRound
from rollbook_events.one_ring.combat_events import (
    FoesHeldUp,
    FoeTurnTaken,
    FoeVolleysPlayed,
    TurnTaken,
    VolleysEnded,
)
from rollbook_events.one_ring.purposes import CombatPurpose
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import settlement
from rollbook_rules.one_ring.combat import attacks, field, foe_attacks, onset, tasks
from rollbook_rules.one_ring.conditions import is_spent
from rollbook_rules.one_ring.debts import (
    BlindRoll,
    DebtOfPlay,
    FoeProtection,
    HopeOffer,
    KnockbackOffer,
    RollOwed,
)
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.rounds import may_carry_on

chapter = Chapter[Game]()


@chapter.rule
def play_round(game: Game, command: PlayRound, turn: Turn) -> Iterator[Event]:
    combat = game.combat
    if combat is None:
        return
    this_round = combat.round
    # Whoever is up already has a declared action that could not be played.
    awaited = set(turn.declared) - {hero.id for hero in field.up_next(game, combat)[0]}
    yield from _settle(game, command, turn)
    if combat.step == "approach" and not command.foes_only:
        yield from onset.settle_approach(game, combat)
    waiting: list[Foe] = []
    while combat.round == this_round and board.standing_heroes(game, combat):
        heroes, foes = field.up_next(game, combat)
        if foes:
            waiting = foes[1:]
            yield from _play_foe(game, foes[0], turn)
        elif combat.round and awaited.intersection(hero.id for hero in heroes):
            break
        elif heroes and not command.foes_only:
            yield from _play_hero(game, combat, heroes[0], turn)
        else:
            break
        yield from _settle(game, command, turn)
    if combat.step == "volleys" and not command.foes_only:
        yield VolleysEnded()
        yield from _settle(game, command, turn)
    elif combat.step == "volleys" and turn.corrected("foe_volleys_once"):
        yield FoeVolleysPlayed()
    elif waiting and may_carry_on(command, turn) and field.is_waiting(game):
        yield FoesHeldUp([foe.id for foe in waiting], command.scene)


def _settle(game: Game, command: PlayRound, turn: Turn) -> Iterator[Event]:
    def is_meant(debt: DebtOfPlay) -> bool:
        if command.foes_only:
            return isinstance(debt, FoeProtection)
        if isinstance(debt, RollOwed | BlindRoll):
            return isinstance(debt.purpose, CombatPurpose)
        if isinstance(debt, HopeOffer) and debt.secret and debt.purpose is None:
            return False  # It is no part of the fight, and would make the whole round a secret.
        return isinstance(debt, HopeOffer | KnockbackOffer | FoeProtection)

    yield from settlement.carry_on(game, turn)
    yield from settlement.settle_all(game, is_meant, turn, accept=command.accept, waive=False)


def _play_foe(game: Game, foe: Foe, turn: Turn) -> Iterator[Event]:
    try:
        assault = foe_attacks.plan(game, FoeAttack(foe.id), turn)
    except Rejection:
        yield FoeTurnTaken(foe.id, foe.name, None)
    else:
        yield from foe_attacks.carry_out(game, assault, turn)


def _play_hero(game: Game, combat: Combat, hero: Hero, turn: Turn) -> Iterator[Event]:
    if is_spent(hero) and combat.step == "rounds":
        yield from tasks.combat_task(game, CombatTask(hero.id, "escape"), turn)
        return
    try:
        swing = attacks.plan(game, Attack(hero.id), turn)
    except Rejection:
        yield TurnTaken(hero.id, "pass")
    else:
        yield from attacks.carry_out(game, swing, turn)
