import pytest

from rollbook_events.table.commands import OpenScene
from rollbook_events.yokai_senso.burdens import DescribeTrouble, Hinder, Unhinder
from rollbook_events.yokai_senso.checks import Check
from rollbook_events.yokai_senso.scenes import EndRounds, Impose, NextRound


@pytest.fixture(autouse=True)
def shrine(table):
    table.given(OpenScene("shrine", "The shrine", members=("ana", "ben")))


@pytest.mark.parametrize(
    ("imposed", "audience"), [({"scene": "shrine"}, ["ana", "ben"]), ({"secret": True}, ["ana"])]
)
@pytest.mark.parametrize("answered", [{}, {"scene": "shrine"}])
def test_an_event_is_made_before_those_who_saw_it_imposed(table, imposed, answered, audience):
    table.when(Impose("instinto", characters=("kaede",)), **imposed)
    [owed] = table.company(by="ana")["pending"]
    table.when(owed["answers"][0]["command"], by="ana", **answered)
    assert table.audience == audience


def test_a_secret_cause_is_not_told_to_the_scene_in_which_it_is_lifted(table):
    table.when(Hinder("kaede", "fue", "a curse"), secret=True, to=["ana"])
    table.when(Unhinder("kaede", "fue", "a curse"), scene="shrine")
    assert table.audience == ["ana", "gm"]


def test_a_cause_that_is_laid_in_a_limited_scene_stays_off_the_public_sheet(table):
    table.when(Hinder("kaede", "fue", "a curse"), scene="shrine")
    assert len(table.character("kaede")["hindrances"]) == 1
    assert "curse" not in str(table.character("kaede"))


def test_so_do_the_words_of_a_trouble(table):
    table.check(4)
    table.when(DescribeTrouble("kaede", "a curse"), scene="shrine")
    assert "curse" not in str(table.character("kaede"))


def test_rounds_that_are_counted_in_a_limited_scene_bind_and_show_to_that_scene_alone(table):
    table.given(OpenScene("attic", "The attic", members=("ana",)))
    table.when(NextRound(), scene="attic")
    assert [table.company(by=each)["round"] for each in ("ana", "ben")] == [1, None]
    assert (table.check(10, by="ana").round, table.audience) == (1, ["ana"])
    for _ in range(2):
        assert (table.check(10, who="goro", by="ben").round, table.audience) == (None, None)
    table.when(EndRounds())
    assert table.audience == ["ana", "gm"]


@pytest.mark.parametrize(
    "secret",
    [
        Impose("atletismo", characters=("kaede",), scene="shrine"),
        Check("kaede", "atletismo", scene="shrine", dice=(7,)),
        Check("kaede", "atletismo", blind=True),
    ],
)
def test_no_gap_in_public_numbers_tells_of_a_secret(table, secret):
    table.when(secret)
    [imposed] = table.when(Impose("instinto", characters=("kaede",)))
    table.when(Check("kaede", "instinto", dice=(4,)))
    [offer] = table.company(sees_hidden=False)["pending"]
    assert (imposed.task.number, offer["answers"][0]["command"]["owed"]) == (1, 1)
    assert [each["number"] for each in table.character("kaede")["troubles"]] == [1]
