"""The commands of every game."""

from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, structs

from rollbook_events.command import Blind, Command, Who
from rollbook_events.fields import (
    CharacterId,
    Id,
    Language,
    MemberId,
    Name,
    Phrase,
    PictureId,
    SceneId,
    Seq,
    refers_to,
)
from rollbook_events.revisions import added_in

UNDO_DEPTH = 50
MAX_PICTURES = 8
MAX_POST_ROLLS = 20

Role = Literal["gm", "player", "spectator"]
RoleField = Annotated[Role, Meta(description="A spectator only reads.")]
MemberName = Annotated[Name | None, Meta(description="The name to show.")]
Title = Annotated[Name | None, Meta(description="The session's title.")]
Description = Annotated[str, Meta(min_length=1, max_length=1000)]
EntryNumber = Annotated[Seq, Meta(description="The entry's number.")]


class OpenCommand(Command, frozen=True):
    """A command that its sender cannot make secret."""

    can_be_secret: ClassVar[bool] = False


class UpkeepCommand(OpenCommand, frozen=True):
    """A command that looks after the table or its record, even once play is over."""

    allowed_when_closed: ClassVar[bool] = True


class SeedCommand(UpkeepCommand, frozen=True):
    """A command that commits to a new seed for the server's dice."""


class CreateCampaign(SeedCommand, tag="campaign.create", frozen=True):
    """Start a campaign. The actor becomes its game master."""

    who: ClassVar[Who] = Who.ANYONE

    name: Annotated[Name, Meta(description="The campaign's name.")]
    game: Annotated[Id, refers_to("game"), Meta(description="The id of an installed game.")]
    language: Annotated[Language, Meta(description="The language of its wording.")] = "en"
    house_rules: Annotated[
        dict[str, Any], Meta(description="The house rules that differ from the defaults.")
    ] = {}
    game_master_name: Annotated[
        Name | None, added_in(2, shared=True), Meta(description="The actor's name, to show.")
    ] = None


class AddMember(UpkeepCommand, tag="member.add", frozen=True):
    """Give someone a seat at the table."""

    member: Annotated[Id, Meta(description="The new member's id.")]
    role: RoleField
    name: MemberName = None
    returning: Annotated[
        bool | None,
        added_in(2, shared=True),
        Meta(
            description="Whether this is a former member, who gets their secrets and characters "
            "back. If not given, the id alone decides."
        ),
    ] = None


class ChangeMember(UpkeepCommand, tag="member.change", frozen=True):
    """Change a member's role or name."""

    member: Annotated[MemberId, Meta(description="The member to change.")]
    role: Annotated[Role | None, Meta(description="The new role.")] = None
    name: MemberName = None


class RemoveMember(UpkeepCommand, tag="member.remove", frozen=True):
    """Take away a member's seat. Their characters stay, for the game master to play."""

    member: Annotated[MemberId, Meta(description="The member who leaves.")]


class OpenSession(OpenCommand, tag="session.open", frozen=True):
    """Open a session."""

    title: Title = None


class CloseSession(SeedCommand, tag="session.close", frozen=True):
    """Close the session, and reveal the seed of its dice."""

    title: Title = None


class RotateSeed(SeedCommand, tag="dice.rotate", frozen=True):
    """Reveal the seed of the server's dice, and commit to a new one."""


class ReplaceSeed(SeedCommand, tag="dice.reseed", frozen=True):
    """Commit to a new seed without revealing the last. Only an import or a restore writes it."""


class Undo(Command, tag="campaign.undo", frozen=True):
    """Take back the latest entries of play that still stand."""

    reason: Annotated[Phrase, Meta(description="Why, for the record.")]
    count: Annotated[int, Meta(ge=1, le=UNDO_DEPTH, description="How many entries.")] = 1
    entries: Annotated[
        tuple[Seq, ...],
        added_in(2, shared=True),
        Meta(
            max_length=UNDO_DEPTH,
            description="The entries meant, in place of a count. Refused if play has moved on.",
        ),
    ] = ()


class Reveal(UpkeepCommand, tag="campaign.reveal", frozen=True):
    """Make a secret entry public."""

    seq: EntryNumber

    def cited_seq(self) -> int:
        return self.seq


class EraseText(UpkeepCommand, tag="campaign.erase_text", frozen=True):
    """Erase an entry's note for good. Its author may, and a game master."""

    who: ClassVar[Who] = Who.PLAYER

    seq: EntryNumber

    def cited_seq(self) -> int:
        return self.seq


class ChangeHouseRules(OpenCommand, tag="campaign.house_rules", frozen=True):
    """Change house rules from here on."""

    house_rules: Annotated[
        dict[str, Any], Meta(min_length=1, description="The house rules to replace.")
    ]


