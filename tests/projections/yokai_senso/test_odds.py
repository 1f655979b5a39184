from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rollbook_events.yokai_senso.burdens import Hinder
from rollbook_events.yokai_senso.checks import Check, Save
from rollbook_events.yokai_senso.scenes import Impose, SetScene, StartActivity


def exact(preview):
    return {each.id: Fraction(each.exact) for each in preview.chances if each.exact != "0"}


def test_a_preview_gives_each_degree_and_compares_rolling_safely(table):
    preview = table.preview(Check("kaede", "atletismo"), by="ana")
    assert [each.exact for each in preview.chances] == ["1/12", "1/4", "1/4", "1/4", "1/12", "1/12"]
    assert preview.success.exact == "7/12"
    assert preview.text == (
        "Kaede passes Atletismo against CD 9 with a chance of 58.3%. Rolling safely it is 16.7%."
    )


@pytest.mark.parametrize("hindered", [False, True])
@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"safe": True, "cd": 4}, [6]),
        ({"pool": 2}, [12, 12]),
        ({"pool": 2, "keep": "lowest", "cd": 12}, [12, 12]),
        ({"pool": 2, "keep": "worst", "safe": True, "added": (3,)}, [6, 6, 3]),
        ({"added": (6,), "cd": 5}, [12, 6]),
        ({"sum": "3d4"}, [4, 4, 4]),
        ({"passive": True}, []),
    ],
)
def test_the_odds_are_those_of_playing_every_throw(table, fields, dice, hindered):
    if hindered:
        table.given(Hinder("kaede", "agi", "mud"))
    preview = table.preview(Check("kaede", "atletismo", **fields))
    throws = list(product(*(range(1, sides + 1) for sides in dice)))
    played = [table.check(*faces, **fields) for faces in throws]

    def share(count):
        return Fraction(count, len(throws))

    degrees = Counter(each.degree for each in played)
    assert exact(preview) == {degree: share(count) for degree, count in degrees.items()}
    assert Fraction(preview.success.exact) == share(sum(each.passed for each in played))
    assert Fraction(preview.facts["catastrophe"]) == share(sum(each.catastrophe for each in played))


def test_a_hindered_save_squares_its_chance(table):
    assert table.preview(Save("kaede", "fue")).success.exact == "1/3"
    table.given(Hinder("kaede", "fue", "armour"))
    assert table.preview(Save("kaede", "fue")).success.exact == "1/9"


def test_a_preview_knows_the_event_that_a_check_would_answer(table):
    table.given(Impose("atletismo", cd=12))
    assert table.preview(Check("kaede", "atletismo"), by="ana").facts["cd"] == 12
    assert table.preview(StartActivity("kaede", "atletismo"), by="ana").facts["cd"] == 9


def test_a_preview_in_narrative_mode_has_no_numbers(table):
    table.given(SetScene(narrative=True))
    preview = table.preview(Check("kaede", "atletismo", cd=15), by="ana")
    assert (preview.text, preview.chances) == ("Kaede, Atletismo: ✕", [])
