"""The numbers of combat that a table may replace."""

from typing import Annotated

from msgspec import Meta

from rollbook_events.one_ring_2e.combat_terms import RolledTask, Stance
from rollbook_events.one_ring_2e.gear import GearRules, Proficiency
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.ring.fields import Small
from rollbook_events.ring.tables import meaning, rows

Dice = Annotated[int, Meta(ge=-12, le=12)]
Skills = Annotated[tuple[str, ...], Meta(min_length=1, max_length=18)]


class CombatRules(GearRules, frozen=True, kw_only=True):
    stance_attack: Annotated[
        dict[Stance, Dice], meaning("Dice for a hero's attack. Defensive counts once for each foe.")
    ] = rows(forward=1, open=0, defensive=-1, skirmish=-1, rearward=0)
    stance_defence: Annotated[
        dict[Stance, Dice], meaning("Dice for a close attack against a hero.")
    ] = rows(forward=1, open=0, defensive=-1, skirmish=-1)
    rearward_companions: Annotated[
        Small, meaning("Heroes in close stances for each one who is rearward.")
    ] = 2
    rearward_enemies: Annotated[Small, meaning("The most enemies a hero for rearward.")] = 2
    fend_off: Annotated[dict[Proficiency, Small], meaning("The Parry that an icon buys.")] = rows(
        axes=1, brawling=1, swords=2, spears=3
    )
    pierce: Annotated[dict[Proficiency, Small], meaning("What an icon adds to the feat die.")] = (
        rows(swords=1, bows=2, spears=3)
    )
    foe_pierce: Annotated[Small, meaning("What a foe's icon adds to the feat die.")] = 2
    task_skills: Annotated[dict[RolledTask, Skills], meaning("The skills for each task.")] = rows(
        intimidate=("awe",),
        rally=("enhearten",),
        protect=("athletics",),
        prepare_shot=("scan",),
        gain_ground=("athletics", "scan"),
        overcome=("battle",),
        gain_advantage=("battle",),
    )

    def __post_init__(self) -> None:
        for skills in self.task_skills.values():
            if odd := [skill for skill in skills if skill not in SKILLS.ids]:
                raise ValueError(f"task_skills takes skill ids such as 'battle', not '{odd[0]}'")
