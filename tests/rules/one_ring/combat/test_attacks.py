import pytest
from msgspec.structs import replace

from harness.one_ring import ARMED, CLUB, EYE, RUNE, SWORD, Company, hero, orc
from rollbook_events.one_ring.combat import (
    AdjustFoe,
    Attack,
    DropHelm,
    EndCombat,
    FoeAttack,
    TakeStance,
)
from rollbook_events.one_ring.combat_events import FoeRolled, Fumbled, Hit
from rollbook_events.one_ring.health import SetCondition
from rollbook_events.one_ring.rolls import ChoiceOffered, Choose, MoveOn, Roll, Rolled, Settle
from rollbook_events.one_ring.sheet import Effect


def duel(adversary=None, stance="open", opening="defending", **sheet):
    """In the open stance Ada needs 13 to hit, and is hit on 14."""
    return Company(hero(**ARMED | sheet)).fight(adversary, opening=opening, ada=stance)


def assailed(adversary=None, **sheet):
    return duel(adversary, opening="attacking", **sheet)


@pytest.mark.parametrize(("stance", "number"), [("forward", 6), ("open", 9), ("defensive", 12)])
def test_the_heros_stance_sets_the_number_both_ways(stance, number):
    table = duel(stance=stance)
    assert table.when(Attack("ada"), dice=[1, 1, 1]).one(Rolled).tn == number + 3 + 1
    assert table.when(FoeAttack("orc"), dice=[1, 1, 1]).one(FoeRolled).tn == number + 3 + 2


@pytest.mark.parametrize(
    ("dice", "damage"), [([4, 4, 4], 0), ([5, 4, 4], 5), ([3, 6, 4], 10), ([1, 6, 6], 15)]
)
def test_a_hero_adds_the_damage_bonus_once_or_twice(dice, damage):
    table = duel()
    table.when(Attack("ada"), dice=dice)
    assert table.foe()["endurance"]["current"] == 30 - damage


@pytest.mark.parametrize(
    ("dice", "damage"), [([5, 4, 4], 0), ([6, 4, 4], 5), ([4, 6, 4], 9), ([2, 6, 6], 13)]
)
def test_a_foe_adds_its_attribute_level(dice, damage):
    table = assailed()
    table.when(FoeAttack("orc"), dice=dice)
    assert table.endurance() == 20 - damage


@pytest.mark.parametrize(("feat", "total", "outcome"), [(EYE, 14, "success"), (RUNE, 2, "failure")])
def test_for_a_foe_the_eye_and_the_rune_swap(feat, total, outcome):
    rolled = assailed(parry=30).when(FoeAttack("orc"), dice=[feat, 1, 1]).one(FoeRolled)
    assert (rolled.total, rolled.outcome) == (total, outcome)


def test_a_foes_power_keeps_its_own_better_die():
    table = assailed(orc(effects=(Effect("club", 1, "better"),)))
    assert table.when(FoeAttack("orc"), dice=[RUNE, 1, 1, 1, 1]).one(FoeRolled).total == 4


@pytest.mark.parametrize(("spent", "total"), [(4, 8), (5, 2)])
def test_a_foe_with_no_hate_left_is_weary(spent, total):
    table = assailed()
    table.when(AdjustFoe("orc", "A howl", hate=-spent))
    assert table.when(FoeAttack("orc"), dice=[2, 3, 3]).one(FoeRolled).total == total


@pytest.mark.parametrize(
    ("edge", "feat", "pierces"),
    [(10, 9, False), (10, 10, True), (10, EYE, False), (12, 10, False), (12, RUNE, True)],
)
def test_a_hit_pierces_when_the_feat_die_reaches_the_edge(edge, feat, pierces):
    table = duel(weapons=(replace(SWORD, edge=edge),))
    hit = table.when(Attack("ada", modifier=5), dice=[feat, 4, 4]).one(Hit)
    assert hit.injury == (16 if pierces else None)


@pytest.mark.parametrize(("armour_die", "falls"), [(4, False), (3, True)])
def test_a_foe_that_fails_its_protection_roll_falls(armour_die, falls):
    table = duel(orc(helm=2))
    table.when(Attack("ada"), by="ana", dice=[10, 4, 4])
    table.refuses(FoeAttack("orc"))
    table.when(Settle(), dice=[10, armour_die])
    assert table.foe()["out"] == falls


def test_with_the_servers_dice_protection_is_rolled_at_once():
    table = duel(
        orc(endurance=99, weapons=(replace(CLUB, edge=1),)), weapons=(replace(SWORD, edge=1),)
    )
    sure = {"modifier": 20, "feat_dice": "better", "overrule": True}
    assert table.when(FoeAttack("orc", **sure)).one(Rolled).skill == "protection"
    assert table.when(Attack("ada", **sure)).one(FoeRolled).kind == "protection"


@pytest.mark.parametrize(
    ("sheet", "wounded", "falls"),
    [
        ({"endurance": 6}, False, False),
        ({"endurance": 5}, False, True),
        ({"endurance": 5, "tough": True}, False, False),
        ({"wounds": 2}, True, False),
        ({"endurance": 5, "tough": True, "wounds": 2}, True, True),
    ],
)
def test_a_foe_falls_at_no_endurance_unless_its_sheet_says_otherwise(sheet, wounded, falls):
    table = duel(orc(**sheet))
    table.when(Attack("ada"), dice=[10 if wounded else 9, 4, 4])
    table.when(Settle(), dice=[1, 1] if wounded else [])
    assert table.foe()["out"] == falls


