"""What a hero may do with their main action in place of an attack."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.combat import Attack, CombatTask, Protect
from rollbook_events.one_ring_2e.combat_events import (
    AdvantageGained,
    CompanionProtected,
    ComplicationOvercome,
    ComradesRallied,
    FoesIntimidated,
    GearDropped,
    HeroEscaped,
    ShotPrepared,
    TurnTaken,
)
from rollbook_events.one_ring_2e.combat_purposes import Deed, Flight
from rollbook_events.one_ring_2e.combat_terms import STANCES, TASKS, RolledTask, Stance, Task
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.rejection import Term
from rollbook_events.vocabulary import unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import ratings, rolls, support
from rollbook_rules.one_ring_2e.battlefield import Combat
from rollbook_rules.one_ring_2e.combat import attacks, complications, weapons
from rollbook_rules.one_ring_2e.combat.order_of_play import check_turn
from rollbook_rules.one_ring_2e.rolls import Attempt, Result
from rollbook_rules.one_ring_2e.scores import noting_thresholds
from rollbook_rules.one_ring_2e.sheets import find_gear
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.company import companion_of, overruled

STANCE_FOR: dict[Task, Stance] = {
    "intimidate": "forward",
    "rally": "open",
    "protect": "defensive",
    "gain_ground": "skirmish",
    "prepare_shot": "rearward",
}
_DEGREES = 3
"""Intimidation and a rally do no more for a third icon than for a second."""

chapter = Chapter[Game]()


def task_of(command: CombatTask | Protect) -> Task:
    return "protect" if isinstance(command, Protect) else TASKS.read(command.task)


def attempt_of(game: Game, command: CombatTask | Protect) -> Attempt | None:
    """The roll that the task needs, if it needs one. It refuses all but a turn out of order."""
    hero, combat = board.fighting_hero(game, command.hero), board.current_combat(game)
    task = task_of(command)
    if combat.step == "volleys" and task != "pass":
        raise against_rules("tasks belong to the rounds, and this is still the opening")
    if not command.overrule and STANCE_FOR.get(task, hero.stance) != hero.stance:
        raise against_rules("that task needs this stance: {stance}", stance=Term(STANCE_FOR[task]))
    if isinstance(command, Protect):
        deed = Deed("protect", _ward(game, combat, hero, command.companion))
    elif task == "escape":
        return _flight(game, combat, hero, command)
    elif task == "pick_up":
        _to_pick_up(combat, hero, command.item)
        return None
    elif task == "pass":
        return None
    else:
        _check_worth_trying(combat, hero, task)
        deed = Deed(task)
    skill = _skill_for(game, hero, deed.task, command.skill)
    return rolls.attempt(game, hero, skill, None, deed, command)


def _check_worth_trying(combat: Combat, hero: Hero, task: RolledTask) -> None:
    fighter = combat.fighters[hero.id]
    if task == "rally" and combat.rally_tried:
        raise against_rules("only one hero a round may rally the others")
    if task == "overcome" and not complications.worst_complication(fighter):
        raise against_rules("{name} has no complication to overcome", name=hero.name)
    if task == "gain_advantage" and fighter.advantage >= complications.MOST_ADVANTAGE:
        raise against_rules("{name} has all the advantage there is to gain", name=hero.name)


def _skill_for(game: Game, hero: Hero, task: RolledTask, word: str | None) -> str:
    skills = game.house_rules.task_skills[task]
    if word is None:
        return max(skills, key=lambda skill: ratings.rank_in(hero.sheet, skill))
    if (skill := SKILLS.read(word)) not in skills:
        refusal = against_rules(
            "that task is rolled with: {skills}", skills=tuple(map(Term, skills))
        )
        raise refusal.at("skill")
    return skill


def _ward(game: Game, combat: Combat, hero: Hero, companion_id: str) -> str:
    companion = companion_of(game, hero, companion_id)
    board.fighting_hero(game, companion.id)
    if weapons.fights_from_afar(combat, companion):
        raise against_rules("{name} is not in close combat", name=companion.name).at("companion")
    return companion.id


def _to_pick_up(combat: Combat, hero: Hero, word: str | None) -> str:
    if not (dropped := combat.fighters[hero.id].dropped):
        raise against_rules("{name} has dropped nothing", name=hero.name)
    item = find_gear(hero.sheet, word)[0] if word else dropped[0]
    if item not in dropped:
        raise unknown("item", item, dropped).at("item")
    return item


def _flight(game: Game, combat: Combat, hero: Hero, command: CombatTask) -> Attempt | None:
    """From rearward it is free. A skirmisher's parting shot loses no die for the stance."""
    if hero.stance == "rearward" or command.overrule:
        return None
    if hero.stance not in ("defensive", "skirmish"):
        raise against_rules("a hero escapes from the rearward or the defensive stance")
    test, strike, _, foe = attacks.plan(game, Attack(hero.id, command.foe))
    stance = attacks.stance_dice(game, combat, hero) if hero.stance == "defensive" else 0
    flight = Flight(foe.id, foe.name, stance + attacks.gained_dice(combat, hero, afar=strike.afar))
    return rolls.attempt(game, hero, test.skill, test.pool.tn, flight, command)


