"""Events, buttons and views fit the types that are published for them: schemas and structs."""

import random
from contextlib import suppress
from importlib import import_module

import msgspec
import pytest
from jsonschema import Draft202012Validator

from harness import errands, freeform_table, one_ring_2e_moves, one_ring_moves, yokai_senso_moves
from harness.games import GAMES
from harness.random_play import next_move
from harness.table import Table
from harness.tally import TALLY
from rollbook.client import Character, Company, Reply, RollbookError, events_of
from rollbook.client.shapes import view_of
from rollbook.descriptions.games import describe
from rollbook.descriptions.schemas import rewritten
from rollbook.gateway.documents.asyncapi import asyncapi
from rollbook.gateway.documents.openapi import openapi
from rollbook_events import Event, Rejection
from rollbook_projections.freeform import structs as freeform
from rollbook_projections.one_ring import structs as one_ring
from rollbook_projections.one_ring_2e import structs as one_ring_2e
from rollbook_projections.table import structs as every_game
from rollbook_projections.table.games import Games
from rollbook_projections.yokai_senso import structs as yokai_senso

ADDRESS = "https://dice.example.org/rollbook"
COMPONENTS = openapi(GAMES, ADDRESS)["components"]
PLAYED = {
    "freeform": (freeform_table.propose, freeform.PartyView, freeform.SheetView),
    "one_ring": (one_ring_moves.propose, one_ring.CompanyView, one_ring.HeroView),
    "one_ring_2e": (one_ring_2e_moves.propose, one_ring_2e.CompanyView, one_ring_2e.HeroView),
    "yokai_senso": (yokai_senso_moves.propose, yokai_senso.SceneView, yokai_senso.SheetView),
}


def validator(name, components=COMPONENTS):
    return Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": components})


def as_sent(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def structs_of(game):
    return import_module(f"rollbook_projections.{game}.structs")


def events_in(module):
    exported = (getattr(module, name) for name in module.__all__)
    return [each for each in exported if issubclass(each, Event)]


def buttons_in(value):
    if isinstance(value, dict) and value.keys() == {"label", "command"}:
        yield value["command"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from buttons_in(each)


# Trying each button against every command in turn would take minutes, so they are checked by type.
BUT_FOR_BUTTONS = COMPONENTS | {"schemas": COMPONENTS["schemas"] | {"Command": {}}}


@pytest.mark.parametrize("game", PLAYED)
def test_what_random_play_gives_fits_the_schemas_and_the_structs(game):
    propose, company_kind, sheet_kind = PLAYED[game]
    kinds = [*events_in(every_game), *events_in(structs_of(game))]
    rng, table, buttons, told = random.Random(1), Table(GAMES.systems[game], seed=1), [], set()
    for step in range(1, 601):
        actor, command = next_move(table, rng, propose)
        with suppress(Rejection):
            events = table.when(command, by=actor)
            reply = Reply(id="a", campaign="c", status="accepted", events=as_sent(events))
            assert as_sent(events_of(reply, *kinds)) == reply.events
            for event in reply.events:
                validator(f"event.{event['type']}").validate(event)
                told.add(event["type"])
        if step % 40 == 0:
            sheet = table.character(rng.choice(sorted(table.game.characters)))
            views = [
                (
                    f"company.{game}",
                    Company,
                    company_kind,
                    table.company(sees_hidden=step % 80 == 0),
                ),
                (f"character.{game}", Character, sheet_kind, sheet),
            ]
            for name, shared, own, view in views:
                view = as_sent(view)
                validator(name, BUT_FOR_BUTTONS).validate(view)
                assert as_sent(view_of(shared, view).typed(own)).items() <= view.items()
                buttons += buttons_in(view)
    for command in buttons:
        validator(f"command.{command['type']}").validate(command)
    assert len(told) > 15 and buttons


@pytest.mark.parametrize("game", PLAYED)
def test_every_event_has_a_public_struct(game):
    own = structs_of(game)
    described = describe(GAMES, game, "en").events
    public, common = ({each.type_name() for each in events_in(m)} for m in (own, every_game))
    of_chapters = {each.type_name() for each in errands.SHARED.effects}
    assert common == of_chapters | {each.type for each in described if each.shared}
    assert public - of_chapters == {each.type for each in described} - common


def test_a_view_of_another_game_is_refused_by_name():
    company = view_of(Company, as_sent(Table(GAMES.systems["one_ring"]).company()))
    with pytest.raises(RollbookError, match=r"is no .*SceneView"):
        company.typed(yokai_senso.SceneView)


def test_events_and_buttons_are_held_to_their_types():
    accepted = {"id": "a", "campaign": "c", "status": "accepted"}
    rolled = {"type": "dice.rolled", "member": "ana", "formula": "0", "dice": [], "total": 0}
    assert validator("Reply").is_valid(accepted | {"events": [rolled]})
    assert not validator("Reply").is_valid(accepted | {"events": [rolled | {"total": "none"}]})
    button = {"label": "Roll", "command": {"type": "dice.roll", "formula": "d6"}}
    assert validator("Action").is_valid(button)
    assert not validator("Action").is_valid(button | {"command": {"type": "dice.roll"}})


@pytest.mark.parametrize("document", [openapi, asyncapi])
def test_no_schema_misleads_a_generator(document):
    """When two structs have one name, both are renamed, and released programs lose a type."""

    def check(schema):
        assert "default" not in schema
        if schema.get("type") == "object":
            assert {"properties", "additionalProperties"} & schema.keys()
        return schema

    for name, schema in document(GAMES, ADDRESS)["components"]["schemas"].items():
        assert "rollbook" not in name
        rewritten(schema, check)


def test_a_game_that_does_not_annotate_its_views_has_the_shared_fields():
    components = openapi(Games([TALLY]), ADDRESS)["components"]
    company = as_sent(Table(TALLY).company())
    validator("Company", components).validate(company)
    assert not validator("Company", components).is_valid(company | {"game": "chess"})


def test_the_documents_name_the_gateways_address():
    assert openapi(GAMES, ADDRESS)["servers"] == [{"url": ADDRESS}]
    socket = asyncapi(GAMES, ADDRESS)["servers"]["websocket"]
    assert "{protocol}://{host}{pathname}".format(**socket) == "wss://dice.example.org/rollbook"
