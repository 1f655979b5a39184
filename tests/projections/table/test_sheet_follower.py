from dataclasses import replace

import pytest

from harness.games import GAMES
from harness.logs import demo_log, lines
from harness.sheets import hero, roll
from harness.table import Table
from harness.tally import TALLY, Join, Throw
from rollbook_events.table.commands import Undo
from rollbook_projections import Display, View
from rollbook_projections.table.roster import OPERATOR, Roster
from rollbook_projections.table.sheet_follower import Redrawer
from rollbook_projections.table.sheets import Sheets, sheet_ids


@pytest.mark.parametrize("game", GAMES.systems)
def test_after_every_entry_of_a_demo_the_sheets_are_as_if_drawn_afresh(game):
    entries = [line.encode() for line in lines(demo_log(game).entries)]
    whole, campaign = (GAMES.rulebooks.begin("test", entries[0]) for _ in range(2))
    for entry in entries:
        GAMES.rulebooks.fold(whole, entry)
    roster = Roster.of(whole)
    sheets = Sheets(GAMES.systems[game], GAMES.words(roster), roster, OPERATOR)
    redrawer = Redrawer(sheets, campaign.rulebook.state)

    for entry in entries:
        GAMES.rulebooks.fold(campaign, entry)
        afresh = {id: sheets.one(campaign, id) for id in sheet_ids(campaign)}
        assert dict(redrawer.sheets(campaign, sheet_ids(campaign))) == afresh


def follower(table):
    """A function that gives the characters whose sheets were drawn again, with their subtitles."""
    roster, shown = Roster.of(table.campaign), {}
    sheets = Sheets(table.system, table.games.words(roster), roster, OPERATOR)
    redrawer = Redrawer(sheets, table.campaign.rulebook.state)

    def redrawn():
        before = dict(shown)
        shown.update(redrawer.sheets(table.campaign, table.game.characters))
        return {id: sheet.subtitle for id, sheet in shown.items() if sheet is not before.get(id)}

    redrawn()
    return redrawn


def test_a_heros_arrival_or_wound_draws_no_other_hero_again():
    table = Table(GAMES.systems["one_ring"])
    table.given(hero("ada"), hero("bo"))
    redrawn = follower(table)
    table.when(hero("cy"))
    assert set(redrawn()) == {"cy"}
    table.when({"type": "one_ring.adjust", "hero": "bo", "endurance": -3, "reason": "Fall"})
    assert set(redrawn()) == {"bo"}
    table.when(roll("ada"))
    assert set(redrawn()) <= {"ada"}
    table.when(roll("ada", skill="lore"), dice=[1, 2, 2, 2])
    assert redrawn() == {}


def test_a_sheet_that_reads_another_character_or_all_of_them_follows_them():
    def sheet(game, counter, words):
        read = {
            "ada": lambda: game.characters["bo"].tally,
            "bo": lambda: sum(each.tally for each in game.characters.values()),
            "cy": lambda: game.day,
        }
        return View(display=Display(subtitle=str(read[counter.id]())))

    table = Table(replace(TALLY, character=sheet))
    table.given(Join("ada"), Join("bo"), Join("cy"))
    redrawn = follower(table)
    table.when(Throw("bo"), dice=[5])
    assert redrawn() == {"ada": "5", "bo": "5"}
    table.when(Throw("ada"), dice=[2])
    assert redrawn() == {"ada": "5", "bo": "7"}
    table.when(Undo("Slip", count=2))
    assert redrawn() == {"ada": "0", "bo": "0"}
