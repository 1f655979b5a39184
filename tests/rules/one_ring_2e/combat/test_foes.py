import pytest
from msgspec import structs

from harness.one_ring_2e import EYE, RUNE, Company
from harness.one_ring_2e_combat import CLUB, Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import (
    AdjustFoe,
    Attack,
    Choose,
    CombatTask,
    FoeAttack,
    SetOrders,
    TakeStance,
)
from rollbook_events.one_ring_2e.combat_events import FoeRolled, Hit, IconsSpent, KnockbackSettled
from rollbook_events.one_ring_2e.gear import Armour, Shield
from rollbook_events.one_ring_2e.rolls import Roll, Rolled

MISS, HIT, PIERCING = [1, 1, 1], [7, 4, 4], [10, 4, 4]
STRIKE = FoeAttack("orc")


def attacked(*heroes, special=(), asks=False, **sheet):
    weapons = (structs.replace(CLUB, special=special),)
    fight = Fight(*heroes, foe=orc(weapons=weapons, **sheet), asks=asks)
    fight.to_foes()
    return fight


def test_an_adversary_has_hate_or_resolve():
    table = Company()
    assert "either" in table.refuses(orc(hate=None), "invalid")
    assert "either" in table.refuses(orc(resolve=3), "invalid")
    assert Fight(foe=orc(hate=None, resolve=3)).foe()["hate"] == {"current": 3, "max": 3}


@pytest.mark.parametrize(
    ("dice", "hit"),
    [
        (HIT, (5, None)),
        ([7, 4, 3], None),
        ([EYE, 1, 1], (5, 14)),
        ([RUNE, 5, 5], None),
        ([7, 6, 6], (13, None)),
    ],
)
def test_a_foe_attacks_against_parry_and_its_best_face_is_the_eye(dice, hit):
    hits = attacked().when(STRIKE, dice=dice).all(Hit)
    assert [(each.damage, each.injury) for each in hits] == ([hit] if hit else [])


def test_might_is_its_attacks_a_round():
    fight = attacked(might=2)
    fight.when(STRIKE, dice=MISS)
    assert fight.up() == ["orc"]
    fight.when(STRIKE, dice=MISS)
    assert fight.up() == ["ada"]


def test_a_point_buys_a_die_and_a_round_begun_with_none_is_weary():
    fight = attacked(hate=1, might=2)
    fight.when(AdjustFoe("orc", "burnt", endurance=-29))
    assert not fight.when(FoeAttack("orc", hate=True), dice=[*MISS, 1]).one(FoeRolled).weary
    assert "no point left" in fight.refuses(FoeAttack("orc", hate=True))
    assert not fight.when(STRIKE, dice=MISS).one(FoeRolled).weary
    fight.to_foes()
    assert fight.when(STRIKE, dice=[9, 3, 3]).one(FoeRolled).total == 9


def test_knockback_halves_a_loss_once_a_round_for_the_next_main_action():
    fight = attacked(warrior(), might=2, asks=True)
    fight.when(STRIKE, dice=HIT)
    fight.when(Choose("ada", True), by="ana")
    assert fight.score("endurance") == 22
    fight.when(STRIKE, dice=HIT)
    assert (fight.score("endurance"), fight.combat["round"], fight.up()) == (17, 2, ["orc"])
    fight.when(STRIKE, dice=HIT)
    assert len(fight.cards("knockback")) == 1


@pytest.mark.parametrize(
    ("order", "endurance", "left"),
    [
        ("always", 25, 22),
        ("at_need", 25, 20),
        ("at_need", 7, 4),
        ("at_need", 8, 3),
        ("at_need", 4, 1),
    ],
)
def test_a_standing_order_answers_for_knockback(order, endurance, left):
    fight = attacked(warrior(current_endurance=endurance))
    fight.when(SetOrders("ada", knockback=order))
    knocked = fight.when(STRIKE, dice=HIT).all(KnockbackSettled)
    assert (fight.score("endurance"), len(knocked)) == (left, endurance - left == 3)


