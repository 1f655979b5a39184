from harness import one_ring_2e_combat_moves
from harness.one_ring_2e import GAME, hero, settle
from harness.one_ring_2e_moves import propose
from harness.random_play import check_answers, play_at_random
from harness.ring_forms import check_forms
from rollbook_events.one_ring_2e.health import Rest
from rollbook_events.one_ring_2e.rolls import Roll
from rollbook_rules import Proposal
from rollbook_rules.one_ring_2e.fellowship import pool, rating
from rollbook_rules.one_ring_2e.heroes import HOLDINGS

WAYS_OUT = {
    "combat": "end_combat",
    "council": "end_council",
    "endeavour": "end_endeavour",
    "stage": "abandon_stage",
}


def check(table):
    game = table.game
    for each in game.characters.values():
        assert 0 <= each.endurance <= each.sheet.endurance
        assert 0 <= each.hope <= each.sheet.hope
        assert 0 <= each.scars <= each.shadow <= each.sheet.hope
        assert all(getattr(each, score) >= 0 for score in (*HOLDINGS, "icons"))
        assert "dying" not in each.afflictions or each.endurance == 0
    assert 0 <= pool(game) <= rating(game)
    one_ring_2e_combat_moves.check(table)
    # These are the game master's cards, which may rest on what a player does not know.
    if table.campaign.seq % 25 == 0 and not game.secret_parts:
        check_answers(table, lapses=lambda *_: True)
    if table.campaign.seq % 50 == 0 and game.company:
        check_forms(table, game.company[0])


def unblock(table):
    table.when(settle())
    for venture, verb in WAYS_OUT.items():
        if getattr(table.game, venture):
            table.when({"type": f"one_ring_2e.{verb}"})
    table.when(settle(waive=True))
    for debt in table.game.owed(Proposal):
        table.when({"type": "one_ring_2e.rule_on_edit", "hero": debt.character, "accept": False})
    assert table.game.pending == []
    table.given(Rest(), hero("newcomer"), Roll("newcomer", "awe"))


def test_thousands_of_random_commands_keep_the_game_sound():
    seen = play_at_random(GAME, steps=2000, propose=propose, check=check, unblock=unblock)
    assert len([kind for kind in GAME.rulebook.own.rules if seen[kind.type_name()]]) > 50
