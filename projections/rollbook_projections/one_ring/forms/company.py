"""The forms of the company's life: sheets, conditions, time, the fellowship and growth."""

from rollbook_events.one_ring.fellowship import DrawHope, Give, NameFocus, SpendTreasure
from rollbook_events.one_ring.growth import Advance, Undertake
from rollbook_events.one_ring.health import (
    EndMadness,
    LayCondition,
    PassTime,
    Rest,
    SetCondition,
    ShortRest,
)
from rollbook_events.one_ring.heroes import Carry, ChangeHero, CreateHero, SetOrders
from rollbook_events.one_ring.journey import (
    AbandonStage,
    DismissHazard,
    ResolveHazard,
    TakeRole,
    TravelStage,
)
from rollbook_events.one_ring.terms import MEASURES, ROLES, TARGETS, UNDERTAKINGS
from rollbook_events.ring.sheet import PIECES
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
from rollbook_projections.one_ring.hero_panels import ranks_on_offer
from rollbook_projections.one_ring.mortality import Passage, time_taken, warning_of_deaths
from rollbook_projections.one_ring.ventures import hazard_roles
from rollbook_projections.ring.forms import about_a_hero, lay_condition_form
from rollbook_projections.ring.labels import label
from rollbook_projections.ring.trials import works
from rollbook_projections.table.choices import FormsByCommand
from rollbook_rules import DAY
from rollbook_rules.one_ring import edits, fellowship, undertakings
from rollbook_rules.one_ring.phases import current_respite
from rollbook_rules.one_ring.route import plan_stage
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.company import active_hero


def _companions(game: Game, hero: Hero) -> list[Choice]:
    return named(each for each in game.company if each is not hero)


def _create_hero(game: Game, asking: Asking) -> Form:
    return Form(fields=unused_unless({"player": asking.by_game_master}))


@about_a_hero
def _change_hero(game: Game, hero: Hero, asking: Asking) -> Form:
    waits = not asking.by_game_master and edits.chapter.needs_consent(game, hero)
    return Form(
        fields=unused_unless({"player": asking.by_game_master}),
        text=asking.words.say("numbers_need_consent") if waits else None,
    )


@about_a_hero
def _set_orders(game: Game, hero: Hero, asking: Asking) -> Form:
    sheet = hero.sheet
    return Form(
        fields={"invoke": Field(value=sheet.invoke), "knockback": Field(value=sheet.knockback)}
    )


def _gear(hero: Hero, words: Words, *, carried: tuple[bool, ...] = (True, False)) -> list[Choice]:
    pieces = {piece: getattr(hero.sheet, piece) for piece in PIECES.ids}
    return [
        Choice(id, gear.name or label(words, id))
        for id, gear in ({weapon.id: weapon for weapon in hero.sheet.weapons} | pieces).items()
        if gear and gear.carried in carried
    ]


@about_a_hero
def _carry(game: Game, hero: Hero, asking: Asking) -> Form:
    leave = asking.values.get("leave") is True
    if not (gear := _gear(hero, asking.words, carried=(leave,))):
        return Form(closed=asking.words.say("no_gear", hero=hero.id, leave=leave))
    return Form(fields={"item": Field(choices=gear)})


@about_a_hero
def _give(game: Game, hero: Hero, asking: Asking) -> Form:
    gear, companion = _gear(hero, asking.words), asking.text("companion")
    if companion in game.characters:
        gear = [each for each in gear if asking.allows(Give(hero.id, companion, each.value))]
    fields = {"companion": Field(choices=_companions(game, hero)), "item": Field(choices=gear)}
    return Form(fields=fields | unused_unless({"item": gear, "treasure": hero.treasure}))


@about_a_hero
def _set_condition(game: Game, hero: Hero, asking: Asking) -> Form:
    fields = unused_unless({"lift": hero.afflictions})
    if hero.afflictions and asking.values.get("lift"):
        fields["condition"] = Field(choices=term_choices(asking.words, hero.afflictions))
    return Form(fields=fields)


def _end_madness(game: Game, asking: Asking) -> Form:
    mad = [hero for hero in game.company if hero.taken_over]
    if not mad:
        return Form(closed=asking.words.say("nobody_is_mad"))
    return Form(fields={"hero": Field(choices=named(mad), value=mad[0].id)})


def _passing_time(game: Game, asking: Asking) -> Form:
    command = asking.command()
    if not isinstance(command, Passage):
        return Form()
    if not isinstance(command, AbandonStage):  # Too many days is for its field to refuse.
        asking.check(command)
    return Form(text=warning_of_deaths(game, time_taken(command), asking.words))


