import pytest

from harness.table import Table
from harness.tally import TALLY, Join
from rollbook_events.table.commands import RemoveMember, Reveal
from rollbook_projections.table.roster import OPERATOR, PUBLIC, Reader, Roster
from rollbook_rules.table.turn import Cited


@pytest.fixture
def table():
    return Table(TALLY)


def who_sees(table, audience):
    roster = Roster.of(table.campaign)
    readers = {name: Reader(name) for name in ("gm", "ana", "ben", "sam")}
    readers |= {"operator": OPERATOR, "public": PUBLIC}
    return {name for name, reader in readers.items() if roster.may_see(reader, 3, audience)}


def test_a_secret_is_seen_by_its_audience_and_the_game_masters(table):
    assert who_sees(table, ["ana"]) == {"gm", "ana", "operator"}
    assert len(who_sees(table, None)) == 6


def test_someone_who_left_sees_no_secret(table):
    table.given(RemoveMember("ana"))
    assert who_sees(table, ["ana"]) == {"gm", "operator"}


def test_a_revealed_entry_is_seen_by_all(table):
    table.when(Reveal(3), cited=Cited("ana", secret=True, has_text=False))
    assert len(who_sees(table, ["ana"])) == 6


def test_a_hidden_character_is_in_the_game_masters_company_only(table):
    table.given(Join("pip"), Join("spy", hidden=True))
    assert [each["id"] for each in table.company()["characters"]] == ["pip", "spy"]
    assert "spy" not in str(table.company(sees_hidden=False)).lower()
