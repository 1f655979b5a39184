"""Two campaigns, played at random in step, that differ only in their secrets. Ben shares none."""

import json
import random
from contextlib import suppress
from copy import copy, deepcopy
from functools import cached_property
from itertools import zip_longest

import msgspec
from msgspec import structs

from harness.table import Table
from rollbook_events import Rejection
from rollbook_rules.table.history import History
from rollbook_rules.table.parts import parts_of, without
from rollbook_rules.table.turn import Cited

OUTSIDER = "ben"
_CANDIDATES = 4


class Twin:
    """`script` holds its commands, with their dice. `open` are the parts that came in public."""

    def __init__(self, table, scene, script=(), open=frozenset()):
        self.table, self.scene, self.script, self.open = table, scene, list(script), open

    def after(self, actor, command, **envelope):
        """The twin once it has played that, or None if that is refused."""
        command = json.loads(msgspec.json.encode(command)) | envelope
        with suppress(Rejection):
            table = self._copy()
            table.when(command, by=actor, cited=self._cited(command))
            dice = json.loads(table.log[-1])["body"].get("dice")
            if dice and dice["source"] == "server":
                return self.after(actor, command, dice=dice["faces"])
            sent = command | {"actor": actor, "id": f"c{len(self.script)}"}
            return Twin(table, self.scene, [*self.script, sent], self.open)
        return None

    def _cited(self, command):
        if "seq" not in command:
            return None
        body = self.entry(command["seq"])
        sent, audience = body["command"], body.get("audience")
        has_text = command["seq"] not in self.table.campaign.table.erased
        return Cited(sent["actor"], audience is not None, has_text, audience or [], sent["type"])

    def entry(self, seq):
        return json.loads(self.table.log[seq - 1])["body"]

    def _copy(self):
        """With no plays to take back, which would each be folded again."""
        table, campaign = copy(self.table), copy(self.table.campaign)
        campaign.table = deepcopy(campaign.table)
        campaign.history = History(campaign.rulebook, campaign.game)
        table.campaign, table.log = campaign, list(table.log)
        return table

    @cached_property
    def parts(self):
        return {msgspec.json.encode(each.value) for each in parts_of(self.table.game).values()}

    @property
    def begun(self):
        return {path for path in parts_of(self.table.game) if path.replace(".", "").isalpha()}

    @cached_property
    def sheets(self):
        """All that is neither owed nor under way. A secret may change it, if both twins' do."""
        game = without(self.table.game, parts_of(self.table.game))
        table = copy(self.table)
        table.campaign = table.campaign.showing(game)
        seen = [table.character(id) | {"pending": 0} for id in game.characters]
        return msgspec.json.encode([seen, structs.replace(game, characters={}, moves_began={})])

    def leaves_out_the_outsider(self, before):
        """Whether the last entry was none of his business, and changed nothing that is public."""
        game, owed = self.table.game, before.table.game.pending
        debtors = (game.characters.get(each.character) for each in game.pending if each not in owed)
        involved = {*(self.table.audience or ()), *(each.player for each in debtors if each)}
        return OUTSIDER not in involved and before.open <= self.parts


def twins(system, propose, *, seed, steps, cast, openers):
    """Yields the pair after each step. `cast` makes the characters. `openers` begin something."""
    rng = random.Random(seed)
    pair = [
        Twin(Table(system, seed=seed + at), scene).after(
            "gm", {"type": "scene.open", "scene": scene, "title": scene.title(), "members": ["ana"]}
        )
        for at, scene in enumerate(["cellar", "belfry"])
    ]
    for command in ({"type": "session.open"}, *cast):
        pair = [each.after("gm", command) for each in pair]
    for _ in range(steps):
        chance = rng.random()
        if chance < 0.2:
            following = _looking_back(pair, propose, rng)
        elif chance < 0.7:
            following = _in_secret(pair, propose, openers, rng)
        else:
            following = _in_public(pair, *propose(pair[0].table, rng))
        if following:
            yield (pair := following)


def _in_public(pair, actor, command):
    """A command that a secret refuses, or takes to itself, is left out: its sender can tell."""
    first = pair[0].after(actor, command)
    if first and first.begun > pair[0].begun:
        return None  # While it lasted, none could begin in secret.
    second = first and pair[1].after(actor, first.script[-1])
    if not second or first.table.audience != second.table.audience:
        return None
    for before, after in zip(pair, (first, second), strict=True):
        if after.table.audience is None:
            after.open = (before.open & after.parts) | (after.parts - before.parts)
        elif not (after.leaves_out_the_outsider(before) and first.sheets == second.sheets):
            return None
    return [first, second]


