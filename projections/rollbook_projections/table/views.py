"""The company and character views: what every game has, around what one game adds."""

import warnings
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import Struct, structs

from rollbook_events import Language
from rollbook_events.entry import digest_of
from rollbook_projections.table.deadlines import Awaiting, DeclaredTurn
from rollbook_projections.table.display import Badge, Display, Pending, Score, View
from rollbook_projections.table.drawings import Drawings
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.roster import PUBLIC, Reader, Roster
from rollbook_projections.table.words import Words
from rollbook_rules import Character
from rollbook_rules.table.campaign import Campaign, Session
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.house_rules import in_full
from rollbook_rules.table.parts import is_under_way
from rollbook_rules.table.secrecy import known_without
from rollbook_rules.table.turn import Member


class CharacterView(Struct, frozen=True, kw_only=True):
    """A character's sheet. The campaign's game adds fields of its own."""

    campaign: str
    seq: int
    id: str
    name: str
    player: str | None
    hidden: bool
    pending: list[Pending]
    display: Display
    portrait: str | None = None


class CharacterSummary(Struct, frozen=True, kw_only=True):
    """One who is `taken_over` is played by a game master for now, and not by its `player`."""

    id: str
    name: str
    player: str | None
    hidden: bool
    subtitle: str
    scores: list[Score]
    badges: list[Badge]
    portrait: str | None = None
    taken_over: bool = False


class CompanyView(Struct, frozen=True, kw_only=True):
    """The campaign as a whole. Its game adds fields of its own.

    `undoable` are the entries that an undo can reach, oldest first, for game masters only.
    `names` changes at any renaming, which may change the wording of earlier entries too.
    `deadline` is in seconds. `away` has each absent member, and the companion who plays for them.
    `declarations` has each character who may declare an action. `hosts` are the members who may
    know the seed of the dice, and `commitment` is its hash.
    """

    campaign: str
    seq: int
    name: str
    game: str
    language: Language
    members: dict[str, Member]
    session: Session | None
    sessions: list[Session]
    day: int
    date: str | None
    house_rules: dict[str, Any]
    characters: list[CharacterSummary]
    pending: list[Pending]
    display: Display
    former_members: dict[str, str] = {}
    undoable: list[int] = []
    names: str = ""
    closed: bool = False
    deadline: int | None = None
    away: dict[str, str | None] = {}
    declarations: list[DeclaredTurn] = []
    log_format: int = 1
    hosts: list[str] = []
    commitment: str = ""


class _Known:
    """A campaign as some readers know it, and what has been drawn from that."""

    def __init__(
        self,
        system: GameSystem[Any],
        campaign: Campaign,
        words: Words,
        earlier: Drawings[View] | None,
    ) -> None:
        self.game = campaign.game
        self.look_up = earlier and earlier.of(campaign.game)
        self.awaiting = Awaiting(system, campaign, words)
        self.pending = self.awaiting.pending()
        self.sheets: dict[str, View] = {}


