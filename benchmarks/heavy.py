"""Campaigns at the stated limits, and the heaviest legal requests that each can be sent.

Each campaign reaches one kind of limit: the most characters, or the fullest sheet, but not both.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from benchmarks import workload
from benchmarks.workload import command
from rollbook.queries.forms import MAX_FORMS
from rollbook_events.ring.combat import MAX_FOES
from rollbook_events.ring.fields import MAX_WEAPONS
from rollbook_events.yokai_senso.sheets import MAX_ROWS
from rollbook_rules.ring.combat.onset import MAX_HEROES
from rollbook_rules.table.membership import MAX_MEMBERS
from rollbook_rules.table.permissions import MAX_CHARACTERS

_WEAPON = {"id": "axe", "rank": 2, "damage": 1, "edge": 12, "injury": 1}
_LONG_NOTE = "word " * 12_000


class Request(NamedTuple):
    """`path` is within the campaign. With a `body` it is a POST. `status` is what must come."""

    path: str
    body: dict[str, Any] | None = None
    status: int = 200


class Load(NamedTuple):
    """`requests` are sent in order, again and again, by so many `senders` at once."""

    title: str
    requests: list[Request]
    senders: int = 1


class HeavyCampaign(NamedTuple):
    """Its game master is `gm`."""

    id: str
    founding: list[bytes]
    loads: list[Load]


def _get(title: str, path: str, senders: int = 1) -> Load:
    return Load(title, [Request(path)], senders)


def _send(type: str, status: int = 200, **fields: Any) -> Request:
    return Request("commands", {"type": type, **fields}, status)


def _undone(title: str, *plays: Request) -> Load:
    return Load(title, [*plays, _send("campaign.undo", reason="again", count=len(plays))])


def _looking_back(score: str) -> list[Load]:
    return [
        _get("the audit", "audit"),
        _get("the HTML replay", "replay?format=html"),
        _get("why", score),
        _get("changes", "changes?from=0"),
    ]


def _pages() -> list[Load]:
    return [
        _get("the export", "export"),
        _get("the chronicle, by 24 readers", "chronicle?limit=1000", 24),
        _get("a page of the log", "entries?limit=1000"),
        _get("a search", "chronicle?q=dragon"),
        _get("what is unread", "scenes"),
        _get("the feed from the start", "feed?after=0"),
    ]


def _views() -> list[Load]:
    return [_get("the company", "company"), _get("the company in Spanish", "company?language=es")]


def _scaled(limit: int, scale: float, least: int = 4) -> int:
    return max(least, min(limit, round(limit * scale)))


def long_log(scale: float) -> HeavyCampaign:
    name, entries = "long-log", int(10_000 * scale)
    loads = [
        *_looking_back("characters/aldis/scores/endurance"),
        *_pages(),
        _get("why, by 24 readers", f"characters/aldis/scores/hope?at={entries // 20 + 9}", 24),
        _get("the text replay", "replay"),
        _get("one entry as text", "entries/3?format=text"),
        Load("100 dice", [_send("dice.roll", formula="100d1000")]),
    ]
    return HeavyCampaign(name, workload.founding([name]) + workload.evening([name], entries), loads)


def long_notes(scale: float) -> HeavyCampaign:
    name = "long-notes"
    posts = [command(name, "story.post", note=_LONG_NOTE) for _ in range(_scaled(300, scale))]
    loads = [
        *_pages(),
        _get("the audit", "audit"),
        _get("the HTML replay", "replay?format=html"),
        _get("the Markdown replay", "replay?format=markdown"),
        Load("a 60 KB post", [_send("story.post", note=_LONG_NOTE)]),
    ]
    return HeavyCampaign(name, workload.founding([name]) + posts, loads)


def most_heroes(scale: float) -> HeavyCampaign:
    name = "most-heroes"
    roll = {"type": "one_ring.roll", "hero": "h0", "skill": "lore"}
    loads = [
        *_views(),
        *_looking_back("characters/h0/scores/hope"),
        Load("100 forms", [Request("forms", {"commands": [roll] * MAX_FORMS})]),
        _undone("one roll", Request("commands", roll)),
        _undone(
            "a roll for all", _send("one_ring.call_roll", skill="lore"), _send("one_ring.settle")
        ),
        _undone("a rest", _send("one_ring.rest", nights=30)),
        _undone("a chapter's end", _send("one_ring.end_chapter")),
    ]
    founding = _company(name, _scaled(MAX_CHARACTERS, scale))
    members = range(_scaled(MAX_MEMBERS - 1, scale))
    founding += [command(name, "member.add", member=f"m{n}", role="player") for n in members]
    return HeavyCampaign(name, founding, loads)


def largest_fight(scale: float) -> HeavyCampaign:
    name, heroes = "largest-fight", _scaled(MAX_HEROES, scale)
    weapons = [_WEAPON | {"id": f"w{n}"} for n in range(MAX_WEAPONS)]
    effects = [{"skill": "lore", "extra_dice": 1, "name": f"Gift {n}"} for n in range(21)]
    orc = {"attribute_level": 2, "endurance": 50, "hate": 2, "weapons": [_WEAPON]}
    founding = _company(name, heroes, weapons=weapons, effects=effects)
    founding.append(command(name, "one_ring.define_adversary", adversary="orc", name="Orc", **orc))
    foes = [{"adversary": "orc", "count": _scaled(MAX_FOES, scale)}]
    route = [{"hexes": 60, "terrain": "easy"}]
    roll = {"type": "one_ring.roll", "hero": "h0", "skill": "lore", "feat_dice": "better"}
    loads = [
        Load("the odds of the most dice", [Request("previews", roll)]),
        _undone(
            "a round of combat",
            _send("one_ring.begin_combat", foes=foes),
            _send("one_ring.play_round", accept=True),
        ),
        _undone(
            "a stage of 300 rolls",
            _send("one_ring.travel_stage", route=route, season="summer"),
            _send("one_ring.settle"),
        ),
        _get("the chronicle", "chronicle"),
        *_looking_back("characters/h0/scores/endurance"),
    ]
    return HeavyCampaign(name, founding, loads)


def fullest_sheet(scale: float) -> HeavyCampaign:
    name, rows = "fullest-sheet", range(_scaled(MAX_ROWS, scale))
    sheet = {
        "attributes": {f"a{n}": 2 for n in rows},
        "actions": {f"x{n}": ["a0", f"a{n}"] for n in rows[1:]},
        "counters": {f"c{n}": 1 for n in rows},
    }
    edit, check = "yokai_senso.edit_character", {"character": "k", "action": "x1", "cd": 9}
    founding = [
        command(
            name,
            "campaign.create",
            name=name,
            game="yokai_senso",
            house_rules={"max_actions": len(rows) - 1},
        ),
        command(name, "yokai_senso.create_character", character="k", name="K", **sheet),
    ]
    founding += [
        command(name, edit, character="k", labels={id: "é" * 196 + id for id in table})
        for table in sheet.values()
    ]
    absent = {f"z{n}": None for n in range(3 * len(rows))}
    loads = [
        _undone("an edit of a name", _send(edit, character="k", name="L")),
        _undone(
            "an edit of rows that it lacks", _send(edit, character="k", name="L", labels=absent)
        ),
        Load("a misspelt check", [_send("yokai_senso.check", 400, **check | {"action": "é" * 64})]),
        _undone("a check", _send("yokai_senso.check", **check)),
        Load("its odds", [Request("previews", {"type": "yokai_senso.check", **check})]),
        _get("the sheet in Spanish", "characters/k?language=es"),
        _get("the chronicle", "chronicle"),
        *_looking_back("characters/k/scores/c0"),
    ]
    return HeavyCampaign(name, founding, loads)


def most_characters(scale: float) -> HeavyCampaign:
    name, characters = "most-characters", [f"k{n}" for n in range(_scaled(MAX_CHARACTERS, scale))]
    sheet = {"attributes": {"a": 2, "b": 1}, "actions": {"x": ["a", "b"]}, "counters": {"c": 9}}
    founding = [command(name, "campaign.create", name=name, game="yokai_senso")]
    founding += [
        command(name, "yokai_senso.create_character", character=id, name=id, player="gm", **sheet)
        for id in characters
    ]
    loads = [
        *_views(),
        *_looking_back("characters/k0/scores/c"),
        _undone("a check for all", _send("yokai_senso.impose", action="x", cd=9)),
        _undone("time passing", _send("yokai_senso.pass_time", months=12)),
    ]
    return HeavyCampaign(name, founding, loads)


def _company(name: str, heroes: int, **changes: Any) -> list[bytes]:
    sheets = [workload.sheet(f"h{n}") | {"player": "gm"} | changes for n in range(heroes)]
    return [
        command(name, "campaign.create", name=name, game="one_ring"),
        *(command(name, "one_ring.create_hero", **sheet) for sheet in sheets),
    ]


CAMPAIGNS: list[Callable[[float], HeavyCampaign]] = [
    long_log,
    long_notes,
    most_heroes,
    largest_fight,
    fullest_sheet,
    most_characters,
]
