"""The forms of combat. Each offers only what the rules would take."""

from collections.abc import Iterable

from msgspec import structs

from rollbook_events.one_ring_2e import combat as commands
from rollbook_events.one_ring_2e.adversaries import FoeWeapon
from rollbook_events.one_ring_2e.combat import (
    Attack,
    CombatTask,
    DropHelm,
    FoeAttack,
    FoeRoll,
    Protect,
    SpecialDamage,
    TakeStance,
)
from rollbook_events.one_ring_2e.combat_terms import (
    ICON_ORDERS,
    KNOCKBACK_ORDERS,
    ORDERS,
    STANCES,
    TASKS,
)
from rollbook_events.table.turns import Declare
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
    offering,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring_2e.combat.cards import declarable
from rollbook_projections.one_ring_2e.hero_panels import gear_label
from rollbook_projections.one_ring_2e.rolls import about_a_hero, roll_options
from rollbook_projections.one_ring_2e.section import Forms
from rollbook_projections.ring.abilities import ability_form
from rollbook_projections.ring.forms import (
    enemy_form,
    engage_form,
    foe_choices,
    foe_in_question,
    lay_condition_form,
)
from rollbook_projections.ring.trials import works
from rollbook_rules.one_ring_2e import gear, sheets
from rollbook_rules.one_ring_2e.battlefield import Foe, FoeProtection, IconsOffer
from rollbook_rules.one_ring_2e.combat import (
    attacks,
    foe_attacks,
    foe_rolls,
    special_damage,
    tasks,
    weapons,
)
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.turn_order import try_now
from rollbook_rules.ring.abilities import is_at_hand
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.bestiary import roller
from rollbook_rules.ring.turn_order import at_next_turn, next_turn


def _chosen(asking: Asking, field: str, choices: list[Choice]) -> str | None:
    """The value given, if it is among the choices, or else the first of them."""
    values: list[str] = [each.value for each in choices]
    return next((each for each in values if each == asking.text(field)), next(iter(values), None))


def _orders(words: Words, field: str, ids: Iterable[str]) -> list[Choice]:
    return [Choice(id, words.label(f"{field}.{id}")) for id in ids]


@about_a_hero
def _attack(game: Game, hero: Hero, asking: Asking) -> Form:
    likeliest = [foe.id for foe in attacks.targets(game, board.current_combat(game), hero)[:1]]
    foes = allowed(asking, foe_choices(game), lambda foe: Attack(hero.id, foe))
    foes.sort(key=lambda each: each.value not in likeliest)
    target = {"foe": Field(choices=foes, value=foes[0].value)}
    return Form(fields=_attack_fields(game, hero, asking, foes) | target)


def _attack_fields(game: Game, hero: Hero, asking: Asking, foes: list[Choice]) -> dict[str, Field]:
    rules, words, combat = game.house_rules, asking.words, board.current_combat(game)
    arms = weapons.usable(game, combat, hero)
    choices = [Choice(each.id, gear_label(words, each.id, each)) for each in arms]
    word = _chosen(asking, "weapon", choices)
    aimed = Attack(hero.id, _chosen(asking, "foe", foes), word, overrule=asking.by_game_master)
    test, strike, weapon, _ = attacks.plan(game, aimed)
    grips = [
        Choice(hands, words.say("hands", hands=hands), words.say("grip", injury=injury))
        for hands in weapons.grips(weapon, afar=strike.afar)
        for injury in [gear.injury(rules, weapon, two_handed=hands == 2)]
    ]
    is_of_use = {
        "pierce": weapon.injury and test.skill in rules.pierce,
        "fend_off": not strike.afar and test.skill in rules.fend_off,
        "shield_thrust": not strike.afar and gear.shield_bonus(rules, hero.sheet.shield),
    }
    orders = [each for each in ICON_ORDERS.ids if is_of_use.get(each, True)]
    standing = hero.orders.icons if hero.orders.icons in orders else "heavy_blow"
    return roll_options(game, hero, asking, test.skill) | {
        "foe": Field(choices=foes),
        "weapon": Field(choices=choices, value=arms[0].id),
        "hands": Field(choices=grips, value=1 + strike.two_handed) if len(grips) > 1 else UNUSED,
        "icons": Field(choices=_orders(words, "icons", orders), value=standing),
    }


@about_a_hero
def _task(game: Game, hero: Hero, asking: Asking) -> Form:
    # Backwards, so that a closed form says why the hero cannot even pass.
    everything = term_choices(asking.words, reversed(TASKS.ids))
    open_now = allowed(asking, everything, lambda task: CombatTask(hero.id, task))
    return Form(fields=_task_fields(game, hero, asking, open_now[::-1]))


