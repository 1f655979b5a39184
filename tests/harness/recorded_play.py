"""Random play written as a real log, with the table's own commands mixed in."""

import random
from contextlib import suppress

import msgspec

from harness.logs import WrittenLog
from harness.random_play import next_move
from harness.table import Table
from rollbook_events import Rejection
from rollbook_events.via import BY_REDIS

FORMULAS = ["2d6+1", "4d6dl", "(d20kh+5)x2 a label", "3d6!", "4dF", "2d20klmin5", "d% / 3"]


def recorded_play(system, propose, *, seed, steps, by_post_from=None):
    """The log. From the step `by_post_from` on it is played by post."""
    rng, log, table = random.Random(seed), WrittenLog("random"), Table(system, seated=False)
    log.play("campaign.create", name="Random play", game=system.rulebook.game)
    for player in ("ana", "ben", "cleo"):
        log.play("member.add", member=player, role="player")
    table.campaign = log.writer.campaign
    for step in range(steps):
        by_post = by_post_from is not None and step >= by_post_from
        at_table = rng.random() < 0.07
        actor, command = _table_move(log, rng) if at_table else next_move(table, rng, propose)
        secrecy = {"secret": True} if rng.random() < 0.06 else {}
        move = {"actor": actor} | msgspec.to_builtins(command) | secrecy
        with suppress(Rejection):
            log.play(**_by_post(log, rng, move) if by_post else move)
        log.play_due()
    log.play("dice.rotate")
    return log


def _by_post(log, rng, move):
    """Mostly `move` itself."""
    game = log.writer.campaign.game
    if getattr(game, "combat", None) and rng.random() < 0.3:
        hero = rng.choice(list(game.characters.values()))
        attack = f"{log.writer.campaign.rulebook.game}.attack"
        declared = {"character": hero.id, "command": {"type": attack, "hero": hero.id}}
        return {"type": "turn.declare", "actor": hero.player or "gm", **declared}
    if rng.random() < 0.85:
        return move
    noted = [entry for entry in log.entries[-50:] if "text" in entry] or log.entries[:1]
    post, player = rng.choice(noted), rng.choice(["ana", "ben", "cleo"])
    author = post["body"]["command"]["actor"]
    return rng.choice(
        [
            move | {"scene": "cellar"},
            move | {"via": BY_REDIS},
            {"type": "scene.open", "scene": "cellar", "title": "The cellar", "members": ["ben"]},
            {"type": "scene.close", "scene": "cellar"},
            {"type": "story.post", "actor": "ben", "note": "Dark.", "scene": "cellar"},
            {"type": "story.amend", "actor": author, "seq": post["seq"], "note": "Mist."},
            {"type": "member.away", "actor": player, "away": rng.random() < 0.3},
        ]
    )


def _table_move(log, rng):
    noted = [entry["seq"] for entry in log.entries if "text" in entry] or [1]
    secret = [entry["seq"] for entry in log.entries if "audience" in entry["body"]] or [1]
    whisper = rng.choice([{}, {"secret": True, "to": ["cleo"]}])
    formula = {"formula": rng.choice(FORMULAS), "blind": rng.random() < 0.2}
    return rng.choice(
        [
            ("ana", {"type": "dice.roll", **formula}),
            ("ben", {"type": "story.post", "note": "Rain.", **whisper}),
            ("gm", {"type": "campaign.erase_text", "seq": rng.choice(noted)}),
            ("gm", {"type": "campaign.reveal", "seq": rng.choice(secret)}),
            ("gm", {"type": "campaign.undo", "reason": "a slip", "count": rng.randint(1, 4)}),
            ("gm", {"type": rng.choice(["session.open", "session.close"])}),
            ("gm", {"type": "member.remove", "member": "cleo"}),
            ("gm", {"type": "member.add", "member": "cleo", "role": "player", "returning": True}),
        ]
    )
