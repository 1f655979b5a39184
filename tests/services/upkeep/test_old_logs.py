"""Every version must open the logs that earlier ones wrote. See docs/authors/log-format.md."""

import json

import pytest

from harness.fixtures import FOLDER, departures, views_of
from harness.games import GAMES
from harness.proposers import PROPOSERS
from harness.stores import with_store
from rollbook.upkeep.log_import import import_log


@pytest.mark.parametrize("log", sorted(FOLDER.glob("*.jsonl")), ids=lambda log: log.stem)
def test_an_old_log_audits_imports_and_folds_to_the_same_facts(installation, log):
    with log.open("rb") as lines:
        imported = with_store(installation, import_log, lines)
    assert imported.audit.rolls_verified > 0
    assert imported.audit.decided_again == imported.audit.entries
    facts = json.loads(log.with_suffix(".facts.json").read_bytes())
    assert departures(facts, with_store(installation, views_of, imported.campaign)) == []


@pytest.mark.parametrize("game", PROPOSERS)
def test_todays_rules_have_a_fixture(game):
    rules = GAMES.systems[game].rulebook.name
    assert (FOLDER / f"{rules.replace('/', '-')}.jsonl").exists(), "run scripts/make-fixtures"


def test_a_view_may_gain_fields_but_not_lose_or_change_one():
    facts = {"hope": 7, "scores": [{"id": "hope", "value": 7}]}
    grown = {"hope": 7, "luck": 1, "scores": [{"id": "luck"}, {"id": "hope", "value": 7}]}
    assert departures(facts, grown) == []
    assert departures(facts, {"scores": [{"id": "hope", "value": 8}]}) == [
        "views.hope was 7, and is '(missing)'",
        "views.scores.hope.value was 7, and is 8",
    ]
