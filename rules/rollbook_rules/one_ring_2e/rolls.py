"""A hero's roll: gathering the dice, spending Hope, and what follows from it."""

from collections.abc import Iterator
from functools import singledispatch
from typing import NamedTuple

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.fields import RollCommand
from rollbook_events.one_ring_2e.purposes import Purpose
from rollbook_events.one_ring_2e.rolls import Roll, Rolled
from rollbook_events.one_ring_2e.sheet import Effect
from rollbook_events.one_ring_2e.terms import SKILLS, Aspect
from rollbook_events.one_ring_2e.venture_purposes import JourneyPurpose
from rollbook_events.rejection import Term
from rollbook_events.ring.dice import Outcome
from rollbook_events.ring.stakes import Stakes
from rollbook_rules import BlindRolls, Calls, Chapter, Turn
from rollbook_rules.one_ring_2e import gear, ratings, solo, support
from rollbook_rules.one_ring_2e.abilities import spend_effects
from rollbook_rules.one_ring_2e.debts import BlindRoll, RollOwed
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring import dice, effects
from rollbook_rules.ring.company import overruled

chapter = Chapter[Game]()


class Circumstances(NamedTuple):
    """What a roll's purpose does to it. `weary` overrides how the hero stands, if it is given."""

    dice: int = 0
    modifier: int = 0
    favoured: bool = False
    ill_favoured: bool = False
    inspired: bool = False
    weary: bool | None = None
    aspect: Aspect | None = None
    supporters: tuple[str, ...] | None = None
    """The only heroes who may support it, if not all may."""


class Attempt(NamedTuple):
    """A roll that is ready to be made. `call` is the debt that it settles."""

    hero: Hero
    skill: str
    pool: dice.Pool
    purpose: Purpose | None
    options: RollCommand
    occasion: effects.Occasion
    inspired: bool
    supporter: Hero | None
    useful_item: str | None
    call: RollOwed | None


class Result(NamedTuple):
    """How a roll came out. `roll` is `None` if it was waived, which is a success with no icon."""

    hero: Hero
    skill: str
    outcome: Outcome
    roll: Rolled | None = None

    @property
    def failed(self) -> bool:
        return self.outcome == "failure"

    @property
    def excused(self) -> bool:
        """Whether it was waived because the hero could not roll."""
        return not (self.roll or self.hero.able)

    @property
    def icons(self) -> int:
        """Those of a failure count for nothing."""
        return 0 if self.failed or not self.roll else self.roll.faces.count(6)

    @property
    def successes(self) -> int:
        """1 and the icons, or 0 for a failure."""
        return 0 if self.failed else 1 + self.icons

    @property
    def feat(self) -> int | None:
        return self.roll.feat if self.roll else None


@singledispatch
def circumstances(purpose: Stakes | None, game: Game, hero: Hero) -> Circumstances:
    """What a purpose does to its roll, worked out when it is made. Chapters register theirs."""
    return Circumstances()


