"""A hero's view."""

from rollbook_events.one_ring.sheet import Sheet
from rollbook_events.one_ring.terms import SKILL_GROUPS, SKILLS
from rollbook_projections import Badge, Display, Score, View, Words
from rollbook_projections.one_ring.hero_panels import panels
from rollbook_projections.one_ring.labels import Gauge, label
from rollbook_projections.table.display import Tone
from rollbook_rules.one_ring.abilities import damage_bonus, parry, rank_in
from rollbook_rules.one_ring.conditions import conditions, encumbrance, fatigue
from rollbook_rules.one_ring.state import Game, Hero

_GRAVE = ("wounded", "poisoned", "spent", "unconscious", "dying", "dead")


class HeroView(View, frozen=True, kw_only=True):
    """A hero of The One Ring.

    `fatigue` is `encumbrance` + `treasure` (what is carried) + `travel_fatigue`. `marks` are the
    advancement marks by skill group. `sheet` holds the fields that `one_ring.change_hero` takes.
    """

    endurance: Gauge
    hope: Gauge
    fatigue: int
    encumbrance: int
    travel_fatigue: int
    shadow: int
    permanent_shadow: int
    conditions: list[str]
    treated: bool
    retired: bool
    skills: dict[str, int]
    valour: int
    wisdom: int
    parry: int
    damage_bonus: int
    standing: int
    standard_of_living: str
    treasure: int
    treasure_at_home: int
    advancement: int
    experience: int
    marks: dict[str, int]
    bonus_dice: int
    focus: str | None
    role: str | None
    stance: str
    sheet: Sheet


def hero_view(game: Game, hero: Hero, words: Words) -> HeroView:
    sheet = hero.sheet
    return HeroView(
        endurance=Gauge(hero.endurance, sheet.endurance),
        hope=Gauge(hero.hope, sheet.hope),
        fatigue=fatigue(hero),
        encumbrance=encumbrance(hero),
        travel_fatigue=hero.travel_fatigue,
        shadow=hero.shadow,
        permanent_shadow=hero.permanent_shadow,
        conditions=conditions(hero),
        treated=hero.treated,
        retired=hero.retired,
        skills={skill: rank_in(sheet, skill) for skill in SKILLS.ids},
        valour=sheet.valour,
        wisdom=sheet.wisdom,
        parry=parry(game.house_rules, sheet),
        damage_bonus=damage_bonus(game.house_rules, sheet),
        standing=hero.standing,
        standard_of_living=sheet.standard_of_living,
        treasure=hero.treasure,
        treasure_at_home=hero.treasure_at_home,
        advancement=hero.advancement,
        experience=hero.experience,
        marks={group: hero.marks.get(group, 0) for group in SKILL_GROUPS},
        bonus_dice=_bonus_dice(game, hero),
        focus=hero.focus,
        role=hero.role,
        stance=hero.stance,
        sheet=sheet,
        display=Display(
            subtitle=" · ".join(filter(None, [sheet.culture, hero.role and words.term(hero.role)])),
            scores=_scores(game, hero, words),
            badges=_badges(game, hero, words),
            panels=panels(game, hero, words),
        ),
    )


def _bonus_dice(game: Game, hero: Hero) -> int:
    return game.venture.bonus_dice.get(hero.id, 0) if game.venture else 0


def _scores(game: Game, hero: Hero, words: Words) -> list[Score]:
    def score(id: str, value: int, most: int | None = None, against: str | None = None) -> Score:
        full, short = label(words, id), label(words, f"short.{id}")
        return Score(id, full, value, most, against, None if short == full else short)

    bonus_dice = _bonus_dice(game, hero)
    return [
        score("endurance", hero.endurance, hero.sheet.endurance, against="fatigue"),
        score("fatigue", fatigue(hero)),
        score("hope", hero.hope, hero.sheet.hope, against="shadow"),
        score("shadow", hero.shadow),
        *([score("bonus_dice", bonus_dice)] if bonus_dice else []),
    ]


def _badges(game: Game, hero: Hero, words: Words) -> list[Badge]:
    tones: dict[str, Tone] = {
        each: "danger" if each in _GRAVE else "warning" for each in conditions(hero)
    }
    if hero.retired:
        tones["retired"] = "plain"
    if hero.treated and hero.active:
        tones["treated"] = "good"
    if hero.active and game.combat and (fighter := game.combat.fighters.get(hero.id)):
        tones["escaped" if fighter.escaped else hero.stance] = "plain"
        for state in ("surprised", "knocked_back", "exposed"):
            if getattr(fighter, state):
                tones[state] = "warning"
    return [Badge(id, label(words, id), tone) for id, tone in tones.items()]
