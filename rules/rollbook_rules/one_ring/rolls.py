"""A hero's roll, from the dice through the offer of Hope to what follows from it."""

from collections.abc import Iterator
from functools import singledispatch
from typing import Any, NamedTuple

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.fields import RollCommand
from rollbook_events.one_ring.purposes import Corruption, Fear, Purpose, Strike
from rollbook_events.one_ring.rolls import (
    Among,
    AttributeInvoked,
    BlindRollHeld,
    BonusDiceSpent,
    ChoiceDeclined,
    ChoiceOffered,
    HeroRoll,
    RollCalled,
    Rolled,
    RollWaived,
)
from rollbook_events.one_ring.terms import Aspect
from rollbook_events.ring.dice import EYE, Outcome
from rollbook_events.ring.stakes import Stakes
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import effects, marks
from rollbook_rules.one_ring.conditions import can_spend_hope, is_miserable, is_weary
from rollbook_rules.one_ring.debts import HopeOffer, RollOwed
from rollbook_rules.one_ring.madness import madness
from rollbook_rules.one_ring.ratings import attribute_bonus, helm_on, rank_in, with_group
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring import dice
from rollbook_rules.table.chapters.calls import oldest_call

chapter = Chapter[Game]()


class Attempt(NamedTuple):
    """A roll that is ready to be made: nothing can refuse it any more."""

    hero: Hero
    skill: str
    pool: dice.Pool
    purpose: Purpose | None
    owed: bool = False
    bonus_dice: int = 0
    for_focus: bool = False
    secret_debt: RollOwed | None = None
    blind: bool = False
    among: Among = "all"


class Result(NamedTuple):
    """How a test came out in the end. `feat` is `None` if it passed without a roll."""

    hero: Hero
    skill: str
    outcome: Outcome
    feat: int | None = None

    @property
    def failed(self) -> bool:
        return self.outcome == "failure"


