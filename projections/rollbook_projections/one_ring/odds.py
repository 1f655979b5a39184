"""The chance that a roll had."""

from fractions import Fraction

from rollbook_events import Event
from rollbook_events.one_ring.combat_events import FoeRolled
from rollbook_events.one_ring.rolls import Rolled
from rollbook_events.ring.dice import Keep
from rollbook_projections.ring.odds import chance_to_pass
from rollbook_rules.ring.dice import Pool, feat_value


def chance(game: object, roll: Event) -> Fraction | None:
    """That which a roll had of passing. Two equal feat dice do not tell which was to be kept."""
    if not isinstance(roll, Rolled | FoeRolled) or roll.tn is None or roll.discarded == roll.feat:
        return None
    is_foe = isinstance(roll, FoeRolled)
    keep: Keep | None = None
    if roll.discarded:
        kept, other = (feat_value(face, adversary=is_foe) for face in (roll.feat, roll.discarded))
        keep = "better" if kept > other else "worse"
    pool = Pool(len(roll.faces), roll.tn, roll.modifier, keep, roll.weary, is_foe)
    if isinstance(roll, FoeRolled):
        return chance_to_pass(pool, roll.called)
    return chance_to_pass(pool, roll.purpose is not None and roll.purpose.needs_six)