def _task_fields(game: Game, hero: Hero, asking: Asking, choices: list[Choice]) -> dict[str, Field]:
    words, combat = asking.words, board.current_combat(game)
    task = _chosen(asking, "task", choices) or "pass"
    is_forced = not works(try_now, game, deed := CombatTask(hero.id, task))
    owned = sheets.gear_of(hero.sheet)
    dropped = [id for id in combat.fighters[hero.id].dropped if id in owned and task == "pick_up"]
    foes = attacks.targets(game, combat, hero) if task == "escape" else []
    return _rolling(game, hero, asking, structs.replace(deed, overrule=is_forced)) | {
        "task": Field(choices=choices),
        "foe": offering([Choice(foe.id, foe.name) for foe in foes if hero.stance != "rearward"]),
        "item": offering([Choice(id, gear_label(words, id, owned[id])) for id in dropped]),
    }


def _rolling(
    game: Game, hero: Hero, asking: Asking, deed: CombatTask | Protect
) -> dict[str, Field]:
    """The skill and the options of a task's roll. With no roll, they are all unused."""
    test = tasks.attempt_of(game, deed)
    if test is None:
        unrolled = ("skill", "hope", "favoured", "ill_favoured", "extra_dice", "modifier", "blind")
        return roll_options(game, hero, asking, None) | dict.fromkeys(unrolled, UNUSED)
    by_task: dict[str, tuple[str, ...]] = dict(game.house_rules.task_skills.items())
    skills = by_task.get(tasks.task_of(deed), ())
    choices = term_choices(asking.words, skills if len(skills) > 1 else ())
    skill = asking.text("skill") if asking.text("skill") in skills else test.skill
    return roll_options(game, hero, asking, skill) | {"skill": offering(choices)}


@about_a_hero
def _protect(game: Game, hero: Hero, asking: Asking) -> Form:
    present = board.present_heroes(game, board.current_combat(game))
    if not (others := named(each for each in present if each is not hero)):
        return Form(closed=asking.words.say("no_companion", hero=hero.id))
    wards = allowed(asking, others, lambda companion: Protect(hero.id, companion))
    return Form(fields=_protect_fields(game, hero, asking, wards))


def _protect_fields(
    game: Game, hero: Hero, asking: Asking, wards: list[Choice]
) -> dict[str, Field]:
    deed = Protect(hero.id, _chosen(asking, "companion", wards) or hero.id, overrule=True)
    return _rolling(game, hero, asking, deed) | {"companion": Field(choices=wards)}


def _declare(game: Game, asking: Asking) -> Form:
    """Once `command` has a type, the fields are those of that command."""
    combat, hero = board.current_combat(game), game.characters.get(asking.text("character") or "")
    if hero is None:
        fighters = named(each for each in game.company if next_turn(game, each.id))
        return Form(fields={"character": Field(choices=fighters)})
    board.fighting_hero(game, hero.id)
    then, inner, words = at_next_turn(game, hero.id), asking.within("command"), asking.words
    hero, kind = then.characters[hero.id], inner.text("type")

    def open_then(choices: list[Choice], deed: type[Attack | CombatTask | Protect]) -> list[Choice]:
        return [each for each in choices if works(try_now, then, deed(hero.id, each.value))]

    if kind == Attack.type_name():
        fields = _attack_fields(then, hero, inner, open_then(foe_choices(then), Attack))
    elif kind == CombatTask.type_name():
        fields = _task_fields(
            then, hero, inner, open_then(term_choices(words, TASKS.ids), CombatTask)
        )
    elif kind == Protect.type_name():
        wards = open_then(named(board.standing_heroes(game, combat)), Protect)
        fields = _protect_fields(then, hero, inner, wards)
    else:
        usual = [Choice(each.command, each.label) for each in declarable(game, hero, words)]
        return Form(fields={"command": Field(choices=usual)})
    return Form(fields=fields | {"overrule": UNUSED})


@about_a_hero
def _take_stance(game: Game, hero: Hero, asking: Asking) -> Form:
    closed_if_refused(game, asking)
    known = [each for each in STANCES.ids if each != "skirmish" or game.house_rules.solo]
    choices = allowed(asking, term_choices(asking.words, known), lambda s: TakeStance(hero.id, s))
    stance = board.current_combat(game).fighters[hero.id].next_stance or hero.stance
    fields = {"stance": Field(choices=choices, value=stance)}
    return Form(fields=fields | unused_unless({"overrule": asking.by_game_master}))