@pytest.mark.parametrize(
    ("helm", "feat", "wounded"), [(True, 6, False), (True, 5, True), (False, 6, True)]
)
def test_a_hero_rolls_armour_and_helm_against_the_injury(helm, feat, wounded):
    table = assailed()
    table.given(*[DropHelm("ada")] * (not helm))
    table.when(FoeAttack("orc"), dice=[10, 4, 4])
    table.when(Roll("ada", "protection"), by="ana", dice=[feat, 4])
    assert ("wounded" in table.conditions(), table.endurance()) == (wounded, 15)


def test_body_can_be_invoked_on_a_protection_roll():
    table = assailed(invoke="always")
    table.when(FoeAttack("orc"), dice=[10, 4, 4])
    table.when(Roll("ada", "protection"), dice=[1, 4])
    assert ("wounded" in table.conditions(), table.hope()) == (False, 9)


def test_a_dropped_helm_lightens_the_hero_until_the_combat_ends():
    table = duel()
    table.when(DropHelm("ada"), by="ana")
    assert table["ada"]["fatigue"] == 16 - 3
    table.refuses(DropHelm("ada"))
    table.when(EndCombat())
    assert table["ada"]["fatigue"] == 16


@pytest.mark.parametrize(
    ("wounded", "endurance", "armour", "fate"),
    [
        (True, 5, 1, "dead"),
        (True, 6, 1, "unconscious"),
        (True, 5, RUNE, "dying"),
        (False, 5, 1, "dying"),
    ],
)
def test_a_blow_kills_only_if_it_wounds_again_and_takes_the_last_endurance(
    wounded, endurance, armour, fate
):
    table = assailed(endurance=endurance)
    table.given(*[SetCondition("ada", "wounded")] * wounded)
    table.when(FoeAttack("orc"), dice=[10, 4, 4])
    table.when(Roll("ada", "protection"), dice=[armour, 1])
    assert table.conditions()[0] == fate


@pytest.mark.parametrize(("accept", "endurance", "up"), [(True, 17, ["orc"]), (False, 15, ["ada"])])
def test_knockback_halves_the_loss_rounded_up_and_costs_the_next_turn(accept, endurance, up):
    table = assailed(knockback="ask")
    table.when(FoeAttack("orc"), dice=[6, 4, 4])
    assert (table.endurance(), table.waiting("knockback")) == (20, ["ada"])
    table.refuses(Attack("ada"))
    table.when(Choose("ada", accept), by="ana")
    assert (table.endurance(), table.up()) == (endurance, up)


@pytest.mark.parametrize(
    ("orders", "answers", "dice"),
    [
        ({"knockback": "ask"}, [], [1, 4]),
        ({}, [], [1, 4]),
        ({"invoke": "ask"}, [Roll("ada", "protection", dice=(1, 4))], None),
    ],
)
def test_a_blow_that_waits_for_an_answer_lands_when_the_combat_ends(orders, answers, dice):
    table = assailed(**orders)
    table.when(FoeAttack("orc"), dice=[10, 4, 4])
    table.given(*answers)
    assert table.endurance() == 20
    table.when(EndCombat(), dice=dice)
    assert (table.endurance(), table.company()["pending"]) == (15, [])
    assert "wounded" in table.conditions()


def test_a_hero_knocked_back_keeps_their_stance_and_cannot_give_more_ground():
    table = Company(hero(**ARMED, knockback="always")).fight(count=2)
    table.when(MoveOn())
    table.when(FoeAttack("orc-1"), dice=[6, 4, 4])
    table.when(TakeStance("ada", "defensive"))
    table.when(FoeAttack("orc-2"), dice=[6, 4, 4])
    assert (table.endurance(), table["ada"]["stance"]) == (20 - 3 - 5, "open")
    table.when(MoveOn())
    assert (table["ada"]["stance"], table.up()) == ("defensive", ["ada"])


@pytest.mark.parametrize(
    ("dice", "hits"), [([3, 6, 4], True), ([9, 5, 5], False), ([2, 6, 4], False)]
)
def test_a_called_shot_needs_the_number_and_a_six_and_then_pierces(dice, hits):
    events = duel().when(Attack("ada", called_shot=True), dice=dice)
    assert [hit.injury for hit in events.all(Hit)] == [16] * hits


def test_a_called_shot_has_the_effect_on_the_weapons_sheet():
    table = duel(weapons=(replace(SWORD, called_shot="disarms"),))
    hit = table.when(Attack("ada", called_shot=True), dice=[3, 6, 4]).one(Hit)
    assert (hit.effect, hit.injury) == ("disarms", None)


@pytest.mark.parametrize(("dice", "offered"), [([2, 6, 4], True), ([4, 4, 4], False)])
def test_hope_is_offered_on_a_called_shot_only_if_it_shows_a_six(dice, offered):
    events = duel(invoke="ask").when(Attack("ada", called_shot=True), dice=dice)
    assert bool(events.all(ChoiceOffered)) == offered


@pytest.mark.parametrize(
    ("called", "modifier", "fumbles"), [(True, 4, True), (True, 5, False), (False, 4, False)]
)
def test_a_failed_called_shot_with_the_eye_bares_the_hero_for_one_attack(called, modifier, fumbles):
    table = duel()
    events = table.when(Attack("ada", called_shot=called, modifier=modifier), dice=[EYE, 4, 4])
    attacks = [table.when(FoeAttack("orc", overrule=True), dice=[1, 1, 1]) for _ in range(2)]
    assert bool(events.all(Fumbled)) == fumbles
    assert [each.one(FoeRolled).tn for each in attacks] == [9 if fumbles else 14, 14]


def test_a_foe_fumbles_on_the_rune():
    table = assailed()
    table.when(FoeAttack("orc", called_shot=True), dice=[RUNE, 1, 1])
    attacks = [table.when(Attack("ada", overrule=True), dice=[1, 1, 1]) for _ in range(2)]
    assert [each.one(Rolled).tn for each in attacks] == [9, 13]
