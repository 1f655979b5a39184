"""The rolls that players choose to make, and those that the game master calls for."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring.purposes import Corruption, FatigueTest, Fear, Purpose
from rollbook_events.one_ring.rolls import SECRET_SKILL, Among, CallRoll, Roll, RollCalled
from rollbook_events.one_ring.terms import DREADS, ROLLABLES
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.one_ring import encounter, journey, rolls
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.debts import HopeOffer, RollOwed
from rollbook_rules.one_ring.ratings import read_rollable
from rollbook_rules.one_ring.rolls import Attempt, Result, follows
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.wounds import afflict
from rollbook_rules.ring.company import able_hero, overruled
from rollbook_rules.table.chapters.calls import check_room_for

chapter = Chapter[Game]()


def _skill_meant(game: Game, command: Roll) -> str:
    hero = find_character(game, command.hero)
    if command.skill != SECRET_SKILL:
        return read_rollable(hero.sheet.arms, command.skill)
    if debt := rolls.oldest_debt(game, hero.id, SECRET_SKILL):
        return debt.roll
    raise against_rules("{name} owes no secret roll", name=hero.name)


def waits_for_hope(game: Game, debt: RollOwed) -> bool:
    """A fatigue test may leave the hero weary for the next, so they are settled in order."""
    offers = game.owed(HopeOffer, debt.character) if isinstance(debt.purpose, FatigueTest) else []
    return any(isinstance(offer.purpose, FatigueTest) for offer in offers)


def attempt_of(game: Game, command: Roll, turn: Turn | None = None) -> Attempt:
    """The roll that `command` stands for: an owed one, a part in an encounter, or a plain one."""
    skill, hero = _skill_meant(game, command), able_hero(game, command.hero)
    among: Among = "open" if command.openly else "all"
    if command.skill == SECRET_SKILL and (turn is None or turn.corrected("secret_debt_first")):
        among = "secret"
    if debt := rolls.oldest_debt(game, hero.id, skill, among):
        if waits_for_hope(game, debt):
            raise against_rules("{hero} must first answer the offer of Hope", hero=hero.name)
        return rolls.owed_attempt(game, debt, command)._replace(among=among)
    purpose = encounter.purpose_of(game, hero, skill, command.overrule)
    if purpose is None and not command.overrule:
        journey.check_own_roll(game, hero)
    return rolls.attempt(game, hero, skill, command.tn, purpose, command)


@chapter.rule
def roll(game: Game, command: Roll, turn: Turn) -> Iterator[Event]:
    overruled(command.overrule, turn)
    yield from rolls.make(game, attempt_of(game, command, turn), turn)


@chapter.rule
def call_roll(game: Game, command: CallRoll, turn: Turn) -> Iterator[Event]:
    named = [able_hero(game, hero_id) for hero_id in dict.fromkeys(command.heroes)]
    heroes = named or [hero for hero in game.company if is_able(hero)]
    usual_skill, purpose = _stakes(game, command)
    word = usual_skill if command.skill is None else command.skill
    if word is None:
        raise invalid("'{field}' is missing", field="skill")
    skills = [read_rollable(hero.sheet.arms, word) for hero in heroes] or [ROLLABLES.read(word)]
    check_room_for(game, len(heroes))
    tn, secret = command.tn or game.house_rules.target_number, turn.audience is not None
    calls: dict[tuple[str, Purpose | None], list[str]] = {}
    for hero, skill in zip(heroes, skills, strict=False):
        stakes = purpose or encounter.called_purpose(game, hero)
        calls.setdefault((skill, stakes), []).append(hero.id)
    for (skill, stakes), hero_ids in calls.items():
        yield RollCalled(tuple(hero_ids), skill, tn, stakes, secret, command.blind)


def _stakes(game: Game, command: CallRoll) -> tuple[str | None, Purpose | None]:
    if command.test is None:
        return None, None
    if DREADS.read(command.test) == "fear":
        return "valour", Fear()
    usual = game.house_rules.corruption_shadow
    return "wisdom", Corruption(usual if command.shadow is None else command.shadow)


@follows.register
def fear_tested(purpose: Fear, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.failed:
        yield from afflict(result.hero, "afraid")


@follows.register
def corruption_tested(
    purpose: Corruption, game: Game, result: Result, turn: Turn
) -> Iterator[Event]:
    if result.failed:
        yield from change(result.hero, "shadow", purpose.shadow, "corruption")
