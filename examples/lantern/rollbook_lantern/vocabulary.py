"""What players may ask for, and what can happen."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rollbook_events import CharacterId, Command, Event, HouseRules, Id, MemberId, Name, Who


class LanternRules(HouseRules, frozen=True):
    draught: Annotated[
        int, Meta(ge=1, le=5, description="The highest face that blows the lantern out.")
    ] = 1


Pick = Annotated[int, Meta(ge=0, le=3, description="The coins that it adds to each find.")]
Motto = Annotated[str, Meta(max_length=200, description="What the delver says in the dark.")]


class Sheet(Struct, frozen=True):
    pick: Pick = 0
    motto: Motto = ""


class Enter(Command, tag="lantern.enter", frozen=True):
    """Bring a new delver to the mouth of the mine."""

    who: ClassVar[Who] = Who.PLAYER

    character: Annotated[Id, Meta(description="The new delver's id.")]
    name: Annotated[Name, Meta(description="The name to show.")]
    player: Annotated[MemberId | None, Meta(description="Who plays the delver.")] = None
    pick: Pick = 0
    motto: Motto = ""
    banked: Annotated[int, Meta(ge=0, le=10**6, description="The coins at home.")] = 0


class DelverCommand(Command, frozen=True):
    who: ClassVar[Who] = Who.OWNER

    character: Annotated[CharacterId, Meta(description="The delver's id.")]

    def subject(self) -> str:
        return self.character


class Delve(DelverCommand, tag="lantern.delve", frozen=True):
    """Roll a d6 and find that many coins, or lose all that you carry to a draught."""


class GoHome(DelverCommand, tag="lantern.go_home", frozen=True):
    """Bank the coins that you carry."""


class Entered(Event, tag="lantern.entered", frozen=True):
    """A delver joined."""

    character: str
    name: str
    player: str | None
    sheet: Sheet = Sheet()
    banked: int = 0


class Delved(Event, tag="lantern.delved", frozen=True):
    """A delver rolled, and now carries this many coins."""

    character: str
    face: int
    lit: bool
    carried: int


class WentHome(Event, tag="lantern.went_home", frozen=True):
    """A delver banked these coins."""

    character: str
    coins: int
