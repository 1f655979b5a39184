from harness.one_ring_2e import GAME, PLAYERS, hero, settle
from harness.one_ring_2e_venture_moves import COMMANDS, propose
from rollbook.testing import check_answers, play_at_random
from rollbook_events.one_ring_2e.councils import CouncilEnded, EndeavourEnded
from rollbook_events.one_ring_2e.health import Rest
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_rules.one_ring_2e.journey.march import halted_by


def with_heroes(table, rng):
    game = table.game
    if len(game.company) < 3:
        skills = {skill: rng.randint(0, 3) for skill in SKILLS.ids}
        player = rng.choice(list(PLAYERS.values()))
        return "gm", hero(f"hero-{len(game.characters)}", skills=skills, player=player)
    if rng.random() < 0.05:
        return "gm", rng.choice([Rest(20, "refuge"), settle(), settle(waive=True)])
    return propose(table, rng)


def lapses(debt, pending, events):
    """Another hero may answer for an event, and calls end with their venture or their hero."""
    is_over = events.all(CouncilEnded | EndeavourEnded)
    return pending["kind"] in ("event", "stage") or bool(is_over)


def check(table):
    game = table.game
    if stage := game.stage:
        is_held_up = table.campaign.table.pace.has_sequel
        assert halted_by(game, stage) or is_held_up, "the stage stands still for nothing"
        assert 0 <= stage.step <= stage.plan.hexes
        assert stage.events >= 0
    for effort in filter(None, (game.council, game.endeavour)):
        assert not (effort.is_won or effort.is_out_of_time)
    if table.campaign.seq % 10 == 0:
        check_answers(table, lapses)


def test_random_ventures_stay_sound_and_reach_every_command():
    unreached = {kind.type_name() for kind in COMMANDS}
    for seed in range(12):
        seen = play_at_random(GAME, seed=seed, steps=500, propose=with_heroes, check=check)
        unreached -= seen.keys()
        if not unreached:
            break
    assert unreached == set()
