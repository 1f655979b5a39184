from fractions import Fraction

import icepool
import pytest

from harness.one_ring_2e import EYE, GAME
from harness.one_ring_2e_combat import BOW, CLUB, Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import (
    Attack,
    CombatTask,
    EndCombat,
    FoeAttack,
    LayCondition,
    MoveOn,
    SetOrders,
)
from rollbook_events.one_ring_2e.combat_events import FoeRolled
from rollbook_events.one_ring_2e.gear import Shield
from rollbook_events.table.turns import Declare
from rollbook_projections import Words


def to_pass(dice, tn):
    feat = icepool.Die([*range(11), 100])
    return (feat + dice @ icepool.d6).probability(">=", tn)


def chances(preview):
    return {each.id: Fraction(each.exact) for each in preview.chances}


def values(field):
    return [each.value for each in field.choices]


def test_an_attack_shows_exact_odds_with_and_without_hope():
    odds = chances(Fight().preview(Attack("ada")))
    assert (odds["without_hope"], odds["with_hope"]) == (to_pass(2, 16), to_pass(3, 16))
    assert odds["piercing"] == (1 + (2 @ icepool.d6).probability(">=", 6)) / 12
    odds = chances(Fight().preview(FoeAttack("orc")))
    assert (1 - odds["failure"], odds["with_hate"]) == (to_pass(2, 15), to_pass(3, 15))


def test_a_players_odds_leave_out_a_parry_that_the_table_has_not_seen():
    fight = Fight(warrior(), warrior("bo"), count=2)
    before = fight.preview(Attack("bo", "orc-2"), by="ben")
    assert (before.facts["tn"], "before the foe's Parry" in before.text) == (15, True)
    fight.when(Attack("ada", "orc-1"), dice=[1, 1, 1])
    assert fight.preview(Attack("bo", "orc-2"), by="ben").facts["tn"] == 16


@pytest.mark.parametrize("opening", [None, {"volleys": 1}])
def test_nothing_that_a_player_sees_rests_on_a_foes_sheet(opening):
    def seen(foe):
        fight = Fight(warrior("ada", "spear"), foe=foe, opening=opening, asks=True)
        shown = [fight.preview(Attack("ada"), by="ana"), fight.form(Attack, by="ana", hero="ada")]
        shown.append(fight.company(by="ana"))
        fight.when(CombatTask("ada", "pass"))
        return [*shown, fight.company(by="ana")]

    other = {"hate": None, "resolve": 0, "parry": 4, "might": 3, "weapons": (CLUB, BOW)}
    assert seen(orc()) == seen(orc(endurance=9, attribute_level=9, **other))


def test_a_turn_offers_the_attack_with_hope_and_only_the_tasks_that_work():
    fight = Fight(warrior(), warrior("bo"), stances={"ada": "defensive", "bo": "defensive"})
    assert fight.labels("turn")[:6] == [
        "Attack Orc",
        "Attack Orc with Hope",
        "Protect Bo",
        "Gain an advantage",
        "Escape",
        "Pass",
    ]


def test_the_attack_form_offers_what_serves_and_starts_from_the_standing_order():
    fight = Fight(warrior("ada", "bow", "long-sword", "axe", shield=Shield(kind="buckler")))
    fight.when(SetOrders("ada", icons="fend_off"))
    fields = fight.form(Attack, by="ana", hero="ada").fields
    assert values(fields["weapon"]) == ["long-sword", "axe", "unarmed"]
    assert [each.detail for each in fields["hands"].choices] == ["injury 16", "injury 18"]
    assert (fields["icons"].value, "pierce" in values(fields["icons"])) == ("fend_off", True)
    fields = fight.form(Attack, by="ana", hero="ada", weapon="axe").fields
    assert (fields["hands"].unused, "pierce" in values(fields["icons"])) == (True, False)
    fight.when(MoveOn())
    assert "not the turn" in fight.form(Attack, by="ana", hero="ada").closed


def test_during_a_combat_a_weapon_that_serves_is_a_button_on_the_sheet():
    def buttons():
        [gear] = [each for each in fight["ada"]["display"]["panels"] if each["id"] == "gear"]
        return [row["action"]["command"]["weapon"] for row in gear["rows"] if row.get("action")]

    fight = Fight(warrior("ada", "bow", "sword"), opening={"volleys": 1})
    assert buttons() == ["bow"]
    fight.when(MoveOn())
    assert buttons() == ["sword"]
    fight.when(EndCombat())
    assert buttons() == []


def test_a_condition_in_ones_own_words_shows_on_a_foe_or_a_hero():
    fight = Fight()
    assert fight.told(fight.when(LayCondition("On fire", foe="orc"))) == ["Orc is now: On fire."]
    fight.when(LayCondition("Prone", "ada"))
    assert [each["label"] for each in fight.foe()["badges"]] == ["On fire"]
    assert "Prone" in fight.badges()
    assert fight.form(LayCondition, foe="orc").text == "Already laid: On fire."


@pytest.mark.parametrize(
    ("volleys", "heading"), [(0, "Before the first round"), (1, "The opening volleys")]
)
def test_the_opening_is_named_for_its_volleys_only_if_it_has_any(volleys, heading):
    fight = Fight(opening={"volleys": volleys})
    assert (fight.combat["text"], fight.cards("combat")[0]["text"]) == (heading, heading)


def test_the_form_of_a_declaration_is_that_of_its_action():
    fight = Fight(warrior(), warrior("bo"), stances={"bo": "forward"})
    inner = {"type": CombatTask.type_name(), "task": "rally"}
    fields = fight.form(Declare, by="ana", character="ada", command=inner).fields
    assert (values(fields["task"]), "hope" in fields) == (
        ["rally", "gain_advantage", "pass"],
        False,
    )


@pytest.mark.parametrize(
    ("hate", "order", "buttons"), [(2, "ask", 2), (0, "ask", 1), (2, "never", 1), (0, "never", 1)]
)
def test_a_foes_protection_offers_a_point_only_if_it_has_one_to_spend_on_that(hate, order, buttons):
    fight = Fight(foe=orc(hate=hate, protection=order))
    fight.when(Attack("ada"), dice=[10, 4, 4])
    assert len(fight.labels("foe_protection", by="ana")) == buttons


@pytest.mark.parametrize(
    ("language", "told"),
    [
        (
            "en",
            [
                "Orc attacks Ada (club) against 15: Eye + [6, 6] = 24, an extraordinary success.",
                "Orc spends 2 icons: heavy blow ×2.",
                "A piercing blow on Ada, for 13 damage.",
            ],
        ),
        (
            "es",
            [
                "Orc gasta 2 iconos: golpe fuerte ×2.",
                "Un golpe perforante alcanza a Ada, con 13 de daño.",
            ],
        ),
    ],
)
def test_a_foes_hit_is_told_drawn_and_cued(language, told):
    fight = Fight()
    events = fight.when(FoeAttack("orc", overrule=True), dice=[EYE, 6, 6])
    assert set(told) <= set(fight.told(events, language))
    shown = GAME.show_roll(events.one(FoeRolled), Words("en", GAME.wording))
    assert (shown.who, shown.opponent, shown.passed) == ("Orc", "ada", True)
    assert GAME.chance(fight.game, events.one(FoeRolled)) == to_pass(2, 15)
    cues = {cue for cue, marks in GAME.cues.items() if any(map(marks, events))}
    assert cues == {"eye", "piercing_blow"}
