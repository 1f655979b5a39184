import pytest

from harness.one_ring import ARMED, Company, hero, orc
from rollbook_events.one_ring.combat import (
    AdjustFoe,
    Attack,
    BeginCombat,
    CombatTask,
    EndCombat,
    FoeAttack,
    PlayRound,
    TakeStance,
)
from rollbook_events.one_ring.heroes import Carry
from rollbook_events.one_ring.rolls import Choose, MoveOn, Roll
from rollbook_events.ring.combat import Band
from rollbook_events.table.commands import AddMember, CloseScene, OpenScene, Reveal, RollDice, Undo
from rollbook_events.table.turns import Declare, GoAway, SetDeadline
from rollbook_projections import Action
from rollbook_rules import DAY
from rollbook_rules.table.turn import Cited

MISS, HIT = [1, 1, 1], [9, 5, 5]
TROLL = orc(endurance=900, wounds=99)
PLAYERS = {"ada": "ana", "bo": "ben", "cy": "cleo", "di": "dan", "ed": "eva"}


def fight(count=1, opening="attacking", **sheet):
    """The orcs act first, and then Ada, Bo and Cy."""
    table = Company(*(hero(name, **ARMED | sheet) for name in ("ada", "bo", "cy")))
    return table.fight(TROLL, count, opening, ada="forward", cy="defensive")


def declaring(action, **fields):
    return Declare(action.hero, Action.of("", action).command, **fields)


def declare(table, action, *, ask=False, **envelope):
    return table.when(declaring(action, ask=ask), by=PLAYERS[action.hero], **envelope)


def row(table, hero="ada", **how):
    return next(each for each in table.company(**how)["declarations"] if each["character"] == hero)


def test_declared_actions_are_played_in_turn_each_as_an_entry_of_its_own():
    table = fight()
    declare(table, CombatTask("bo", "rally"))
    declare(table, CombatTask("ada", "pass"))
    declare(table, Attack("ada", "orc", "sword"))
    changed = table.campaign.seq
    assert (table.wait(), row(table)["text"]) == ([], "attack Orc with sword")
    table.when(FoeAttack("orc"), dice=MISS)
    attack, rally = table.wait()
    assert (type(attack), attack.actor, attack.declaration) == (Attack, "ana", changed)
    assert (rally.task, rally.actor, rally.automatic) == ("rally", "ben", "declared")
    assert (table.up(), row(table)["command"], row(table)["round"]) == (["cy"], None, 2)
    assert table.state(table.replayed()) == table.state()


@pytest.mark.parametrize("seed", range(8))
def test_five_players_who_each_post_once_finish_a_round(seed):
    """All want to be asked about Hope and knockback. Only a piercing blow may still ask."""
    table = Company(seed=seed)
    table.given(AddMember("dan", "player"), AddMember("eva", "player"))
    asked = ARMED | {"invoke": "ask", "knockback": "ask"}
    table.given(*(hero(id, player=player, **asked) for id, player in PLAYERS.items()))
    table.fight(TROLL, 3, "attacking", ed="forward", ada="defensive")
    for id in PLAYERS:
        declare(table, Attack(id))
    played = []
    while table.company()["combat"]["round"] == 1:
        if offers := table.waiting("hope"):
            assert "protection" in str(table.game.pending[0].roll.skill)
            table.when(Choose(offers[0], False))
        else:
            assert table.waiting("turn") == [None]
            table.when(PlayRound(foes_only=True))
        played += table.wait()
    assert [each.hero for each in played if each.declaration] == ["ed", "bo", "cy", "di", "ada"]


@pytest.mark.parametrize("ask", [False, True])
def test_an_offer_waits_only_for_a_player_who_wants_to_be_asked(ask):
    table = fight(knockback="ask")
    declare(table, Attack("ada"), ask=ask)
    table.when(FoeAttack("orc", "ada"), dice=HIT)
    played = [type(each) for each in table.wait()]
    assert (played, table.waiting("knockback")) == (
        ([], ["ada"]) if ask else ([Choose, Attack], [])
    )


def test_an_offer_that_was_open_before_the_declaration_is_still_asked_about():
    table = fight(knockback="ask")
    table.when(FoeAttack("orc", "ada"), dice=HIT)
    declare(table, Attack("ada"))
    assert table.wait() == []