@singledispatch
def follows(purpose: Stakes, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    """What comes of a roll. Each chapter registers its own purposes."""
    raise NotImplementedError(purpose)


_PLAINLY = RollCommand("")


def attempt(
    game: Game,
    hero: Hero,
    skill: str,
    tn: int | None,
    purpose: Purpose | None,
    options: RollCommand | None = None,
    call: RollOwed | None = None,
) -> Attempt:
    """Gather the dice for a roll, with the `options` of the command that asks for it."""
    rules, sheet, options = game.house_rules, hero.sheet, options or _PLAINLY
    given, asked = circumstances(purpose, game, hero), call or options
    occasion = effects.Occasion((None, given.aspect), (skill,))
    gifts = effects.in_force(hero, occasion)
    _check_options(hero, skill, options, gifts)
    helper = support.supporter(game, hero, options.support, skill) if options.support else None
    if helper and given.supporters is not None and helper.id not in given.supporters:
        raise against_rules("{hero} has no part in this", hero=helper.name).at("support")
    item = _useful_item(game, hero, skill) if options.useful_item else None
    is_lone_traveller = rules.solo and skill in SKILLS.ids and "journey" in game.underway
    inspired = options.inspired or given.inspired or is_lone_traveller
    inspired = options.hope and (inspired or any(each.inspires for each in gifts))

    gained = given.dice + options.extra_dice + (call.extra_dice if call else 0) + hero.spare_dice
    gained -= skill == "brawling"
    gained += rules.dice_from["inspired" if inspired else "hope"] if options.hope else 0
    gained += support.dice_from(game, hero, helper) if helper else 0
    gained += rules.dice_from["useful_item"] if item else 0
    favoured = any(each.favoured for each in (given, options, asked))
    ill_favoured = any(each.ill_favoured for each in (given, options, asked))
    modifier = given.modifier + options.modifier
    if skill == "protection":
        modifier += gear.protection_bonus(rules, sheet.armour, sheet.helm)
    plain = dice.Pool(
        ratings.rank_in(sheet, skill),
        ratings.tn_for(rules, sheet, skill) if tn is None else tn,
        modifier,
        weary=feels_weary(game, hero) if given.weary is None else given.weary,
        miserable=ratings.is_miserable(hero, spending=options.hope),
    )
    pool = dice.enhanced(
        plain,
        gifts,
        gained,
        "better" if favoured or skill in sheet.favoured_skills else None,
        "worse" if ill_favoured or ratings.is_overshadowed(hero) else None,
        most=rules.max_dice,
    )
    return Attempt(hero, skill, pool, purpose, options, occasion, inspired, helper, item, call)


def owed_attempt(game: Game, call: RollOwed, options: RollCommand | None = None) -> Attempt:
    hero = game.characters[call.character]
    return attempt(game, hero, call.roll, call.tn, call.purpose, options, call)


def feels_weary(game: Game, hero: Hero) -> bool:
    """A weary hero who sang for the venture in hand rolls as if they were not."""
    is_heartened = hero.heartened and any(each in hero.heartened for each in game.underway[:1])
    return not is_heartened and ratings.is_weary(game.house_rules, hero)


def _check_options(hero: Hero, skill: str, options: RollCommand, gifts: list[Effect]) -> None:
    if options.hope and options.magical:
        raise against_rules("a roll takes 1 Hope, never more").at("magical")
    if options.hope or options.magical:
        support.check_hope(hero)
    if options.overrule:
        return
    for field in ("inspired", "support", "magical"):
        if getattr(options, field) and skill not in SKILLS.ids:
            raise against_rules("'{field}' is only for a skill roll", field=field)
    if options.magical and not any(each.magical for each in gifts):
        raise against_rules(
            "nothing gives {hero} a magical success in {skill}", hero=hero.name, skill=Term(skill)
        ).at("magical")


def _useful_item(game: Game, hero: Hero, skill: str) -> str:
    if "combat" in game.underway:
        raise against_rules("not in the middle of a combat").at("useful_item")
    for item in hero.sheet.useful_items:
        if item.skill == skill:
            return item.name
    raise against_rules(
        "{hero} has no useful item for {skill}", hero=hero.name, skill=Term(skill)
    ).at("useful_item")


def make(game: Game, test: Attempt, turn: Turn) -> Iterator[Event]:
    """Pay the Hope, and roll. What follows comes at once, unless the roll is blind."""
    hero, options = test.hero, test.options
    overruled(options.overrule, turn)
    if test.supporter:
        support.check_willing(game, hero, test.supporter, turn)
    if test.call:
        yield CALLS.answer(test.call, turn)
    if is_blind := options.blind or bool(test.call and test.call.blind):
        turn.keep_blind()
    if options.hope or options.magical:
        yield from change(game, hero, "hope", -1, "roll")
    if test.supporter:
        yield from change(game, test.supporter, "hope", -1, "support")
    roll = _throw(test, turn)
    yield roll
    yield from solo.fortune(game, roll)
    yield from spend_effects(game, hero, test.occasion)
    if roll.purpose and is_blind:
        yield BLIND_ROLLS.hold(BlindRoll(character=hero.id, roll=roll))
    else:
        yield from _conclude(game, roll, turn)


def _throw(test: Attempt, turn: Turn) -> Rolled:
    pool, magical = test.pool, test.options.magical
    if magical:
        faces = tuple(turn.dice.roll_many(pool.dice, 6))
        thrown = dice.Throw(0, None, faces, sum(faces), dice.degree(faces))
    else:
        thrown = dice.throw(pool, turn.dice)
    return Rolled(
        hero=test.hero.id,
        skill=test.skill,
        feat=thrown.feat or None,
        discarded=thrown.discarded,
        faces=thrown.faces,
        tn=pool.tn,
        total=thrown.total,
        outcome=thrown.outcome,
        keep=None if magical else pool.keep,
        modifier=0 if magical else pool.modifier,
        weary=pool.weary and not magical,
        miserable=pool.miserable,
        hope=test.options.hope,
        inspired=test.inspired,
        support=test.supporter.id if test.supporter else None,
        useful_item=test.useful_item,
        purpose=test.purpose,
        unseen=turn.is_secret_in_itself(),
    )


def _conclude(game: Game, roll: Rolled, turn: Turn) -> Iterator[Event]:
    if roll.purpose:
        result = Result(game.characters[roll.hero], roll.skill, roll.outcome, roll)
        yield from follows(roll.purpose, game, result, turn)


def _let_stand(game: Game, held: BlindRoll, turn: Turn) -> Iterator[Event]:
    if isinstance(held.roll.purpose, JourneyPurpose):
        turn.keep_secret()  # So that the stage goes on in an entry of its own.
    return _conclude(game, held.roll, turn)


class _Calls(Calls[Game, RollOwed]):
    def waived(self, game: Game, call: RollOwed, turn: Turn) -> Iterator[Event]:
        if call.purpose:
            result = Result(game.characters[call.character], call.roll, "success")
            yield from follows(call.purpose, game, result, turn)


CALLS = _Calls(RollOwed, answer=lambda call, roll: Roll(call.character, roll))
BLIND_ROLLS = BlindRolls[Game, BlindRoll]("one_ring_2e", BlindRoll, _let_stand, noun="hero")


@chapter.effect
def rolled(game: Game, event: Rolled) -> None:
    hero = game.characters[event.hero]
    hero.last_roll, hero.has_rolled, hero.spare_dice = event, True, 0
