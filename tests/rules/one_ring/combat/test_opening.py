import pytest

from harness.one_ring import ARMED, CLUB, RUNE, SLING, Company, hero, orc
from rollbook_events.one_ring.combat import Attack, BeginCombat, FoeAttack, Reinforce, Warn
from rollbook_events.one_ring.combat_events import FoeRolled, InitiativeSettled
from rollbook_events.one_ring.rolls import MoveOn, Prepare, Roll, Rolled
from rollbook_events.ring.combat import Band

FAIL, PASS, GREAT, BEST = [1, 1, 1], [10, 4, 4], [10, 6, 4], [10, 6, 6]
NAMES = ("ada", "bo", "cy", "di")


def opened(opening, adversary=None, **details):
    skills = {"awareness": 2, "stealth": 2, "hunting": 2}
    heroes = [hero(name, **ARMED, skills=skills) for name in NAMES]
    adversary = adversary or orc(weapons=(CLUB, SLING))
    return Company(*heroes, adversary, BeginCombat((Band("orc"),), opening, **details))


def roll_all(table, skill, *throws):
    for name, dice in zip(NAMES, throws, strict=True):
        events = table.when(Roll(name, skill), dice=dice)
    return events


@pytest.mark.parametrize(
    ("opening", "side", "tn"), [("defending", "company", 14), ("attacking", "enemy", 18)]
)
def test_the_defender_has_the_initiative_and_the_easier_preliminary_roll(opening, side, tn):
    table = opened(opening)
    rolled = table.when(Prepare("ada")).one(Rolled)
    assert (table.company()["combat"]["initiative"], rolled.skill, rolled.tn) == (
        side,
        "battle",
        tn,
    )
    table.when(MoveOn())
    table.refuses(Prepare("bo"))


@pytest.mark.parametrize(("feat", "side"), [(9, "company"), (8, "enemy")])
def test_in_doubt_an_opposed_battle_roll_decides(feat, side):
    table = Company(hero(), orc(battle=1))
    table.when(BeginCombat((Band("orc"),), "contested"), dice=[5, 4])
    assert table.when(Roll("ada", "battle"), dice=[feat]).one(InitiativeSettled).side == side


@pytest.mark.parametrize(
    ("throws", "surprised", "side"),
    [
        ((PASS, PASS, PASS, FAIL), ("di",), "company"),
        ((PASS, PASS, FAIL, FAIL), ("cy", "di"), "enemy"),
        ((GREAT, PASS, PASS, FAIL), (), "company"),
        ((BEST, PASS, FAIL, FAIL), (), "company"),
    ],
)
def test_an_ambush_takes_the_initiative_if_half_stay_surprised(throws, surprised, side):
    settled = roll_all(opened("ambushed"), "awareness", *throws).one(InitiativeSettled)
    assert (settled.surprised, settled.side) == (surprised, side)


def test_with_too_few_warnings_to_go_round_the_player_chooses():
    table = opened("ambushed", skill="hunting")
    roll_all(table, "hunting", GREAT, PASS, FAIL, FAIL)
    assert table.waiting("warning") == ["ada"]
    table.refuses(Warn("bo", "di"))
    table.refuses(Warn("ada", "bo"))
    assert table.when(Warn("ada", "di"), by="ana").one(InitiativeSettled).surprised == ("cy",)


def test_the_surprised_have_no_preliminary_roll_no_volley_and_a_single_shield():
    table = opened("ambushed", volleys=2)
    table.refuses(Attack("ada"))
    roll_all(table, "awareness", PASS, PASS, PASS, FAIL)
    table.refuses(Prepare("di"))
    table.refuses(Attack("di"))
    numbers = [table.when(FoeAttack("orc", name)).one(FoeRolled).tn for name in ("di", "ada")]
    assert numbers == [12 + 3 + 2, 12 + 3 + 4]


@pytest.mark.parametrize(
    ("throws", "sprung"),
    [
        ((PASS, PASS, PASS, PASS), True),
        ((PASS, PASS, PASS, FAIL), False),
        ((BEST, PASS, FAIL, FAIL), True),
        ((GREAT, PASS, FAIL, FAIL), False),
    ],
)
def test_the_companys_ambush_needs_everyone_to_pass_or_be_carried(throws, sprung):
    table = opened("ambushing")
    settled = roll_all(table, "stealth", *throws).one(InitiativeSettled)
    assert settled.side == ("company" if sprung else "enemy")
    (table.refuses if sprung else table.when)(FoeAttack("orc"))
    assert table.when(Attack("di")).all(Rolled)[0].tn == 12 + 3 + (1 if sprung else 2)


def test_a_volley_is_one_shot_of_a_ranged_weapon():
    table = opened("defending")
    table.refuses(Attack("ada", weapon="sword"))
    assert table.when(Attack("ada")).one(Rolled).skill == "bow"
    table.refuses(Attack("ada"))
    opened("defending", volleys=0).refuses(Attack("ada"))


def test_volleys_are_simultaneous():
    table = opened("defending", orc(endurance=1, weapons=(SLING,)))
    table.when(Attack("ada"), dice=[RUNE, 4])
    table.when(FoeAttack("orc", "ada", modifier=9), dice=[10, 4])
    assert (table.foe()["out"], table.endurance()) == (False, 20)
    table.when(MoveOn())
    assert (table.foe()["out"], table.endurance()) == (True, 17)


def test_one_sheet_serves_for_many_foes_and_later_arrivals():
    table = Company(hero("ada"), hero("bo"), orc())
    table.refuses(BeginCombat((Band("ork"),)), "not_found")
    table.when(BeginCombat((Band("orc", 2),), heroes=("ada",)))
    table.when(Reinforce((Band("orc"),), ("bo",)))
    combat = table.company()["combat"]
    assert [foe["name"] for foe in combat["foes"]] == ["Orc 1", "Orc 2", "Orc 3"]
    assert [each["hero"] for each in combat["heroes"]] == ["ada", "bo"]
    table.refuses(Reinforce((Band("orc", 58),)), "too_large")
