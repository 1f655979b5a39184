"""The arithmetic of the feat die and the success dice, for heroes and adversaries alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rollbook_events.ring.dice import EYE, KEEPS, RUNE, Degree, Keep, Outcome
from rollbook_rules import Dice
from rollbook_rules.ring.effects import AnyEffect

BEST = 12
WORST = 0
MAX_DICE = 24
DEGREES: tuple[Degree, ...] = ("success", "great", "extraordinary")


class Pool(NamedTuple):
    """The dice in hand, and the number to reach. If `miserable`, the worst face always fails."""

    dice: int
    tn: int
    modifier: int = 0
    keep: Keep | None = None
    weary: bool = False
    adversary: bool = False
    miserable: bool = False

    def is_passed_by(self, feat: int, total: int) -> bool:
        """`feat` is the die's value, not its face."""
        return feat == BEST or (total >= self.tn and not (self.miserable and feat == WORST))


class Throw(NamedTuple):
    feat: int
    discarded: int | None
    faces: tuple[int, ...]
    total: int
    outcome: Outcome


def feat_value(face: int, *, adversary: bool = False) -> int:
    """The rune is a hero's best face and the Eye their worst. For adversaries the two swap."""
    if face in (EYE, RUNE):
        return BEST if (face == EYE) == adversary else WORST
    return face


def success_value(face: int, *, weary: bool) -> int:
    return 0 if weary and face <= 3 else face


def degree(faces: Sequence[int]) -> Degree:
    return DEGREES[min(faces.count(6), 2)]


def passes(outcome: Outcome, *, needs_six: bool) -> bool:
    return outcome != "failure" and not (needs_six and outcome == "success")


def enhanced(
    pool: Pool,
    effects: Iterable[AnyEffect],
    extra_dice: int,
    *feat_dice: str | None,
    most: int = MAX_DICE,
) -> Pool:
    """`pool` with what the sheet and the command add. A better and a worse feat die cancel out."""
    keeps, modifier = set(feat_dice), pool.modifier
    for effect in effects:
        extra_dice += effect.extra_dice
        modifier += effect.modifier
        keeps.add(effect.feat_dice)
    asked = {KEEPS.read(word) for word in keeps if word is not None}
    keep = asked.pop() if len(asked) == 1 else None
    return Pool(max(0, min(pool.dice + extra_dice, most)), pool.tn, modifier, keep, *pool[4:])


def throw_feat(dice: Dice, keep: Keep | None, *, adversary: bool = False) -> tuple[int, int | None]:
    """The face that counts, and the one that was set aside if two were rolled."""
    if keep is None:
        return dice.roll(12), None
    kept, discarded = sorted(
        (dice.roll(12), dice.roll(12)),
        key=lambda face: feat_value(face, adversary=adversary),
        reverse=keep == "better",
    )
    return kept, discarded


def throw(pool: Pool, dice: Dice) -> Throw:
    """Roll the feat die, or the two, and then the success dice."""
    feat, discarded = throw_feat(dice, pool.keep, adversary=pool.adversary)
    faces = tuple(dice.roll_many(pool.dice, 6))
    value = feat_value(feat, adversary=pool.adversary)
    total = value + sum(success_value(face, weary=pool.weary) for face in faces) + pool.modifier
    outcome: Outcome = degree(faces) if pool.is_passed_by(value, total) else "failure"
    return Throw(feat, discarded, faces, total, outcome)
