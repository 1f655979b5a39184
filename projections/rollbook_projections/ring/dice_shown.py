"""The feat die and the success dice, for an overlay to draw."""

from typing import Protocol

from rollbook_events.ring.dice import EYE, RUNE, Outcome
from rollbook_projections import Die, RollShown, Words
from rollbook_rules.ring.dice import passes, success_value

FEAT_MARKS = {EYE: "eye", RUNE: "rune"}


class AnyRoll(Protocol):
    """The event of a hero's roll or a foe's, in either edition."""

    @property
    def feat(self) -> int | None: ...
    @property
    def discarded(self) -> int | None: ...
    @property
    def faces(self) -> tuple[int, ...]: ...
    @property
    def weary(self) -> bool: ...
    @property
    def total(self) -> int: ...
    @property
    def tn(self) -> int | None: ...
    @property
    def outcome(self) -> Outcome | None: ...


def feat_dice(kept: int | None, discarded: int | None = None) -> list[Die]:
    faces = ((kept, False), (discarded, True))
    return [Die(12, face, FEAT_MARKS.get(face), void=void) for face, void in faces if face]


def shown(
    roll: AnyRoll,
    words: Words,
    who: str,
    what: str,
    character: str | None = None,
    opponent: str | None = None,
    *,
    needs_six: bool = False,
) -> RollShown:
    dice = feat_dice(roll.feat, roll.discarded) + [
        Die(6, face, "six" if face == 6 else None, void=not success_value(face, weary=roll.weary))
        for face in roll.faces
    ]
    passed = passes(roll.outcome, needs_six=needs_six) if roll.outcome else None
    verdict = "no_six" if roll.outcome == "success" and not passed else roll.outcome
    mark = FEAT_MARKS.get(roll.feat or 0)
    is_by_the_mark = mark and roll.tn and (roll.outcome == "failure") == (roll.total >= roll.tn)
    return RollShown(
        who=who,
        what=what,
        dice=dice,
        character=character,
        total=roll.total,
        target=roll.tn,
        passed=passed,
        outcome=roll.outcome,
        verdict=words.label(verdict) if verdict else None,
        opponent=opponent,
        reason=words.term(f"cue.{mark}") if is_by_the_mark and verdict != "no_six" else None,
    )
