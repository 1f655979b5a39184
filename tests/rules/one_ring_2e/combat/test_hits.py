import pytest

from harness.one_ring_2e import EYE, RUNE
from harness.one_ring_2e_combat import Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import (
    Attack,
    FoeAbility,
    FoeAttack,
    FoeRoll,
    SetOrders,
    SpecialDamage,
)
from rollbook_events.one_ring_2e.combat_events import FoeFell, FoeRolled, Hit, IconsSpent
from rollbook_events.one_ring_2e.gear import Shield
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_events.one_ring_2e.sheet import Ability, Effect

BUCKLER = Shield(kind="buckler")


@pytest.mark.parametrize(("dice", "left"), [([8, 4, 4], 26), ([8, 4, 3], 30)])
def test_an_attack_is_against_the_strength_tn_and_the_foes_parry(dice, left):
    fight = Fight()
    assert fight.when(Attack("ada"), by="ana", dice=dice).one(Rolled).tn == 16
    assert fight.foe()["endurance"]["current"] == left


def test_hope_is_spent_before_the_roll():
    fight = Fight()
    fight.when(Attack("ada", hope=True), by="ana", dice=[4, 4, 4, 4])
    assert (fight.score("hope"), fight.foe()["endurance"]["current"]) == (13, 26)


def test_bare_hands_brawl_a_die_short_and_never_pierce():
    hit = Fight().when(Attack("ada", weapon="unarmed"), dice=[RUNE, 1]).one(Hit)
    assert (hit.damage, hit.injury) == (1, None)


@pytest.mark.parametrize(("feat", "injury"), [(9, None), (10, 16), (RUNE, 16)])
def test_a_ten_or_the_rune_pierces(feat, injury):
    assert Fight().when(Attack("ada"), dice=[feat, 4, 4]).one(Hit).injury == injury


def test_might_is_the_wounds_that_kill():
    fight = Fight(foe=orc(might=2))
    for wounds in (1, 2):
        fight.when(Attack("ada", overrule=True), dice=[10, 4, 4])
        assert fight.when(FoeRoll("orc", "protection"), dice=[10, 5]).one(FoeRolled).tn == 16
        assert (fight.foe()["wounds"], fight.foe()["out"]) == (wounds, wounds == 2)


def test_a_foe_with_no_endurance_is_out_and_rolls_no_protection():
    fight = Fight(foe=orc(endurance=4))
    fight.when(Attack("ada"), dice=[10, 4, 4]).one(FoeFell)
    assert (fight.combat["victor"], fight.cards("foe_protection")) == ("company", [])


@pytest.mark.parametrize(
    ("order", "dice", "hate"), [("never", [1], 2), ("always", [2], 1), ("ask", [], 2)]
)
def test_with_the_servers_dice_a_foe_rolls_protection_by_its_order(order, dice, hate):
    events = []
    for seed in range(200):
        fight = Fight(foe=orc(endurance=99, protection=order), seed=seed)
        events = fight.when(Attack("ada", modifier=50, favoured=True))
        if events.one(Hit).injury:
            break
    assert [len(each.faces) for each in events.all(FoeRolled)] == dice
    assert (fight.foe()["hate"]["current"], len(fight.cards("foe_protection"))) == (
        hate,
        1 - len(dice),
    )


def test_a_hit_with_icons_offers_the_ways_to_spend_them():
    fight = Fight(warrior("ada", "spear", shield=BUCKLER), asks=True)
    fight.when(Attack("ada"), by="ana", dice=[7, 6, 6])
    assert fight.labels("icons") == [
        "Pierce and heavy blow: 9 damage, piercing",
        "Heavy blow ×2: 14 damage",
        "Fend off ×2: 4 damage, Parry +6",
        "Shield thrust and heavy blow: 9 damage",
        "Fend off and heavy blow: 9 damage, Parry +3",
        "Pierce and fend off: 4 damage, piercing, Parry +3",
    ]
    assert "only 2 to spend" in fight.refuses(SpecialDamage("ada", ("pierce",) * 3))
    assert "only once" in fight.refuses(SpecialDamage("ada", ("shield_thrust",) * 2))
    assert "cannot buy" in fight.refuses(SpecialDamage("ada", ("break_free",)))
    assert "waits" in fight.refuses(FoeAttack("orc"))
    fight.when(SpecialDamage("ada", ("fend_off", "shield_thrust")), by="ana")
    assert (fight.tn_for(FoeAttack("orc")), fight.dice_for(FoeAttack("orc"))) == (19, 1)
    fight.next_round()
    assert (fight.tn_for(FoeAttack("orc")), fight.dice_for(FoeAttack("orc"))) == (16, 2)


