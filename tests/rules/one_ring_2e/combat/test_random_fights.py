from harness.one_ring_2e import GAME
from harness.one_ring_2e_combat_moves import check, propose
from harness.random_play import play_at_random
from rollbook_events.one_ring_2e.combat import EndCombat
from rollbook_projections.one_ring_2e.combat.forms import FORMS
from rollbook_rules.one_ring_2e.combat import chapter


def check_with_forms(table):
    """Whatever the moment, every form is drawn, and drawing it changes nothing."""
    check(table)
    if table.campaign.seq % 25 or not (table.game.combat and table.game.company):
        return
    before, hero = table.state(), table.game.company[0]
    values = {"hero": hero.id, "character": hero.id, "foe": next(iter(table.game.combat.foes))}
    for kind in FORMS:
        own = {name: value for name, value in values.items() if name in kind.__struct_fields__}
        for actor in {"gm", hero.player or "gm"}:
            table.games.form(table.campaign, actor, {"type": kind.type_name(), **own}, "es")
    assert table.state() == before


def unblock(table):
    table.given(*[EndCombat()] * bool(table.game.combat), {"type": "one_ring_2e.settle"})
    assert table.game.pending == []


def test_random_fights_stay_sound_and_reach_every_rule_of_combat():
    unreached = {kind.type_name() for kind in [*chapter.rules, *chapter.effects]}
    for seed in range(12):
        seen = play_at_random(
            GAME, seed=seed, steps=1000, propose=propose, check=check_with_forms, unblock=unblock
        )
        unreached -= seen.keys()
        if not unreached:
            break
    assert unreached == set()
