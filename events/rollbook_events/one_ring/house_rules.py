"""The numbers that a table may replace. `docs/players/one-ring.md` says where each comes from."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from rollbook_events import HouseRules
from rollbook_events.one_ring.fields import NEW_IN_2
from rollbook_events.one_ring.journey import Chooser
from rollbook_events.one_ring.terms import (
    SKILLS,
    Attribute,
    Consequence,
    Degree,
    Living,
    Region,
    Role,
    Season,
    Stance,
    Target,
    Terrain,
    Transport,
)
from rollbook_events.ring.fields import Points, Positive, Rank, Small, TargetNumber

Face = Literal["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "eye", "rune"]
Derived = Literal["valour", "wisdom", "parry", "damage_bonus"]
Toll = Literal["shadow", "hope", "endurance_die", "harder"]
Costs = Annotated[tuple[Points, ...], Meta(max_length=12)]


def _rows(**rows: object) -> Any:
    return field(default_factory=rows.copy)


def _by_face(*rows: str, eye: str, rune: str) -> Any:
    return _rows(**{str(face): row for face, row in enumerate(rows, 1)}, eye=eye, rune=rune)


def _is(description: str) -> Meta:
    return Meta(description=description)


class OneRingRules(HouseRules, frozen=True, kw_only=True):
    """The house rules of The One Ring."""

    target_number: Annotated[TargetNumber, _is("The target number, unless stated.")] = 14
    max_rank: Annotated[Rank, _is("The highest rank in anything.")] = 6
    attribute_for: Annotated[
        dict[Derived, Attribute], _is("The attribute behind each of these.")
    ] = _rows(valour="heart", wisdom="heart", parry="wits", damage_bonus="body")
    madness_shadow: Annotated[Small, _is("Permanent Shadow from a bout of madness.")] = 1
    corruption_shadow: Annotated[Small, _is("Shadow for failing a test of corruption.")] = 1
    preliminary_dice: Annotated[dict[Degree, Rank], _is("Bonus dice from a preliminary roll.")] = (
        _rows(success=1, great=2, extraordinary=3)
    )
    bonus_dice_a_roll: Annotated[Rank, _is("The most bonus dice in one roll.")] = 1

    terrain_percent: Annotated[
        dict[Terrain, Positive], _is("What a hex counts for, in per cent of its length.")
    ] = _rows(very_easy=50, easy=100, moderate=150, hard=200, severe=300, daunting=500)
    km_a_day: Annotated[dict[Transport, Positive], _is("The company's speed.")] = _rows(
        foot=32, horse=64, boat_downstream=32, boat_upstream=16
    )
    days_a_test: Annotated[dict[Season, Positive], _is("Days to each fatigue test.")] = _rows(
        winter=3, spring=5, summer=6, autumn=4
    )
    region_tn: Annotated[dict[Region, TargetNumber], _is("The target number of fatigue tests.")] = (
        _rows(free=12, border=14, wild=16, shadow=18, dark=20)
    )
    travelling_gear: Annotated[dict[Season, Small], _is("Fatigue from a failed test.")] = _rows(
        winter=3, spring=2, summer=2, autumn=3
    )
    role_skills: Annotated[dict[Role, str], _is("The skill that each role tests.")] = _rows(
        guide="travel", scout="explore", huntsman="hunting", lookout="awareness"
    )
    hazard_roles: Annotated[
        dict[Face, Literal[Target, Chooser]], _is("Who faces a hazard, by the feat die.")
    ] = _by_face(
        *["guide"] * 3,
        *["scout"] * 2,
        *["huntsman"] * 2,
        *["lookout"] * 2,
        "everyone",
        eye="game_master",
        rune="players",
    )
    hazard_consequences: Annotated[
        dict[Face, Literal[Consequence, "again"]], _is("What a hazard brings, by the feat die.")
    ] = _by_face(
        *["weary", "weary", "miserable", "travel_fatigue", "travel_fatigue"],
        *["wound", "shadow", "endurance", "hope", "harder"],
        eye="combat",
        rune="again",
    )
    hazard_tolls: Annotated[dict[Toll, Small], _is("The size of a hazard's consequence.")] = _rows(
        shadow=1, hope=1, endurance_die=6, harder=2
    )

    stance_tn: Annotated[dict[Stance, TargetNumber], _is("Each stance's number.")] = _rows(
        forward=6, open=9, defensive=12, rearward=12
    )
    intimidate_tn: Annotated[Small, _is("To intimidate, before the attribute level.")] = 10
    intimidate_hate: Annotated[dict[Degree, Small], _is("Hate lost to intimidation.")] = _rows(
        success=2, great=3, extraordinary=4
    )
    rally_tn: Annotated[TargetNumber, _is("The target number to rally.")] = 14
    rally_endurance: Annotated[dict[Degree, Small], _is("Endurance from a rally.")] = _rows(
        success=2, great=3, extraordinary=4
    )
    protect_hope: Annotated[Small, _is("The Hope that protecting a companion costs.")] = 1
    rearward_companions: Annotated[Small, _is("Companions in close stances for rearward.")] = 2
    rearward_enemies: Annotated[Small, _is("The most enemies a hero for rearward.")] = 2
    escape_tn: Annotated[Small, _is("To escape, before the attribute level.")] = 10
    knockback_rounds_up: Annotated[bool, _is("Whether a halved loss is rounded up.")] = True
    eye_invites_called_shot: Annotated[
        bool, NEW_IN_2, _is("Whether a hero who misses with the Eye next suffers a called shot.")
    ] = False

    automatic_marks: Annotated[bool, _is("Whether rolls earn marks by themselves.")] = True
    skill_cost: Annotated[Small, _is("Advancement points for each rank of the new rank.")] = 4
    favoured_skill_cost: Annotated[Small, _is("The same, for a favoured skill.")] = 3
    weapon_costs: Annotated[Costs, _is("Experience for ranks 1 and up.")] = (2, 4, 6, 10, 16, 26)
    valour_wisdom_costs: Annotated[Costs, _is("The same, from rank 2.")] = (4, 6, 10, 16, 26)
    undertakings: Annotated[Small, _is("Undertakings a hero in a fellowship phase.")] = 1
    year_end_undertakings: Annotated[Small, _is("The same, at a year's end.")] = 2
    heal_corruption_tn: Annotated[TargetNumber, _is("The number to heal corruption.")] = 14
    heal_corruption: Annotated[dict[Degree, Small], _is("Shadow that a roll removes.")] = _rows(
        success=2, great=4, extraordinary=6
    )
    sanctuary_rolls: Annotated[Rank, _is("Rolls to heal corruption in a sanctuary.")] = 2
    standing_costs: Annotated[Costs, _is("Treasure for Standing 1 up.")] = (12, 24, 36, 48, 60, 72)
    living_costs: Annotated[
        dict[Living, Points], _is("Treasure to rise to each standard of living.")
    ] = _rows(frugal=12, martial=24, prosperous=48, rich=96)

    def __post_init__(self) -> None:
        for skill in self.role_skills.values():
            if skill not in SKILLS.ids:
                raise ValueError(f"role_skills takes skill ids such as 'travel', not '{skill}'")
        if not self.hazard_tolls["endurance_die"]:
            raise ValueError("hazard_tolls.endurance_die needs at least one side")
