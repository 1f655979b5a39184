from harness.one_ring import hero
from harness.one_ring_moves import propose
from harness.random_play import check_answers, play_at_random
from harness.ring_forms import check_forms
from rollbook_events.one_ring.combat import EndCombat, PlayRound
from rollbook_events.one_ring.combat_events import CombatEnded
from rollbook_events.one_ring.encounter import EncounterEnded, EndEncounter
from rollbook_events.one_ring.health import ConditionGained, Rest
from rollbook_events.one_ring.heroes import RuleOnEdit
from rollbook_events.one_ring.journey import JourneyEnded, RoadHardened
from rollbook_events.one_ring.rolls import Roll, Rolled, RollWaived, Settle
from rollbook_projections.one_ring import GAME
from rollbook_rules import Proposal
from rollbook_rules.one_ring.combat.field import is_waiting, up_next
from rollbook_rules.one_ring.debts import Hazard, HopeOffer, RollOwed
from rollbook_rules.one_ring.fellowship import pool
from rollbook_rules.ring.combat.board import standing_heroes
from rollbook_rules.ring.pool import HopeRequest

UNSIGNED = (
    "travel_fatigue",
    "treasure",
    "treasure_at_home",
    "standing",
    "advancement",
    "experience",
)


def check(table):
    game = table.game
    for each in game.characters.values():
        assert 0 <= each.endurance <= each.sheet.endurance
        assert 0 <= each.hope <= each.sheet.hope
        assert 0 <= each.permanent_shadow <= each.shadow
        assert all(getattr(each, score) >= 0 for score in UNSIGNED)
        assert all(0 <= marks <= 3 for marks in each.marks.values())
        assert all(0 <= rank <= 6 for rank in each.sheet.skills.values())
    assert 0 <= pool(game) <= len(game.company)
    assert [each.role for each in game.company].count("guide") <= 1
    assert all(game.characters[debt.character].active for debt in game.pending if debt.character)
    assert not game.venture or all(count >= 0 for count in game.venture.bonus_dice.values())
    if game.combat:
        check_combat(game, game.combat)
    if table.campaign.seq % 20 == 0:
        check_answers(table, lapses)
    if table.campaign.seq % 50 == 0 and game.company:
        check_forms(table, game.company[0])


def lapses(debt, pending, events):
    """The debts that the rules end along with the one that is answered."""
    kinds = {type(event) for event in events}
    if isinstance(debt, HopeOffer) and debt.purpose is None:  # Until the hero's next roll.
        return any(isinstance(each, Rolled) and each.hero == debt.character for each in events)
    if (type(debt), pending["kind"]) in [(HopeRequest, "consent"), (Hazard, "hazard_role")]:
        return True  # Several heroes are asked about the one debt.
    if RoadHardened in kinds and isinstance(debt, RollOwed):  # Still owed, but against more.
        return True
    fell = {each.hero for each in events if isinstance(each, RollWaived | ConditionGained)}
    return debt.character in fell or bool(kinds & {CombatEnded, EncounterEnded, JourneyEnded})


def check_combat(game, combat):
    for foe in combat.foes.values():
        assert 0 <= foe.endurance <= foe.sheet.endurance
        assert 0 <= foe.hate <= foe.sheet.hate
        assert len(foe.engaged) <= 3
        assert all(game.characters[each].stance != "rearward" for each in foe.engaged)
    assert all(len(combat.foes_on(each)) <= 3 for each in combat.fighters)
    if combat.step == "rounds" and combat.standing_foes and standing_heroes(game, combat):
        assert is_waiting(game) or any(up_next(game, combat)), "it is nobody's turn"


def unblock(table):
    table.given(Settle(), PlayRound())
    if table.game.combat:
        table.when(EndCombat())
    if table.game.encounter:
        table.when(EndEncounter())
    table.when(Settle(waive=True))
    table.given(*(RuleOnEdit(debt.character, False) for debt in table.game.owed(Proposal)))
    assert table.game.pending == []
    table.given(Rest(), hero("newcomer"), Roll("newcomer", "awe"))


def test_thousands_of_random_commands_keep_the_game_sound_and_reach_every_rule():
    own = GAME.rulebook.own
    unreached = {kind.type_name() for kind in [*own.rules, *own.effects]}
    # Any change to a rule changes every game, so play on rather than rely on lucky seeds.
    for seed in range(12):
        seen = play_at_random(
            GAME, seed=seed, steps=1500, propose=propose, check=check, unblock=unblock
        )
        unreached -= seen.keys()
        if seed and not unreached:
            break
    assert unreached == set()
