"""The kit with which a game's author tests it finds the faults that it is for."""

from dataclasses import replace
from runpy import run_path

import pytest

from harness import tally
from harness.lantern import LANTERN
from rollbook.testing import Table, play_at_random
from rollbook_projections import Display, Panel, Row, View
from rollbook_rules import Chapter, Rulebook


def test_the_examples_own_tests_pass(monkeypatch):
    monkeypatch.syspath_prepend(LANTERN)
    found = run_path(LANTERN / "tests" / "test_lantern.py")
    tests = [each for name, each in found.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()


def test_a_rule_that_changes_the_state_itself_is_found_and_the_place_is_named():
    careless = Chapter()

    @careless.rule
    def throw(game, command: tally.Throw, turn):
        game.characters[command.character].tally += 1
        yield tally.Added(command.character, 0)

    chapters = [tally.chapter, careless]
    book = Rulebook(
        game="tally", revision=1, state=tally.Game, house_rules=tally.Rules, chapters=chapters
    )
    with pytest.raises(AssertionError, match=r"the log gives .* game.characters.\w+.tally is 0"):
        play_at_random(replace(tally.TALLY, rulebook=book), steps=30)


def test_a_command_that_is_accepted_does_not_pass_for_refused():
    with pytest.raises(AssertionError, match="is accepted"):
        Table(tally.TALLY).refuses(tally.Join("pip"))


@pytest.mark.parametrize(
    ("view", "fault"),
    [
        (Display(), "expected a View, got Display"),
        (
            View(display=Display(panels=[Panel("gear", "Gear", [Row("Pick", 2)])])),
            r"Expected `str`, got `int` - at `display.panels\[0].rows\[0].value`",
        ),
        (
            View(display=Display(panels=[Panel("gear", "Gear", [("Pick", "2")])])),
            r"Expected `object`, got `array` - at `display.panels\[0].rows\[0]`",
        ),
    ],
)
def test_a_wrong_view_is_refused_by_its_name_and_place(view, fault):
    def draw_counter(game, counter, words):
        return view

    table = Table(replace(tally.TALLY, character=draw_counter))
    table.given(tally.Join("pip"))
    with pytest.raises(TypeError, match=f"draw_counter gives a wrong view: {fault}"):
        table.character("pip")
