from dataclasses import replace
from importlib.resources import files

import pytest

from harness import errands
from harness.games import GAMES
from harness.table import Table
from harness.tally import TALLY, Join, Throw
from harness.wording import hint_gaps, hints_in, refusals_in, untranslated
from rollbook_events import HouseRules
from rollbook_events.table.commands import AddMember, ChangeHouseRules, RollDice
from rollbook_projections import Words
from rollbook_projections.table.catalogue import SHARED_WORDING, read_folder
from rollbook_projections.table.roster import Roster
from rollbook_rules.table.play import TABLE
from rollbook_rules.table.rulebook import SHARED


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_shared_event_is_worded(language):
    events = {
        event.type_name() for event in [*TABLE.effects, *SHARED.effects, *errands.SHARED.effects]
    }
    assert read_folder(SHARED_WORDING, language)["events"].keys() == events


def test_every_shared_refusal_is_translated():
    vocabulary = [file for file in files("rollbook_events").iterdir() if file.name.endswith(".py")]
    tables = [files(f"rollbook_{layer}.table") for layer in ("rules", "projections")]
    assert untranslated(refusals_in(*vocabulary, *tables)) == []


def test_every_shared_hint_is_translated_and_none_is_left_over():
    class NoneOfItsOwn(HouseRules, frozen=True):
        pass

    sendable = GAMES.rulebooks.commands.commands.values()
    commands = [each for each in (*TABLE.rules, *SHARED.rules) if each in sendable]
    commands += errands.SHARED.rules
    assert hint_gaps(hints_in(*commands, NoneOfItsOwn), SHARED_WORDING) == []


def test_a_hint_is_found_however_its_english_is_wrapped():
    assert Words("es").hint("Open a\nsession.") == "Abre una sesión."


def test_a_campaign_is_refused_in_its_own_language():
    table = Table(TALLY, language="es")
    assert table.refuses(RollDice("d6"), "forbidden", by="sam") == "un espectador solo lee"


def test_a_name_that_looks_like_a_template_stays_text():
    table = Table(TALLY)
    events = table.when(AddMember("dan", "player", "{{ 7 * 7 }} {x}"))
    assert table.told(events) == ["{{ 7 * 7 }} {x} joins as player."]


def test_a_roll_is_told_with_its_dropped_dice():
    table = Table(TALLY)
    events = table.when(RollDice("2d20kh"), by="ana", dice=[3, 18])
    assert table.told(events, "es") == ["ana tira 2d20kh: [(3), 18] = 18."]


@pytest.mark.parametrize(
    ("language", "seconds", "told"),
    [
        ("en", 90_000, "1 day and 1 hour"),
        ("en", 0, "0 seconds"),
        ("es", 180_130, "2 días, 2 horas, 2 minutos y 10 segundos"),
    ],
)
def test_a_duration_is_told_in_whole_units(language, seconds, told):
    assert Words(language).say("duration", seconds=seconds) == told


def test_a_slip_in_a_games_wording_spoils_only_that_line(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "tally.toml").write_text('[events]\n"tally.added" = "{{ pionts }}"')
    table = Table(replace(TALLY, wording=tmp_path))
    table.given(Join("pip"))
    table.when(Throw("pip"), dice=[3])
    told = table.games.tell(Roster.of(table.campaign), table.log[-1])
    assert told.events[0]["points"] == 3
    assert "'pionts' is undefined" in told.lines[0].text


def test_changed_house_rules_are_named_by_their_labels():
    table = Table(TALLY)
    events = table.when(ChangeHouseRules({"start_date": "2946-03-01"}))
    assert table.told(events, "es") == ["Cambian las reglas de la casa: Fecha de inicio."]
