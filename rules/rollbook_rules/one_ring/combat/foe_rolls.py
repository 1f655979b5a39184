"""A foe's rolls: its skills and its protection, and the dice of its attacks."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rollbook_events import Event
from rollbook_events.one_ring.combat import FoeAttack, FoeRoll
from rollbook_events.one_ring.combat_events import Adversary, FoeRolled
from rollbook_events.one_ring.terms import Aspect
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import effects
from rollbook_rules.one_ring.combat.adversaries import read_foe_skill
from rollbook_rules.one_ring.debts import FoeProtection
from rollbook_rules.one_ring.ratings import GROUP_OF, weapon_called
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.ventures import Foe
from rollbook_rules.ring import dice
from rollbook_rules.ring.combat.bestiary import harm, roller

Kind = Literal["attack", "protection", "initiative", "skill"]

chapter = Chapter[Game]()


class FoeAttempt(NamedTuple):
    """A foe's roll that is ready to be made. `skill` is as it is shown."""

    foe: Foe
    kind: Kind
    skill: str
    pool: dice.Pool
    occasion: effects.Occasion


def rank_in(sheet: Adversary, skill: str) -> int:
    if skill == "protection":
        return sheet.armour
    if weapon := weapon_called(sheet.weapons, skill):
        return weapon.rank
    rank = sheet.skills.get(skill, sheet.skills.get(GROUP_OF.get(skill, ""), 0))
    return max(rank, sheet.battle) if skill == "battle" else rank


def attempt(
    foe: Foe, kind: Kind, skill: str, tn: int, options: FoeAttack | FoeRoll | None = None
) -> FoeAttempt:
    sheet, options = foe.sheet, options or FoeAttack(foe.id)
    skills = (skill, GROUP_OF[skill]) if skill in GROUP_OF else (skill,)
    modifier = options.modifier + (sheet.helm if skill == "protection" else 0)
    if any(each in sheet.favoured_skills for each in skills):
        modifier += sheet.attribute_level
    aspect: Aspect | None = "attack" if kind == "attack" else None
    occasion = effects.Occasion((None, aspect), skills)
    pool = dice.enhanced(
        dice.Pool(rank_in(sheet, skill), tn, modifier, weary=foe.hate == 0, adversary=True),
        effects.in_force(foe, occasion),
        options.extra_dice,
        options.feat_dice,
    )
    weapon = weapon_called(sheet.weapons, skill)
    return FoeAttempt(foe, kind, (weapon and weapon.name) or skill, pool, occasion)


def throw(test: FoeAttempt, turn: Turn, hero: str | None = None, called: bool = False) -> FoeRolled:
    """A roll for the initiative only sets a number, and so has no outcome."""
    foe, pool, is_opposed = test.foe, test.pool, test.kind == "initiative"
    thrown = dice.throw(pool, turn.dice)
    return FoeRolled(
        foe.id,
        foe.name,
        kind=test.kind,
        skill=test.skill,
        feat=thrown.feat,
        discarded=thrown.discarded,
        faces=thrown.faces,
        total=thrown.total,
        tn=None if is_opposed else pool.tn,
        outcome=None if is_opposed else thrown.outcome,
        hero=hero,
        modifier=pool.modifier,
        weary=pool.weary,
        called=called,
    )


def record(game: Game, test: FoeAttempt, roll: FoeRolled) -> Iterator[Event]:
    yield roll
    yield from effects.spend(test.foe, test.occasion)
    if roll.kind == "protection" and roll.outcome == "failure":
        yield from harm(game, test.foe, wounds=1)


def test_protection(game: Game, foe: Foe, injury: int, turn: Turn) -> Iterator[Event]:
    test = attempt(foe, "protection", "protection", injury)
    yield from record(game, test, throw(test, turn))


def attempt_of(game: Game, command: FoeRoll) -> FoeAttempt:
    foe = roller(game, command.foe, Foe)
    skill = read_foe_skill(foe.sheet.weapons, command.skill)
    debts = [debt for debt in game.owed(FoeProtection) if debt.foe == foe.id]
    if skill == "protection" and debts:
        return attempt(foe, "protection", skill, debts[0].injury, command)
    return attempt(foe, "skill", skill, command.tn or game.house_rules.target_number, command)


@chapter.rule
def foe_roll(game: Game, command: FoeRoll, turn: Turn) -> Iterator[Event]:
    test = attempt_of(game, command)
    yield from record(game, test, throw(test, turn))
