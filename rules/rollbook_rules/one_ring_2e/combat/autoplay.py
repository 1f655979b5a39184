"""Playing for those who do not: the usual move and answer, and a whole round of them."""

from collections.abc import Iterator

from rollbook_events import Command, Event, Rejection
from rollbook_events.one_ring_2e.combat import (
    Attack,
    Choose,
    CombatTask,
    EndCombat,
    FoeAttack,
    FoeRoll,
    PlayRound,
    SpecialDamage,
    Warn,
)
from rollbook_events.one_ring_2e.combat_events import (
    CombatEnded,
    FoesHeldUp,
    FoeSpared,
    FoeTurnTaken,
    FoeVolleysPlayed,
    TurnTaken,
)
from rollbook_events.one_ring_2e.combat_purposes import Protection
from rollbook_events.one_ring_2e.fields import RollCommand
from rollbook_rules import Chapter, Debt, Turn
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.abilities import end_scene
from rollbook_rules.one_ring_2e.battlefield import (
    Combat,
    CombatDebt,
    Foe,
    FoeProtection,
    IconsOffer,
    KnockbackOffer,
)
from rollbook_rules.one_ring_2e.combat import (
    attacks,
    blows,
    foe_attacks,
    foe_rolls,
    rounds,
    special_damage,
)
from rollbook_rules.one_ring_2e.combat.order_of_play import debts_of_the_fight, is_waiting, up_next
from rollbook_rules.one_ring_2e.combat.surprise import settle_surprise
from rollbook_rules.one_ring_2e.debts import BlindRoll, RollOwed
from rollbook_rules.one_ring_2e.scores import noting_thresholds
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.onset import caught_out
from rollbook_rules.ring.combat.rounds import may_carry_on
from rollbook_rules.ring.company import ids
from rollbook_rules.table.turn_order import Move, Owed

chapter = Chapter[Game]()


def defaults(game: Game, owed: Owed) -> Iterator[Command]:
    """What is played for a player who gives no answer. Foes have none: no fight plays itself."""
    match owed:
        case IconsOffer():
            yield _usual_purchase(game, owed)
        case KnockbackOffer():
            yield Choose(owed.character, False)
        case Move("turn", str(hero)):
            yield _usual_deed(game, game.characters[hero])
        case Move("warning", str(hero)):
            surprised = caught_out(game, board.current_combat(game))
            yield from (Warn(hero, companion) for companion in surprised[:1])


def _usual_purchase(game: Game, offer: IconsOffer) -> SpecialDamage:
    return SpecialDamage(offer.character, special_damage.by_order(game, offer.swing, "ask").on)


def _usual_deed(game: Game, hero: Hero) -> Command:
    try:
        return Attack(hero.id, attacks.plan(game, Attack(hero.id)).foe.id)
    except Rejection:
        return CombatTask(hero.id, "pass")


def answer(
    game: Game, debt: CombatDebt, turn: Turn, *, accept: bool, waive: bool
) -> Iterator[Event]:
    """Settle an offer or a foe's roll as a game master does who settles everything."""
    if isinstance(debt, IconsOffer):
        yield from special_damage.special_damage(game, _usual_purchase(game, debt), turn)
    elif isinstance(debt, KnockbackOffer):
        yield from blows.choose(game, Choose(debt.character, accept), turn)
    elif waive:
        yield FoeSpared(debt.foe, board.find_foe(game, debt.foe).name)
    else:
        foe = board.find_foe(game, debt.foe)
        spends = foe.sheet.protection == "always" and foe.hate > 0
        yield from foe_rolls.foe_roll(game, FoeRoll(foe.id, "protection", hate=spends), turn)


@chapter.rule
def play_round(game: Game, command: PlayRound, turn: Turn) -> Iterator[Event]:
    combat = board.current_combat(game)
    this_round = combat.round
    # Whoever is up already has a declared action that could not be played.
    awaited = set(turn.declared) - set(ids(up_next(game, combat)[0]))
    yield from _settle(game, command, turn)
    if combat.step == "approach" and not command.foes_only:
        yield from settle_surprise(game, combat)
    left: list[Foe] = []
    while combat.round == this_round and not (board.victor(game, combat) or is_waiting(game)):
        heroes, foes = up_next(game, combat)
        if foes:
            yield from _play_foe(game, foes[0], turn)
            left = _yet_to_act(combat, foes)
            if combat.step == "volleys" and not left:
                yield FoeVolleysPlayed()
        elif heroes and not (command.foes_only or (combat.round and awaited & {*ids(heroes)})):
            yield from _play_hero(game, heroes[0], turn)
        elif combat.step == "volleys" and not heroes:
            yield FoeVolleysPlayed()
        else:
            break
        yield from _settle(game, command, turn)
    if left and may_carry_on(command, turn) and is_waiting(game):
        yield FoesHeldUp([foe.id for foe in left], command.scene)


@chapter.rule
def end_combat(game: Game, command: EndCombat, turn: Turn) -> Iterator[Event]:
    """A blow that has hit a hero still lands, with the usual answers."""
    combat = board.current_combat(game)
    while blow := next(filter(_holds_back_a_blow, game.pending), None):
        yield from _settle_one(game, blow, False, turn)
    ended = CombatEnded(board.victor(game, combat), combat.round)
    yield from noting_thresholds(game, [ended], *map(game.characters.__getitem__, combat.fighters))
    yield from end_scene(game)


def _holds_back_a_blow(debt: Debt) -> bool:
    purpose = getattr(debt, "purpose", None)
    return isinstance(debt, KnockbackOffer) or isinstance(purpose, Protection)


def _yet_to_act(combat: Combat, foes: list[Foe]) -> list[Foe]:
    return [foe for foe in foes if foe.acted < (foe.sheet.might if combat.round else 1)]


def _settle(game: Game, command: PlayRound, turn: Turn) -> Iterator[Event]:
    yield from rounds.carry_on(game, turn)
    while debts := debts_of_the_fight(game):
        if command.foes_only and not isinstance(debts[0], FoeProtection):
            return
        yield from _settle_one(game, debts[0], command.accept, turn)
        yield from rounds.carry_on(game, turn)


def _settle_one(game: Game, debt: Debt, accept: bool, turn: Turn) -> Iterator[Event]:
    if isinstance(debt, CombatDebt):
        yield from answer(game, debt, turn, accept=accept, waive=False)
    elif isinstance(debt, BlindRoll):
        yield from rolls.BLIND_ROLLS.rule_on(game, debt.character, True, turn)
    elif isinstance(debt, RollOwed):
        hero = game.characters[debt.character]
        spends = isinstance(debt.purpose, Protection) and (
            accept or hero.orders.protection == "always"
        )
        options = RollCommand(hero.id, hope=spends and hero.hope > 0 and hero.able)
        yield from rolls.make(game, rolls.owed_attempt(game, debt, options), turn)


def _play_foe(game: Game, foe: Foe, turn: Turn) -> Iterator[Event]:
    """One that the game master holds back may shoot, but does not close."""
    try:
        assault = foe_attacks.plan(game, FoeAttack(foe.id), turn)
    except Rejection:
        assault = None
    if assault and (assault.afar or not foe.held_back):
        yield from foe_attacks.carry_out(game, assault, turn)
    else:
        yield FoeTurnTaken(foe.id, foe.name, None)


def _play_hero(game: Game, hero: Hero, turn: Turn) -> Iterator[Event]:
    deed = _usual_deed(game, hero)
    if isinstance(deed, Attack):
        yield from attacks.attack(game, deed, turn)
    else:
        yield TurnTaken(hero.id, "pass")
