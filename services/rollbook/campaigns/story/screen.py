"""Opening the game master's screen: revealing secret play, so that anyone can audit it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from typing import Annotated

from msgspec import Meta, Struct, json

from rollbook.base.errors import NotFound, RollbookError
from rollbook.base.printable import one_line
from rollbook.base.time_slices import paced
from rollbook.campaigns import Campaigns
from rollbook.campaigns.commands.sender import new_command_id
from rollbook.campaigns.log.existence import session_of
from rollbook.campaigns.log.titles import titles_of
from rollbook.campaigns.log_export import decoding
from rollbook.campaigns.rows.reader import RowAt, select
from rollbook.projections.file import table_of
from rollbook_events import Id, Language, Rejection, Reply
from rollbook_events.fields import Seq
from rollbook_events.outline import kind_of
from rollbook_events.table.commands import PostStory, Reveal
from rollbook_events.vocabulary import unknown
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.secret_entries import SECRET_ENTRIES, SecretEntry

_AT_ONCE = 100
_LONGEST_GIST = 200

Send = Callable[[bytes], Awaitable[Reply]]


class ScreenToOpen(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """With no `session`, the whole campaign."""

    session: Annotated[Seq | None, Meta(description="Only the session with this number.")] = None
    scenes: Annotated[
        tuple[Id, ...], Meta(description="Limited scenes to open too. Any others stay secret.")
    ] = ()


class Gist(Struct, frozen=True):
    """How an entry's sentences and its note begin."""

    seq: int
    text: str


class LimitedScene(Struct, frozen=True):
    """`entries` counts those that opening it reveals."""

    id: str
    title: str
    entries: int


class Screen(Struct, frozen=True):
    """The entries that opening the screen reveals, and the `gists` of the same.

    `kept` counts the whispers and other posts that stay secret. `scenes` are the limited scenes
    that stay secret, since they were not named.
    """

    revealed: list[int]
    kept: int
    gists: list[Gist] = []
    scenes: list[LimitedScene] = []


async def behind_screen(
    campaigns: Campaigns,
    roster: Roster,
    reader: Reader,
    wanted: ScreenToOpen,
    language: Language | None = None,
) -> Screen:
    """What opening the screen would reveal; or a `Rejection`."""
    if not roster.sees_hidden(reader):
        raise Rejection("forbidden", "only a game master may send {type}", type=Reveal.type_name())
    for scene in wanted.scenes:
        if scene not in roster.scenes:
            raise NotFound(unknown("scene", scene, roster.scenes))
    log, campaign = campaigns.store.log, roster.campaign
    first, last = _bounds(roster, wanted.session)
    sorter, gists = _Sorter(roster, wanted.scenes), []
    # From the first entry, since an undo or an answer may belong to an earlier session's scene.
    sql = f'SELECT seq, data FROM "{table_of(SECRET_ENTRIES)}" WHERE seq <= :last ORDER BY seq'
    secrets = await select(
        campaigns, roster, reader, RowAt[SecretEntry], sql, [SECRET_ENTRIES], last=last
    )
    async for secret in paced(secrets):
        seq = secret.seq
        if sorter.take(seq, secret.data, counts=seq >= first):
            entry, texts = await log.entry(campaign, seq), await log.texts(campaign, [seq])
            with decoding(campaign, seq):
                told = campaigns.games.tell(roster, entry or b"", texts.get(seq), language)
            said = one_line(" ".join([*(line.text for line in told.lines), told.note or ""]))
            is_long = len(said) > _LONGEST_GIST
            gists.append(Gist(seq, said[: _LONGEST_GIST - 1] + "…" if is_long else said.strip()))
    titles = await titles_of(campaigns.store, campaign, {s: roster.scenes[s] for s in sorter.shut})
    scenes = [LimitedScene(id, titles[id], count) for id, count in sorter.shut.items()]
    return Screen([each.seq for each in gists], sorter.kept, gists, scenes)


async def open_screen(
    campaigns: Campaigns,
    roster: Roster,
    actor: str,
    send: Send,
    wanted: ScreenToOpen,
    language: Language | None = None,
) -> Screen:
    """Each secret gets an ordinary reveal entry. After a failure, a second call does the rest."""
    screen = await behind_screen(campaigns, roster, Reader(actor), wanted, language)
    for start in range(0, len(screen.revealed), _AT_ONCE):
        reveals = (
            Reveal(seq, id=new_command_id(), campaign=roster.campaign, actor=actor)
            for seq in screen.revealed[start : start + _AT_ONCE]
        )
        for reply in await asyncio.gather(*(send(json.encode(each)) for each in reveals)):
            # The rules refuse only what another game master has revealed meanwhile.
            if reply.error and reply.error.code != "against_rules":
                raise RollbookError(reply.error.message)
    return screen


def _bounds(roster: Roster, number: int | None) -> tuple[int, int]:
    if number is None:
        return 1, roster.seq
    session = session_of(roster, number)
    return session.first, session.last or roster.seq


class _Sorter:
    """Sorts a log's secrets, oldest first, into those that come out and those that stay."""

    def __init__(self, roster: Roster, named: Collection[str]) -> None:
        self._roster = roster
        self._named = set(named)
        self._members: dict[str, set[str]] = {}
        """Of each limited scene, as of the last entry taken."""
        self._plays: dict[int, set[str]] = {}
        """Each entry in a limited scene, and its scenes. An undo may take back even a post."""
        self._played_in: set[str] = set()
        self.kept = 0
        self.shut = Counter[str]()

    def take(self, seq: int, secret: SecretEntry, *, counts: bool) -> bool:
        """Whether the entry comes out. Only one that `counts` can."""
        is_post = kind_of(secret.type, is_play=True, is_secret=True) == "post"
        scenes = self._scenes_of(secret, is_post)
        if scenes:
            self._plays[seq] = scenes
        if not is_post:
            self._played_in |= scenes
        if not counts or seq in self._roster.revealed:
            return False
        is_story = secret.type == PostStory.type_name() or secret.type.startswith("scene.")
        if is_post and not (scenes and is_story and not secret.sent_secret):
            self.kept += is_story
            return False
        self.shut.update(scenes - self._named)
        return scenes <= self._named

    def _scenes_of(self, secret: SecretEntry, is_post: bool) -> set[str]:
        if secret.members is not None and secret.in_scene:
            self._members[secret.in_scene] = set(secret.members)
        if secret.takes_back:
            return {scene for seq in secret.takes_back for scene in self._plays.get(seq, ())}
        if secret.in_scene in self._members:
            return {secret.in_scene}
        if is_post or secret.sent_secret:
            return set()
        # An answer from outside a scene cannot name it, and old answers did not.
        audience = set(secret.audience)
        alike = (id for id in self._played_in if self._members[id] | {secret.actor} == audience)
        return {id for id in alike if self._members[id]}