def test_offers_are_asked_about_again_once_the_round_is_over():
    table = fight(knockback="ask")
    declare(table, CombatTask("ada", "pass"))
    table.given(MoveOn())
    table.wait()
    table.given(MoveOn(), MoveOn())
    table.when(FoeAttack("orc", "ada"), dice=HIT)
    assert (table.wait(), table.waiting("knockback")) == ([], ["ada"])


def test_an_action_that_has_become_impossible_is_asked_about_and_then_falls_to_the_deadline():
    table = fight(count=2)
    table.given(SetDeadline(DAY))
    declare(table, Attack("ada", "orc-2"))
    table.given(AdjustFoe("orc-2", "it flees", leaves=True), MoveOn())
    assert table.wait() == []
    [turn] = [each for each in table.company("es")["pending"] if each["kind"] == "turn"]
    assert "La acción declarada no se puede jugar: Orc 2" in turn["text"]
    assert row(table)["refusal"] == "Orc 2 is not in the fight"
    [attack] = table.wait(DAY)
    assert (attack.foe, attack.automatic, attack.declaration) == ("orc-1", "deadline", None)


def test_an_action_is_played_at_once_if_its_turn_has_come_and_never_twice():
    table = fight(opening="defending")
    declare(table, CombatTask("ada", "pass"))
    assert len(table.wait()) == 1
    table.given(MoveOn(), MoveOn(), MoveOn())
    assert (table.up(), table.wait()) == (["ada"], [])


def test_an_action_can_be_declared_for_the_next_round_and_before_the_first():
    table = Company(hero("ada", **ARMED))
    table.given(TROLL, BeginCombat((Band("orc"),)))
    declare(table, CombatTask("ada", "pass"))
    assert (table.wait(), row(table)["round"]) == ([], 1)
    table.given(MoveOn())
    assert len(table.wait()) == 1
    declare(table, CombatTask("ada", "pass"))
    assert (table.wait(), row(table)["round"]) == ([], 2)
    table.given(MoveOn())
    assert len(table.wait()) == 1


@pytest.mark.parametrize(
    "end",
    [
        [RollDice("d6"), Undo("oops")],
        [Declare("ada", None)],
        [Attack("ada", overrule=True)],
        [EndCombat(), BeginCombat((Band("orc"),), "attacking"), MoveOn()],
    ],
    ids=["undo", "withdrawn", "turn taken", "another combat"],
)
def test_a_declaration_does_not_outlive(end):
    table = fight()
    declare(table, Attack("ada"))
    table.given(*end, MoveOn())
    assert (table.wait(), row(table)["command"]) == ([], None)


def test_undoing_a_declared_action_does_not_bring_its_declaration_back():
    table = fight(opening="defending")
    declare(table, Attack("ada"))
    [played] = table.wait()
    table.given(Undo("wrong foe"), RollDice("d6"))
    assert (table.up(), table.wait()) == (["ada"], [])
    table.refuses(played, "forbidden")


def test_playing_out_the_round_stops_for_a_declared_action_that_can_be_played():
    table = fight()
    declare(table, CombatTask("bo", "pass"))
    declare(table, Attack("cy", weapon="bow"))
    table.given(Carry("cy", "bow", leave=True), PlayRound())
    assert [each.hero for each in table.wait()] == ["bo"]
    assert table.up() == ["cy"]
    table.given(PlayRound())
    assert table.company()["combat"]["round"] == 2


def test_a_declaration_comes_before_the_default_of_a_player_who_is_away():
    table = fight()
    declare(table, CombatTask("ada", "pass"))
    table.given(GoAway(member="ana"), MoveOn())
    assert [(each.task, each.automatic) for each in table.wait()] == [("pass", "declared")]


def test_a_secret_declaration_shows_only_to_game_masters_and_is_played_in_secret():
    table = fight()
    before = table.company(sees_hidden=False)
    declare(table, CombatTask("ada", "escape"), secret=True, to=["ben"])
    assert table.company(sees_hidden=False) == before | {"seq": before["seq"] + 1}
    assert row(table)["command"]["task"] == "escape"
    table.given(MoveOn())
    table.wait()
    assert table.audience == ["ana", "ben"]


