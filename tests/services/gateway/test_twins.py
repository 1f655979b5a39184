"""Two campaigns that differ only in their secrets look the same to an outsider, on every route."""

import io
import re
import zipfile
from functools import cache

import pytest

from harness import (
    freeform_table,
    one_ring_2e_combat,
    yokai_senso_moves,
)
from harness.games import GAMES
from harness.gateway import Seats, body_of, path_of
from harness.one_ring import ARMED, hero, orc
from harness.proposers import PROPOSERS
from harness.twins import OUTSIDER, twins
from harness.yokai_senso import character
from rollbook.gateway.routes import ROUTES

STEPS = 70
CASTS = {
    "freeform": [
        freeform_table.move("load_template", template="d20"),
        *map(freeform_table.character, freeform_table.PLAYERS),
    ],
    "one_ring": [
        *(hero(id, **ARMED, invoke="ask", knockback="ask") for id in ("ada", "bo", "cy", "di")),
        orc(),
    ],
    "one_ring_2e": [
        *(one_ring_2e_combat.warrior(id) for id in ("ada", "bo", "cy", "di")),
        one_ring_2e_combat.orc(),
    ],
    "yokai_senso": [
        character(id, 2, 1, 3, player=each) for id, each in yokai_senso_moves.PLAYERS.items()
    ],
}
OPENERS = {
    "freeform": [
        {"type": "freeform.begin_turns"},
        {"type": "freeform.add_clock", "counter": "doom", "name": "Doom"},
        {"type": "freeform.call_roll", "roll": "lore", "characters": ["mara"]},
    ],
    "one_ring": [
        {"type": "one_ring.begin_encounter", "hosts": "The envoy", "heroes": ["ada", "cy"]},
        {"type": "one_ring.begin_journey"},
        {
            "type": "one_ring.begin_combat",
            "foes": [{"adversary": "orc", "count": 2}],
            "heroes": ["ada"],
        },
        {"type": "one_ring.call_roll", "skill": "lore", "heroes": ["ada"]},
    ],
    "one_ring_2e": [
        {"type": "one_ring_2e.begin_council", "hosts": "The envoy", "heroes": ["ada", "cy"]},
        {"type": "one_ring_2e.begin_endeavour", "goal": "The door", "heroes": ["ada"]},
        {"type": "one_ring_2e.begin_journey"},
        {"type": "one_ring_2e.begin_combat", "foes": [{"adversary": "orc"}], "heroes": ["ada"]},
        {"type": "one_ring_2e.call_roll", "skill": "lore", "heroes": ["ada"]},
    ],
    "yokai_senso": [
        {"type": "yokai_senso.next_round"},
        {"type": "yokai_senso.impose", "action": "instinto", "characters": ["kaede"]},
        {
            "type": "yokai_senso.start_activity",
            "character": "kaede",
            "action": "instinto",
            "hours": 9,
        },
    ],
}
SUBJECT = {
    "freeform": "character",
    "one_ring": "hero",
    "one_ring_2e": "hero",
    "yokai_senso": "character",
}
SCORE = {"freeform": "hp", "one_ring": "hope", "one_ring_2e": "hope", "yokai_senso": "health"}

UNALIKE_BY_CHANCE = re.compile(r"id-[0-9a-f]{10}|[0-9a-f]{12,}|\d{4}-\d\d-\d\dT[\d:.]+Z|\d+ min")
"""Ids, hashes, salts and times."""


@cache
def played(game, seed):
    """The last pair. On the way, each pair is compared as the outsider and the public see it."""
    system, secrets = GAMES.systems[game], set()
    how = {"seed": seed, "steps": STEPS, "cast": CASTS[game], "openers": OPENERS[game]}
    for pair in twins(system, PROPOSERS[game], **how):
        for reader in ({"by": OUTSIDER}, {"sees_hidden": False}):
            first, second = (twin.table.company(**reader) | {"commitment": ""} for twin in pair)
            assert first == second, [twin.script[-1] for twin in pair]
        secrets |= pair[0].parts ^ pair[1].parts
    assert len(secrets) > 3, "the twins hardly differ"
    return pair


@pytest.mark.parametrize("game", PROPOSERS)
@pytest.mark.parametrize("seed", [2, 5])
def test_the_company_is_the_same_after_every_entry(game, seed):
    first, second = played(game, seed)
    assert first.script != second.script


def seated(stack, game, twin):
    seats = Seats(stack, stack.http, stack.token, game)
    cleo = {"type": "member.add", "member": "cleo", "role": "player"}
    roll = {"type": "dice.roll", "formula": "1d6", "dice": [3], "scene": twin.scene}
    undo = {"type": "campaign.undo", "reason": f"Not in the {twin.scene}"}
    seats.campaign.play_all(cleo, *twin.script, roll, undo, *journal_of(twin.scene))
    seats.campaign.play_all(*maps_of(twin.scene))
    return seats


def journal_of(secret):
    """One public page. Its draft, its other part, a link's name and all that mentions it differ."""

    def write(page, title, note, **more):
        return {"type": "journal.write", "page": page, "title": title, "note": note, **more}

    return [
        *(write(f"my-{each}", each, "", actor=OUTSIDER) for each in ("cellar", "belfry")),
        write("inn", secret, f"It hides a {secret}."),
        write("inn", "The inn", f"Ask about [[cellar]] and [[belfry]]. See [[{secret}|a door]]."),
        {"type": "journal.annotate", "page": "inn", "note": f"The {secret} rolls."},
        {"type": "journal.share", "page": "inn", "everyone": True},
        write(secret, secret, f"Under [[The inn]], a {secret}.", kind="place"),
        {"type": "journal.share", "page": secret, "members": ["ana"]},
        write(f"{secret}-2", secret, "[[The inn]]", actor="ana"),
        {"type": "story.post", "note": f"The {secret} of [[The inn]].", "scene": secret},
    ]


