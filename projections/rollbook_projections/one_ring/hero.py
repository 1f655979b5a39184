"""A hero's view."""

from rollbook_events.one_ring.sheet import Sheet
from rollbook_events.one_ring.terms import SKILL_GROUPS, SKILLS
from rollbook_projections import Badge, Display, Score, View, Words
from rollbook_projections.one_ring.hero_panels import panels
from rollbook_projections.ring.labels import Gauge, label, own_badges
from rollbook_projections.table.display import Tone
from rollbook_rules.one_ring.conditions import conditions, encumbrance, fatigue
from rollbook_rules.one_ring.ratings import damage_bonus, parry, rank_in
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.abilities import in_use

_GRAVE = ("wounded", "poisoned", "spent", "unconscious", "dying", "dead")


class HeroView(View, frozen=True, kw_only=True):
    """A hero of The One Ring.

    `fatigue` is `encumbrance` + `treasure` (what is carried) + `travel_fatigue`. `marks` are the
    advancement marks by skill group. `sheet` holds the fields that `one_ring.change_hero` takes.
    A `mad` hero is the game master's to play. `abilities_in_use` have effects still to serve.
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
    ranged_damage_bonus: int
    laid_conditions: list[str]
    abilities_in_use: list[str]
    mad: bool
    has_rolled: bool


def hero_view(game: Game, hero: Hero, words: Words) -> HeroView:
    sheet, role = hero.sheet, hero.role and words.term(hero.role)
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
        parry=parry(game.house_rules, hero),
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
        ranged_damage_bonus=damage_bonus(game.house_rules, sheet, afar=True),
        laid_conditions=hero.laid_conditions,
        abilities_in_use=list(in_use(hero)),
        mad=hero.taken_over,
        has_rolled=hero.has_rolled,
        display=Display(
            subtitle=" · ".join(filter(None, [sheet.culture, sheet.calling, role])),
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
    tones: dict[str, Tone] = {"mad": "danger"} if hero.taken_over else {}
    tones |= {each: "danger" if each in _GRAVE else "warning" for each in conditions(hero)}
    if hero.retired:
        tones["retired"] = "plain"
    if hero.treated and hero.active:
        tones["treated"] = "good"
    if hero.active and game.combat and (fighter := game.combat.fighters.get(hero.id)):
        tones["escaped" if fighter.escaped else hero.stance] = "plain"
        for state in ("surprised", "knocked_back", "exposed", "disarmed", "invites_called_shot"):
            if getattr(fighter, state):
                tones[state] = "warning"
    badges = [Badge(id, label(words, id), tone) for id, tone in tones.items()]
    return badges + own_badges(hero.laid_conditions, in_use(hero))