def _travel_stage(game: Game, asking: Asking) -> Form:
    fields, command = unused_unless({"shared_with": asking.values.get("secret")}), asking.command()
    if not (isinstance(command, TravelStage) and works(plan_stage, game, command)):
        return Form(fields=fields)
    warning = warning_of_deaths(game, plan_stage(game, command).days * DAY, asking.words)
    return Form(fields=fields, text=warning)


@about_a_hero
def _draw_hope(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(DrawHope(hero.id))
    most = fellowship.can_draw(game, hero)
    points = Field(choices=[Choice(each, str(each)) for each in range(1, most + 1)])
    text = asking.words.say("pool_terms", pool=fellowship.pool(game), of=len(game.company))
    return Form(fields={"points": points}, text=text)


@about_a_hero
def _name_focus(game: Game, hero: Hero, asking: Asking) -> Form:
    active_hero(game, hero.id)
    choices = _companions(game, hero)
    if hero.focus and not game.characters[hero.focus].active:
        choices += named([game.characters[hero.focus]])
    return Form(fields={"focus": Field(choices=choices, value=hero.focus)})


@about_a_hero
def _take_role(game: Game, hero: Hero, asking: Asking) -> Form:
    closed_if_refused(game, asking)
    roles = allowed(
        asking, term_choices(asking.words, ROLES.ids), lambda role: TakeRole(hero.id, role)
    )
    return Form(fields={"role": Field(choices=roles, value=hero.role)})


def _resolve_hazard(game: Game, asking: Asking) -> Form:
    if asking.by_game_master:
        asking.check(DismissHazard())
        return Form(fields={"role": Field(choices=hazard_roles(game, asking.words, TARGETS.ids))})
    roles = allowed(asking, hazard_roles(game, asking.words, ROLES.ids), ResolveHazard)
    return Form(fields={"role": Field(choices=roles), "consequence": UNUSED, "tn": UNUSED})


@about_a_hero
def _advance(game: Game, hero: Hero, asking: Asking) -> Form:
    active_hero(game, hero.id)
    current_respite(game)
    ranks = [Choice(*each) for each in ranks_on_offer(game, hero, asking.words)]
    if not ranks:
        return Form(closed=asking.words.say("no_rank_affordable", hero=hero.id))
    brings_reward = asking.text("raise") in MEASURES.ids
    return Form(fields={"raise": Field(choices=ranks)} | unused_unless({"reward": brings_reward}))


@about_a_hero
def _spend_treasure(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(SpendTreasure(hero.id, 1, "?"))
    return Form(text=asking.words.say("funds", hero=hero))


@about_a_hero
def _undertake(game: Game, hero: Hero, asking: Asking) -> Form:
    words, sets_cost = asking.words, asking.by_game_master

    def at_best(undertaking: str) -> Undertake:
        """With a text that names no sanctuary or trait yet, and the lowest cost allowed."""
        treasure = 0 if sets_cost else None
        return Undertake(hero.id, undertaking, text="?", treasure=treasure)

    priced = [
        Choice(each, label(words, each), words.say("cost", cost=cost, paid_in="treasure"))
        for each in UNDERTAKINGS.ids
        for cost in [undertakings.usual_cost(game, hero, each)]
    ]
    chosen = UNDERTAKINGS.find(asking.text("undertaking") or "")
    fields = {
        "undertaking": Field(choices=allowed(asking, priced[::-1], at_best)[::-1]),
        "skill": Field(choices=term_choices(words, undertakings.HEALING_ARTS)),
        "trait": Field(choices=[Choice(trait, trait) for trait in hero.sheet.traits]),
    }
    needed = {
        "skill": chosen == "heal_corruption",
        "dice": chosen == "heal_corruption",
        "text": chosen in ("open_sanctuary", "meet_patron", "change_trait", "other"),
        "trait": chosen == "change_trait" and hero.sheet.traits,
        "treasure": sets_cost and chosen in ("raise_standing", "raise_standard_of_living"),
    }
    return Form(fields=fields | unused_unless(needed), text=words.say("funds", hero=hero))


FORMS: FormsByCommand[Game] = {
    CreateHero: _create_hero,
    ChangeHero: _change_hero,
    SetOrders: _set_orders,
    Carry: _carry,
    Give: _give,
    SetCondition: _set_condition,
    LayCondition: lay_condition_form,
    EndMadness: _end_madness,
    **dict.fromkeys((Rest, ShortRest, PassTime, AbandonStage), _passing_time),
    TravelStage: _travel_stage,
    DrawHope: _draw_hope,
    NameFocus: _name_focus,
    TakeRole: _take_role,
    ResolveHazard: _resolve_hazard,
    Advance: _advance,
    SpendTreasure: _spend_treasure,
    Undertake: _undertake,
}
