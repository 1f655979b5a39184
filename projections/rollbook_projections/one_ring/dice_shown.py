"""The dice of an event, for an overlay to draw."""

from operator import attrgetter

from rollbook_events import Event
from rollbook_events.one_ring.combat_events import DamageRolled, FoeRolled
from rollbook_events.one_ring.journey import HazardDieRolled
from rollbook_events.one_ring.purposes import Strike
from rollbook_events.one_ring.rolls import AttributeInvoked, HeroRoll, Rolled
from rollbook_projections import Die, RollShown, Verdict, Words
from rollbook_projections.ring.combat import damage_shown
from rollbook_projections.ring.dice_shown import FEAT_MARKS, shown
from rollbook_projections.ring.labels import label, skill_label


def show_roll(event: Event, words: Words) -> RollShown | None:
    match event:
        case HeroRoll():
            what = skill_label(words, event.hero, event.skill, event.weapon_name)
            if isinstance(event, AttributeInvoked):
                what += f" + {words.term('hope')}"
            needs_six = event.purpose is not None and event.purpose.needs_six
            foe = event.purpose.foe_name if isinstance(event.purpose, Strike) else None
            who = words.name(event.hero)
            return shown(event, words, who, what, event.hero, foe, needs_six=needs_six)
        case FoeRolled():
            what, target = label(words, event.skill), event.hero and words.name(event.hero)
            return shown(event, words, event.foe_name, what, None, target, needs_six=event.called)
        case DamageRolled():
            return damage_shown(event, words)
        case HazardDieRolled():
            mark = None if event.table == "endurance" else FEAT_MARKS.get(event.face)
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
