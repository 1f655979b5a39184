"""The numbers that a table may replace. `docs/players/one-ring.md` says where each comes from."""

from typing import Annotated, Literal

from rollbook_events import HouseRules
from rollbook_events.one_ring.fields import NEW_IN_2
from rollbook_events.one_ring.journey import Chooser
from rollbook_events.one_ring.terms import (
    SKILLS,
    Attribute,
    Consequence,
    Living,
    Region,
    Role,
    Stance,
    Target,
    Terrain,
    Transport,
)
from rollbook_events.ring.dice import Degree
from rollbook_events.ring.fields import Points, Positive, Rank, Small, TargetNumber
from rollbook_events.ring.journey import Season
from rollbook_events.ring.tables import Costs, Face, by_face, meaning, rows

Derived = Literal["valour", "wisdom", "parry", "damage_bonus"]
Toll = Literal["shadow", "hope", "endurance_die", "harder"]


class OneRingRules(HouseRules, frozen=True, kw_only=True):
    """The house rules of The One Ring."""

    target_number: Annotated[TargetNumber, meaning("The target number, unless stated.")] = 14
    max_rank: Annotated[Rank, meaning("The highest rank in anything.")] = 6
    attribute_for: Annotated[
        dict[Derived, Attribute], meaning("The attribute behind each of these.")
    ] = rows(valour="heart", wisdom="heart", parry="wits", damage_bonus="body")
    madness_shadow: Annotated[Small, meaning("Permanent Shadow from a bout of madness.")] = 1
    corruption_shadow: Annotated[Small, meaning("Shadow for failing a test of corruption.")] = 1
    preliminary_dice: Annotated[
        dict[Degree, Rank], meaning("Bonus dice from a preliminary roll.")
    ] = rows(success=1, great=2, extraordinary=3)
    bonus_dice_a_roll: Annotated[Rank, meaning("The most bonus dice in one roll.")] = 1

    terrain_percent: Annotated[
        dict[Terrain, Positive], meaning("What a hex counts for, in per cent of its length.")
    ] = rows(very_easy=50, easy=100, moderate=150, hard=200, severe=300, daunting=500)
    km_a_day: Annotated[dict[Transport, Positive], meaning("The company's speed.")] = rows(
        foot=32, horse=64, boat_downstream=32, boat_upstream=16
    )
    days_a_test: Annotated[dict[Season, Positive], meaning("Days to each fatigue test.")] = rows(
        winter=3, spring=5, summer=6, autumn=4
    )
    region_tn: Annotated[
        dict[Region, TargetNumber], meaning("The target number of fatigue tests.")
    ] = rows(free=12, border=14, wild=16, shadow=18, dark=20)
    travelling_gear: Annotated[dict[Season, Small], meaning("Fatigue from a failed test.")] = rows(
        winter=3, spring=2, summer=2, autumn=3
    )
    role_skills: Annotated[dict[Role, str], meaning("The skill that each role tests.")] = rows(
        guide="travel", scout="explore", huntsman="hunting", lookout="awareness"
    )
    hazard_roles: Annotated[
        dict[Face, Literal[Target, Chooser]], meaning("Who faces a hazard, by the feat die.")
    ] = by_face(
        *["guide"] * 3,
        *["scout"] * 2,
        *["huntsman"] * 2,
        *["lookout"] * 2,
        "everyone",
        eye="game_master",
        rune="players",
    )
    hazard_consequences: Annotated[
        dict[Face, Literal[Consequence, "again"]], meaning("What a hazard brings, by the feat die.")
    ] = by_face(
        *["weary", "weary", "miserable", "travel_fatigue", "travel_fatigue"],
        *["wound", "shadow", "endurance", "hope", "harder"],
        eye="combat",
        rune="again",
    )
    hazard_tolls: Annotated[dict[Toll, Small], meaning("The size of a hazard's consequence.")] = (
        rows(shadow=1, hope=1, endurance_die=6, harder=2)
    )

    stance_tn: Annotated[dict[Stance, TargetNumber], meaning("Each stance's number.")] = rows(
        forward=6, open=9, defensive=12, rearward=12
    )
    intimidate_tn: Annotated[Small, meaning("To intimidate, before the attribute level.")] = 10
    intimidate_hate: Annotated[dict[Degree, Small], meaning("Hate lost to intimidation.")] = rows(
        success=2, great=3, extraordinary=4
    )
    rally_tn: Annotated[TargetNumber, meaning("The target number to rally.")] = 14
    rally_endurance: Annotated[dict[Degree, Small], meaning("Endurance from a rally.")] = rows(
        success=2, great=3, extraordinary=4
    )
    protect_hope: Annotated[Small, meaning("The Hope that protecting a companion costs.")] = 1
    rearward_companions: Annotated[Small, meaning("Companions in close stances for rearward.")] = 2
    rearward_enemies: Annotated[Small, meaning("The most enemies a hero for rearward.")] = 2
    escape_tn: Annotated[Small, meaning("To escape, before the attribute level.")] = 10
    knockback_rounds_up: Annotated[bool, meaning("Whether a halved loss is rounded up.")] = True
    eye_invites_called_shot: Annotated[
        bool,
        NEW_IN_2,
        meaning("Whether a hero who misses with the Eye next suffers a called shot."),
    ] = False

    automatic_marks: Annotated[bool, meaning("Whether rolls earn marks by themselves.")] = True
    skill_cost: Annotated[Small, meaning("Advancement points for each rank of the new rank.")] = 4
    favoured_skill_cost: Annotated[Small, meaning("The same, for a favoured skill.")] = 3
    weapon_costs: Annotated[Costs, meaning("Experience for ranks 1 and up.")] = (
        2,
        4,
        6,
        10,
        16,
        26,
    )
    valour_wisdom_costs: Annotated[Costs, meaning("The same, from rank 2.")] = (4, 6, 10, 16, 26)
    undertakings: Annotated[Small, meaning("Undertakings a hero in a fellowship phase.")] = 1
    year_end_undertakings: Annotated[Small, meaning("The same, at a year's end.")] = 2
    heal_corruption_tn: Annotated[TargetNumber, meaning("The number to heal corruption.")] = 14
    heal_corruption: Annotated[dict[Degree, Small], meaning("Shadow that a roll removes.")] = rows(
        success=2, great=4, extraordinary=6
    )
    sanctuary_rolls: Annotated[Rank, meaning("Rolls to heal corruption in a sanctuary.")] = 2
    standing_costs: Annotated[Costs, meaning("Treasure for Standing 1 up.")] = (
        12,
        24,
        36,
        48,
        60,
        72,
    )
    living_costs: Annotated[
        dict[Living, Points], meaning("Treasure to rise to each standard of living.")
    ] = rows(frugal=12, martial=24, prosperous=48, rich=96)

    def __post_init__(self) -> None:
        for skill in self.role_skills.values():
            if skill not in SKILLS.ids:
                raise ValueError(f"role_skills takes skill ids such as 'travel', not '{skill}'")
        if not self.hazard_tolls["endurance_die"]:
            raise ValueError("hazard_tolls.endurance_die needs at least one side")
