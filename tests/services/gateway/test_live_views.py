"""Sheets are kept from one entry to the next, and yet are as if they had been drawn afresh."""

import random

import pytest

from harness import one_ring_2e_moves, one_ring_moves, yokai_senso_moves
from harness.games import GAMES
from harness.random_play import next_move
from harness.sheets import hero
from harness.table import Table
from rollbook.gateway.live.views import Eyes, LiveViews
from rollbook_events import Rejection
from rollbook_projections.table.roster import PUBLIC, Reader, Roster

PROPOSERS = {
    "one_ring": one_ring_moves.propose,
    "one_ring_2e": one_ring_2e_moves.propose,
    "yokai_senso": yokai_senso_moves.propose,
}
EYES = [Eyes(Reader("gm"), "en", "gm"), Eyes(Reader("ana"), "es", "ana"), Eyes(PUBLIC, "en", None)]


async def check(live, table):
    live.move_on(roster := Roster.of(table.campaign))
    for eyes in EYES:
        afresh = table.games.views(table.campaign, eyes.language)
        assert (await live.company(eyes)).message.company == afresh.company(eyes.reader)
        for id, each in table.game.characters.items():
            is_seen = roster.sees_hidden(eyes.reader) or not each.hidden
            assert live.sheet(eyes, id) == (
                afresh.character(each, eyes.reader) if is_seen else None
            )


@pytest.mark.parametrize("game", PROPOSERS)
async def test_through_random_play_in_bursts(game):
    rng, table = random.Random(5), Table(GAMES.systems[game], seed=5)
    live, checked = LiveViews(table.games, table.campaign, Roster.of(table.campaign)), 0
    for _ in range(200):
        actor, command = next_move(table, rng, PROPOSERS[game])
        try:
            table.when(command, by=actor)
        except Rejection:
            continue
        if rng.random() < 0.4:
            await check(live, table)
            checked += bool(table.game.characters)
    assert checked > 10


async def test_after_a_change_that_is_taken_back_before_anyone_looks():
    table = Table(GAMES.systems["one_ring"])
    table.given(hero())
    live = LiveViews(table.games, table.campaign, Roster.of(table.campaign))
    await check(live, table)
    table.when({"type": "one_ring.lay_condition", "hero": "lifstan", "text": "Chilled"})
    table.when({"type": "campaign.undo", "reason": "A slip"})
    await check(live, table)
