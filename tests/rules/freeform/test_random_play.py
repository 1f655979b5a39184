from collections import Counter

from harness.freeform_table import move, propose
from harness.random_play import check_answers, play_at_random
from rollbook_projections.freeform import GAME


def check(table):
    for figure in table.game.characters.values():
        limits = figure.sheet.counters
        assert figure.values == {id: limits[id].clamp(figure.values[id]) for id in limits}
    if order := table.game.order:
        assert bool(order.round) == bool(order.current)
    if table.campaign.seq % 40 == 0:
        check_answers(table)


def unblock(table):
    if table.game.pending:
        table.when(move("settle", waive=True))
    assert all(each["optional"] or each["kind"] != "roll" for each in table.company()["pending"])


def test_random_play_keeps_every_property_and_reaches_every_command_and_event():
    seen = Counter()
    for seed in range(2):
        seen += play_at_random(
            GAME, seed=seed, steps=600, propose=propose, check=check, unblock=unblock
        )
    own = GAME.rulebook.own
    assert [kind for kind in [*own.rules, *own.effects] if not seen[kind.type_name()]] == []
