"""The features, one line of the table each, as a player uses them. They run in this order."""

import re
from collections.abc import Callable
from typing import NamedTuple
from uuid import uuid4

from benchmarks.features.campaigns import OTHER_GAMES
from benchmarks.features.ways import PLAYER, Seat
from rollbook.client import Client


class Feature(NamedTuple):
    """Each way is written as its function in `ways.py` takes it, or left out if there is none."""

    name: str
    table: Callable[[Seat], object] | None = None
    http: str | tuple[str, object] | None = None
    client: Callable[[Client, str], object] | None = None
    cli: str | None = None
    discord: str | None = None


def _open(seat: Seat) -> None:
    seat.page.goto("about:blank")
    seat.page.goto(seat.link)
    seat.page.locator(".entry").first.wait_for()
    seat.page.locator(".screen:visible").wait_for()


def _post(seat: Seat) -> None:
    words = uuid4().hex
    seat.page.locator(".composer textarea").fill(words)
    seat.page.locator(".composer [type=submit]").click()
    seat.page.locator(".entry", has_text=words).wait_for()


def _search(seat: Seat) -> None:
    seat.page.get_by_role("button", name="Search the story").click()
    search = seat.page.get_by_role("search")
    with seat.page.expect_response(lambda response: "q=barquero" in response.url):
        search.get_by_label("Words to find").fill("barquero")
        search.get_by_label("Words to find").press("Enter")
    search.get_by_text(re.compile("found", re.IGNORECASE)).wait_for()
    seat.page.get_by_role("button", name="Search the story").click()


def _history(seat: Seat) -> None:
    for screen, shown in ("commands", ".screen:not(:has(.scrubber))"), ("history", ".scrubber"):
        seat.page.evaluate("to => { location.hash = to }", f"/{seat.campaign}/{screen}")
        seat.page.locator(shown).first.wait_for()


def _audit(seat: Seat) -> None:
    with seat.page.expect_response(lambda response: "/audit" in response.url):
        seat.page.get_by_role("button", name="Audit the log").click()
    seat.page.get_by_text("The log is sound").first.wait_for()


def _recap(client: Client, id: str) -> None:
    for command in ({"type": "session.open"}, _ROLL, {"type": "session.close"}):
        client.send(id, command, actor="gm", check=True)


def _roll_in(game: str) -> Feature:
    """In the campaign of that game and of the same size."""
    _, roll = OTHER_GAMES[game]
    return Feature(
        f"a roll in `{game}`",
        client=lambda client, id: client.send(f"{id}-{game}", roll, actor=PLAYER, check=True),
        cli=f"{roll['type']} {PLAYER} {roll.get('skill') or '--formula d20'} -c {{}}-{game} {_AS}",
    )


_ROLL = {"type": "one_ring.roll", "hero": PLAYER, "skill": "awe"}
_DICE = {"type": "dice.roll", "formula": "2d6+1"}
_POST = {"type": "story.post", "note": "The ford is in flood."}
_PAGE = {"type": "journal.write", "page": "ferry", "title": "Ferry", "note": "Slow."}
_ROUTE = {"type": "map.trace", "map": "land", "hexes": [[step, 0] for step in range(80)]}
_AS = f"--as {PLAYER}"

