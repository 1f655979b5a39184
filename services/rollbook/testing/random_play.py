"""Seeded random play: the properties that hold for every game."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from random import Random
from typing import Any

import msgspec

from rollbook.testing.moves import Move, Moves
from rollbook.testing.table import PLAYERS, Events, Table
from rollbook_events import Language, Rejection
from rollbook_events.fields import MAX_INTEGER
from rollbook_events.table.commands import Undo
from rollbook_events.table.turns import GoAway, SetDeadline
from rollbook_projections import GameSystem
from rollbook_projections.table.roster import OPERATOR, PUBLIC, Reader, Roster

LANGUAGES: tuple[Language, ...] = ("en", "es")
CHECK_REPLAY_EVERY = 100
MOST_ENTRIES = 10_000

Propose = Callable[[Table, Random], Move]
Check = Callable[[Table], object]


def play_at_random(
    system: GameSystem[Any],
    *,
    seed: int = 0,
    steps: int = 500,
    propose: Propose | None = None,
    check: Check = lambda table: None,
    unblock: Check = lambda table: None,
) -> Counter[str]:
    """Play `steps` commands, and count the accepted ones and their events by type.

    `propose(table, rng)` gives `(actor, command)`, legal or not. `check(table)` asserts the game's
    own ranges. `unblock(table)` asserts that the game master can get play moving again.
    """
    rng, table, seen = Random(seed), Table(system, seed=seed), Counter[str]()
    for step in range(1, steps + 1):
        actor, command = next_move(table, rng, propose or Moves())
        before, table.now = table.state(), table.now + timedelta(minutes=1)
        try:
            events = table.when(command, by=actor)
        except Rejection as rejection:
            assert table.state() == before, f"refusing {command} changed the state"
            assert table.games.refusal(rejection, table.campaign)
            continue
        logged = msgspec.json.decode(table.log[-1])["body"]
        assert _is_plain(logged), f"{logged} is not plain canonical JSON"
        seen.update([logged["command"]["type"], *(event.type_name() for event in events)])
        check(table)
        table.told(events, rng.choice(LANGUAGES))
        if step % 10 == 0:
            _draw_views(table, rng.choice(LANGUAGES))
        if step % CHECK_REPLAY_EVERY == 0:
            table.check_rebuilt()
            unblock(table.copy())
            _check_defaults(table.copy())
    table.check_rebuilt()
    return seen


def check_answers(
    table: Table, lapses: Callable[[Any, dict[str, Any], Events], bool] = lambda *_: False
) -> None:
    """Each answer on offer is accepted, changes the game, and settles no debt but its own.

    `lapses(debt, pending, events)` says whether the rules end another debt along with it.
    """
    for pending in table.company()["pending"]:
        assert pending["since"], pending
        assert not (pending["optional"] and pending["default"]), pending
        assert pending["default"] is None or any(
            each["command"].items() <= pending["default"].items() for each in pending["answers"]
        ), f"{pending['default']} is none of the answers to {pending['text']}"
        for answer in pending["answers"]:
            trial, about = table.copy(), f"{answer['command']}, offered for {pending['text']}"
            try:
                events = trial.when(answer["command"], by=pending["player"] or "gm")
            except Rejection as rejection:
                raise AssertionError(f"{about}, is refused: {rejection}") from None
            assert _timeless(trial.game) != _timeless(table.game), f"{about}, changes nothing"
            settled = list(table.game.pending)
            for debt in trial.game.pending:
                if debt in settled:
                    settled.remove(debt)
            settled = [debt for debt in settled if not lapses(debt, pending, events)]
            is_own = all(pending["character"] in (None, debt.character) for debt in settled)
            assert is_own and len(settled) <= 1, f"{about}, settles {settled}"


def _timeless(game: Any) -> object:
    return msgspec.structs.replace(game, debts_began=[], moves_began={}, secret_parts={})


def next_move(table: Table, rng: Random, propose: Propose) -> Move:
    """Mostly the game's own proposal; sometimes a button that a view offers, or an undo."""
    chance = rng.random()
    if chance < 0.01:
        return "gm", Undo("random", count=rng.randint(1, 3))
    if chance < 0.25 and table.game.pending:
        offers = [
            (pending["player"] or "gm", answer["command"])
            for pending in table.company()["pending"]
            for answer in pending["answers"]
        ]
        if offers:
            return rng.choice(offers)
    return propose(table, rng)


def _draw_views(table: Table, language: Language) -> None:
    before = table.state()
    views = table.games.views(table.campaign, language)
    for reader in {OPERATOR, PUBLIC, *map(Reader, Roster.of(table.campaign).confidants)}:
        views.company(reader)
    for character in table.game.characters.values():
        views.character(character)
    assert table.state() == before, "drawing a view changed the state"


def _check_defaults(table: Table) -> None:
    """With every player away, whatever has a default is played, and that comes to an end."""
    table.given(SetDeadline(1), *(GoAway(member=each) for each in PLAYERS))
    while table.wait(1):
        assert len(table.log) < MOST_ENTRIES, "the game plays itself for ever"
    left = [each["text"] for each in table.company()["pending"] if each["default"]]
    assert not left, f"the default answers to these are refused, or settle nothing: {left}"


def _is_plain(value: object) -> bool:
    match value:
        case dict():
            return all(key.isascii() and _is_plain(each) for key, each in value.items())
        case list():
            return all(map(_is_plain, value))
        case int():
            return abs(value) <= MAX_INTEGER
    return not isinstance(value, float)
