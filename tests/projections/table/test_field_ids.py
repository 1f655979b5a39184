"""People read a field's label, and never its id."""

import re
from importlib.resources import files
from string import Formatter

import pytest

from harness.games import GAMES
from harness.wording import fields_of, hints_in, refusals_in
from harness.yokai_senso import YokaiTable
from rollbook.descriptions.schemas import rewritten, self_contained
from rollbook_events import Rejection, invalid
from rollbook_events.command import ENVELOPE_FIELDS
from rollbook_events.yokai_senso.checks import Check
from rollbook_projections import Words
from rollbook_projections.table.refusals import error_of
from rollbook_rules.table.play import TABLE

PLACEHOLDER = re.compile(r"\{\{.*?}}|\{%.*?%}|\{.*?}", re.DOTALL)
LIKE_AN_ID = re.compile(r"""['"`«“]([a-z_]+)['"`»”]|\b([a-z]+_[a-z_]+)\b""")

every_game = pytest.mark.parametrize("game", GAMES.systems)


def forms_of(game):
    book = GAMES.systems[game].rulebook
    sendable = GAMES.rulebooks.commands.commands.values()
    return [
        *(each for each in (*TABLE.rules, *book.whole.rules) if each in sendable),
        book.house_rules,
    ]


def refusals_of(game, words):
    """Each as people read it, with a field's id wherever one is named."""
    layers = [files(f"rollbook_{layer}") for layer in ("events", "rules", "projections")]
    shared = [each for each in layers[0].iterdir() if each.name.endswith(".py")]
    for template in refusals_in(
        *shared, *(each / part for each in layers for part in ("table", game))
    ):
        names = (name for _, name, _, _ in Formatter().parse(template) if name)
        details = {name: "house_rules" if name.endswith("field") else "…" for name in names}
        yield words.plain_refusal(invalid(template, **details))


@every_game
@pytest.mark.parametrize("language", ["en", "es"])
def test_no_wording_quotes_a_fields_id(game, language):
    words, forms = Words(language, GAMES.systems[game].wording), forms_of(game)
    texts = [*refusals_of(game, words), *(words.hint(each) or "" for each in hints_in(*forms))]
    for section, worded in words.catalogue.items():
        if section not in ("refusals", "plain_refusals", "hints"):
            texts += [PLACEHOLDER.sub("", each) for each in worded.values()]
    ids = fields_of(forms) - {"min", "max"}  # These are also what a formula types.
    assert [text for text in texts if ids & set(map("".join, LIKE_AN_ID.findall(text)))] == []


@every_game
def test_every_field_and_choice_of_a_form_has_its_spanish(game):
    words, bare = Words("es", GAMES.systems[game].wording), set()
    known = {
        key.rpartition(".")[2] for key in (*words.catalogue["terms"], *words.catalogue["fields"])
    }

    def note_choices(schema):
        choices = schema.get("x-choices") or schema.get("enum") or ()
        bare.update(each for each in choices if isinstance(each, str) and each not in known)
        return schema

    for form in forms_of(game):
        for name, field in self_contained(form)["properties"].items():
            if name not in ("type", *ENVELOPE_FIELDS):
                rewritten(field, note_choices)
    bare |= fields_of(forms_of(game)) - {"type", *ENVELOPE_FIELDS, *words.catalogue["fields"]}
    assert {each for each in bare if not each.isdigit()} == set()
    assert words.choice_label("clear", "name") == "Nombre"


def test_two_fields_that_exclude_each_other_are_named_by_their_labels():
    table = YokaiTable()
    with pytest.raises(Rejection) as caught:
        table.when(Check("kaede", "atletismo", cd=9, opponent="goro"))
    error = error_of(table.games, caught.value, table.campaign)
    assert error.message == "give 'cd' or 'opponent', not both"
    assert (
        error.wording["es"]
        == "indica 'Dificultad (CD)' o bien 'Acción Enfrentada contra', no ambos"
    )
