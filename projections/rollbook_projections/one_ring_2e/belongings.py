"""The forms of a hero's sheet, abilities, gear and Treasure, and the dice of a hoard."""

from rollbook_events import Event
from rollbook_events.one_ring_2e.abilities import UseAbility
from rollbook_events.one_ring_2e.gear import ArmourRow, ShieldRow
from rollbook_events.one_ring_2e.heroes import ChangeHero, CreateHero, RetireHero
from rollbook_events.one_ring_2e.treasure import (
    Carry,
    FindRolled,
    Give,
    HoardFound,
    ShareTreasure,
    SpendTreasure,
    StowTreasure,
)
from rollbook_projections import (
    Asking,
    Choice,
    Die,
    Field,
    Form,
    RollShown,
    Words,
    allowed,
    named,
    offering,
    unused_unless,
)
from rollbook_projections.one_ring_2e.hero_panels import can_use, gear_label
from rollbook_projections.one_ring_2e.rolls import about_a_hero, companions
from rollbook_projections.one_ring_2e.section import Section
from rollbook_projections.ring.abilities import ability_form
from rollbook_projections.ring.dice_shown import feat_dice
from rollbook_rules.one_ring_2e.edits import EDITS
from rollbook_rules.one_ring_2e.sheets import gear_of
from rollbook_rules.one_ring_2e.state import Game, Hero


def gear_choices(hero: Hero, words: Words) -> list[Choice]:
    return [Choice(id, gear_label(words, id, item)) for id, item in gear_of(hero.sheet).items()]


def _create_hero(game: Game, asking: Asking) -> Form:
    """What a new hero can afford is said and not enforced, since one may join in mid-career."""
    rules, say = game.house_rules, asking.words.say
    defences: list[tuple[str, ArmourRow | ShieldRow]]
    defences = [*rules.armour_table.items(), *rules.shield_table.items()]
    costly = {kind: least for kind, row in defences if (least := row.standard_of_living) != "poor"}
    hints = {
        "useful_items": Field(hint=say("items_by_living", counts=rules.living_items)),
        "standard_of_living": Field(hint=say("gear_by_living", gear=costly) if costly else None),
    }
    return Form(fields=hints | unused_unless({"player": asking.by_game_master}))


@about_a_hero
def _change_hero(game: Game, hero: Hero, asking: Asking) -> Form:
    waits = not asking.by_game_master and EDITS.needs_consent(game, hero)
    note = asking.words.say("numbers_need_consent") if waits else None
    return Form(text=note, fields=unused_unless({"player": asking.by_game_master}))


@about_a_hero
def _retire_hero(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(RetireHero(hero.id, back=hero.retired))
    return Form(fields={"back": Field(value=True, unused=not hero.retired)})


@about_a_hero
def _use_ability(game: Game, hero: Hero, asking: Asking) -> Form:
    usable = [each for each in hero.sheet.abilities if can_use(hero, each)]
    return ability_form(hero, usable, "hope", asking)


@about_a_hero
def _carry(game: Game, hero: Hero, asking: Asking) -> Form:
    leave, gear = asking.values.get("leave") is True, gear_of(hero.sheet)
    fit = [each for each in gear_choices(hero, asking.words) if gear[each.value].carried == leave]
    if not fit:
        return Form(closed=asking.words.say("no_gear", hero=hero.id, leave=leave))
    choices = allowed(asking, fit, lambda item: Carry(hero.id, item, leave))
    return Form(fields={"item": Field(choices=choices)})


@about_a_hero
def _give(game: Game, hero: Hero, asking: Asking) -> Form:
    others, gear = companions(game, hero), gear_choices(hero, asking.words)
    if not others:
        return Form(closed=asking.words.say("no_companion", hero=hero.id))
    if (companion := asking.text("companion")) in game.characters:
        gear = [each for each in gear if asking.allows(Give(hero.id, companion, each.value))]
    fields = {"companion": Field(choices=others), "item": offering(gear)}
    return Form(fields=fields | unused_unless({"treasure": hero.treasure}))


def _share_treasure(game: Game, asking: Asking) -> Form:
    fields = {"heroes": Field(choices=named(game.company))}
    return Form(fields=fields | ({"points": Field(value=game.unshared)} if game.unshared else {}))


@about_a_hero
def _spend_treasure(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(SpendTreasure(hero.id, 1, "?"))
    return Form(text=asking.words.say("funds", hero=hero))


@about_a_hero
def _stow_treasure(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(StowTreasure(hero.id, 1 if hero.treasure else -1))
    return Form(text=asking.words.say("treasure_where", hero=hero))


def _show_roll(event: Event, words: Words) -> RollShown | None:
    if not isinstance(event, HoardFound | FindRolled):
        return None
    who, dice = words.label("hoard"), [Die(6, face) for face in event.faces]
    if isinstance(event, HoardFound):
        return RollShown(who=who, what=words.label("treasure"), dice=dice, total=event.points)
    return RollShown(who=who, what=words.label("find"), dice=feat_dice(event.feat) + dice)


SECTION = Section(
    forms={
        CreateHero: _create_hero,
        ChangeHero: _change_hero,
        RetireHero: _retire_hero,
        UseAbility: _use_ability,
        Carry: _carry,
        Give: _give,
        ShareTreasure: _share_treasure,
        SpendTreasure: _spend_treasure,
        StowTreasure: _stow_treasure,
    },
    show_roll=_show_roll,
)
