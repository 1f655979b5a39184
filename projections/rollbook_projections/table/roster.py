"""Who is who in a campaign, and who may see what."""

from collections.abc import Collection
from typing import Self

from msgspec import Struct

from rollbook_events import Language
from rollbook_events.table.maps import MapSet
from rollbook_rules.table.campaign import Campaign, Scene, Session
from rollbook_rules.table.secrecy import confidants_of, known_without
from rollbook_rules.table.turn import Member


class Reader(Struct, frozen=True):
    """Whose eyes a campaign is read with. With no member, and not the operator: the public's."""

    member: str | None = None
    operator: bool = False


OPERATOR = Reader(operator=True)
PUBLIC = Reader()


class Roster(Struct, frozen=True, kw_only=True):
    """The little of a campaign's state that is needed to filter and to word its entries.

    It names hidden characters too, so it is never shown as it is.
    """

    campaign: str
    seq: int
    name: str
    game: str
    language: Language
    members: dict[str, Member]
    characters: dict[str, str]
    belongings: dict[str, dict[str, str]]
    hidden: frozenset[str]
    sessions: list[Session]
    revealed: frozenset[int]
    departures: dict[str, int]
    demotions: dict[str, int]
    former_members: dict[str, str]
    former_characters: dict[str, str]
    undone: dict[int, int]
    erased: dict[int, int]
    closed: bool
    scenes: dict[str, Scene]
    amendments: dict[int, tuple[int, ...]]
    pictures: dict[int, tuple[str, ...]]
    page_pictures: dict[int, dict[str, list[str] | None]]
    """The pictures of each page that has any, with the audience of each."""
    portraits: dict[str, str]
    maps: dict[str, MapSet]
    has_secret_parts: bool
    """Whether anything that is owed or under way came in secret."""
    confidants: frozenset[str]
    """The members who know of any of that, or of a secret declaration."""

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        table = campaign.table
        return cls(
            campaign=campaign.id,
            seq=campaign.seq,
            name=table.name,
            game=campaign.rulebook.game,
            language=table.language,
            members=dict(table.members),
            characters={id: each.name for id, each in campaign.game.characters.items()},
            belongings={
                id: dict(names)
                for id, each in campaign.game.characters.items()
                if (names := each.names_of_belongings())
            },
            hidden=frozenset(id for id, each in campaign.game.characters.items() if each.hidden),
            sessions=list(table.sessions),
            revealed=frozenset(table.revealed),
            departures=dict(table.departures),
            demotions=dict(table.demotions),
            former_members=dict(table.former),
            former_characters=dict(table.former_characters),
            undone=dict(table.undone),
            erased=dict(table.erased),
            closed=table.closed,
            scenes=dict(table.scenes),
            amendments=dict(table.amendments),
            pictures=dict(table.pictures),
            page_pictures=dict(table.journal.pictures),
            portraits=dict(table.portraits),
            maps=dict(table.maps),
            has_secret_parts=bool(campaign.game.secret_parts),
            confidants=frozenset().union(
                *(confidants_of(campaign, path) for path in campaign.game.secret_parts),
                *(each.audience or () for each in table.pace.declarations.values()),
            ),
        )

    def sees_hidden(self, reader: Reader) -> bool:
        """Whether `reader` sees hidden sheets, and every secret."""
        member = self.members.get(reader.member or "")
        return reader.operator or (member is not None and member.role == "gm")

    def may_see(self, reader: Reader, seq: int, audience: Collection[str] | None) -> bool:
        """Whether `reader` sees an entry. Every view of the log asks this, and only this."""
        if audience is None or seq in self.revealed or self.sees_hidden(reader):
            return True
        return reader.member in audience and reader.member in self.members

    def kept_from(self, reader: Reader, campaign: Campaign) -> frozenset[str]:
        """The parts of a state, be it an earlier one, that came in entries unseen by `reader`."""
        return frozenset(
            path
            for path, secret in campaign.game.secret_parts.items()
            if not self.may_see(reader, secret.seq, confidants_of(campaign, path))
        )

    def known_to(self, reader: Reader, campaign: Campaign) -> Campaign:
        """A campaign as `reader` knows it. No view, form or preview is drawn from any other."""
        return known_without(campaign, self.kept_from(reader, campaign))

    def alike(self, reader: Reader) -> Reader:
        """A reader who is shown the same company, and stands for as many others as can be."""
        if self.sees_hidden(reader):
            return OPERATOR
        return reader if reader.member in self.confidants else PUBLIC

    def maps_of(self, reader: Reader) -> dict[str, MapSet]:
        """The maps that `reader` knows of, oldest first."""
        maps = sorted(self.maps.values(), key=lambda each: each.since)
        return {each.map: each for each in maps if each.shown or self.sees_hidden(reader)}

    def scenes_of(self, reader: Reader) -> dict[str, Scene]:
        """The scenes that `reader` knows of, in the order that they last opened."""
        return {
            id: scene
            for id, scene in sorted(self.scenes.items(), key=lambda each: each[1].seq)
            if self.may_see(reader, scene.seq, scene.members)
        }