class RollDice(Command, tag="dice.roll", frozen=True):
    """Roll any dice, outside the game's rules."""

    who: ClassVar[Who] = Who.PLAYER

    formula: Annotated[
        str,
        Meta(
            description="Dice and arithmetic, then any label. `kh` and `kl` keep the highest or "
            "lowest, `dh` and `dl` drop them, `min` and `max` limit each die, `!` rolls more "
            "on a top face, `r1` rolls ones again, and `>=8` counts the dice that pass.",
            examples=["2d6+1"],
        ),
    ]
    blind: Blind = False


class PostStory(Command, tag="story.post", frozen=True):
    """Tell a piece of the story. Its words are the note."""

    who: ClassVar[Who] = Who.PLAYER

    speaker: Annotated[
        Name | None, added_in(2, shared=True), Meta(description="The name that speaks.")
    ] = None
    character: Annotated[
        CharacterId | None,
        added_in(2, shared=True),
        Meta(description="The character who speaks. For a player, one of their own."),
    ] = None
    aside: Annotated[bool, added_in(2, shared=True), Meta(description="Out of character.")] = False
    markdown: Annotated[
        bool, added_in(2, shared=True), Meta(description="Read the note as Markdown.")
    ] = False
    pictures: Annotated[
        tuple[PictureId, ...],
        added_in(2, shared=True),
        Meta(max_length=MAX_PICTURES, description="The ids of pictures that were uploaded."),
    ] = ()
    descriptions: Annotated[
        dict[PictureId, Description],
        added_in(3, shared=True),
        Meta(max_length=MAX_PICTURES, description="What each picture shows, by its id."),
    ] = {}
    page: Annotated[
        Id | None,
        added_in(3, shared=True),
        Meta(description="A page of the journal to show as it stands, in place of a note."),
    ] = None

    def content(self) -> Self:
        return structs.replace(super().content(), speaker=None, descriptions={})

    def erasable(self) -> tuple[str, dict[str, str]]:
        return self.speaker or "", self.descriptions


class PostAndRoll(PostStory, tag="story.post_and_roll", frozen=True):
    """How a post is logged whose note holds rolls, because only a play may draw dice."""

    added_in: ClassVar[int] = 3

    formulas: Annotated[tuple[str, ...], Meta(max_length=MAX_POST_ROLLS)] = ()


def as_sent(logged_type: str) -> str:
    """The type that a logged command was sent as, and that its entry is shown as."""
    return PostStory.type_name() if logged_type == PostAndRoll.type_name() else logged_type


class AmendStory(Command, tag="story.amend", frozen=True):
    """Replace the words of a post of your own with the note. The earlier ones stay readable."""

    who: ClassVar[Who] = Who.PLAYER
    added_in: ClassVar[int] = 2

    seq: EntryNumber

    def cited_seq(self) -> int:
        return self.seq


class OpenScene(OpenCommand, tag="scene.open", frozen=True):
    """Open a thread of the story, open a closed one again, or add members to one."""

    added_in: ClassVar[int] = 2

    scene: Annotated[Id, Meta(description="The scene's id.")]
    title: Annotated[Name, Meta(description="The scene's title.")]
    members: Annotated[
        tuple[MemberId, ...] | None,
        Meta(description="If given, only they and the game masters know of the scene."),
    ] = None

    def content(self) -> Self:
        return structs.replace(super().content(), title="…")

    def erasable(self) -> tuple[str, dict[str, str]]:
        return self.title, {}


class CloseScene(OpenCommand, tag="scene.close", frozen=True):
    """Close a scene. It stays readable."""

    added_in: ClassVar[int] = 2

    scene: Annotated[SceneId, Meta(description="The scene's id.")]


class SetPortrait(OpenCommand, tag="character.portrait", frozen=True):
    """Give a character a portrait, or take it away."""

    who: ClassVar[Who] = Who.OWNER
    added_in: ClassVar[int] = 2

    character: Annotated[CharacterId, Meta(description="Whose portrait it is.")]
    picture: Annotated[
        PictureId | None, Meta(description="The id of a picture that was uploaded, or none.")
    ] = None

    def subject(self) -> str:
        return self.character


class RenameCampaign(UpkeepCommand, tag="campaign.rename", frozen=True):
    """Change the campaign's name. Its id stays."""

    verb: ClassVar[str | None] = "campaign-rename"
    added_in: ClassVar[int] = 2

    name: Annotated[Name, Meta(description="The campaign's name.")]


class CloseCampaign(OpenCommand, tag="campaign.close", frozen=True):
    """Close the campaign to play. It stays readable."""

    verb: ClassVar[str | None] = "campaign-close"
    added_in: ClassVar[int] = 2


class ReopenCampaign(UpkeepCommand, tag="campaign.reopen", frozen=True):
    """Open a closed campaign to play again."""

    verb: ClassVar[str | None] = "campaign-reopen"
    added_in: ClassVar[int] = 2
