"""The pictures of a replay's page, each written into it once."""

from base64 import b64encode
from typing import NamedTuple

from rollbook.campaigns.pictures.visibility import MEDIA_TYPE
from rollbook.replay.sources import Source
from rollbook.replay.story import Step


class Shown(NamedTuple):
    """A picture's `address`, or the `earlier` entry that holds it. With neither, it is missing."""

    address: str | None = None
    earlier: int | None = None
    description: str | None = None


class Gallery:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._written: dict[str, int] = {}

    async def of_post(self, step: Step) -> list[Shown]:
        shown, described = [], step.told.descriptions if step.told else {}
        for id in step.told.pictures if step.told else ():
            if id in self._written:
                shown.append(Shown(earlier=self._written[id]))
            else:
                address = await self.address(id)
                shown.append(Shown(address, description=described.get(id)))
                self._written |= {id: step.seq} if address else {}
        return shown

    async def portraits(self) -> list[tuple[list[str], str]]:
        """Today's, since no earlier one is kept: whose each is, and its address."""
        roster, owners = self._source.roster, dict[str, list[str]]()
        for character, id in roster.portraits.items():
            if character not in roster.hidden or roster.sees_hidden(self._source.reader):
                owners.setdefault(id, []).append(character)
        return [(whose, at) for id, whose in owners.items() if (at := await self.address(id))]

    async def address(self, id: str) -> str | None:
        picture = await self._source.picture(id)
        return picture and f"data:{MEDIA_TYPE};base64,{b64encode(picture.data).decode()}"