class Views:
    """Draws the views of a campaign as it stands. Make a new one after it moves on.

    Each is the public's unless a `reader` is given. `roster` says who a reader is, so for a state
    in the past it is today's. `earlier` holds sheets drawn with the same words and rights.
    """

    def __init__(
        self,
        system: GameSystem[Any],
        campaign: Campaign,
        roster: Roster,
        words: Words,
        earlier: Drawings[View] | None = None,
    ) -> None:
        self._earlier = earlier
        self._roster = roster
        self._system = system
        self._campaign = campaign
        self._words = words
        self._known: dict[frozenset[str], _Known] = {}
        self._known_by_reader: dict[Reader, _Known] = {}

    def prepare(self, character: Character, reader: Reader = PUBLIC) -> None:
        """Draw one of the sheets that `company` needs, so that the work can be spread out."""
        self._sheet(self._known_to(reader), character)

    def character(self, character: Character, reader: Reader = PUBLIC) -> dict[str, Any]:
        known = self._known_to(reader)
        is_shared = reader == PUBLIC
        sheet = self._sheet(known, character) if is_shared else self._draw(known, character, reader)
        shared = CharacterView(
            campaign=self._campaign.id,
            seq=self._campaign.seq,
            id=character.id,
            name=character.name,
            player=character.player,
            hidden=character.hidden,
            pending=[p for p in known.pending if p.character == character.id and not p.secret],
            display=sheet.display,
            portrait=self._campaign.table.portraits.get(character.id),
        )
        return _joined(shared, sheet)

    def company(self, reader: Reader = PUBLIC) -> dict[str, Any]:
        known, sees_hidden = self._known_to(reader), self._roster.sees_hidden(reader)
        table, game = self._campaign.table, known.game
        own = self._system.company_sheet(game, self._words, sees_hidden)
        unseen = self._unseen(sees_hidden)
        shared = CompanyView(
            campaign=self._campaign.id,
            seq=self._campaign.seq,
            name=table.name,
            game=self._campaign.rulebook.game,
            language=table.language,
            members=table.members,
            session=table.open_session,
            sessions=table.sessions,
            day=game.day,
            date=game.date.isoformat() if game.date else None,
            house_rules=in_full(game.house_rules),
            characters=[
                self._summary(known, c) for c in game.characters.values() if c.id not in unseen
            ],
            pending=self.pending(reader),
            display=self._marked(own.display, game, sees_hidden),
            former_members=table.former,
            undoable=[play.seq for play in self._campaign.history.plays if sees_hidden],
            names=self._names(unseen),
            closed=table.closed,
            deadline=table.pace.deadline,
            away={each: table.pace.stand_in(each, table.members) for each in table.pace.away},
            declarations=list(known.awaiting.declarations(self._roster, reader)),
            log_format=table.log.format,
            hosts=sorted(table.log.hosts),
            commitment=table.commitment,
        )
        return _joined(shared, own)

    def pending(self, reader: Reader = PUBLIC) -> list[Pending]:
        sees_hidden = self._roster.sees_hidden(reader)
        unseen = self._unseen(sees_hidden)
        shown = (each for each in self._known_to(reader).pending if sees_hidden or not each.secret)
        return [each for each in shown if each.character not in unseen]

    def _known_to(self, reader: Reader) -> _Known:
        if reader not in self._known_by_reader:
            kept = self._roster.kept_from(reader, self._campaign)
            if kept not in self._known:
                campaign = known_without(self._campaign, kept)
                self._known[kept] = _Known(self._system, campaign, self._words, self._earlier)
            self._known_by_reader[reader] = self._known[kept]
        return self._known_by_reader[reader]

    def _marked(self, display: Display, game: AnyGame, sees_hidden: bool) -> Display:
        """Whoever sees something secret is told so, and a game master which entry to reveal."""
        begun = {each.seq for path, each in game.secret_parts.items() if is_under_way(game, path)}
        badges = [
            Badge(f"secret_{seq}", self._words.say("begun_in_secret", seq=seq), "warning")
            for seq in sorted(begun - self._roster.revealed)
        ]
        if badges and not sees_hidden:
            badges = [Badge("secret", self._words.say("in_secret"), "warning")]
        return structs.replace(display, badges=[*display.badges, *badges])

    def _names(self, unseen: set[str]) -> str:
        seen = (each for id, each in self._campaign.game.characters.items() if id not in unseen)
        characters = [(each.name, dict(each.names_of_belongings()) or None) for each in seen]
        members = [member.name for member in self._campaign.table.members.values()]
        return digest_of([members, characters])[:16]

    def _unseen(self, sees_hidden: bool) -> set[str]:
        characters = self._campaign.game.characters
        return {id for id, each in characters.items() if each.hidden and not sees_hidden}

    def _sheet(self, known: _Known, character: Character) -> View:
        if character.id not in known.sheets:
            known.sheets[character.id] = self._draw(known, character, PUBLIC)
        return known.sheets[character.id]

    def _draw(self, known: _Known, character: Character, reader: Reader) -> View:
        def draw(game: AnyGame) -> View:
            may_see = partial(self._roster.may_see, reader)
            return self._system.sheet(game, game.characters[character.id], self._words, may_see)

        return known.look_up((character.id, reader), draw) if known.look_up else draw(known.game)

    def _summary(self, known: _Known, character: Character) -> CharacterSummary:
        display = self._sheet(known, character).display
        return CharacterSummary(
            id=character.id,
            name=character.name,
            player=character.player,
            hidden=character.hidden,
            subtitle=display.subtitle,
            scores=display.scores,
            badges=display.badges,
            taken_over=character.taken_over,
            portrait=self._campaign.table.portraits.get(character.id),
        )


def _joined(shared: Struct, own: View) -> dict[str, Any]:
    _warn_of_clash(type(shared), type(own))
    joined: dict[str, Any] = msgspec.to_builtins(structs.asdict(own) | structs.asdict(shared))
    return joined


@cache
def _warn_of_clash(shared: type[Struct], own: type[View]) -> None:
    added = set(own.__struct_fields__) - set(View.__struct_fields__)
    for name in sorted(added & set(shared.__struct_fields__)):
        message = (
            f"{own.__module__}.{own.__qualname__} has the field '{name}', which every "
            f"{shared.__name__} has already. The game's value is never shown: rename the field."
        )
        warnings.warn(message, UserWarning, stacklevel=1)
