"""What the icons of a skill roll buy. The rules note most of it, and the story does the rest."""

from collections.abc import Iterator

from rollbook_events import ClockAdvanced, Event, against_rules, invalid
from rollbook_events.one_ring_2e.rolls import IconSpent, Rolled, SpendIcon
from rollbook_events.one_ring_2e.terms import BOONS, SKILLS
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.company import able_hero, companion_of

chapter = Chapter[Game]()


@chapter.rule
def spend_icon(game: Game, command: SpendIcon, turn: Turn) -> Iterator[Event]:
    hero, boon = able_hero(game, command.hero), BOONS.read(command.on)
    if not hero.icons:
        raise against_rules("{hero} has no icon to spend", hero=hero.name)
    if boon == "die" and not game.house_rules.solo:
        raise against_rules("only in solo play").at("on")
    companion = _rescued(game, hero, command.companion).id if boon == "companion" else None
    yield IconSpent(hero.id, boon, companion)


def _rescued(game: Game, hero: Hero, companion_id: str | None) -> Hero:
    if companion_id is None:
        raise invalid("'{field}' is missing", field="companion")
    return companion_of(game, hero, companion_id)


@chapter.effect
def icons_won(game: Game, event: Rolled) -> None:
    """A roll with a purpose has spent its icons on that. Those of an unseen roll would tell."""
    if not event.unseen:
        is_free = event.skill in SKILLS.ids and not event.purpose and event.outcome != "failure"
        game.characters[event.hero].icons = event.faces.count(6) if is_free else 0


@chapter.effect
def icon_spent(game: Game, event: IconSpent) -> None:
    hero = game.characters[event.hero]
    hero.icons -= 1
    hero.spare_dice += event.on == "die"


@chapter.effect
def icons_lapsed(game: Game, event: ClockAdvanced) -> None:
    for hero in game.characters.values():
        hero.icons = 0
