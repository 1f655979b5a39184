"""A hero's view."""

from rollbook_events.one_ring_2e.combat_events import Orders
from rollbook_events.one_ring_2e.sheet import Sheet
from rollbook_events.one_ring_2e.terms import ATTRIBUTES, PROFICIENCIES, SKILLS
from rollbook_projections import Badge, Display, Score, View, Words
from rollbook_projections.one_ring_2e import sections
from rollbook_projections.one_ring_2e.hero_panels import panels
from rollbook_projections.ring.labels import Gauge, own_badges
from rollbook_projections.table.display import Tone
from rollbook_rules.one_ring_2e import ratings
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.wounds import days_to_mend
from rollbook_rules.ring.abilities import in_use

_TROUBLES = ("weary", "miserable")


class HeroView(View, frozen=True, kw_only=True):
    """A hero of The One Ring, second edition.

    `load` counts gear, carried Treasure and `fatigue`. `shadow` counts `scars`. `parry` is without
    a shield, and `protection` is in dice. `icons` are those of the latest roll still to spend.
    `sheet` holds the fields that `one_ring_2e.change_hero` takes.
    """

    endurance: Gauge
    hope: Gauge
    load: int
    fatigue: int
    shadow: int
    scars: int
    conditions: list[str]
    laid_conditions: list[str]
    wound_days: int
    treated: bool
    retired: bool
    attributes: dict[str, int]
    target_numbers: dict[str, int]
    skills: dict[str, int]
    proficiencies: dict[str, int]
    valour: int
    wisdom: int
    parry: int
    protection: int
    standard_of_living: str
    treasure: int
    treasure_at_home: int
    pack_animals: int
    skill_points: int
    adventure_points: int
    heir_points: int
    roles: tuple[str, ...]
    focus: str | None
    orders: Orders
    icons: int
    abilities_in_use: list[str]
    has_rolled: bool
    sheet: Sheet


_AS_IT_STANDS = {*HeroView.__struct_fields__} & {*Hero.__struct_fields__} - {"endurance", "hope"}


def hero_view(game: Game, hero: Hero, words: Words) -> HeroView:
    rules, sheet = game.house_rules, hero.sheet
    return HeroView(
        **{name: getattr(hero, name) for name in _AS_IT_STANDS},
        endurance=Gauge(hero.endurance, sheet.endurance),
        hope=Gauge(hero.hope, sheet.hope),
        load=ratings.load(rules, hero),
        conditions=ratings.conditions(rules, hero),
        wound_days=days_to_mend(game, hero),
        attributes=sheet.attributes,
        target_numbers={each: ratings.attribute_tn(rules, sheet, each) for each in ATTRIBUTES.ids},
        skills={skill: ratings.rank_in(sheet, skill) for skill in SKILLS.ids},
        proficiencies={each: ratings.rank_in(sheet, each) for each in PROFICIENCIES.ids},
        valour=sheet.valour,
        wisdom=sheet.wisdom,
        parry=ratings.parry(hero),
        protection=ratings.rank_in(sheet, "protection"),
        standard_of_living=ratings.standard_of_living(rules, hero),
        abilities_in_use=list(in_use(hero)),
        display=Display(
            subtitle=" · ".join(filter(None, [sheet.culture, sheet.calling])),
            scores=_scores(game, hero, words),
            badges=_badges(game, hero, words),
            panels=panels(game, hero, words),
        ),
    )


def _scores(game: Game, hero: Hero, words: Words) -> list[Score]:
    sheet = hero.sheet
    return [
        Score("endurance", words.label("endurance"), hero.endurance, sheet.endurance, "load"),
        Score("load", words.label("load"), ratings.load(game.house_rules, hero)),
        Score("hope", words.label("hope"), hero.hope, sheet.hope, "shadow"),
        Score("shadow", words.label("shadow"), hero.shadow),
    ]


def _badges(game: Game, hero: Hero, words: Words) -> list[Badge]:
    conditions = ratings.conditions(game.house_rules, hero)
    tones: dict[str, Tone] = {
        each: "warning" if each in _TROUBLES else "danger" for each in conditions
    }
    if hero.retired:
        tones["retired"] = "plain"
    elif hero.active:
        tones |= {"overshadowed": "danger"} if ratings.is_overshadowed(hero) else {}
        tones |= {"treated": "good"} if hero.treated else {}
        tones |= {"heartened": "good"} if hero.heartened else {}
    return [
        *(Badge(id, words.label(id), tone) for id, tone in tones.items()),
        *sections.badges(game, hero, words),
        *own_badges(hero.laid_conditions, in_use(hero)),
    ]
