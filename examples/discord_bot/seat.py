"""One member's place at one campaign: what they may roll and answer."""

from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from rollbook.client import Action, AsyncClient, Character, Company, Item, Pending, Refused


@dataclass
class Seat:
    rollbook: AsyncClient
    campaign: str
    member: str

    async def company(self) -> Company:
        return await self.rollbook.company(self.campaign, member=self.member)

    async def character(self, name: str | None) -> Character | None:
        """The one with that name or id; with no name, the member's first, if they play any."""
        for each in (await self.company()).characters:
            is_named = name and name.casefold() in (each.id, each.name.casefold())
            if is_named or (name is None and each.player == self.member):
                return await self.rollbook.character(self.campaign, each.id, member=self.member)
        if name:
            raise Refused("not_found", f"There is no character called {name}.")
        return None

    async def rolls(self, name: str | None) -> dict[str, Action]:
        """The rows of a character's sheet that can be rolled, by their labels."""
        character = await self.character(name)
        panels = character.display.panels if character else []
        return {row.label: row.action for panel in panels for row in panel.rows if row.action}

    def owed(self, company: Company) -> list[Pending]:
        """A game master may answer for anyone."""
        member = company.members.get(self.member)
        is_game_master = member is not None and member.role == "gm"
        return [each for each in company.pending if is_game_master or each.player == self.member]

    async def play(self, command: dict[str, Any]) -> Item:
        """Send a command, and give its entry in words."""
        reply = await self.rollbook.send(self.campaign, command, actor=self.member, check=True)
        assert reply.seq
        feed = self.rollbook.follow(self.campaign, after=reply.seq - 1, member=self.member)
        async with aclosing(feed):
            item = await anext(feed)
        assert isinstance(item, Item)  # An actor sees their own secrets.
        return item
