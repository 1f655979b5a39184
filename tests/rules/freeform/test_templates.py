import pytest

from harness import ROOT
from harness.freeform_table import FreeformTable, move
from rollbook_events.freeform.templates import SHIPPED, LoadTemplate, TemplateSaved

FILE = (ROOT / "tests/fixtures/templates/format-1.toml").read_text("utf-8")


def loaded(table, text):
    return table.when(LoadTemplate("knights", text)).one(TemplateSaved)


def test_a_file_lays_out_a_sheet(table):
    saved = loaded(table, FILE)
    assert [(each.title, each.rows) for each in saved.sheet.sections] == [
        ("Body and soul", ["might", "hit_points", "charge", "gear"]),
        ("Oaths", ["vow"]),
    ]
    assert (saved.values, saved.sheet.label("hit_points")) == ({"hit_points": 8}, "Hit points")


def test_a_file_saved_on_windows_is_the_same_file(table):
    assert loaded(table, "\ufeff" + FILE.replace("\n", "\r\n")) == loaded(table, FILE)


@pytest.mark.parametrize(
    ("right", "wrong", "refusal"),
    [
        ("might = 2", "might = ", "line 8: this is not TOML"),
        ("might = 2", "might = 2.5", "line 8: 'stat' must be a whole number"),
        ("might = 2", "might = { stat = 2, max = 3 }", "line 8: 'might' can be only one of"),
        ("might = 2", "might = {}", "line 8: 'stat' is missing"),
        ("max = 8", "maxx = 8", "line 9: no field 'maxx'; did you mean 'max'?"),
        ("max = 8", "max = 8, current = 9", "line 9: a counter cannot stand at 9"),
        ("+@might", "+@mihgt", "line 10: the sheet has no '@mihgt'"),
        ('"Lance"', "7", "line 11: 'list[0]' must be text"),
        ("Oaths.vow", "Oaths.might", "line 15: 'might' is laid out twice"),
        ("from = 4", 'from = "1d4"', "line 15: "),
        ("Lance", "Lanc\ufffd", "line 12: this is not UTF-8"),
        ("name =", "nmae =", "line 1: no field 'nmae'"),
        (FILE, "# nothing", "this is not a template"),
    ],
)
def test_a_wrong_file_gets_its_line_and_the_cause(table, right, wrong, refusal):
    file = FILE.replace(right, wrong, 1)
    assert table.refuses(LoadTemplate("knights", file), "invalid").startswith(refusal)


def test_the_cause_is_in_the_campaigns_language():
    refusal = FreeformTable(language="es").refuses(LoadTemplate("a", "[A]\nb = {}"), "invalid")
    assert refusal == "línea 2: falta 'stat'"


@pytest.mark.parametrize("id", [*SHIPPED["en"], *SHIPPED["es"]])
def test_a_shipped_template_is_logged_whole_and_is_written_back_as_it_is_read(table, id):
    saved = table.when(LoadTemplate(id)).one(TemplateSaved)
    assert b'"file":"#' in table.log[-1]
    written = table.form("load_template", template=id).fields["file"].value
    assert table.when(LoadTemplate(id, written)).one(TemplateSaved) == saved


def test_a_template_built_on_the_table_is_written_as_a_file(table):
    rows = {"stats": {"might": 2}, "labels": {"might": 'The "Might"\x7f\n'}, "tags": ["Knight"]}
    table.given(move("save_template", template="own", name="Ours", **rows))
    written = table.form("load_template", template="own").fields["file"].value
    sheet = loaded(table, written).sheet
    assert (sheet.stats, sheet.labels, sheet.tags) == tuple(rows.values())


def test_a_template_that_is_not_shipped_needs_its_file(table):
    assert "choose from d20, moves" in table.refuses(LoadTemplate("d100"), "invalid")
