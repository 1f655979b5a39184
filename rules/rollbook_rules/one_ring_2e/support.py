"""Support: a companion spends 1 Hope on a hero's skill roll. Their player has to offer it."""

from collections.abc import Iterator

from rollbook_events import ClockAdvanced, Event, against_rules
from rollbook_events.one_ring_2e.rolls import Rolled, Support, SupportOffered
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.rejection import Term
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.one_ring_2e.ratings import rank_in
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.company import able_hero, companion_of

chapter = Chapter[Game]()


def offer_of(game: Game, helper: Hero, hero: Hero) -> SupportOffered | None:
    pair = (helper.id, hero.id)
    return next((each for each in game.offers if (each.hero, each.companion) == pair), None)


def check_hope(hero: Hero) -> None:
    if hero.hope == 0:
        raise against_rules("{hero} has no Hope to spend", hero=hero.name)


def _check_rank(helper: Hero, skill: str) -> None:
    if not rank_in(helper.sheet, skill):
        raise against_rules("{hero} has no rank in {skill}", hero=helper.name, skill=Term(skill))


def supporter(game: Game, hero: Hero, helper_id: str, skill: str) -> Hero:
    """The companion, if they could support that roll."""
    helper = able_hero(game, companion_of(game, hero, helper_id).id)
    offer = offer_of(game, helper, hero)
    check_hope(helper)
    _check_rank(helper, (offer and offer.skill) or skill)
    return helper


def check_willing(game: Game, hero: Hero, helper: Hero, turn: Turn) -> None:
    is_theirs = turn.by_game_master or turn.player_of(helper) == turn.actor
    if not (is_theirs or offer_of(game, helper, hero)):
        raise against_rules("{hero} has not offered their support", hero=helper.name).at("support")


def dice_from(game: Game, hero: Hero, helper: Hero) -> int:
    rules = game.house_rules
    cares, for_whom = (helper, hero) if rules.focus_die == "helping_focus" else (hero, helper)
    return rules.dice_from["focus" if cares.focus == for_whom.id and not rules.solo else "support"]


@chapter.rule
def support(game: Game, command: Support, turn: Turn) -> Iterator[Event]:
    if command.companion is None:
        helper = find_character(game, command.hero)
        if not any(offer.hero == helper.id for offer in game.offers):
            raise against_rules("{hero} has not offered their support", hero=helper.name)
        yield SupportOffered(helper.id, None)
        return
    helper = able_hero(game, command.hero)
    companion = companion_of(game, helper, command.companion)
    skill = command.skill and SKILLS.read(command.skill)
    check_hope(helper)
    if skill:
        _check_rank(helper, skill)
    yield SupportOffered(helper.id, companion.id, skill)


@chapter.effect
def support_offered(game: Game, event: SupportOffered) -> None:
    others = [offer for offer in game.offers if offer.hero != event.hero]
    game.offers = [*others, event] if event.companion else others


@chapter.effect
def offers_closed(game: Game, event: Rolled) -> None:
    """An offer stands until it is taken up, or the roll that it was made for has been seen."""
    if game.offers:
        game.offers = [
            offer
            for offer in game.offers
            if offer.companion != event.hero or (event.unseen and offer.hero != event.support)
        ]


@chapter.effect
def offers_lapsed(game: Game, event: ClockAdvanced) -> None:
    game.offers = []