@pytest.mark.parametrize(("dice", "conditions"), [([6, 3, 3], []), ([5, 3, 3, 4], ["wounded"])])
def test_protection_is_rolled_before_the_same_hit_makes_the_hero_weary(dice, conditions):
    armour = Armour(kind="leather shirt", rewards=("close_fitting",))
    fight = attacked(warrior(armour=armour, helm=Armour(), current_endurance=12))
    fight.when(STRIKE, dice=PIERCING)
    assert fight.labels("roll") == ["Roll", "Roll with Hope"]
    roll = fight.when(Roll("ada", "protection"), by="ana", dice=dice).one(Rolled)
    assert (roll.tn, roll.weary, fight.score("endurance")) == (14, False, 7)
    assert fight["ada"]["conditions"] == ["weary", *conditions]


@pytest.mark.parametrize(
    ("order", "hope", "owed"), [("always", 13, 0), ("never", 14, 0), ("ask", 14, 1)]
)
def test_a_standing_order_answers_for_hope_on_protection(order, hope, owed):
    for seed in range(200):
        fight = Fight(seed=seed)
        fight.when(SetOrders("ada", protection=order))
        if (
            fight.when(FoeAttack("orc", modifier=50, feat_dice="better", overrule=True))
            .one(Hit)
            .injury
        ):
            break
    assert (fight.score("hope"), len(fight.cards("roll"))) == (hope, owed)


@pytest.mark.parametrize(
    ("feat", "wish", "bought"),
    [(8, None, "pierce"), (7, None, "heavy_blow"), (8, "heavy_blow", "heavy_blow")],
)
def test_a_foe_pierces_with_an_icon_if_its_attack_lists_that(feat, wish, bought):
    events = attacked(special=("pierce",)).when(FoeAttack("orc", icons=wish), dice=[feat, 6, 5])
    assert (events.one(IconsSpent).on, bool(events.one(Hit).injury)) == (
        (bought,),
        bought == "pierce",
    )


@pytest.mark.parametrize(
    ("shield", "is_lost"),
    [({}, True), ({"rewards": ("reinforced",)}, False), ({"magical": True}, False)],
)
def test_a_shield_breaks_unless_it_has_a_reward_or_magic(shield, is_lost):
    fight = attacked(warrior(shield=Shield(kind="buckler", **shield)), special=("break_shield",))
    fight.when(STRIKE, dice=[9, 6, 5])
    assert (fight["ada"]["sheet"]["shield"] is None) == is_lost


def test_a_seized_hero_brawls_from_forward_until_an_icon_frees_them():
    fight = attacked(special=("seize",))
    fight.when(STRIKE, dice=[9, 6, 5])
    assert fight.badges() == ["Forward", "Seized"]
    assert "can only brawl" in fight.refuses(Attack("ada", weapon="sword"))
    assert "held to the forward stance" in fight.refuses(TakeStance("ada", "defensive"))
    assert "escapes from" in fight.refuses(CombatTask("ada", "escape"))
    events = fight.when(Attack("ada"), dice=[9, 6, 5])
    assert (events.one(Rolled).skill, events.one(IconsSpent).on) == ("brawling", ("break_free",))
    assert fight.badges() == ["Forward"]


def test_only_a_blow_that_the_game_master_aims_kills_the_unconscious():
    fight = attacked(warrior(), warrior("bo"), might=2)
    fight.adjust("ada", endurance=-25)
    assert fight.when(STRIKE, dice=MISS).one(FoeRolled).hero == "bo"
    fight.when(FoeAttack("orc", "ada"))
    assert fight["ada"]["conditions"] == ["dead"]


def test_a_weapon_named_protection_does_not_take_the_place_of_that_roll():
    foe = orc(hate=0, weapons=(structs.replace(CLUB, name="Protection"),))
    fight = Fight(foe=foe)
    fight.when(Attack("ada"), dice=[10, 5, 5])
    assert fight.when({"type": "one_ring_2e.settle"}).one(FoeRolled).kind == "protection"
