"""Whose move it is in a venture, and the usual moves as buttons."""

from collections.abc import Iterator
from itertools import islice

from rollbook_events.one_ring.combat import (
    Attack,
    CombatTask,
    FoeAttack,
)
from rollbook_events.one_ring.encounter import EndEncounter, Introduce
from rollbook_events.one_ring.health import EndMadness, Treat
from rollbook_events.one_ring.rolls import MoveOn, Prepare
from rollbook_events.one_ring.terms import STANCES, Task
from rollbook_projections import Action, Pending, Words
from rollbook_projections.ring.labels import label
from rollbook_projections.ring.trials import works
from rollbook_projections.ring.turns import MOST_BUTTONS, Cards
from rollbook_rules import HOUR
from rollbook_rules.one_ring import encounter as encounters
from rollbook_rules.one_ring import preliminary, wounds
from rollbook_rules.one_ring.combat import (
    attacks,
    field,
    foe_attacks,
    stances,
    tasks,
)
from rollbook_rules.one_ring.conditions import is_able, is_spent
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.turn_order import VENTURE
from rollbook_rules.one_ring.ventures import Combat, Encounter
from rollbook_rules.ring.combat import board
from rollbook_rules.table.turn_order import Move


def turns(game: Game, words: Words) -> Iterator[Pending]:
    # A stage that began with no journey declared gave no time to prepare, so nobody is prompted.
    if (venture := game.venture) and not (venture is game.journey and game.stage):
        skill = preliminary.SKILL_FOR[venture.kind]
        for hero in game.company:
            if preliminary.may_prepare(game, hero):
                text = words.say("may_prepare", hero=hero.id, skill=skill)
                answers = [Action.of(words.say("roll"), Prepare(hero.id))]
                yield Pending(
                    kind="preliminary", text=text, character=hero.id, answers=answers, optional=True
                ).about(VENTURE)
    if game.combat:
        yield from _in_combat(game, game.combat, words)
    elif game.encounter:
        yield from (each.about(VENTURE) for each in _in_encounter(game, game.encounter, words))
    for hero in game.company:
        if "dying" in hero.afflictions:
            yield from (each.about(Move("dying", hero.id)) for each in _dying(game, hero, words))
        if hero.taken_over:
            answers = [Action.of(words.say("end_madness"), EndMadness(hero.id))]
            text = words.say("is_mad", hero=hero.id)
            madness = Pending(kind="madness", text=text, answers=answers, optional=True)
            yield madness.about(Move("madness", hero.id))


def _dying(game: Game, patient: Hero, words: Words) -> Iterator[Pending]:
    """The game master may have anyone try, and each player is offered their own hero's try."""
    able = (hero for hero in game.company if is_able(hero))
    healers = [
        hero
        for hero in islice(able, MOST_BUTTONS)
        if works(wounds.attempt_of, game, Treat(hero.id, patient.id))
    ]
    answers = [Action.of(words.say("treats", hero=h.id), Treat(h.id, patient.id)) for h in healers]
    hours = -((game.clock - patient.dies_at) // HOUR)
    text = words.say("is_dying", hero=patient.id, hours=hours)
    yield Pending(kind="dying", text=text, answers=answers)
    for hero in healers:
        if hero.player:
            yield Pending(
                kind="treatment",
                text=words.say("may_treat", hero=hero.id, patient=patient.id, hours=hours),
                character=hero.id,
                answers=[Action.of(words.say("treat"), Treat(hero.id, patient.id))],
                optional=True,
            )


def _in_encounter(game: Game, encounter: Encounter, words: Words) -> Iterator[Pending]:
    for hero in map(game.characters.__getitem__, encounter.heroes):
        if is_able(hero) and (skills := encounters.introductions_open_to(encounter, hero)):
            yield Pending(
                kind="introduction",
                text=words.say("may_introduce", hero=hero.id),
                character=hero.id,
                answers=[
                    Action.of(label(words, skill), introduce)
                    for skill in skills
                    if works(encounters.attempt_of, game, introduce := Introduce(hero.id, skill))
                ],
            )
    answers = [Action.of(words.say("end"), EndEncounter())]
    if encounter.step != "interaction":
        answers.insert(0, Action.of(words.say("move_on"), MoveOn()))
    text = f"{encounter.hosts}: {words.say('encounter', encounter=encounter)}"
    yield Pending(kind="encounter", text=text, answers=answers)


def _in_combat(game: Game, combat: Combat, words: Words) -> Iterator[Pending]:
    if field.is_waiting(game) and combat.step != "volleys":
        return
    cards = Cards(game, words)
    if ended := cards.victory():
        yield ended
        return
    heroes, foes = field.up_next(game, combat)
    yield from cards.warnings()
    for hero in board.standing_heroes(game, combat):
        if combat.step != "approach" and stances.may_change_now(combat, hero):
            barred = None if stances.may_stay_back(game, combat, hero) else "rearward"
            yield cards.stance(hero, [each for each in STANCES.ids if each != barred])
    for hero in heroes:
        yield cards.turn(hero, _deeds(game, combat, hero, words))
    if combat.step != "rounds":
        yield cards.opening(None if field.is_waiting(game) else MoveOn())
    elif foes:
        assaults = (FoeAttack(foe.id) for foe in foes[:MOST_BUTTONS])
        possible = {each.foe: each for each in assaults if works(foe_attacks.plan, game, each)}
        yield cards.foes_turn(foes, possible, MoveOn())


def _deeds(game: Game, combat: Combat, hero: Hero, words: Words) -> list[Action]:
    volley, fights = combat.step == "volleys", not is_spent(hero)
    near = combat.foes_on(hero.id) or combat.standing_foes
    foes = [
        foe for foe in near[:MOST_BUTTONS] if works(attacks.plan, game, Attack(hero.id, foe.id))
    ]
    own = [task for task, stance in tasks.STANCE_FOR.items() if stance == hero.stance and fights]
    deeds: list[Task] = ["pass"] if volley else [*own, "escape", "pass"]
    return [
        *(
            Action.of(words.say("attack_foe", foe=foe.name), Attack(hero.id, foe.id))
            for foe in foes
        ),
        *(Action.of(label(words, task), CombatTask(hero.id, task)) for task in deeds),
    ]
