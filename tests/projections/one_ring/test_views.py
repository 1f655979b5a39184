import pytest

from harness.one_ring import ARMED, EYE, RUNE, Company, hero
from rollbook_events.one_ring.combat import Attack, FoeAttack
from rollbook_events.one_ring.combat_events import FoeRolled
from rollbook_events.one_ring.growth import FellowshipPhase
from rollbook_events.one_ring.health import PassTime, SetCondition
from rollbook_events.one_ring.heroes import HeroChanged
from rollbook_events.one_ring.journey import Leg, TravelStage
from rollbook_events.one_ring.rolls import AttributeInvoked, Roll, Rolled
from rollbook_projections import Die, Words
from rollbook_projections.one_ring import GAME

WORDS = Words("en", GAME.wording)


def rows(view, panel):
    found = next(each for each in view["display"]["panels"] if each["id"] == panel)
    return {row["label"]: row for row in found["rows"]}


def test_the_display_sets_each_score_against_its_threshold():
    table = Company(hero(**ARMED, shadow=10))
    display = table.character("ada", "es")["display"]
    assert display["scores"][:2] == [
        {"id": "endurance", "label": "Aguante", "value": 20, "max": 20, "against": "fatigue"},
        {"id": "fatigue", "label": "Umbral de cansancio", "value": 16, "short": "Cansancio"},
    ]
    assert display["badges"] == [{"id": "miserable", "label": "Desanimado", "tone": "warning"}]


@pytest.mark.parametrize(
    ("panel", "label", "skill"),
    [("skills", "Song", "song"), ("attributes", "Valour", "valour"), ("gear", "Sword", "sword")],
)
def test_a_row_of_the_sheet_rolls_itself(panel, label, skill):
    table = Company(hero(**ARMED, favoured_skills=(skill,)))
    row = rows(table["ada"], panel)[label]
    assert row["marked"]
    assert table.when(row["action"]["command"], by="ana").one(Rolled).skill == skill


def test_the_fellowship_phase_lists_the_ranks_that_a_hero_can_afford():
    table = Company(hero(advancement=3, favoured_skills=("song",)), FellowshipPhase("Home"))
    [(label, row)] = rows(table["ada"], "affordable").items()
    table.when(row["action"]["command"], by="ana")
    assert (label, table["ada"]["skills"]["song"]) == ("Song 1", 1)


def test_the_sheet_in_the_view_can_be_sent_back_as_a_change():
    table = Company(hero(**ARMED, traits=("Bold",)))
    edited = table["ada"]["sheet"] | {"type": "one_ring.change_hero", "hero": "ada", "valour": 3}
    assert table.when(edited).one(HeroChanged).changed == ("valour",)


def test_a_stage_shows_its_progress():
    table = Company(hero(), TravelStage((Leg(12, "easy"),), "winter", to="Ford", rolls="players"))
    table.when(Roll("ada", "travel"), dice=[EYE])
    stage = table.company()["journey"]["stage"]
    assert (stage["tests_done"], stage["hazards"]) == (1, 1)
    assert stage["text"] == "to Ford, 192 km, 1 of 2 tests done, against 14"


def test_a_combat_says_whose_turn_it_is_and_every_button_works():
    def fight():
        return Company(hero("ada", **ARMED), hero("bo", **ARMED)).fight(bo="forward")

    company = fight().company(sees_hidden=False)
    assert (company["combat"]["text"], company["combat"]["turn_text"]) == ("Round 1", "To act: Bo.")
    assert [each["player"] for each in company["pending"] if each["kind"] == "turn"] == ["ben"]
    for pending in company["pending"]:
        for answer in pending["answers"]:
            assert fight().when(answer["command"], by=pending["player"])


def test_the_dying_are_pending_with_their_hours_and_their_healers():
    table = Company(hero("ada"), hero("bo"), SetCondition("ada", "wounded"))
    table.adjust(endurance=-20)
    table.when(PassTime(5))
    dying = table.company()["pending"][0]
    assert dying["text"] == "Ada is dying, and has 7 h left."
    table.when(dying["answers"][0]["command"], dice=[RUNE])
    assert table.company()["pending"] == []


def test_dice_are_shown_with_their_marks_and_those_that_did_not_count():
    table = Company(hero(skills={"lore": 3}, treasure=20, invoke="always"))
    events = table.when(Roll("ada", "lore", tn=12, feat_dice="worse"), dice=[RUNE, EYE, 3, 4, 6])
    first, second = (GAME.show_roll(events.one(kind), WORDS) for kind in (Rolled, AttributeInvoked))
    feat_dice = [Die(12, EYE, "eye"), Die(12, RUNE, "rune", void=True)]
    assert (
        first.dice == second.dice == [*feat_dice, Die(6, 3, void=True), Die(6, 4), Die(6, 6, "six")]
    )
    assert (first.total, first.passed, second.total, second.verdict) == (
        10,
        False,
        13,
        "Great success",
    )


def test_a_foes_dice_are_shown_under_its_name():
    table = Company(hero()).fight(opening="attacking")
    shown = GAME.show_roll(table.when(FoeAttack("orc"), dice=[1, 2, 3]).one(FoeRolled), WORDS)
    assert (shown.who, shown.what, shown.total, shown.target) == ("Orc", "Club", 6, 12)


def test_a_called_shot_without_a_six_is_not_shown_as_a_success():
    table = Company(hero(**ARMED)).fight()
    rolled = table.when(Attack("ada", called_shot=True), dice=[10, 5, 5]).one(Rolled)
    shown = GAME.show_roll(rolled, Words("en", GAME.wording))
    assert (shown.passed, shown.verdict) == (False, "No six")
