"""What a hero may declare for their next turn: the usual actions, and the form that adjusts one."""

from rollbook_events.one_ring.combat import Attack, CombatTask
from rollbook_events.one_ring.terms import TASKS, Task
from rollbook_projections import (
    Action,
    Asking,
    Choice,
    Field,
    Form,
    Words,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring.forms.rolls import roll_options
from rollbook_projections.ring.labels import label
from rollbook_projections.ring.trials import works
from rollbook_projections.ring.turns import MOST_BUTTONS
from rollbook_rules.one_ring.combat import tasks
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.turn_order import try_ahead
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.turn_order import next_turn


def declarable(game: Game, hero: Hero, words: Words) -> list[Action]:
    """An attack that names no foe comes first, since it outlives any one of them."""
    combat = board.current_combat(game)
    foes = (combat.foes_on(hero.id) or combat.standing_foes)[:MOST_BUTTONS]
    aims = [
        (words.say("attack_any_foe"), Attack(hero.id)),
        *((words.say("attack_foe", foe=foe.name), Attack(hero.id, foe.id)) for foe in foes),
    ]
    attacks = [Action.of(text, each) for text, each in aims if works(try_ahead, game, each)]
    deeds = [Action.of(label(words, t), CombatTask(hero.id, t)) for t in _tasks_of(game, hero)]
    return attacks + deeds


def _tasks_of(game: Game, hero: Hero) -> list[Task]:
    own = [task for task in tasks.STANCE_FOR if works(try_ahead, game, CombatTask(hero.id, task))]
    return [*own, "escape", "pass"]


def declare_form(game: Game, asking: Asking) -> Form:
    """Once `command` has a type, the fields are those of that command."""
    hero = game.characters.get(asking.text("character") or "")
    if hero is None:
        fighters = [each for each in game.company if next_turn(game, each.id)]
        board.current_combat(game)
        return Form(fields={"character": Field(choices=[Choice(h.id, h.name) for h in fighters])})
    board.fighting_hero(game, hero.id)
    words, inner = asking.words, asking.within("command")
    foes = [Choice(foe.id, foe.name) for foe in board.current_combat(game).standing_foes]
    fields = roll_options(game, hero, inner) | {"foe": Field(choices=foes)}
    fields |= unused_unless({"overrule": False})
    if inner.text("type") == Attack.type_name():
        arms = [
            Choice(each.id, each.name or label(words, each.id))
            for each in hero.sheet.weapons
            if works(try_ahead, game, Attack(hero.id, weapon=each.id))
        ]
        return Form(fields=fields | {"weapon": Field(choices=arms)})
    if inner.text("type") == CombatTask.type_name():
        task = TASKS.find(inner.text("task") or "")
        skills = tasks.SKILLS_FOR.get(task or "pass", ())
        fields["task"] = Field(choices=term_choices(words, _tasks_of(game, hero)))
        fields["skill"] = Field(choices=term_choices(words, skills))
        return Form(fields=fields | unused_unless({"skill": skills, "foe": task == "intimidate"}))
    choices = [Choice(each.command, each.label) for each in declarable(game, hero, words)]
    return Form(fields={"command": Field(choices=choices)})
