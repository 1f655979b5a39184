import json
import shlex

import click
import pytest
from click.testing import CliRunner

from harness.games import GAMES
from harness.sheets import hero
from harness.tally import TALLY, Join
from rollbook.cli import main
from rollbook.cli.index import COMMANDS
from rollbook.cli.short.form import Form
from rollbook.cli.short.hints import command_line
from rollbook.cli.short.verbs import meanings_of
from rollbook.descriptions.verbs import all_verbs
from rollbook_projections.table.games import Games


def fields_of(line):
    word, *args = shlex.split(line)
    form = Form(meanings_of(GAMES, word)[0].command)
    command = click.Command(word, params=[click.Argument(["words"], nargs=-1), *form.options()])
    options = command.make_context(word, args).params
    return form.filled(options["words"], options)


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("roll pip travel --tn 16", {"hero": "pip", "skill": "travel", "tn": 16}),
        ("roll --hero 7 awe --dice 7,4", {"hero": "7", "skill": "awe", "dice": [7, 4]}),
        (
            "roll pip awe --secret --to ana --to ben",
            {"hero": "pip", "skill": "awe", "secret": True, "to": ["ana", "ben"]},
        ),
        (
            "travel 6:very_easy 4:hard winter --to 'Ford, Old'",
            {
                "route": [{"hexes": 6, "terrain": "very_easy"}, {"hexes": 4, "terrain": "hard"}],
                "season": "winter",
                "to": "Ford, Old",
            },
        ),
        ("fellowship Lakeside --no-year-end", {"place": "Lakeside", "year_end": False}),
        (
            "dice-roll 1d20 + 4 at the door --secret",
            {"formula": "1d20 + 4 at the door", "secret": True},
        ),
        ("one_ring.choose pip sí", {"hero": "pip", "accept": True}),
        ("one_ring.adjust pip 12 --hope -2", {"hero": "pip", "reason": "12", "hope": -2}),
        (
            "house-rules table_dice=false,a.b=3,start_date=2946-03-01",
            {"house_rules": {"table_dice": False, "a": {"b": 3}, "start_date": "2946-03-01"}},
        ),
        (
            "create-character k K fue=2,agi=1 lucha=fue:agi,huida=agi,agi",
            {
                "character": "k",
                "name": "K",
                "attributes": {"fue": 2, "agi": 1},
                "actions": {"lucha": ["fue", "agi"], "huida": ["agi", "agi"]},
            },
        ),
        ("story-post 'Rain, at last.'", {"note": "Rain, at last."}),
    ],
)
def test_a_line_becomes_a_command(line, fields):
    filled = fields_of(line)
    del filled["type"]
    assert filled == fields


@pytest.mark.parametrize(
    ("line", "cause"), [("roll pip", "--skill must be given"), ("roll pip awe 16", "too many")]
)
def test_a_line_with_too_few_or_too_many_words_is_refused(line, cause):
    with pytest.raises(click.UsageError, match=cause):
        fields_of(line)


@pytest.mark.parametrize("game", GAMES.systems)
def test_no_verb_hides_another(game):
    words = [*COMMANDS, *(verb.word for verb in all_verbs(GAMES) if verb.game in (None, game))]
    assert len(words) == len(set(words))


def helped(*line):
    result = CliRunner().invoke(main, line)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_help_is_short_and_leads_to_every_command():
    listed, whole = helped("--help"), helped("--help-all")
    assert len(listed.splitlines()) < 45
    assert all(f"  {word} " in listed for word in ("up", "create", "one-ring", "yokai-senso"))
    assert all(f"  {word} " in whole for word in [*COMMANDS, *(v.word for v in all_verbs(GAMES))])
    assert "  travel " in helped("one-ring", "--help")
    assert "  travel " not in helped("yokai_senso", "--help") + listed
    assert "did you mean 'roll'" in CliRunner().invoke(main, ["rol"]).stderr


def test_the_help_of_a_twin_verb_gives_each_games_meaning():
    shared = helped("adjust", "--help")
    assert all(f"In {GAMES.systems[v.game].title}:" in shared for v in meanings_of(GAMES, "adjust"))


@pytest.mark.parametrize("word", ["create", "search"])
def test_a_games_verb_gives_way_to_rollbooks_own(monkeypatch, word):
    monkeypatch.setattr(Join, "verb", word)
    games = Games([TALLY])
    monkeypatch.setattr("rollbook.cli.bootstrap.load_games", lambda: games)
    assert "CHARACTER" not in helped(word, "--help").splitlines()[0]
    assert "CHARACTER" in helped("tally", word, "--help").splitlines()[0]
    assert (
        command_line(games, {"type": "tally.join", "character": "pip"}) == "rollbook tally.join pip"
    )


def test_a_twin_verb_is_read_as_the_campaigns_game_has_it(stack):
    campaign = stack.campaign("one_ring")
    campaign.play(**hero())
    line = ("roll", "lifstan", "travel", "-c", campaign.id, "--preview")
    assert stack.cli(*line).stdout == stack.cli("one-ring", *line).stdout != ""


def test_a_sheet_is_shown_in_an_ascii_locale(stack, monkeypatch, tmp_path):
    campaign = stack.campaign("one_ring")
    campaign.play(**hero() | {"name": "Híld 戦"})
    (saved := tmp_path / "hild.json").write_bytes(
        stack.cli("export-sheet", campaign.id, "lifstan").stdout.encode()
    )
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "Híld 戦" in stack.cli("import-sheet", campaign.id, saved, "--preview").stdout


def test_an_evening_needs_no_json(installation):
    installation.start("worker")
    campaign = installation.campaign()
    campaign.play(**hero(invoke="ask"))
    installation.campaign()  # a second one: the hero's id says which is meant

    assert "%" in installation.cli("roll", "lifstan", "travel", "--preview").stdout
    offered = installation.cli("roll", "lifstan", "Viajar", "--dice", "4,3,2", "--as", "ana").stdout
    hint = next(line for line in offered.splitlines() if "rollbook choose lifstan yes" in line)
    chosen = installation.cli(*shlex.split(hint.partition("rollbook ")[2]), "--json").stdout
    assert json.loads(chosen)["events"][0]["total"] == 15

    unclear = installation.cli("travel", "2:easy", "summer", status=2)
    assert campaign.id in unclear.stderr
    assert "32 km" in installation.cli("travel", "2:easy", "summer", "-c", campaign.id).stdout


@pytest.mark.parametrize("game", ["one_ring", "freeform"])
def test_roll_takes_a_formula_in_place_of_a_character(stack, game):
    campaign = stack.campaign(game).id
    rolled = stack.cli("roll", "2d6", "+", "1", "--dice", "3,4", "-c", campaign, "--json")
    assert json.loads(rolled.stdout)["events"][0]["total"] == 8


def test_a_formula_takes_a_minus_sign_but_no_misspelt_flag(stack):
    campaign = stack.campaign("one_ring").id
    rolled = stack.cli("dice-roll", "2d6", "-1", "--dice", "3,4", "-c", campaign, "--json")
    assert json.loads(rolled.stdout)["events"][0]["total"] == 6
    typo = stack.cli("dice-roll", "d20", "trap", "--secert", "-c", campaign, status=2)
    assert "--secert" in typo.stderr
