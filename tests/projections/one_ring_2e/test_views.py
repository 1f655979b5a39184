import msgspec
import pytest

from harness.one_ring_2e import EYE, GAME, Company, hero
from harness.wording import gaps_in
from rollbook_events import Terms
from rollbook_events.one_ring_2e import terms, venture_terms
from rollbook_events.one_ring_2e.health import Harm, SetCondition
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll, Rolled, Support
from rollbook_events.one_ring_2e.sheet import UsefulItem
from rollbook_projections import Words

VOCABULARIES = [
    each for each in (vars(terms) | vars(venture_terms)).values() if isinstance(each, Terms)
]


def test_everything_is_worded_in_both_languages():
    assert gaps_in(GAME) == []


@pytest.mark.parametrize("vocabulary", VOCABULARIES, ids=lambda each: each.kind)
def test_every_spanish_word_that_is_shown_is_accepted_back(vocabulary):
    spanish = Words("es", GAME.wording)
    field = "applies_to" if vocabulary is terms.ASPECTS else vocabulary.kind
    shown = [spanish.choice_label(field, each) for each in vocabulary.ids]
    assert tuple(map(vocabulary.find, shown)) == vocabulary.ids
    assert set(shown).isdisjoint(vocabulary.ids)


@pytest.mark.parametrize(
    ("language", "told"),
    [
        (
            "en",
            "Ada rolls Lore against 5, ill-favoured, with Hope, supported by Bo: "
            "Eye (not 4) + [3, 6] = 6 (weary), a failure, as the Eye finds them miserable.",
        ),
        (
            "es",
            "Ada tira Saber contra 5, desfavorecida, con Esperanza, con el apoyo de Bo: "
            "Ojo (y no 4) + [3, 6] = 6 (con cansancio), un fallo, "
            "pues el Ojo sale en pleno desánimo.",
        ),
    ],
)
def test_a_roll_is_told_and_shown_with_all_that_went_into_it(language, told):
    table = Company(hero(fatigue=25, shadow=14), hero("bo", skills={"lore": 1}))
    events = table.when(Roll("ada", "lore", 5, hope=True, support="bo"), dice=[4, EYE, 3, 6])
    assert table.told(events, language)[-1] == told
    shown = GAME.show_roll(events.one(Rolled), Words("en", GAME.wording))
    assert [(die.face, die.void) for die in shown.dice] == [(11, 0), (4, 1), (3, 1), (6, 0)]
    assert (shown.passed, shown.reason) == (False, "The Eye")


def offered(table, by="ana", **values):
    fields = table.form(Roll, by, hero="ada", **values).fields
    options = ("hope", "inspired", "support", "useful_item", "magical", "overrule")
    return {name for name in options if not (name in fields and fields[name].unused)}


def test_the_roll_form_offers_only_the_help_that_would_work():
    ada = hero(useful_items=[UsefulItem("Almanac", "lore")])
    table = Company(ada, hero("bo", skills={"lore": 1}))
    assert offered(table, skill="awe") == {"hope"}
    assert offered(table, skill="lore", hope=True) == {"hope", "inspired", "useful_item"}
    assert offered(table, skill="valour", hope=True) == {"hope"}
    assert "support" in offered(table, "gm", skill="lore")
    table.when(Support("bo", "ada"), by="ben")
    table.adjust(hope=-14)
    assert offered(table, skill="lore") == {"support", "useful_item"}


def test_the_card_of_an_owed_roll_offers_hope_and_any_support():
    table = Company(hero(), hero("bo", skills={"lore": 1}), Support("bo", "ada"))
    table.when(CallRoll("lore", 12, ("ada",), extra_dice=-1))
    [card] = table.cards("roll", by="ana")
    assert card["text"] == "Ada owes a roll of Lore against 12, −1d."
    labels = [each["label"] for each in card["answers"]]
    assert labels == ["Roll", "Roll with Hope", "Roll with Bo's support"]


def test_a_saved_hero_comes_back_as_they_stood():
    table = Company(hero(weapons=[{"id": "spear"}], scars=1, shadow=3, heir_points=4, fatigue=2))
    table.when(SetCondition("ada", "wounded"), dice=[6])
    table.when(Harm(("ada",), "severe", "poison"), dice=[4])
    saved = GAME.saves.character(table.game, table.game.characters["ada"])
    elsewhere = Company(msgspec.structs.replace(saved, player="ana"))
    assert elsewhere.game.characters == table.game.characters


def test_the_form_of_a_new_hero_says_what_each_standard_of_living_affords():
    hint = Company().form(type(hero())).fields["standard_of_living"].hint
    assert "coat of mail (prosperous)" in hint and "buckler" not in hint