def _looking_back(pair, propose, rng):
    """Amend or erase a post, each twin with its own words; or reveal a secret that both have."""
    posts = [seq for seq in range(1, pair[0].table.campaign.seq + 1) if _is_post(pair[0], seq)]
    shown = pair[0].table.campaign.table.revealed
    kind = rng.choice(["story.amend", "campaign.erase_text", "campaign.reveal"])
    if kind == "campaign.reveal" or not posts:
        return _revealed(pair, propose, rng)
    seq, following = rng.choice(posts), []
    for twin in pair:
        words = {"note": "Or not." if seq in shown else f"Not the {twin.scene}."}
        command = {"type": kind, "seq": seq} | (words if kind == "story.amend" else {})
        following.append(twin.after(twin.entry(seq)["command"]["actor"], command))
    return following if all(following) else None


def _is_post(twin, seq):
    return twin.entry(seq)["command"]["type"] == "story.post"


def _revealed(pair, propose, rng):
    """The same secret is played in both. Secrets that differ follow it, and then it is revealed."""
    post = "ana", {"type": "story.post", "note": "A word in your ear."}
    actor, command = rng.choice([post, propose(pair[0].table, rng)])
    first = actor != OUTSIDER and pair[0].after(actor, command, secret=True)
    second = first and pair[1].after(actor, first.script[-1])
    if not second or first.sheets != second.sheets or first.begun > pair[0].begun:
        return None
    seq, twins = first.table.campaign.seq, [first, second]
    if any(first.entry(seq)[each] != second.entry(seq)[each] for each in ("events", "audience")):
        return None
    if not all(map(Twin.leaves_out_the_outsider, twins, pair)):
        return None
    following = [
        each.after("gm", {"type": "campaign.reveal", "seq": seq}) for each in _whispered(twins)
    ]
    for before, after in zip(pair, following, strict=True):
        after.open = before.open | (after.parts - before.parts)
    return following


def _whispered(pair):
    posts = ({"type": "story.post", "note": f"To the {t.scene}!", "scene": t.scene} for t in pair)
    return [twin.after("ana", post) for twin, post in zip(pair, posts, strict=True)]


def _in_secret(pair, propose, openers, rng):
    """A secret for each, by one actor, since an outline names them."""
    if rng.random() < 0.1:
        return _whispered(pair)
    found = [{}, {}]
    for candidates in zip_longest(*(_secrets_of(twin, propose, openers, rng) for twin in pair)):
        for own, each in zip(found, candidates, strict=True):
            if each:
                own.setdefault((each.script[-1]["actor"], each.sheets), each)
        if alike := next((key for key in found[0] if key in found[1]), None):
            return [own[alike] for own in found]
    return None


def _secrets_of(twin, propose, openers, rng):
    """The answer to a secret question is sent plainly: keeping it secret is the server's job."""
    table, public = twin.table, twin.table.company(sees_hidden=False)["pending"]
    asked = {(each["kind"], each["character"]) for each in public}
    answers = [
        (each["player"] or "gm", answer["command"], {})
        for each in table.company()["pending"]
        for answer in each["answers"]
        if (each["kind"], each["character"]) not in asked
    ]
    envelopes = [{"scene": twin.scene}, {"scene": twin.scene}, {"secret": True}]
    moves = rng.sample(answers, min(len(answers), 2))
    moves += [("gm", rng.choice(openers), rng.choice(envelopes))]
    moves += [(*propose(table, rng), rng.choice(envelopes)) for _ in range(_CANDIDATES)]
    if rng.random() < 0.3:
        rng.shuffle(moves)
    roll = {"type": "dice.roll", "formula": f"1d{rng.randint(2, 99)}"}
    for actor, command, envelope in [*moves, *((by, roll, envelopes[0]) for by in ("gm", "ana"))]:
        after = actor != OUTSIDER and twin.after(actor, command, **envelope)
        answers_in_public = after and envelope and after.table.audience is None
        if after and not answers_in_public and after.leaves_out_the_outsider(twin):
            yield after
