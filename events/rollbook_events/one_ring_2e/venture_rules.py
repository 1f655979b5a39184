"""The house rules of councils, endeavours, journeys, the Eye and solo play."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from rollbook_events.one_ring_2e.combat_rules import CombatRules
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.one_ring_2e.venture_terms import (
    Attitude,
    Hunt,
    JourneyEvent,
    Likelihood,
    Region,
    Request,
    Role,
    Target,
    Terrain,
    Time,
)
from rollbook_events.ring.fields import Small, Word
from rollbook_events.ring.journey import Season
from rollbook_events.ring.tables import Face, Pip, by_face, meaning, rows

Count = Annotated[int, Meta(ge=1, le=100)]
Shift = Annotated[int, Meta(ge=-12, le=12)]
if TYPE_CHECKING:
    SkillId = str
else:
    SkillId = Literal[SKILLS.ids]


class VentureRules(CombatRules, frozen=True, kw_only=True):
    # Councils and endeavours
    resistance: Annotated[dict[Request, Count], meaning("A council's Resistance.")] = rows(
        reasonable=3, bold=6, outrageous=9
    )
    council_limit: Annotated[
        Literal["by_resistance", "fixed"],
        meaning("Whether a council allows as many attempts as its Resistance, or a fixed number."),
    ] = "by_resistance"
    fixed_attempts: Annotated[
        dict[Literal["success", "failure"], Count],
        meaning("That fixed number, by how the introduction went. Icons add to it."),
    ] = rows(success=4, failure=3)
    attitude_dice: Annotated[dict[Attitude, Shift], meaning("Dice for the hosts' attitude.")] = (
        rows(reluctant=-1, open=0, friendly=1)
    )
    spare_attempts: Annotated[
        dict[Time, Small], meaning("The attempts that an endeavour allows beyond its Resistance.")
    ] = rows(short=0, enough=1, plentiful=2)

    # Journeys
    longest_stage: Annotated[Count, meaning("The most hexes in one stage.")] = 20
    march_hexes: Annotated[
        dict[Literal["success", Season], Count],
        meaning("The hexes to the next event: on a success, or else by the season."),
    ] = rows(success=3, spring=2, summer=2, autumn=1, winter=1)
    role_skills: Annotated[dict[Role, SkillId], meaning("The skill that each role tests.")] = rows(
        guide="travel", scout="explore", lookout="awareness", hunter="hunting"
    )
    event_targets: Annotated[
        dict[Pip, Target], meaning("Who faces an event, by a success die.")
    ] = rows(
        **dict.fromkeys("12", "scout"),
        **dict.fromkeys("34", "lookout"),
        **dict.fromkeys("56", "hunter"),
    )
    event_dice: Annotated[
        dict[Region, Literal["favoured", "plain", "ill_favoured"]],
        meaning("How the feat die for an event is rolled."),
    ] = rows(border="favoured", wild="plain", dark="ill_favoured")
    journey_events: Annotated[dict[Face, JourneyEvent], meaning("The event, by the feat die.")] = (
        by_face(
            "despair",
            *["ill_choices"] * 2,
            *["mishap"] * 4,
            *["short_cut"] * 2,
            "chance_meeting",
            eye="terrible_misfortune",
            rune="joyful_sight",
        )
    )
    event_fatigue: Annotated[
        dict[JourneyEvent, Small], meaning("The Fatigue that each event gives everyone.")
    ] = rows(
        terrible_misfortune=3,
        despair=2,
        ill_choices=2,
        mishap=2,
        short_cut=1,
        chance_meeting=1,
        joyful_sight=0,
    )
    event_points: Annotated[
        dict[Literal["despair", "ill_choices", "mishap", "short_cut", "joyful_sight"], Small],
        meaning("The Shadow, the days and Fatigue, or the Hope that an event's roll decides."),
    ] = rows(despair=1, ill_choices=1, mishap=1, short_cut=1, joyful_sight=1)
    terrain_dice: Annotated[dict[Terrain, Shift], meaning("Dice for facing an event there.")] = (
        rows(open=0, hard=-1, road=1)
    )
    terrain_days: Annotated[dict[Terrain, Small], meaning("The days that such a hex adds.")] = rows(
        open=0, hard=1, road=0
    )
    forced_march: Annotated[
        dict[Literal["hexes", "fatigue"], Count], meaning("What a day of forced march brings.")
    ] = rows(hexes=2, fatigue=1)

    # The Eye
    eye: Annotated[bool, meaning("Keep track of Eye Awareness.")] = False
    eye_peoples: Annotated[
        dict[Word, Small],
        Meta(max_length=100),
        meaning("Eye Awareness at the start, for a hero with this word in their culture."),
    ] = rows(
        **dict.fromkeys(("dwarf", "dwarves", "enano", "enana", "enanos"), 1),
        **dict.fromkeys(("elf", "elves", "elfo", "elfa", "elfos"), 2),
        **dict.fromkeys(("dunadan", "dunedain", "ranger", "rangers", "montaraz", "montaraces"), 2),
    )
    eye_fame: Annotated[
        dict[Literal["valour", "valiant_hero", "famous_gear"], Small],
        meaning("The Valour that draws the Eye, and what such a hero or famous gear adds."),
    ] = rows(valour=4, valiant_hero=1, famous_gear=2)
    hunt_threshold: Annotated[
        dict[Region, Count], meaning("The Eye Awareness at which the company is found.")
    ] = rows(border=18, wild=16, dark=14)
    hunt_modifiers: Annotated[dict[Hunt, Shift], meaning("What each adds to that threshold.")] = (
        rows(protected=4, discreet=2, renowned=-2, sought=-4)
    )

    # Solo play
    telling_table: Annotated[
        dict[Likelihood, Count], meaning("The least number on the feat die that means yes.")
    ] = rows(certain=1, likely=4, middling=6, doubtful=8, unthinkable=10)
    solo_despair: Annotated[Small, meaning("The Shadow of despair in solo play.")] = 2
    milestone_points: Annotated[Count, meaning("The most that a milestone is worth.")] = 2
