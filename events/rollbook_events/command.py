"""What every command carries, whatever its game."""

from enum import StrEnum
from inspect import get_annotations
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, structs

from rollbook_events.fields import MAX_COMMAND_ID, MAX_INTEGER, Digest, Id, MemberId, SceneId, Seq
from rollbook_events.revisions import added_in


class Who(StrEnum):
    """Who may send a command. A game master may send them all."""

    ANYONE = "anyone"
    PLAYER = "player"
    OWNER = "owner"
    GAME_MASTER = "game_master"


Face = Annotated[int, Meta(ge=-MAX_INTEGER, le=MAX_INTEGER)]

Automatic = Literal["deadline", "away", "declared"]

_IN_2 = added_in(2, shared=True)

Blind = Annotated[bool, _IN_2, Meta(description="Only the game masters see the result.")]
"""The type of a roll's `blind` field. Its rule answers with `turn.keep_blind()`."""


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    tag_field="type",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    """A request to change a campaign.

    A subclass is the one declaration of a command: its tag, docstring, fields and `who` give the
    schema, the help, the web form and the permission.
    """

    who: ClassVar[Who] = Who.GAME_MASTER
    can_be_secret: ClassVar[bool] = True
    is_adjustment: ClassVar[bool] = False
    """It changes a sheet by someone's say rather than by a rule, so an audit lists it."""
    verb: ClassVar[str | None] = None
    """The word for it on the command line, if not the end of its tag."""
    added_in: ClassVar[int] = 1
    """The revision of its game's rules that brought it."""
    allowed_when_closed: ClassVar[bool] = False
    """It is no part of play, so a campaign that is closed still takes it."""

    id: Annotated[
        str,
        Meta(
            min_length=1,
            max_length=MAX_COMMAND_ID,
            description="Unique in the campaign. Sending it again never repeats the command.",
        ),
    ] = ""
    campaign: Annotated[Id, Meta(description="The campaign's id.")] = ""
    actor: Annotated[MemberId, Meta(description="The member who acts.")] = ""
    expect: Annotated[
        Annotated[int, Meta(ge=0, le=MAX_INTEGER)] | None,
        Meta(description="The last seq seen. Refused if the campaign has moved on."),
    ] = None
    dice: Annotated[
        tuple[Face, ...] | None,
        Meta(description="Faces rolled at the table, in the order that the rules draw them."),
    ] = None
    secret: Annotated[
        bool, Meta(description="Seen only by game masters, the actor and those it is addressed to.")
    ] = False
    to: Annotated[
        tuple[MemberId, ...], Meta(description="Other members who see a secret entry.")
    ] = ()
    note: Annotated[
        str | None, Meta(description="Story text, kept beside the entry. It can be erased.")
    ] = None
    reply_to: Annotated[
        Id | None, Meta(description="On Redis only: names the stream for the reply.")
    ] = None
    scene: Annotated[
        SceneId | None, _IN_2, Meta(description="The scene that the entry belongs to.")
    ] = None
    corrects: Annotated[
        Seq | None, _IN_2, Meta(description="For an adjustment: the entry that it puts right.")
    ] = None
    commitment: Annotated[
        Digest | None,
        _IN_2,
        Meta(
            description="The commitment to the seed that the sender saw. "
            "Refused if the seed has changed."
        ),
    ] = None
    automatic: Annotated[
        Automatic | None,
        _IN_2,
        Meta(description="Why the server played it for its actor. Only the server sets this."),
    ] = None
    declaration: Annotated[
        Seq | None,
        _IN_2,
        Meta(description="The entry that declared this action. Only the server sets this."),
    ] = None

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def subject(self) -> str | None:
        """The character who acts. `Who.OWNER` lets that character's player send the command."""
        return None

    def recipients(self) -> tuple[str, ...]:
        """Whom a secret is shared with. Overridden where a game gives `to` another meaning."""
        return self.to

    def cited_seq(self) -> int | None:
        """The earlier entry that its rule must be told about."""
        return None

    def tidied(self) -> Self:
        """The command as it is logged. Overridden to respell keys, which must be ASCII there."""
        return self

    def content(self) -> Self:
        """The part that is logged, and that a repeated id must match."""
        if self.note is None and self.reply_to is None:
            return self
        return structs.replace(self, note=None, reply_to=None)

    def erasable(self) -> tuple[str, dict[str, str]]:
        """A speaker or a title, and what its pictures show. Like a note, they are not logged."""
        return "", {}


ENVELOPE_FIELDS = Command.__struct_fields__


def envelope_of(command: type[Command]) -> list[str]:
    """The fields that every command has, but for any that this one declares again."""
    heirs = command.__mro__[: command.__mro__.index(Command)]
    own = {name for heir in heirs for name in get_annotations(heir)}
    return [name for name in ENVELOPE_FIELDS if name not in own]
