"""Old logs, and the facts that every later version must find in them. Run it to add today's."""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from harness import ROOT
from harness.games import GAMES, campaigns_in
from harness.gateway import Caller
from harness.logs import lines
from harness.proposers import PROPOSERS
from harness.recorded_play import recorded_play
from harness.stack import LiveCampaign, running
from harness.stores import with_store
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook_projections.table.roster import OPERATOR

FOLDER = ROOT / "tests" / "fixtures"
RANDOM_PLAY = FOLDER / "random-play"
FORMAT_2 = FOLDER / "format-2"
WORDED = {"label", "text", "title", "subtitle", "tone", "panels", "answers", "names"}
CHANGED_BY_AN_IMPORT = {"seq", "commitment"}


async def views_of(store, campaign, language=None):
    reading = ViewReader(campaigns_in(store))
    company = await reading.company(campaign, OPERATOR, language=language)
    characters = {
        each["id"]: await reading.character(campaign, each["id"], OPERATOR, language=language)
        for each in company["characters"]
    }
    return json.loads(json.dumps({"company": company, "characters": characters}))


def facts_in(english, spanish):
    """A view without its wording: that, and whatever else differs by language, is left out."""
    if isinstance(english, dict):
        kept = (key for key in english if key not in WORDED | CHANGED_BY_AN_IMPORT)
        facts = {key: facts_in(english[key], spanish[key]) for key in kept}
        return {key: fact for key, fact in facts.items() if fact is not ...}
    if isinstance(english, list):
        facts = [facts_in(*pair) for pair in zip(english, spanish, strict=True)]
        return ... if ... in facts else facts
    return english if english == spanish else ...


def departures(facts, found, path="views"):
    """Where `found` lacks a fact. It may have more fields, and more items that have an id."""
    if isinstance(facts, dict) and isinstance(found, dict):
        pairs = [(f".{key}", facts[key], found.get(key, "(missing)")) for key in facts]
    elif isinstance(found, list) and facts and _have_ids(facts) and _have_ids(found):
        return departures(*({each["id"]: each for each in side} for side in (facts, found)), path)
    elif isinstance(facts, list) and isinstance(found, list) and len(facts) == len(found):
        pairs = [(f"[{at}]", facts[at], found[at]) for at in range(len(facts))]
    else:
        return [] if facts == found else [f"{path} was {facts!r}, and is {found!r}"]
    return [each for step, old, new in pairs for each in departures(old, new, path + step)]


def _have_ids(items):
    return isinstance(items, list) and all(isinstance(e, dict) and "id" in e for e in items)


def write_random_play(game, replace):
    system, propose = GAMES.systems[game], PROPOSERS[game]
    for seed, letter in enumerate("ab"):
        log = RANDOM_PLAY / f"{system.rulebook.name.replace('/', '-')}{letter}.jsonl.xz"
        if replace or not log.exists():
            entries = recorded_play(system, propose, seed=seed, steps=1800).entries
            log.write_bytes(lzma.compress("".join(lines(entries)).encode()))
            print(f"wrote {log.name}")


def write_format_2(game, replace):
    """Random play that goes on by post part of the way through."""
    system, propose = GAMES.systems[game], PROPOSERS[game]
    log = FORMAT_2 / f"{system.rulebook.name.replace('/', '-')}.jsonl.xz"
    if replace or not log.exists():
        entries = recorded_play(system, propose, seed=2, steps=1800, by_post_from=200).entries
        log.write_bytes(lzma.compress("".join(lines(entries)).encode()))
        print(f"wrote {log.name}")


def write_demos(replace):
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), "--demo") as stack:
        for campaign in with_store(stack, lambda store: store.log.campaigns()):
            first = with_store(stack, views_of, campaign)["company"]["characters"][0]["id"]
            LiveCampaign(stack, campaign).play_all(
                {"type": "story.post", "actor": "gm", "note": "A leap: [[1d20+5]]."},
                {"type": "starting_point.keep", "actor": "gm", "character": first},
                {"type": "dice.rotate", "actor": "gm"},
            )
            views = [with_store(stack, views_of, campaign, language) for language in ("en", "es")]
            book = GAMES.systems[views[0]["company"]["game"]].rulebook
            if not (sheet := FOLDER / "sheets" / f"{book.game}-character-format-1.json").exists():
                sheet.write_bytes(stack.cli("export-sheet", campaign, first).stdout.encode())
            log = FOLDER / f"{book.name.replace('/', '-')}.jsonl"
            if replace or not log.exists():
                log.write_bytes(stack.cli("export", campaign).stdout.encode())
                facts = json.dumps(facts_in(*views), ensure_ascii=False, indent=1)
                log.with_suffix(".facts.json").write_text(facts + "\n", "utf-8")
                print(f"wrote {log.name}")
        if not (vault := FOLDER / "vaults" / "format-1.zip").exists():
            vault.write_bytes(Caller(stack.http, stack.token, "greywater").get("vault").content)


if __name__ == "__main__":
    write_demos(replace="--replace" in sys.argv)
    for each in PROPOSERS:
        write_random_play(each, replace="--replace" in sys.argv)
        write_format_2(each, replace="--replace" in sys.argv)