@singledispatch
def follows(purpose: Stakes, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    """What comes of a roll. Each chapter registers its own purposes."""
    raise NotImplementedError(purpose)


def attempt(
    game: Game,
    hero: Hero,
    skill: str,
    tn: int | None,
    purpose: Purpose | None,
    options: RollCommand | None = None,
) -> Attempt:
    """Gather the dice for a roll, with the `options` of the command that asks for it."""
    options, sheet = options or _NO_OPTIONS, hero.sheet
    _check_options(game, hero, options)
    modifier = options.modifier
    if skill == "protection" and (helm := helm_on(hero)):
        modifier += helm.bonus
    tn = game.house_rules.target_number if tn is None else tn
    pool = dice.enhanced(
        dice.Pool(rank_in(sheet, skill), tn, modifier, weary=is_weary(hero)),
        effects.in_force(hero, _occasion(hero, skill, purpose)),
        options.extra_dice + options.bonus_dice,
        options.feat_dice,
    )
    return Attempt(
        hero,
        skill,
        pool,
        purpose,
        bonus_dice=options.bonus_dice,
        for_focus=options.for_focus,
        blind=options.blind,
    )


_ASPECTS: dict[type, Aspect] = {Fear: "fear", Corruption: "corruption", Strike: "attack"}


def _occasion(hero: Hero, skill: str, purpose: Purpose | None) -> effects.Occasion:
    aspects = (None, _ASPECTS.get(type(purpose)))
    return effects.Occasion(aspects, with_group(hero.sheet.weapons, skill))


def owed_attempt(game: Game, debt: RollOwed, options: RollCommand | None = None) -> Attempt:
    hero = game.characters[debt.character]
    test = attempt(game, hero, debt.roll, debt.tn, debt.purpose, options)
    secret_debt = debt if debt.secret else None
    return test._replace(owed=True, secret_debt=secret_debt, blind=test.blind or debt.blind)


def oldest_debt(game: Game, hero_id: str, skill: str, among: Among = "all") -> RollOwed | None:
    return oldest_call(game, RollOwed, hero_id, skill, among)


_NO_OPTIONS = RollCommand("")


def _check_options(game: Game, hero: Hero, options: RollCommand) -> None:
    if options.bonus_dice:
        if options.bonus_dice > (limit := game.house_rules.bonus_dice_a_roll):
            raise against_rules("the most bonus dice in one roll is {limit}", limit=limit)
        check_bonus_dice(game, hero, options.bonus_dice)
    if options.for_focus and hero.focus is None:
        raise against_rules("{hero} has no focus", hero=hero.name)


def check_bonus_dice(game: Game, hero: Hero, count: int) -> None:
    if not game.venture or game.venture.bonus_dice.get(hero.id, 0) < count:
        raise against_rules("{hero} has too few bonus dice", hero=hero.name)


def make(game: Game, test: Attempt, turn: Turn) -> Iterator[Event]:
    """Roll. What follows comes at once, unless it waits for Hope, or the roll is blind."""
    hero, pool = test.hero, test.pool
    if test.blind:
        turn.keep_blind()
    elif test.secret_debt:
        turn.keep_as_secret_as(test.secret_debt)
    if test.bonus_dice and game.venture:
        yield BonusDiceSpent(hero.id, game.venture.kind, test.bonus_dice)
    thrown = dice.throw(pool, turn.dice)
    roll = Rolled(
        hero=hero.id,
        skill=test.skill,
        tn=pool.tn,
        modifier=pool.modifier,
        weary=pool.weary,
        for_focus=test.for_focus,
        owed=test.owed,
        purpose=test.purpose,
        secret=turn.audience is not None,
        weapon_name=next((each.name for each in hero.sheet.arms if each.id == test.skill), None),
        blind=test.blind,
        among=test.among,
        feat=thrown.feat,
        discarded=thrown.discarded,
        faces=thrown.faces,
        total=thrown.total,
        outcome=thrown.outcome,
    )
    yield roll
    if hero.readied:
        yield from effects.spend(hero, _occasion(hero, test.skill, test.purpose))
    if test.blind:
        # Hope or a mark would tell how it went. So would the rest, so that waits, pass or fail.
        if roll.purpose or is_miserable(hero):
            yield BlindRollHeld(hero.id, is_miserable(hero))
        return
    if roll.feat == EYE and is_miserable(hero):
        yield from madness(game, hero, turn)
    bonus = attribute_bonus(game.house_rules, hero.sheet, roll.skill)
    if hero.sheet.invoke == "never" or not _hope_would_help(hero, roll, bonus):
        yield from _conclude(game, roll, turn)
    elif hero.sheet.invoke == "always":
        yield from _invoke(game, roll, bonus, turn)
    else:
        yield ChoiceOffered(hero.id, "hope", bonus)


def answer_offer(game: Game, offer: HopeOffer, accept: bool, turn: Turn) -> Iterator[Event]:
    # Turning down an offer with nothing at stake tells nothing of the roll.
    if offer.secret and (accept or offer.purpose):
        turn.keep_as_secret_as(offer)
    if accept:
        yield from _invoke(game, offer.roll, offer.bonus, turn, offered=True)
    else:
        yield ChoiceDeclined(offer.character, "hope")
        yield from _conclude(game, offer.roll, turn)


def waive(game: Game, debt: RollOwed, turn: Turn) -> Iterator[Event]:
    """Let an owed roll pass as an ordinary success. With no roll there is no mark."""
    if debt.secret:
        turn.keep_as_secret_as(debt)
    yield RollWaived(debt.character, debt.roll)
    if debt.purpose:
        result = Result(game.characters[debt.character], debt.roll, "success")
        yield from follows(debt.purpose, game, result, turn)


def _hope_would_help(hero: Hero, roll: Rolled, bonus: int) -> bool:
    if roll.outcome != "failure" or roll.total + bonus < roll.tn:
        return False
    in_vain = roll.purpose and roll.purpose.needs_six and 6 not in roll.faces
    return can_spend_hope(hero) and not in_vain


def _invoke(
    game: Game, roll: Rolled, bonus: int, turn: Turn, *, offered: bool = False
) -> Iterator[Event]:
    hero = game.characters[roll.hero]
    improved: dict[str, Any] = {"total": roll.total + bonus, "outcome": dice.degree(roll.faces)}
    invoked = AttributeInvoked(**structs.asdict(roll) | improved, bonus=bonus, offered=offered)
    yield invoked
    yield from change(hero, "hope", -1, "invocation")
    if roll.for_focus:
        yield from change(hero, "hope", 1, "focus")
    yield from _conclude(game, invoked, turn)


def _conclude(game: Game, roll: HeroRoll, turn: Turn) -> Iterator[Event]:
    hero = game.characters[roll.hero]
    if game.house_rules.automatic_marks and marks.earns_mark(game, hero, roll.skill, roll.outcome):
        yield from marks.award(hero, roll.skill)
    if roll.purpose:
        result = Result(hero, roll.skill, roll.outcome, roll.feat)
        yield from follows(roll.purpose, game, result, turn)


def _lapse_plain_offers(game: Game, hero_id: str) -> None:
    if offers := game.owed(HopeOffer, hero_id):
        game.forget(offer for offer in offers if offer.purpose is None)


def _drop_debt(game: Game, hero_id: str, skill: str, among: Among = "all") -> None:
    if debt := oldest_debt(game, hero_id, skill, among):
        game.forget([debt])


@chapter.effect
def rolled(game: Game, event: Rolled) -> None:
    hero = game.characters[event.hero]
    hero.last_roll, hero.has_rolled = event, True
    if game.pending:
        _lapse_plain_offers(game, event.hero)
    if event.owed:
        _drop_debt(game, event.hero, event.skill, event.among)


@chapter.effect
def choice_offered(game: Game, event: ChoiceOffered) -> None:
    _lapse_plain_offers(game, event.hero)
    roll = game.characters[event.hero].last_roll
    if event.choice == "hope" and isinstance(roll, Rolled):
        game.pending.append(HopeOffer(character=event.hero, roll=roll, bonus=event.points))


@chapter.effect
def attribute_invoked(game: Game, event: AttributeInvoked) -> None:
    game.characters[event.hero].last_roll = event
    if event.offered:
        game.forget(game.owed(HopeOffer, event.hero)[:1])


@chapter.effect
def choice_declined(game: Game, event: ChoiceDeclined) -> None:
    if event.choice == "hope":
        game.forget(game.owed(HopeOffer, event.hero)[:1])


@chapter.effect
def roll_called(game: Game, event: RollCalled) -> None:
    game.pending += [
        RollOwed(
            character=hero,
            roll=event.skill,
            tn=event.tn,
            purpose=event.purpose,
            secret=event.secret,
            blind=event.blind,
        )
        for hero in event.heroes
    ]


@chapter.effect
def roll_waived(game: Game, event: RollWaived) -> None:
    _drop_debt(game, event.hero, event.skill)
