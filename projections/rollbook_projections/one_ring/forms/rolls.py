"""The forms of a hero's rolls outside combat, and of what bears on them."""

from rollbook_events.one_ring.abilities import UseAbility
from rollbook_events.one_ring.encounter import BeginEncounter, Introduce
from rollbook_events.one_ring.health import Treat
from rollbook_events.one_ring.rolls import (
    SECRET_SKILL,
    CallRoll,
    GiveBonusDie,
    InvokeTrait,
    Prepare,
    Roll,
)
from rollbook_events.one_ring.terms import DREADS, ROLLABLES
from rollbook_projections import (
    Asking,
    Choice,
    Field,
    Form,
    Words,
    allowed,
    named,
    term_choices,
    unused_unless,
)
from rollbook_projections.ring import abilities
from rollbook_projections.ring.forms import about_a_hero
from rollbook_projections.ring.labels import skill_label
from rollbook_projections.ring.trials import without_secret_calls, works
from rollbook_projections.table.choices import FormsByCommand
from rollbook_rules.one_ring import calls
from rollbook_rules.one_ring.abilities import can_use
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.encounter import AFTER_FAILING, guests, those_of
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Foe
from rollbook_rules.one_ring.wounds import needs_treatment
from rollbook_rules.ring.company import able_hero, ids


def roll_options(game: Game, hero: Hero, asking: Asking) -> dict[str, Field]:
    return unused_unless(
        {
            "bonus_dice": game.venture and game.venture.bonus_dice.get(hero.id),
            "for_focus": hero.focus,
            "overrule": asking.by_game_master,
        }
    )


def _rollables(hero: Hero, words: Words) -> list[Choice]:
    common = sorted(term_choices(words, ROLLABLES.ids), key=lambda choice: choice.label)
    arms = dict.fromkeys(each.id for each in hero.sheet.arms)
    return [*common, *(Choice(id, skill_label(words, hero.id, id)) for id in arms)]


@about_a_hero
def _roll(game: Game, hero: Hero, asking: Asking) -> Form:
    able_hero(game, hero.id)
    fields = roll_options(game, hero, asking) | unused_unless(
        {"openly": asking.values.get("openly")}
    )
    if asking.text("skill") == SECRET_SKILL:
        # How many dice it takes would give the skill away.
        return Form(fields=fields if asking.sees_hidden else fields | {"dice": Field()})
    known = game if asking.sees_hidden else without_secret_calls(game)
    skills = [
        each
        for each in _rollables(hero, asking.words)
        if works(calls.attempt_of, known, Roll(hero.id, each.value, overrule=asking.by_game_master))
    ]
    return Form(fields=fields | {"skill": Field(choices=skills)})


@about_a_hero
def _prepare(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(Prepare(hero.id, overrule=asking.by_game_master))
    return Form(fields=roll_options(game, hero, asking))


@about_a_hero
def _treat(game: Game, hero: Hero, asking: Asking) -> Form:
    ailing = sorted(filter(needs_treatment, game.company), key=_urgency)
    if not ailing:
        return Form(closed=asking.words.say("nobody_to_treat"))
    patients = allowed(asking, named(ailing), lambda id: Treat(hero.id, id))
    patient = Field(choices=patients, value=patients[0].value)
    return Form(fields=roll_options(game, hero, asking) | {"patient": patient})


def _urgency(patient: Hero) -> tuple[int, int]:
    return (0, patient.dies_at) if "dying" in patient.afflictions else (1, patient.endurance)


@about_a_hero
def _introduce(game: Game, hero: Hero, asking: Asking) -> Form:
    skills = allowed(
        asking,
        term_choices(asking.words, AFTER_FAILING),
        lambda skill: Introduce(hero.id, skill),
    )
    usual = "courtesy" if any(each.value == "courtesy" for each in skills) else skills[0].value
    return Form(
        fields=roll_options(game, hero, asking) | {"skill": Field(choices=skills, value=usual)}
    )


def _begin_encounter(game: Game, asking: Asking) -> Form:
    """Says whom each people that was typed stands for, so that a slip does not pass in silence."""
    command = asking.command()
    if not isinstance(command, BeginEncounter):
        return Form()
    present = guests(game, command.heroes)
    told = [
        asking.words.say("of_people", people=people, heroes=ids(those_of(people, present)))
        for people in dict.fromkeys([command.culture, *command.prejudices])
        if people
    ]
    return Form(text=" ".join(told) or None)


def _call_roll(game: Game, asking: Asking) -> Form:
    is_corruption = DREADS.find(asking.text("test") or "") == "corruption"
    able = Field(choices=named(filter(is_able, game.company)))
    return Form(fields={"heroes": able} | unused_unless({"shadow": is_corruption}))


@about_a_hero
def _invoke_trait(game: Game, hero: Hero, asking: Asking) -> Form:
    able_hero(game, hero.id)
    if not hero.sheet.traits:
        return Form(closed=asking.words.say("no_traits", hero=hero.id))
    fields = {
        "trait": Field(choices=[Choice(trait, trait) for trait in hero.sheet.traits]),
        "skill": Field(choices=_rollables(hero, asking.words)),
    }
    return Form(fields=fields | unused_unless({"skill": asking.text("use") != "advancement"}))


@about_a_hero
def _give_bonus_die(game: Game, hero: Hero, asking: Asking) -> Form:
    others = named(each for each in game.company if each is not hero)
    companions = allowed(asking, others, lambda id: GiveBonusDie(hero.id, id))
    return Form(fields={"companion": Field(choices=companions)})


def ability_form(bearer: Hero | Foe, asking: Asking) -> Form:
    usable = [each for each in bearer.sheet.abilities if can_use(bearer, each)]
    return abilities.ability_form(
        bearer, usable, "hope" if isinstance(bearer, Hero) else "hate", asking
    )


FORMS: FormsByCommand[Game] = {
    Roll: _roll,
    Prepare: _prepare,
    Treat: _treat,
    Introduce: _introduce,
    BeginEncounter: _begin_encounter,
    CallRoll: _call_roll,
    InvokeTrait: _invoke_trait,
    GiveBonusDie: _give_bonus_die,
    UseAbility: about_a_hero(lambda game, hero, asking: ability_form(hero, asking)),
}