FEATURES = [
    Feature(
        "the company",
        table=_open,
        http="company",
        client=lambda client, id: client.company(id, member=PLAYER),
        cli=f"show {{}} company {_AS}",
        discord="company",
    ),
    Feature(
        "a sheet",
        http=f"characters/{PLAYER}",
        client=lambda client, id: client.character(id, PLAYER, member=PLAYER),
        cli=f"show {{}} character {PLAYER} {_AS}",
        discord="sheet",
    ),
    Feature(
        "the company as it was",
        table=_history,
        http="company?at=150",
        client=lambda client, id: client.company(id, at=150, member=PLAYER),
        cli=f"show {{}} company --at 150 {_AS}",
    ),
    Feature(
        "the odds of a roll",
        http=("previews", _ROLL),
        client=lambda client, id: client.preview(id, _ROLL, actor=PLAYER),
        cli=f"roll {PLAYER} awe --preview -c {{}} {_AS}",
    ),
    Feature(
        "the odds of a formula",
        http=("previews", _DICE),
        client=lambda client, id: client.preview(id, _DICE, actor=PLAYER),
        cli=f"dice-roll 2d6+1 --preview -c {{}} {_AS}",
    ),
    Feature(
        "proposing a route",
        http=("commands", _ROUTE),
        client=lambda client, id: client.send(id, _ROUTE, actor=PLAYER, check=True),
    ),
    Feature(
        "a map", http="maps/land", client=lambda client, id: client.map(id, "land", member=PLAYER)
    ),
    *map(_roll_in, OTHER_GAMES),
    Feature("a post that rolls", http=("commands", _POST | {"note": "I leap [[1d20+5]]."})),
    Feature(
        "a form's choices",
        http=("forms", {"commands": [_ROLL]}),
        client=lambda client, id: client.forms(id, [_ROLL], member=PLAYER),
    ),
    Feature(
        "rolling dice",
        http=("commands", _DICE),
        client=lambda client, id: client.send(id, _DICE, actor=PLAYER, check=True),
        cli=f"dice.roll 2d6+1 -c {{}} {_AS}",
        discord="roll what=2d6+1",
    ),
    Feature(
        "a post",
        table=_post,
        http=("commands", _POST),
        client=lambda client, id: client.send(id, _POST, actor=PLAYER, check=True),
        cli=f"story.post Onward. -c {{}} {_AS}",
        discord="say text=Onward.",
    ),
    Feature(
        "the latest entries",
        http="chronicle",
        client=lambda client, id: client.chronicle(id, member=PLAYER),
        discord="chronicle",
    ),
    Feature(
        "scenes, and what is unread",
        http="scenes",
        client=lambda client, id: client.scenes(id, member=PLAYER),
    ),
    Feature(
        "search",
        table=_search,
        http="chronicle?q=barquero",
        client=lambda client, id: client.chronicle(id, q="barquero", member=PLAYER),
        cli=f"search {{}} barquero {_AS}",
        discord="chronicle search=barquero",
    ),
    Feature(
        "writing a page",
        http=("commands", _PAGE),
        client=lambda client, id: client.send(id, _PAGE, actor=PLAYER, check=True),
        cli=f"journal.write ferry --title Ferry --note Slow. -c {{}} {_AS}",
    ),
    Feature(
        "the journal's first pages",
        http="journal?limit=6",
        client=lambda client, id: client.journal(id, limit=6, member=PLAYER),
    ),
    Feature(
        "a page, and its mentions",
        http="journal/inn-0",
        client=lambda client, id: client.page(id, "inn-0", member=PLAYER),
        cli=f"journal {{}} inn-0 {_AS}",
    ),
    Feature(
        "searching the journal",
        http="journal?q=ferry",
        client=lambda client, id: client.journal(id, q="ferry", member=PLAYER),
        cli=f"journal {{}} --q ferry {_AS}",
    ),
    Feature(
        "why a score stands as it does",
        http=f"characters/{PLAYER}/scores/hope",
        client=lambda client, id: client.why(id, "hope", character=PLAYER, member=PLAYER),
        cli=f"why {{}} {PLAYER} hope {_AS}",
    ),
    Feature(
        "what changed",
        http="changes?from=50&to=150",
        client=lambda client, id: client.compare(id, 50, 150, member=PLAYER),
        cli=f"changes {{}} --since 50 --until 150 {_AS}",
    ),
    Feature(
        "a session's summary",
        http="sessions/2/summary",
        client=lambda client, id: client.session_summary(id, 2, member=PLAYER),
    ),
    Feature("a session of one roll, and its recap", client=_recap),
    Feature(
        "a session's replay",
        http="replay?format=html&session=2",
        client=lambda client, id: client.replay(id, format="html", session=2, member=PLAYER),
        cli=f"replay {{}} --format html --session 2 {_AS}",
    ),
    Feature(
        "saving a sheet",
        http=f"characters/{PLAYER}/saved",
        client=lambda client, id: client.save_character(id, PLAYER, member=PLAYER),
        cli=f"export-sheet {{}} {PLAYER} {_AS}",
    ),
    Feature(
        "a vault (the whole journal)",
        http="vault",
        client=lambda client, id: client.export_journal(id, member=PLAYER),
        cli=f"export-journal {{}} {_AS}",
    ),
    Feature(
        "export (the whole log)",
        http="export",
        client=lambda client, id: client.export(id, member=PLAYER),
        cli=f"export {{}} {_AS}",
    ),
    Feature(
        "audit (the whole log)",
        table=_audit,
        http="audit",
        client=lambda client, id: client.audit(id, member=PLAYER),
        cli=f"audit {{}} {_AS}",
    ),
]