def maps_of(secret):
    """One public map. Its draft, a pin, a route and a second map differ."""
    hexes, vale = [[0, 0], [1, 0] if secret == "cellar" else [0, 1]], {"map": "vale"}
    return [
        {"type": "map.set", "map": secret, "title": secret},
        {"type": "map.set", "title": secret} | vale,
        {"type": "map.set", "title": "The vale"} | vale,
        {"type": "map.show"} | vale,
        {"type": "map.pin", "page": secret, "hex": hexes[1]} | vale,
        {"type": "map.trace", "hexes": hexes, "scene": secret} | vale,
        {"type": "map.move", "hexes": hexes, "scene": secret} | vale,
    ]


def commands_of(game, character):
    kinds = GAMES.systems[game].rulebook.own.rules
    return [{"type": kind.type_name(), SUBJECT[game]: character} for kind in kinds]


def requests(seats, game, characters, last):
    """Each route once, and then those whose answers depend on what is asked."""
    names = {"game": game, "character": characters[0], "score": SCORE[game]}
    for route in ROUTES:
        if not route.path.endswith(("/feed", "/commands")):
            yield route.method, path_of(route, seats.id, **names), body_of(route)
    paths = [f"replay?format={each}&secrets=true" for each in ("markdown", "bbcode", "html")]
    # None of these can be part of a hash, which the story shows and which differs by chance.
    paths += [f"chronicle?q={each}" for each in ("cellar", "belfry", "envoy", "rolls", "ry")]
    for each in ("cellar", "belfry", "inn", "ry"):
        paths += [f"journal/{each}", *(f"journal?{name}={each}" for name in ("q", "title", "link"))]
    paths += ["journal?kind=place", "journal?limit=1", f"journal/inn?wording={last - 14}"]
    paths += ["journal/my-cellar", "journal/my-belfry"]
    paths += [f"maps/{each}" for each in ("vale", "cellar", "belfry")]
    filters = ("whispers=true", "actor=ana", "actor=gm", "thread=main", "scene=cellar", "session=1")
    paths += [f"chronicle?{each}" for each in filters]
    paths += [f"projections/{each}" for each in ("scores", "scores?format=csv", "rolls?format=csv")]
    paths += [f"characters/{each}" for each in characters]
    paths += [f"figures?character={each}" for each in characters]
    paths += [f"company/scores/{each}" for each in ("round", "combat", "encounter", "journey")]
    for seq in range(10, last, 6):
        paths += [f"company?at={seq}&language=es", f"changes?from={seq - 5}&to={seq}"]
    yield from (("GET", path, {}) for path in paths)
    commands = commands_of(game, characters[0])
    for at in range(0, len(commands), 20):
        yield "POST", "forms", {"json": {"commands": commands[at : at + 20]}}
    yield from (("POST", "previews", {"json": each}) for each in commands)


def seen_by(caller, seats, game, characters):
    def plain(text):
        text = text.replace(seats.id, "CAMPAIGN").replace(caller.token_id, "LINK")
        return UNALIKE_BY_CHANCE.sub("…", text)

    last, seen = caller.read("company")["seq"], {}
    with caller.socket(after=0, company=True, threads=True) as socket:
        forms = dict(enumerate(commands_of(game, characters[0])))
        socket.say(type="watch", characters=characters, forms=forms)
        pushed = [socket.next(each) for each in ("company", "watched", "threads")]
        seen["socket"] = plain(str([socket.items(through=last), *pushed]))
    with caller.events(after=0) as events:
        seen["feed"] = plain(str([next(events) for _ in range(last)]))
    for method, path, body in requests(seats, game, characters, last):
        response = caller.request(method, path, **body)
        assert response.status_code < 429, response.text
        seen[plain(f"{method} {path} {body.get('json')}")] = plain(text_of(response))
    return seen


def text_of(response):
    if response.headers.get("content-type") != "application/zip":
        return f"{response.status_code} {response.text}"
    with zipfile.ZipFile(io.BytesIO(response.content)) as bundle:
        return str({name: bundle.read(name) for name in bundle.namelist()})


@pytest.mark.parametrize("game", PROPOSERS)
def test_every_route_gives_an_outsider_the_same(stack, game):
    pair = played(game, 2)
    looks_back = {"campaign.reveal", "story.amend", "campaign.erase_text"}
    assert looks_back <= {each["type"] for each in pair[0].script}
    everyone = pair[0].table.game.characters.values()
    characters = [each.id for each in sorted(everyone, key=lambda each: each.player != OUTSIDER)]
    tables = [seated(stack, game, twin) for twin in pair]
    for who in (OUTSIDER, "viewer"):
        first, second = (seen_by(getattr(seats, who), seats, game, characters) for seats in tables)
        for request, answer in first.items():
            assert answer.split(",") == second[request].split(","), f"{who}: {request}"
        for part in (
            "projections/rolls",
            "projections/scores",
            "/figures ",
            "/summary ",
            "/journal/inn ",
            "?whispers=",
        ):
            answers = {answer[:3] for request, answer in first.items() if part in request}
            assert answers == {"200"}, part
    assert "Cellar" in tables[0].ana.get("chronicle", limit=1000).text