@pytest.mark.parametrize(
    ("members", "closes", "scene", "audience"),
    [
        (None, False, "ford", None),
        (None, True, None, None),
        (("ana", "ben"), False, "ford", ["ana", "ben"]),
        (("ana", "ben"), True, None, ["ana"]),
    ],
)
def test_an_action_is_played_in_the_scene_of_its_declaration(members, closes, scene, audience):
    table = fight()
    table.given(OpenScene("ford", "The ford", members=members))
    declare(table, CombatTask("ada", "pass"), scene="ford")
    table.given(*[CloseScene("ford")] * closes, MoveOn())
    assert ([each.scene for each in table.wait()], table.audience) == ([scene], audience)


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        (declaring(Attack("bo")), "forbidden", "not yours"),
        (Declare("ada", {"type": "one_ring.attack", "hero": "bo"}), "invalid", "not that of Ada"),
        (declaring(Roll("ada", "lore")), "against_rules", "only an attack or a task"),
        (declaring(TakeStance("ada", "open")), "against_rules", "only an attack or a task"),
        (declaring(Attack("ada", "wolf")), "not_found", "wolf"),
        (declaring(Attack("ada", weapon="axe")), "invalid", "axe"),
        (declaring(Attack("ada", overrule=True)), "against_rules", "overrules nothing"),
        (declaring(Attack("ada", dice=(12, 6, 6))), "invalid", "no 'dice' of its own"),
        (declaring(CombatTask("ada", "dance")), "invalid", "dance"),
        (Declare("ada", {"type": "campaign.undo", "reason": "x"}), "invalid", "campaign.undo"),
        (Declare("ada", {}), "invalid", "'type' is missing"),
        (Declare("ada", None), "against_rules", "has declared no action"),
    ],
)
def test_what_cannot_be_declared(command, code, cause):
    assert cause in fight().refuses(command, code, by="ana")


def test_a_secret_declaration_shows_once_it_is_revealed():
    table = fight()
    declare(table, CombatTask("ada", "escape"), secret=True)
    table.when(Reveal(table.campaign.seq), cited=Cited("ana", secret=True, has_text=False))
    assert row(table, sees_hidden=False)["command"]["task"] == "escape"


def test_nothing_is_declared_outside_a_combat():
    table = Company(hero("ada", **ARMED))
    assert "no turn to come" in table.refuses(declaring(Attack("ada")), by="ana")
    assert table.company()["declarations"] == []
    assert table.form(Declare, by="ana", character="ada").closed


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_choice_on_offer_can_be_declared_and_is_worded(language):
    table = fight(count=2)
    told = set()
    for choice in row(table)["choices"]:
        told.update(table.told(table.when(Declare("ada", choice["command"]), by="ana"), language))
    assert len(told) == len(row(table)["choices"]) > 4


def test_the_form_of_a_declared_attack_is_open_before_the_turn():
    table = fight()
    assert table.form(Attack, by="ana", hero="ada").closed
    form = table.form(Declare, by="ana", character="ada", command={"type": "one_ring.attack"})
    assert [each.value for each in form.fields["weapon"].choices] == ["sword", "bow"]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (CombatTask("ada", "rally"), "needs this stance"),
        (CombatTask("ada", "intimidate", skill="song"), "will not do"),
        (Attack("ada", hands=2), "cannot be held that way"),
        (Attack("ada", bonus_dice=1), "too few bonus dice"),
        (Attack("ada", for_focus=True), "has no focus"),
    ],
)
def test_an_action_that_its_turn_would_refuse_cannot_be_declared(action, cause):
    assert cause in fight().refuses(declaring(action), by="ana")


def test_what_can_be_declared_follows_the_stance_chosen_for_that_turn():
    table = fight(opening="defending")
    table.given(CombatTask("ada", "pass"), TakeStance("ada", "rearward"))
    assert "is rearward" in table.refuses(declaring(Attack("ada", weapon="sword")), by="ana")
    choices = [each["command"] for each in row(table)["choices"]]
    assert [each["task"] for each in choices if "task" in each] == [
        "prepare_shot",
        "escape",
        "pass",
    ]
    for command in choices:
        table.when(Declare("ada", command), by="ana")
