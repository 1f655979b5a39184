import json

import pytest

from harness import one_ring
from harness.foundry import actor, effect, item, weapon
from harness.one_ring_2e import Company
from harness.one_ring_2e_combat import orc
from harness.saves import bring_in
from rollbook.campaigns.views.view_reader import WordedRejection
from rollbook_events.one_ring_2e.combat import Attack, BeginCombat, MoveOn
from rollbook_events.one_ring_2e.combat_events import Hit
from rollbook_events.one_ring_2e.rolls import Roll
from rollbook_events.ring.combat import Band

HOPE = "system.resources.hope.max"


def brought(file, **settings):
    table = Company(**settings)
    listed = bring_in(table, file, by="ana", id="ida").not_understood
    return table, table.game.characters["ida"], listed


def test_a_hero_comes_in_as_they_stand_and_fights():
    table, ida, listed = brought(actor())
    sheet, view = ida.sheet, table["ida"]
    assert (listed, ida.player, sheet.calling) == ([], "ana", "Treasure hunter")
    assert sheet.attributes == {"heart": 4, "strength": 6, "wits": 5}
    assert (sheet.skills, sheet.favoured_skills) == ({"lore": 1, "scan": 3}, ("scan", "wisdom"))
    assert [view[each]["current"] for each in ("endurance", "hope")] == [21, 13]
    assert (sheet.hope, ida.shadow, ida.scars, ida.fatigue, view["load"]) == (14, 3, 1, 2, 20)
    assert (ida.skill_points, ida.treasure_at_home, sheet.standard_of_living) == (
        4,
        35,
        "very_rich",
    )
    assert (sheet.traits, sheet.flaws, sheet.virtues) == (("Wary",), ("Grasping",), ("confidence",))
    assert sheet.inventory == ("Lantern ×2 (Load 1)",)
    assert "Background: Born by the weir.\nLeft it & never said why." in sheet.notes
    assert table.preview(Roll("ida", "scan")).facts["success_dice"] == 4

    sword, bow = sheet.weapons
    assert (sword.name, sword.injury, sword.injury_two_handed) == ("Long sword", 18, 20)
    assert (bow.ranged, bow.needs_two_hands) == (True, False)
    table.given(orc(), BeginCombat((Band("orc"),), volleys=0), MoveOn())
    hit = table.when(Attack("ida", hands=2), by="ana", dice=[10, 3, 2]).one(Hit)
    assert (hit.damage, hit.injury) == (5, 20)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_numbers_typed_as_text_and_any_editors_file_give_the_same_hero(encoding):
    as_text = json.loads(json.dumps(actor()), parse_int=str)
    data = json.dumps(as_text, indent=2).replace("\n", "\r\n").encode(encoding)
    assert brought(data)[1:] == brought(actor())[1:]


@pytest.mark.parametrize(
    ("effects", "hope"),
    [
        ([effect(HOPE, "3")], 17),
        ([effect(HOPE, 3), effect(HOPE, 2, "multiply")], 29),
        ([effect(HOPE, 20, "override")], 20),
        ([{"name": "Old", "changes": [{"key": HOPE, "mode": 2, "value": "+1"}]}], 15),
        ([effect(HOPE, 2) | {"origin": "Actor.a.Item.confidence"}], 14),
    ],
)
def test_effects_are_applied_once_each_and_in_foundrys_order(effects, hope):
    _, ida, listed = brought(actor() | {"effects": effects})
    assert (ida.sheet.hope, listed) == (hope, [])


def test_bonuses_become_the_rules_that_they_stand_for():
    changes = {"tn.wits": -1, "defense.protection": 2, "combat.piercingBlow": -1}
    gifts = [effect(f"system.bonuses.{key}", value) for key, value in changes.items()]
    file = actor(item("virtues", "PROWESS (Wits)", gifts), item("reward", "Reinforced"))
    table, ida, listed = brought(file)
    assert (listed, table.preview(Roll("ida", "lore")).facts["tn"]) == ([], 14)
    assert (ida.sheet.weapons[0].rewards, ida.sheet.effects[-1].modifier) == (("keen",), 2)
    assert (ida.sheet.shield.parry, ida.sheet.shield.rewards) == (1, ("reinforced",))


@pytest.mark.parametrize(
    ("file", "line"),
    [
        (actor(**{"commonSkills.lore": "two"}), "commonSkills.lore: two"),
        (actor(**{"resources.shadow.taint": 2}), "resources.shadow.taint: 2"),
        (actor(item("song", "Lay")), "Lay: song"),
        (actor(item("reward", "Keen (weapon)")), "Keen: the file does not say what it is on"),
        (actor(weapon("Net", "nets", 0, 0, 0)), "Net: group: nets"),
        (actor() | {"effects": [effect("system.luck", 1)]}, "Charm: system.luck add 1"),
        (actor() | {"effects": [effect(HOPE, "@wits")]}, f"Charm: {HOPE} add @wits"),
        (actor(item("miscellaneous", "Ring", [effect(HOPE, 1)], dropped=True)), "switched off"),
    ],
    ids=range(8),
)
def test_what_is_not_understood_is_listed_and_kept_in_the_notes(file, line):
    _, ida, [listed] = brought(file)
    assert (line in listed, listed in ida.sheet.notes, ida.sheet.hope) == (True, True, 14)


def test_a_secret_block_stays_off_a_sheet_that_everyone_reads():
    text = '<p>A cook.</p><section id="s" class="secret"><p>A spy.</p></section>'
    table, ida, listed = brought(actor(**{"history.background": text}))
    assert ("A cook." in ida.sheet.notes, "spy" in str(table["ida"]), len(listed)) == (
        True,
        False,
        1,
    )


def test_load_counts_whatever_is_not_dropped_and_only_worn_armour_protects():
    packed = item("armour", "Cap", group="head", protection=1, load=4, equipped=False)
    table, ida, listed = brought(actor(packed, weapon("Axe", "axes", 5, 18, 2, dropped=True)))
    assert (table["ida"]["load"], ida.sheet.helm, listed) == (24, None, ["Cap: protection: 1"])
    assert not ida.sheet.weapons[-1].carried


def test_wounds_and_poison_come_along():
    poisoned = {"effects": [{"name": "Poisoned", "statuses": ["poisoned"]}]}
    table, _, _ = brought(actor(**{"stateOfHealth.wounded": "4"}) | poisoned)
    assert table["ida"]["conditions"] == ["poisoned", "wounded"]


def test_a_hero_without_a_number_that_play_needs_or_for_the_other_edition_is_refused():
    with pytest.raises(WordedRejection) as refused:
        brought(actor(**{"attributes.heart": ""}))
    assert "'attributes.heart' must be a whole number" in refused.value.error.message
    with pytest.raises(WordedRejection) as refused:
        bring_in(one_ring.Company(), actor())
    assert "second edition" in refused.value.error.message
