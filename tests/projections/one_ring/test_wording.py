import pytest
from msgspec import structs

from harness.one_ring import EYE, SWORD, Company, hero
from harness.wording import gaps_in
from rollbook_events import Terms
from rollbook_events.one_ring import terms
from rollbook_events.one_ring.growth import Advance, FellowshipPhase
from rollbook_events.one_ring.rolls import Roll
from rollbook_projections import Words
from rollbook_projections.one_ring import GAME

VOCABULARIES = [each for each in vars(terms).values() if isinstance(each, Terms)]


def test_everything_is_worded_in_both_languages():
    assert gaps_in(GAME) == []


@pytest.mark.parametrize("vocabulary", VOCABULARIES, ids=lambda each: each.kind)
def test_every_spanish_word_that_is_shown_is_accepted_back(vocabulary):
    spanish = Words("es", GAME.wording)
    assert {vocabulary.kind, *vocabulary.ids} <= spanish.catalogue["terms"].keys()
    assert tuple(vocabulary.find(spanish.term(each)) for each in vocabulary.ids) == vocabulary.ids


@pytest.mark.parametrize(
    ("language", "told"),
    [
        ("en", "Ada rolls Lore against 14: Eye (not 4) + [3, 6] + 2 = 8 (weary), a failure."),
        (
            "es",
            "Ada tira Saber contra 14: Ojo (y no 4) + [3, 6] + 2 = 8 (con cansancio), un fallo.",
        ),
    ],
)
def test_a_roll_is_told_with_all_that_went_into_it(language, told):
    table = Company(hero(skills={"lore": 2}, treasure=20))
    events = table.when(Roll("ada", "lore", modifier=2, feat_dice="worse"), dice=[4, EYE, 3, 6])
    assert table.told(events, language) == [told]


def test_a_roll_calls_a_weapon_by_its_name():
    table = Company(hero(weapons=(structs.replace(SWORD, name="Old Nail"),)))
    events = table.when(Roll("ada", "sword"), dice=[1, 1, 1])
    assert table.told(events)[0].startswith("Ada rolls Old Nail against 14")
    assert GAME.show_roll(events[0], Words("en", GAME.wording)).what == "Old Nail"


def test_a_change_is_told_with_the_conditions_that_it_brings():
    table = Company(hero())
    assert table.told(table.adjust(hope=-10))[1:] == [
        "Ada loses 10 Hope.",
        "Ada is miserable and is spent.",
    ]


def test_a_refusal_translates_the_words_of_the_game():
    table = Company(hero(), FellowshipPhase("Casa"), language="es")
    assert table.refuses(Advance("ada", "song")) == (
        "el siguiente nivel de Cantar cuesta 4 de avance, y Ada tiene 0"
    )
