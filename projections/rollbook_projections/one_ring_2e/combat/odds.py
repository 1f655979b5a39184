"""The odds of an attack, a task or a foe's roll, before it is made."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from msgspec import structs

from rollbook_events import Command, Event, Rejection
from rollbook_events.one_ring_2e.combat import Attack, CombatTask, FoeAttack, FoeRoll, Protect
from rollbook_events.one_ring_2e.combat_events import FoeRolled
from rollbook_events.one_ring_2e.combat_purposes import Flight, Strike
from rollbook_projections import Chance, Preview, Words
from rollbook_projections.one_ring_2e.odds import AttemptOf, preview_of_roll
from rollbook_projections.ring.odds import Odds, chance_to_pass, odds_preview
from rollbook_rules.one_ring_2e import gear
from rollbook_rules.one_ring_2e.combat import attacks, foe_attacks, foe_rolls, tasks
from rollbook_rules.one_ring_2e.rolls import Attempt
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.combat.board import current_combat
from rollbook_rules.ring.dice import Pool


def _as_known(game: Game, test: Attempt, sees_hidden: bool) -> Game:
    """A player learns a foe's Parry from an attack at the table. Until then it counts as 0."""
    combat, purpose = current_combat(game), test.purpose
    foe = combat.foes[purpose.foe] if isinstance(purpose, Strike | Flight) else None
    if foe is None or foe.measured or sees_hidden:
        return game
    sheet = structs.replace(foe.sheet, parry=0, effects=(), abilities=())
    foes = combat.foes | {foe.id: structs.replace(foe, sheet=sheet, readied=[])}
    return structs.replace(game, combat=structs.replace(combat, foes=foes))


def _hero_roll(
    attempt_of: AttemptOf, game: Game, command: Command, words: Words, sees_hidden: bool
) -> tuple[Preview, Pool]:
    known = _as_known(game, attempt_of(game, command), sees_hidden)
    preview = preview_of_roll(attempt_of, known, command, words, sees_hidden)
    if known is not game:
        preview = structs.replace(preview, text=f"{preview.text} {words.say('parry_unknown')}")
    return preview, attempt_of(known, command).pool


def _piercing(pool: Pool, pierces_on: int, words: Words) -> Chance:
    chance = Odds(pool).of(lambda fall: fall.outcome != "failure" and fall.feat >= pierces_on)
    return Chance.of("piercing", words.say("chance.piercing"), chance)


def _attack(game: Game, command: Attack, words: Words, sees_hidden: bool) -> Preview:
    preview, pool = _hero_roll(_attack_roll, game, command, words, sees_hidden)
    weapon = attacks.plan(game, command).weapon
    if not weapon.injury:
        return preview
    piercing = _piercing(pool, gear.pierces_on(game.house_rules, weapon), words)
    return structs.replace(preview, chances=[*preview.chances, piercing])


def _attack_roll(game: Game, command: Attack) -> Attempt:
    return attacks.plan(game, command).test


def _task(game: Game, command: CombatTask | Protect, words: Words, sees_hidden: bool) -> Preview:
    if tasks.attempt_of(game, command) is None:
        return Preview(text=words.say("no_roll"))
    return _hero_roll(_task_roll, game, command, words, sees_hidden)[0]


def _task_roll(game: Game, command: CombatTask | Protect) -> Attempt:
    test = tasks.attempt_of(game, command)
    assert test is not None, "no help changes whether a task is rolled"
    return test


def _foe_attack(game: Game, command: FoeAttack, words: Words, sees_hidden: bool) -> Preview:
    test, weapon, target, _, _ = foe_attacks.plan(game, command)
    if not target.able:
        return Preview(text=words.say("killing_blow", hero=target.id))
    more = _with_hate(lambda each: foe_attacks.plan(game, each).test, command, words)
    more += [_piercing(test.pool, gear.PIERCES_ON, words)] if weapon.injury else []
    return odds_preview(test.pool, words.term(test.skill), words, more)


def _foe_roll(game: Game, command: FoeRoll, words: Words, sees_hidden: bool) -> Preview:
    test = foe_rolls.attempt_of(game, command)
    more = _with_hate(lambda each: foe_rolls.attempt_of(game, each), command, words)
    return odds_preview(test.pool, words.term(test.skill), words, more)


def _with_hate(
    attempt_of: Callable[[Any], foe_rolls.FoeAttempt], command: FoeAttack | FoeRoll, words: Words
) -> list[Chance]:
    try:
        pool = attempt_of(structs.replace(command, hate=True)).pool
    except Rejection:
        return []
    return [Chance.of("with_hate", words.say("chance.with_hate"), chance_to_pass(pool))]


def chance_of_foe_roll(game: Game, roll: Event) -> Fraction | None:
    if not isinstance(roll, FoeRolled):
        return None
    pool = Pool(len(roll.faces), roll.tn, roll.modifier, roll.keep, roll.weary, adversary=True)
    return chance_to_pass(pool)


PREVIEWS: Mapping[type[Command], Callable[[Game, Any, Words, bool], Preview]] = {
    Attack: _attack,
    CombatTask: _task,
    Protect: _task,
    FoeAttack: _foe_attack,
    FoeRoll: _foe_roll,
}
