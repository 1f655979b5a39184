"""The dice of an event, for an overlay to draw."""

from operator import attrgetter

from rollbook_events import Event
from rollbook_events.one_ring.combat_events import DamageRolled, FoeRolled
from rollbook_events.one_ring.journey import HazardDieRolled
from rollbook_events.one_ring.purposes import Strike
from rollbook_events.one_ring.rolls import AttributeInvoked, HeroRoll, Rolled
from rollbook_events.one_ring.terms import EYE, RUNE
from rollbook_projections import Die, RollShown, Verdict, Words
from rollbook_projections.ring.labels import label, skill_label
from rollbook_rules.one_ring.combat.strikes import hits
from rollbook_rules.one_ring.dice import success_value

_FEAT_MARKS = {EYE: "eye", RUNE: "rune"}


def show_roll(event: Event, words: Words) -> RollShown | None:
    match event:
        case HeroRoll():
            what = skill_label(words, event.hero, event.skill, event.weapon_name)
            if isinstance(event, AttributeInvoked):
                what += f" + {words.term('hope')}"
            needs_six = event.purpose is not None and event.purpose.needs_six
            return _shown(event, words, words.name(event.hero), what, event.hero, needs_six)
        case FoeRolled():
            what = label(words, event.skill)
            return _shown(event, words, event.foe_name, what, None, event.called)
        case DamageRolled():
            hero = event.hero if event.by == "company" else None
            return RollShown(
                who=words.name(hero) if hero else event.foe_name,
                what=label(words, "damage"),
                dice=[Die(6, face) for face in event.faces],
                character=hero,
                total=sum(event.faces),
            )
        case HazardDieRolled():
            mark = None if event.table == "endurance" else _FEAT_MARKS.get(event.face)
            dice = [Die(event.sides, event.face, mark)]
            return RollShown(who=label(words, "hazard"), what=label(words, event.table), dice=dice)
    return None


def new_verdict(event: Event, words: Words) -> Verdict | None:
    """Hope turns the failure that the overlay has just shown into a success."""
    if not isinstance(event, AttributeInvoked):
        return None

    def fits(roll: Event) -> bool:
        """The offer may have outlasted later rolls."""
        return isinstance(roll, Rolled) and _throw_of(roll) == _throw_of(event)

    verdict = label(words, event.outcome)
    return Verdict(
        character=event.hero, passed=True, outcome=event.outcome, verdict=verdict, fits=fits
    )


_throw_of = attrgetter("skill", "feat", "faces", "tn", "modifier", "purpose")


def _shown(
    roll: HeroRoll | FoeRolled,
    words: Words,
    who: str,
    what: str,
    character: str | None,
    needs_six: bool,
) -> RollShown:
    dice = [Die(12, roll.feat, _FEAT_MARKS.get(roll.feat))]
    if roll.discarded:
        dice.append(Die(12, roll.discarded, _FEAT_MARKS.get(roll.discarded), void=True))
    dice += [
        Die(6, face, "six" if face == 6 else None, void=not success_value(face, weary=roll.weary))
        for face in roll.faces
    ]
    passed = hits(roll.outcome, needs_six=needs_six) if roll.outcome else None
    verdict = "no_six" if roll.outcome == "success" and not passed else roll.outcome
    is_automatic = passed and roll.feat in _FEAT_MARKS and roll.total < (roll.tn or 0)
    return RollShown(
        who=who,
        what=what,
        dice=dice,
        character=character,
        total=roll.total,
        target=roll.tn,
        passed=passed,
        outcome=roll.outcome,
        verdict=label(words, verdict) if verdict else None,
        opponent=_opponent(roll, words),
        reason=words.term(f"cue.{_FEAT_MARKS[roll.feat]}") if is_automatic else None,
    )


def _opponent(roll: HeroRoll | FoeRolled, words: Words) -> str | None:
    if isinstance(roll, FoeRolled):
        return words.name(roll.hero) if roll.hero else None
    return roll.purpose.foe_name if isinstance(roll.purpose, Strike) else None
