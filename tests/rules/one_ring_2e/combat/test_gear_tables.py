import pytest

from harness.one_ring_2e import Company, hero
from harness.one_ring_2e_combat import Fight, warrior
from rollbook_events.one_ring_2e.combat import Attack, CombatTask, DropHelm, EndCombat
from rollbook_events.one_ring_2e.combat_events import Hit
from rollbook_events.one_ring_2e.gear import Armour, Shield, Weapon


@pytest.mark.parametrize(
    ("kind", "damage", "injury", "load"),
    [
        ("dagger", 2, 14, 0),
        ("cudgel", 3, 12, 0),
        ("club", 4, 14, 1),
        ("short-sword", 3, 16, 1),
        ("sword", 4, 16, 2),
        ("long-sword", 5, 18, 3),
        ("short-spear", 3, 14, 2),
        ("spear", 4, 16, 3),
        ("great-spear", 5, 16, 4),
        ("axe", 5, 18, 2),
        ("long-hafted-axe", 6, 20, 3),
        ("great-axe", 7, 20, 4),
        ("mattock", 7, 18, 3),
    ],
)
def test_a_weapon_needs_only_its_kind_and_with_no_shield_is_held_in_both_hands(
    kind, damage, injury, load
):
    fight = Fight(warrior("ada", kind))
    dice = fight.dice_for(Attack("ada"))
    hit = fight.when(Attack("ada", modifier=9), dice=[10, *[1] * dice]).one(Hit)
    assert (hit.damage, hit.injury, fight["ada"]["load"]) == (damage, injury, load)


def test_a_number_that_is_given_stands_and_house_rules_change_or_add_rows():
    pike = {"proficiency": "spears", "damage": 6, "injury": 15, "load": 5}
    rules = {"weapon_table": {"sword": {"damage": 9}, "pike": pike}}
    arms = (Weapon("sword"), Weapon("pike"), Weapon("heirloom", kind="axe", load=0))
    weapons = Company(hero(weapons=arms), house_rules=rules)["ada"]["sheet"]["weapons"]
    assert [(each["damage"], each["load"]) for each in weapons] == [(9, 2), (6, 5), (5, 0)]


def test_gear_of_no_known_kind_must_give_its_numbers():
    table = Company()
    assert "'proficiency'" in table.refuses(hero(weapons=(Weapon("sting"),)), "invalid")
    assert "coat_of_mail" in table.refuses(hero(armour=Armour(kind="coat of male")), "invalid")
    assert "no reward" in table.refuses(hero(weapons=(Weapon("axe", rewards=("reinforced",)),)))


def test_keen_fell_and_grievous():
    fight = Fight(warrior("ada", Weapon("sword", rewards=("keen", "fell", "grievous"))))
    hit = fight.when(Attack("ada"), dice=[9, 4, 4]).one(Hit)
    assert (hit.damage, hit.injury) == (5, 18)


def test_dropped_gear_is_no_load_until_a_main_action_or_the_end_picks_it_up():
    fight = Fight(warrior(helm=Armour(), shield=Shield(kind="buckler")))
    fight.given(DropHelm("ada"), DropHelm("ada", "shield"))
    assert (fight["ada"]["load"], fight["ada"]["protection"], fight.up()) == (2, 0, ["ada"])
    assert fight.refuses(DropHelm("ada")) == "Ada cannot drop helm now"
    fight.when(CombatTask("ada", "pick_up", item="shield"))
    assert (fight["ada"]["load"], fight.up()) == (4, ["orc"])
    fight.when(EndCombat())
    assert (fight["ada"]["load"], fight["ada"]["protection"]) == (8, 1)
