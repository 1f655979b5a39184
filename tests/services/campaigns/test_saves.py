import json

import msgspec
import pytest

from harness.games import GAMES
from harness.saves import FOLDER, bring_in, online_sheet
from harness.table import Table
from harness.yokai_senso import YokaiTable, character
from rollbook.campaigns.views.sheet_files import UnfitFile, save
from rollbook_events import Rejection
from rollbook_events.yokai_senso.burdens import DescribeTrouble, Hinder
from rollbook_events.yokai_senso.sheets import EditCharacter
from rollbook_projections.table.roster import OPERATOR, PUBLIC, Reader
from rollbook_projections.yokai_senso import GAME


def saved(table, character=None, reader=OPERATOR):
    return json.loads(msgspec.json.encode(save(GAMES, table.campaign, character, reader)))


def refusal(table, file, **how):
    before = table.state()
    with pytest.raises(Rejection) as raised:
        bring_in(table, file, **how)
    assert table.state() == before
    return raised.value


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*-format-*.json")), ids=lambda path: path.stem)
def test_a_file_that_a_release_saved_comes_in_whole(path):
    file = json.loads(path.read_text("utf-8"))
    table = Table(GAMES.systems[file["game"]])
    arrivals = bring_in(table, path.read_bytes())
    only = arrivals.sheets[0].id if file["rollbook"] == "character" else None
    assert (saved(table, only)["sheets"], arrivals.not_understood) == (file["sheets"], [])


def test_a_hero_taken_along_is_the_same_hero():
    old, new = (Table(GAMES.systems["one_ring"]) for _ in range(2))
    bring_in(old, online_sheet(), player="ana")
    bring_in(new, saved(old, "nain", PUBLIC), by="ana")
    assert new.game.characters["nain"] == old.game.characters["nain"]


def test_a_character_takes_their_burdens_along_but_not_the_game_masters_secrets():
    old, new = YokaiTable(), Table(GAME)
    old.given(EditCharacter("kaede", counters={"ki": 2}, order={"attributes": ["per"]}))
    old.check(12)
    old.check(12, blind=True)
    old.given(DescribeTrouble("kaede", "Limps", 1), Hinder("kaede", "fue", "armour"))
    old.given(Hinder("kaede", "per", "curse", secret=True))
    bring_in(new, saved(old, "kaede"), player="ben")
    was, now = old.character("kaede"), new.character("kaede")
    assert all(now[part] == was[part] for part in ("attributes", "counters", "order", "troubles"))
    assert ([each["cause"] for each in now["hindrances"]], now["player"]) == (
        ["armour", "?"],
        "ben",
    )


@pytest.mark.parametrize("reader", [PUBLIC, Reader("ana")])
def test_hidden_sheets_are_saved_only_by_those_who_see_them(reader):
    table = YokaiTable()
    with pytest.raises(Rejection, match="no character 'oni'"):
        saved(table, "oni", reader)
    with pytest.raises(Rejection, match="only a game master"):
        saved(table, None, reader)
    assert refusal(table, saved(table), by="ana").code == "forbidden"


def test_a_bestiary_replaces_nothing_and_can_be_brought_in_twice():
    file, table = saved(YokaiTable()), Table(GAME)
    table.given(character("oni", 0, 0, 0))
    first, again = bring_in(table, file).sheets, bring_in(table, file).sheets
    assert [each.id for each in first] == [each.id for each in again] == ["oni-2", "kitsune"]
    assert [each.command for each in again] == [None, None]
    assert [table.character(id)["attributes"]["fue"] for id in ("oni", "oni-2")] == [0, 4]
    assert table.company(sees_hidden=False)["characters"] == []


def test_one_sheet_that_is_refused_is_named_and_stops_the_file():
    file = saved(YokaiTable())
    file["sheets"][1]["attributes"]["fue"] = 9
    assert str(refusal(Table(GAME), file)).startswith("Kitsune: ")


def test_a_file_can_do_nothing_but_make_sheets():
    file, table = saved(YokaiTable(), "kaede"), Table(GAME)
    promotion = {"type": "member.change", "member": "ana", "role": "gm"}
    assert isinstance(refusal(table, file | {"sheets": [promotion]}), UnfitFile)
    file["sheets"][0] |= {"player": "ben", "note": "Hello"}
    arrivals = bring_in(table, file, by="ana")
    assert (arrivals.not_understood, table.character("kaede")["player"]) == (
        ["player", "note"],
        "ana",
    )


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not JSON"),
        (b"Name,Body\nAda,5\n", "not JSON"),
        (b"\x89PNG\r\n", "not text"),
        (b"[" * 100_000, "not JSON"),
        ([1], "holds no character"),
        ({"name": "left-pad", "version": "2"}, "holds no character"),
        ({"rollbook": "character", "format": 2, "sheets": {}}, "format 2"),
        ({"rollbook": "character", "format": "1", "sheets": []}, "'format' must be a whole number"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_sheet_is_called_so(file, cause):
    refused = refusal(Table(GAME), file)
    assert (isinstance(refused, UnfitFile), cause in str(refused)) == (True, True)


def test_a_sheet_of_the_other_game_is_refused_by_the_rules_in_the_readers_language():
    refused = refusal(Table(GAME), online_sheet(), language="es")
    assert (refused.code, isinstance(refused, UnfitFile)) == ("against_rules", False)
    assert str(refused).endswith("y la campaña juega a Yôkai Sensô")