@chapter.rule
def combat_task(game: Game, command: CombatTask | Protect, turn: Turn) -> Iterator[Event]:
    hero, combat = board.fighting_hero(game, command.hero), board.current_combat(game)
    check_turn(game, combat, hero, overrule=overruled(command.overrule, turn))
    task, test = task_of(command), attempt_of(game, command)
    if test and test.supporter:
        support.check_willing(game, hero, test.supporter, turn)
    yield TurnTaken(hero.id, task)
    if test:
        yield from rolls.make(game, test, turn)
    elif task == "escape":
        yield HeroEscaped(hero.id)
    elif task == "pick_up" and isinstance(command, CombatTask):
        item = _to_pick_up(combat, hero, command.item)
        yield from noting_thresholds(game, [GearDropped(hero.id, item, picked_up=True)], hero)


@rolls.follows.register
def done(purpose: Deed, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.failed:
        return
    hero, combat, successes = result.hero.id, board.current_combat(game), result.successes
    match purpose.task:
        case "intimidate":
            foes = [f for f in combat.standing_foes if min(f.sheet.might, _DEGREES) <= successes]
            yield FoesIntimidated(tuple(f.id for f in foes), tuple(f.name for f in foes))
        case "rally":
            yield ComradesRallied(STANCES.ids[: min(successes, _DEGREES)])
        case "protect" if purpose.companion:
            yield CompanionProtected(purpose.companion, successes)
        case "prepare_shot" | "gain_ground":
            yield ShotPrepared(hero, successes)
        case "gain_advantage":
            yield AdvantageGained(hero, lasting=result.icons > 0)
        case "overcome" if text := complications.worst_complication(combat.fighters[hero]):
            yield ComplicationOvercome(hero, text, lasting=result.icons > 0)


@rolls.follows.register
def fled(purpose: Flight, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if not result.failed:
        yield HeroEscaped(result.hero.id)


@chapter.effect
def foes_intimidated(game: Game, event: FoesIntimidated) -> None:
    for foe in event.foes:
        board.find_foe(game, foe).intimidated = True


@chapter.effect
def comrades_rallied(game: Game, event: ComradesRallied) -> None:
    board.current_combat(game).rallied_next = len(event.stances)


@chapter.effect
def companion_protected(game: Game, event: CompanionProtected) -> None:
    fighter = board.current_combat(game).fighters[event.companion]
    fighter.protected = max(fighter.protected, event.dice)


@chapter.effect
def shot_prepared(game: Game, event: ShotPrepared) -> None:
    fighter = board.current_combat(game).fighters[event.hero]
    fighter.aim = max(fighter.aim, event.dice)
