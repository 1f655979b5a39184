"""The forms of combat."""

from collections.abc import Sequence

from rollbook_events.one_ring.abilities import FoeAbility
from rollbook_events.one_ring.combat import (
    Attack,
    BeginCombat,
    CombatTask,
    DropHelm,
    Engage,
    FoeAttack,
    FoeRoll,
    Protect,
    Reinforce,
    TakeStance,
)
from rollbook_events.one_ring.sheet import Weapon
from rollbook_events.one_ring.terms import FOE_SKILLS, STANCES, TASKS
from rollbook_projections import (
    UNUSED,
    Asking,
    Choice,
    Field,
    Form,
    Words,
    allowed,
    closed_if_refused,
    named,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring.forms.rolls import ability_form, roll_options
from rollbook_projections.ring.forms import (
    about_a_hero,
    enemy_form,
    engage_form,
    foe_choices,
    foe_in_question,
)
from rollbook_projections.ring.labels import label
from rollbook_projections.ring.trials import works
from rollbook_projections.table.choices import FormsByCommand
from rollbook_rules.one_ring.combat import attacks, foe_attacks, tasks, weapons
from rollbook_rules.one_ring.debts import FoeProtection
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Foe
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.bestiary import roller


def _named(arms: Sequence[Weapon], words: Words) -> list[Choice]:
    return [Choice(each.id, each.name or label(words, each.id)) for each in arms]


def _weapon_fields(usable: Sequence[Weapon], usual: Weapon, asking: Asking) -> dict[str, Field]:
    """`usual` is the weapon that the rules would take."""
    chosen = next((each for each in usable if each.id == asking.text("weapon")), usual)
    grips = [
        Choice(
            hands,
            asking.words.say("hands", hands=hands),
            asking.words.say("grip", weapon=weapons.held(chosen, two_handed=hands == 2)),
        )
        for hands in weapons.grips(chosen)
    ]
    return {
        "weapon": Field(choices=_named(usable, asking.words), value=usual.id),
        "hands": Field(choices=grips) if len(grips) > 1 else UNUSED,
    }


@about_a_hero
def _attack(game: Game, hero: Hero, asking: Asking) -> Form:
    overrule = asking.by_game_master
    board.current_combat(game)
    foes = allowed(asking, foe_choices(game), lambda foe: Attack(hero.id, foe))
    usual = attacks.plan(game, Attack(hero.id, foes[0].value if foes else None, overrule=overrule))
    usable = [
        each
        for each in hero.sheet.weapons
        if works(attacks.plan, game, Attack(hero.id, usual.foe.id, each.id, overrule=overrule))
    ]
    fields = roll_options(game, hero, asking) | {"foe": Field(choices=foes)}
    return Form(fields=fields | _weapon_fields(usable, _as_listed(usable, usual.weapon), asking))


def _as_listed(arms: Sequence[Weapon], held: Weapon) -> Weapon:
    return next(each for each in arms if each.id == held.id)


def _foe_attack(game: Game, asking: Asking) -> Form:
    foe = foe_in_question(game, asking)
    if foe is None:
        return Form(fields={"foe": Field(choices=foe_choices(game))})
    present = named(board.present_heroes(game, board.current_combat(game)))
    targets = allowed(asking, present, lambda hero: FoeAttack(foe.id, hero, overrule=True))
    fields = {"foe": Field(choices=foe_choices(game)), "hero": Field(choices=targets)}
    target = next((each.value for each in targets if each.value == asking.text("hero")), None)
    if not works(foe_attacks.plan, game, FoeAttack(foe.id, target)):
        return Form(fields=fields)
    usable = [
        each
        for each in foe.sheet.weapons
        if works(foe_attacks.plan, game, FoeAttack(foe.id, target, each.id))
    ]
    usual = _as_listed(usable, foe_attacks.plan(game, FoeAttack(foe.id, target)).weapon)
    return Form(fields=fields | _weapon_fields(usable, usual, asking))


def _foe_roll(game: Game, asking: Asking) -> Form:
    if not asking.sees_hidden:
        return Form()
    foes = foe_choices(game) or [Choice(id, sheet.name) for id, sheet in game.adversaries.items()]
    if not foes:
        return Form(closed=asking.words.say("no_adversary"))
    fields = {"foe": Field(choices=foes)}
    if word := asking.text("foe"):
        foe = roller(game, word, Foe)
        skills = term_choices(asking.words, ("protection", *FOE_SKILLS.ids))
        fields["skill"] = Field(choices=skills + _named(foe.sheet.weapons, asking.words))
        is_owed = any(debt.foe == foe.id for debt in game.owed(FoeProtection))
        fields |= unused_unless({"tn": not (is_owed and asking.text("skill") == "protection")})
    return Form(fields=fields)


def _foe_ability(game: Game, asking: Asking) -> Form:
    foe = foe_in_question(game, asking)
    return (
        ability_form(foe, asking) if foe else Form(fields={"foe": Field(choices=foe_choices(game))})
    )


@about_a_hero
def _task(game: Game, hero: Hero, asking: Asking) -> Form:
    words = asking.words
    # Backwards, so that a closed form says why the hero cannot even pass.
    open_now = allowed(
        asking,
        term_choices(words, reversed(TASKS.ids)),
        lambda t: CombatTask(hero.id, t),
    )
    task = TASKS.find(asking.text("task") or "")
    skills = tasks.SKILLS_FOR.get(task or "pass", ())
    fields = {
        "task": Field(choices=open_now[::-1]),
        "skill": Field(choices=term_choices(words, skills)),
        "foe": Field(choices=foe_choices(game)),
    }
    needed = {"skill": skills, "foe": task == "intimidate"}
    return Form(fields=roll_options(game, hero, asking) | fields | unused_unless(needed))


@about_a_hero
def _protect(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(Protect(hero.id))
    combat = board.current_combat(game)
    guarded = combat.fighters[hero.id].protects
    others = named(each for each in board.present_heroes(game, combat) if each is not hero)
    if guarded:  # To stop is always open, so the form is too.
        choices = [each for each in others if asking.allows(Protect(hero.id, each.value))]
    else:
        choices = allowed(asking, others, lambda companion: Protect(hero.id, companion))
    return Form(fields={"companion": Field(choices=choices, value=guarded)})


@about_a_hero
def _take_stance(game: Game, hero: Hero, asking: Asking) -> Form:
    closed_if_refused(game, asking)
    stances = allowed(
        asking, term_choices(asking.words, STANCES.ids), lambda s: TakeStance(hero.id, s)
    )
    stance = board.current_combat(game).fighters[hero.id].next_stance or hero.stance
    fields = {"stance": Field(choices=stances, value=stance)}
    return Form(fields=fields | unused_unless({"overrule": asking.by_game_master}))


FORMS: FormsByCommand[Game] = {
    BeginCombat: enemy_form,
    Reinforce: enemy_form,
    Attack: _attack,
    FoeAttack: _foe_attack,
    FoeRoll: _foe_roll,
    FoeAbility: _foe_ability,
    CombatTask: _task,
    Protect: _protect,
    TakeStance: _take_stance,
    Engage: engage_form,
    DropHelm: closed_if_refused,
}
