"""The answer that is played for a player who gives none. It never spends what is theirs.

The foes and the rulings are a game master's, and have none. So no fight plays itself out.
"""

from collections.abc import Iterator

from rollbook_events import Command, Rejection
from rollbook_events.one_ring.combat import Attack, CombatTask, Warn
from rollbook_events.one_ring.fellowship import Consent
from rollbook_events.one_ring.rolls import SECRET_SKILL, Choose, Roll
from rollbook_rules.one_ring.calls import waits_for_hope
from rollbook_rules.one_ring.combat import attacks
from rollbook_rules.one_ring.conditions import is_spent
from rollbook_rules.one_ring.debts import HopeOffer, KnockbackOffer, RollOwed
from rollbook_rules.one_ring.rolls import oldest_debt
from rollbook_rules.one_ring.settlement import offers_to
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.onset import caught_out
from rollbook_rules.ring.pool import HopeRequest, voters
from rollbook_rules.table.turn_order import Move, Owed


def defaults(game: Game, owed: Owed) -> Iterator[Command]:
    """A debt has one only when it is the one that the answer would settle."""
    match owed:
        case RollOwed() if roll := roll_for(game, owed):
            yield roll
        case HopeOffer() | KnockbackOffer() if owed is offers_to(game, owed.character)[0]:
            yield Choose(owed.character, False, secret=is_private(game, owed))
        case HopeRequest():
            yield from (Consent(voter, owed.character, False) for voter in voters(game, owed))
        case Move("turn", str(hero)):
            yield _usual_deed(game, game.characters[hero])
        case Move("warning", str(hero)):
            surprised = caught_out(game, board.current_combat(game))
            yield from (Warn(hero, companion) for companion in surprised[:1])


def roll_for(game: Game, debt: RollOwed) -> Roll | None:
    """Whether there is one must not hang on the skill of a roll that was called in secret."""
    hero, skill = debt.character, SECRET_SKILL if debt.secret else debt.roll
    is_next = debt is oldest_debt(game, hero, skill, "secret" if debt.secret else "open")
    if not is_next or waits_for_hope(game, debt):
        return None
    openly = not debt.secret and oldest_debt(game, hero, SECRET_SKILL) is not None
    return Roll(hero, skill, openly=openly, secret=is_private(game, debt), blind=debt.blind)


def is_private(game: Game, debt: RollOwed | HopeOffer | KnockbackOffer) -> bool:
    """Whether its answer is sent as a secret. That would keep it from a limited scene."""
    is_secret = not isinstance(debt, KnockbackOffer) and debt.secret
    return is_secret and not game.is_of_a_limited_scene(debt)


def _usual_deed(game: Game, hero: Hero) -> Command:
    if is_spent(hero):
        return CombatTask(hero.id, "escape")
    try:
        return Attack(hero.id, attacks.plan(game, Attack(hero.id)).foe.id)
    except Rejection:
        return CombatTask(hero.id, "pass")
