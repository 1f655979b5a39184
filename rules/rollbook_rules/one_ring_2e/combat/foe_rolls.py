"""A foe's rolls: the dice of its attacks, and its Protection."""

from collections.abc import Generator, Iterator
from typing import Literal, NamedTuple

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring_2e.combat import FoeAttack, FoeRoll
from rollbook_events.one_ring_2e.combat_events import (
    FoeChanged,
    FoeFell,
    FoePierced,
    FoeRolled,
    FoeSpared,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.battlefield import Foe, FoeProtection
from rollbook_rules.one_ring_2e.combat.adversaries import (
    read_foe_skill,
    spend_foe_effects,
    weapon_called,
)
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring import dice, effects
from rollbook_rules.ring.combat.bestiary import harm, roller
from rollbook_rules.ring.combat.board import standing_foe

Kind = Literal["attack", "protection", "skill"]

chapter = Chapter[Game]()


class FoeAttempt(NamedTuple):
    """A foe's roll that is ready to be made. `skill` is as it is shown."""

    foe: Foe
    kind: Kind
    skill: str
    pool: dice.Pool
    occasion: effects.Occasion
    hate: bool


def attempt(
    game: Game,
    foe: Foe,
    kind: Kind,
    skill: str,
    tn: int,
    options: FoeAttack | FoeRoll,
    gained: int = 0,
) -> FoeAttempt:
    if options.hate and not foe.hate:
        raise against_rules("{name} has no point left to spend", name=foe.name).at("hate")
    weapon = None if skill == "protection" else weapon_called(foe.sheet.weapons, skill)
    occasion = effects.Occasion((None, "attack" if kind == "attack" else None), (skill,))
    weary = foe.weary or (foe.intimidated and kind == "attack")
    rank = weapon.rank if weapon else foe.sheet.armour
    pool = dice.enhanced(
        dice.Pool(rank, tn, options.modifier, weary=weary, adversary=True),
        effects.in_force(foe, occasion),
        gained + options.extra_dice + options.hate - foe.thrust,
        options.feat_dice,
        most=game.house_rules.max_dice,
    )
    return FoeAttempt(foe, kind, (weapon and weapon.name) or skill, pool, occasion, options.hate)


def make(
    test: FoeAttempt, turn: Turn, hero: str | None = None
) -> Generator[Event, None, FoeRolled]:
    foe, pool = test.foe, test.pool
    if test.hate:
        yield FoeChanged(foe.id, foe.name, hate=-1)
    thrown = dice.throw(pool, turn.dice)
    roll = FoeRolled(
        foe.id,
        foe.name,
        kind=test.kind,
        skill=test.skill,
        hero=hero,
        tn=pool.tn,
        keep=pool.keep,
        modifier=pool.modifier,
        weary=pool.weary,
        **thrown._asdict(),
    )
    yield roll
    yield from spend_foe_effects(foe, test.occasion)
    return roll


def attempt_of(game: Game, command: FoeRoll) -> FoeAttempt:
    """Only a foe in a fight has points to spend."""
    foe = standing_foe(game, command.foe) if command.hate else roller(game, command.foe, Foe)
    skill = read_foe_skill(foe.sheet.weapons, command.skill)
    debts = [debt for debt in game.owed(FoeProtection) if debt.foe == foe.id]
    if skill == "protection" and debts:
        return attempt(game, foe, "protection", skill, debts[0].injury, command)
    if command.tn is None:
        raise invalid("'{field}' is missing", field="tn")
    return attempt(game, foe, "skill", skill, command.tn, command)


@chapter.rule
def foe_roll(game: Game, command: FoeRoll, turn: Turn) -> Iterator[Event]:
    test = attempt_of(game, command)
    roll = yield from make(test, turn)
    if roll.kind == "protection" and roll.outcome == "failure":
        yield from harm(game, test.foe, wounds=1)


@chapter.effect
def foe_pierced(game: Game, event: FoePierced) -> None:
    game.pending.append(FoeProtection(foe=event.foe, injury=event.injury))


@chapter.effect
def protection_settled(game: Game, event: FoeRolled | FoeSpared | FoeFell) -> None:
    if not isinstance(event, FoeRolled) or event.kind == "protection":
        game.forget(debt for debt in game.owed(FoeProtection) if debt.foe == event.foe)
