"""What a hero may do in place of an attack."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat import CombatTask
from rollbook_events.one_ring.combat_events import FoeChanged, HeroEscaped, TurnTaken
from rollbook_events.one_ring.purposes import Escape, Intimidation, Rally
from rollbook_events.one_ring.terms import TASKS, Stance, Task
from rollbook_events.rejection import Term
from rollbook_events.ring.dice import Degree
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import rolls
from rollbook_rules.one_ring.combat import field
from rollbook_rules.one_ring.ratings import one_of_skills
from rollbook_rules.one_ring.rolls import Attempt, Result, follows
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Foe
from rollbook_rules.one_ring.wounds import change_endurance
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.company import overruled
from rollbook_rules.ring.dice import passes

STANCE_FOR: dict[Task, Stance] = {
    "intimidate": "forward",
    "rally": "open",
    "prepare_shot": "rearward",
}
SKILLS_FOR: dict[Task, tuple[str, ...]] = {
    "intimidate": ("awe", "battle"),
    "rally": ("inspire", "song"),
}

chapter = Chapter[Game]()


def attempt_of(game: Game, command: CombatTask) -> Attempt | None:
    """The roll that the task needs, if it needs one."""
    task, rules = TASKS.read(command.task), game.house_rules
    hero, combat = board.fighting_hero(game, command.hero), board.current_combat(game)
    if task in STANCE_FOR and not command.overrule:
        _check_fit(hero, task)
    if task == "intimidate":
        foe = board.standing_foe(game, command.foe).id if command.foe else None
        skill = one_of_skills(hero.sheet, command.skill, *SKILLS_FOR[task])
        tn = rules.intimidate_tn + _highest_level(combat.standing_foes)
        return rolls.attempt(game, hero, skill, tn, Intimidation(foe), command)
    if task == "rally":
        skill = one_of_skills(hero.sheet, command.skill, *SKILLS_FOR[task])
        return rolls.attempt(game, hero, skill, rules.rally_tn, Rally(), command)
    if task == "escape" and (foes := combat.foes_on(hero.id)):
        tn = rules.escape_tn + _highest_level(foes)
        return rolls.attempt(game, hero, "athletics", tn, Escape(len(foes) > 1), command)
    return None


def _check_fit(hero: Hero, task: Task) -> None:
    field.check_not_spent(hero)
    if hero.stance != STANCE_FOR[task]:
        raise against_rules("that task needs this stance: {stance}", stance=Term(STANCE_FOR[task]))


def _highest_level(foes: list[Foe]) -> int:
    return max((foe.sheet.attribute_level for foe in foes), default=0)


@chapter.rule
def combat_task(game: Game, command: CombatTask, turn: Turn) -> Iterator[Event]:
    overrule, task = overruled(command.overrule, turn), TASKS.read(command.task)
    hero, combat = board.fighting_hero(game, command.hero), board.current_combat(game)
    if combat.step == "volleys" and task != "pass":
        raise against_rules("tasks belong to the rounds, and this is still the opening")
    field.check_turn(game, combat, hero, overrule=overrule)
    test = attempt_of(game, command)
    yield TurnTaken(hero.id, task)
    if test:
        yield from rolls.make(game, test, turn)
    elif task == "escape":
        yield HeroEscaped(hero.id)


def _by_degree(table: dict[Degree, int], degree: Degree, at_best: int) -> int:
    """An extraordinary success is worth one of the hero's own ratings, if that is more."""
    return max(table[degree], at_best if degree == "extraordinary" else 0)


@follows.register
def intimidated(purpose: Intimidation, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.outcome == "failure":
        return
    combat = board.current_combat(game)
    hate = _by_degree(game.house_rules.intimidate_hate, result.outcome, result.hero.sheet.valour)
    # Dealt round like cards, whatever each has left: to pass over the spent would give them away.
    cowed = [foe.id for foe in combat.standing_foes if purpose.foe in (None, foe.id)]
    for foe, loss in Counter(islice(cycle(cowed), hate)).items():
        yield FoeChanged(foe, combat.foes[foe].name, hate=-loss)


@follows.register
def rallied(purpose: Rally, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.outcome == "failure":
        return
    combat = board.current_combat(game)
    heart = result.hero.sheet.attributes["heart"]
    points = _by_degree(game.house_rules.rally_endurance, result.outcome, heart)
    for hero in board.present_heroes(game, combat):
        regained = min(points, combat.fighters[hero.id].endurance_lost)
        yield from change_endurance(hero, regained, "rally", turn)


@follows.register
def fled(purpose: Escape, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if passes(result.outcome, needs_six=purpose.needs_six):
        yield HeroEscaped(result.hero.id)


@chapter.effect
def shot_prepared(game: Game, event: TurnTaken) -> None:
    if event.deed == "prepare_shot":
        combat = board.current_combat(game)
        combat.fighters[event.hero].prepared_for = combat.round + 1