@about_a_hero
def _special_damage(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(SpecialDamage(hero.id))
    options = special_damage.hero_options(game, game.owed(IconsOffer, hero.id)[0].swing)
    return Form(fields={"on": Field(choices=term_choices(asking.words, options))})


@about_a_hero
def _set_orders(game: Game, hero: Hero, asking: Asking) -> Form:
    known = {"icons": ICON_ORDERS.ids, "knockback": KNOCKBACK_ORDERS.ids, "protection": ORDERS.ids}
    return Form(
        fields={
            name: Field(choices=_orders(asking.words, name, ids), value=getattr(hero.orders, name))
            for name, ids in known.items()
        }
    )


@about_a_hero
def _drop(game: Game, hero: Hero, asking: Asking) -> Form:
    held = weapons.droppable(hero).items()
    if not (choices := [Choice(id, gear_label(asking.words, id, item)) for id, item in held]):
        asking.check(DropHelm(hero.id))
    choices = allowed(asking, choices, lambda item: DropHelm(hero.id, item))
    return Form(fields={"item": Field(choices=choices, value=choices[0].value)})


def _complicate(game: Game, asking: Asking) -> Form:
    present = board.present_heroes(game, board.current_combat(game))
    return Form(fields={"heroes": Field(choices=named(present))})


def _arms(arms: Iterable[FoeWeapon], words: Words) -> list[Choice]:
    return [Choice(each.id, each.name or words.label(each.id)) for each in arms]


def _foe_attack(game: Game, asking: Asking) -> Form:
    combat, fields = board.current_combat(game), {"foe": Field(choices=foe_choices(game))}
    if (foe := foe_in_question(game, asking)) is None:
        return Form(fields=fields)
    present = named(board.present_heroes(game, combat))
    targets = allowed(asking, present, lambda hero: FoeAttack(foe.id, hero, overrule=True))
    target = next((each.value for each in targets if each.value == asking.text("hero")), None)
    fields |= {"hero": Field(choices=targets)} | unused_unless({"hate": foe.hate})
    usable = [
        w
        for w in foe.sheet.weapons
        if works(foe_attacks.plan, game, FoeAttack(foe.id, target, w.id))
    ]
    if not works(foe_attacks.plan, game, FoeAttack(foe.id, target)):
        return Form(fields=fields)
    _, usual, prey, _, _ = foe_attacks.plan(game, FoeAttack(foe.id, target))
    # The unconscious are never the usual target, so this starts no killing blow.
    fields["hero"] = Field(choices=targets, value=prey.id)
    weapon = next((each for each in usable if each.id == asking.text("weapon")), usual)
    specials = dict.fromkeys(("heavy_blow", *weapon.special)) if weapon.special else ()
    fields["weapon"] = Field(choices=_arms(usable, asking.words), value=usual.id)
    return Form(fields=fields | {"icons": offering(term_choices(asking.words, specials))})


def _foe_roll(game: Game, asking: Asking) -> Form:
    if not asking.sees_hidden:
        return Form()
    foes = foe_choices(game) or [Choice(id, sheet.name) for id, sheet in game.adversaries.items()]
    if not foes:
        return Form(closed=asking.words.say("no_adversary"))
    fields = {"foe": Field(choices=foes)}
    if word := asking.text("foe"):
        foe = roller(game, word, Foe)
        skills = term_choices(asking.words, ["protection"]) + _arms(foe.sheet.weapons, asking.words)
        is_owed = any(debt.foe == foe.id for debt in game.owed(FoeProtection))
        fields["skill"] = Field(choices=skills)
        fields |= unused_unless(
            {
                "tn": not (is_owed and asking.text("skill") == "protection"),
                "hate": works(
                    foe_rolls.attempt_of, game, FoeRoll(word, "protection", 1, hate=True)
                ),
            }
        )
    return Form(fields=fields)


def _foe_ability(game: Game, asking: Asking) -> Form:
    board.current_combat(game)
    if (foe := foe_in_question(game, asking)) is None:
        return Form(fields={"foe": Field(choices=foe_choices(game))})
    usable = [
        each for each in foe.sheet.abilities if each.cost <= foe.hate and is_at_hand(foe, each)
    ]
    return ability_form(foe, usable, "resolve" if foe.sheet.resolve else "hate", asking)


FORMS: Forms = {
    commands.BeginCombat: enemy_form,
    commands.Reinforce: enemy_form,
    commands.Engage: engage_form,
    commands.SetOrders: _set_orders,
    commands.Complicate: _complicate,
    commands.FoeAbility: _foe_ability,
    commands.LayCondition: lay_condition_form,
    commands.Choose: closed_if_refused,
    commands.MoveOn: closed_if_refused,
    commands.EndCombat: closed_if_refused,
    TakeStance: _take_stance,
    Attack: _attack,
    SpecialDamage: _special_damage,
    CombatTask: _task,
    Protect: _protect,
    DropHelm: _drop,
    FoeAttack: _foe_attack,
    FoeRoll: _foe_roll,
    Declare: _declare,
}