@pytest.mark.parametrize(
    ("weapon", "virtues", "damage"),
    [("sword", (), 9), ("great-axe", (), 13), ("sword", ("dour_handed",), 10)],
)
def test_a_heavy_blow_adds_strength(weapon, virtues, damage):
    fight = Fight(warrior("ada", weapon, virtues=virtues))
    assert fight.when(Attack("ada", icons="heavy_blow"), dice=[9, 6, 1]).one(Hit).damage == damage


@pytest.mark.parametrize(
    ("weapon", "virtues", "least"),
    [("sword", (), 9), ("short-spear", (), 7), ("sword", ("dour_handed",), 8), ("axe", (), 10)],
)
def test_an_icon_pierces_only_where_it_is_enough(weapon, virtues, least):
    for feat, pierces in ((least, True), (least - 1, False)):
        events = Fight(warrior("ada", weapon, virtues=virtues)).when(
            Attack("ada"), dice=[feat, 6, 5]
        )
        assert (events.one(Hit).injury is not None) == pierces
        assert events.one(IconsSpent).on == ("pierce" if pierces and feat < 10 else "heavy_blow",)


def test_no_icon_changes_the_eye():
    fight = Fight(warrior("ada", "spear", proficiencies={"spears": 5}))
    assert fight.when(Attack("ada"), dice=[EYE, 6, 6, 6, 6, 6]).one(Hit).injury is None


@pytest.mark.parametrize(("weapon", "parry"), [("axe", 16), ("sword", 17), ("short-spear", 18)])
def test_a_standing_order_fends_off_with_no_question_asked(weapon, parry):
    fight = Fight(warrior("ada", weapon), asks=True)
    fight.when(SetOrders("ada", icons="fend off"), by="ana")
    fight.when(Attack("ada"), dice=[5, 6, 5])
    assert (fight.up(), fight.tn_for(FoeAttack("orc"))) == (["orc"], parry)


@pytest.mark.parametrize(
    ("level", "hands", "bought"),
    [(4, 1, "shield_thrust"), (5, 1, "heavy_blow"), (4, 2, "heavy_blow")],
)
def test_a_shield_thrust_needs_the_greater_strength_and_a_hand_for_the_shield(level, hands, bought):
    fight = Fight(warrior("ada", "long-sword", shield=BUCKLER), foe=orc(attribute_level=level))
    attack = Attack("ada", hands=hands, icons="shield_thrust")
    assert fight.when(attack, dice=[5, 6, 5]).one(IconsSpent).on == (bought,)
    assert fight.tn_for(FoeAttack("orc")) == 17 - hands


def test_a_fell_ability_costs_points_and_serves_once():
    slippery = Ability(
        "slippery", "Slippery", cost=2, effects=(Effect(applies_to="parry", modifier=3),)
    )
    fight = Fight(foe=orc(abilities=(slippery,)))
    fight.when(FoeAbility("orc", "slippery"))
    assert fight.when(Attack("ada"), dice=[1, 1, 1]).one(Rolled).tn == 19
    assert fight.tn_for(Attack("ada")) == 16
    assert "cannot pay" in fight.refuses(FoeAbility("orc", "slippery"))


def test_an_ability_adds_to_damage():
    sharp = Effect("swords", "damage", extra_dice=1, modifier=2)
    fight = Fight(warrior(effects=(sharp,)))
    assert fight.when(Attack("ada"), dice=[8, 4, 4, 3]).one(Hit).damage == 9
