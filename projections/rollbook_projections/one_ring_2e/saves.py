"""A hero as the command that would bring them, as they stand, into another campaign."""

from msgspec import structs

from rollbook_events.one_ring_2e.adversaries import DefineAdversary
from rollbook_events.one_ring_2e.heroes import CreateHero
from rollbook_projections import Saves
from rollbook_projections.one_ring_2e import bestiary
from rollbook_projections.one_ring_2e.foundry import hero as hero_from_foundry
from rollbook_projections.table.sheet_formats import Converter, Maker
from rollbook_rules.one_ring_2e.heroes import HOLDINGS
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.wounds import days_to_mend


def hero_as_command(game: Game, hero: Hero) -> CreateHero:
    """What ties the hero to this table stays behind, such as their player and their focus."""
    sheet = hero.sheet
    return CreateHero(
        hero.id,
        **structs.asdict(sheet),
        **{score: getattr(hero, score) for score in ("shadow", "scars", *HOLDINGS)},
        current_endurance=None if hero.endurance == sheet.endurance else hero.endurance,
        current_hope=None if hero.hope == sheet.hope else hero.hope,
        conditions=tuple(hero.afflictions),
        poison=hero.poison if "poisoned" in hero.afflictions else "moderate",
        wound_days=days_to_mend(game, hero),
        treated=hero.treated,
    )


SAVES = Saves[Game](
    makers={
        "character": Maker(CreateHero, "hero"),
        "bestiary": Maker(DefineAdversary, "adversary"),
    },
    character=hero_as_command,
    bestiary=bestiary.commands,
    converter=Converter(hero_from_foundry.knows, hero_from_foundry.convert),
    read_adversaries=bestiary.read,
    adversary=bestiary.display,
)
