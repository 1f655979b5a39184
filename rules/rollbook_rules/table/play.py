"""The two things that happen to a campaign: a command is decided, or an entry is replayed."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec import Raw, structs

from rollbook_events import Command, Event, Rejection, against_rules, invalid
from rollbook_events.entry import canonical
from rollbook_events.marks import marks_of
from rollbook_events.record import Record
from rollbook_events.revisions import Revision
from rollbook_events.table.commands import AmendStory, CreateCampaign, PostStory, Undo
from rollbook_events.table.events import StoryPosted, TableEvent
from rollbook_events.table.turns import Declare
from rollbook_rules.table import (
    administration,
    automatic,
    creation,
    formats,
    maps,
    membership,
    placement,
    scenes,
    secrecy,
    sessions,
    starting_points,
    story,
    turns,
    undo,
)
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.dice import Dice, TableDice
from rollbook_rules.table.game import Debt, Secret
from rollbook_rules.table.history import Play
from rollbook_rules.table.parts import parts_of
from rollbook_rules.table.permissions import authorise, find_member
from rollbook_rules.table.post_rolls import with_rolls
from rollbook_rules.table.turn import Custody, Turn

TABLE = Chapter(
    creation.chapter,
    membership.chapter,
    sessions.chapter,
    story.chapter,
    starting_points.chapter,
    undo.chapter,
    formats.chapter,
    turns.chapter,
    maps.chapter,
)
NO_CUSTODY = Custody()

FILING = "shared.secrets_follow_their_causes"


class Decision(NamedTuple):
    """`command` is the one to log. It names the scene that the entry was filed in."""

    events: list[Event]
    audience: list[str] | None
    command: Command


class LateRejection(Exception):
    """A bug: a rule refused after a server die, which would give away the next roll."""


def decide(
    campaign: Campaign,
    command: Command,
    dice: Dice,
    custody: Custody = NO_CUSTODY,
    revision: Revision | None = None,
    *,
    at: str = "",
) -> Decision:
    """Play `command`, and move the campaign on by one entry. A `Rejection` changes nothing.

    `at` is the entry's time. Only an audit gives a `revision`. Play is always by the newest.
    """
    check_admissible(campaign, command)
    undo = campaign.rulebook.corrections_at(revision or campaign.rulebook.revision)
    if type(command) is PostStory and undo["shared.posts_hold_rolls"]:
        command = with_rolls(command, _numbers_for(campaign, command))
    files, is_play = undo[FILING], type(command) not in TABLE.rules
    is_marked = automatic.is_marked(command)
    closing = [automatic.justify(campaign, command, at, files=files)] if is_marked else []
    circle = None
    if files and (is_play or isinstance(command, Declare)):
        trial = partial(_try, command, dice, revision)
        command, circle = placement.file(campaign, command, trial)
    turn = _turn_for(campaign, command, dice, revision, custody, circle)
    if is_play:
        debts, is_public = list(campaign.game.pending), turn.audience is None
        parts = None if is_public and not campaign.game.secret_parts else parts_of(campaign.game)
        if campaign.table.scenes:
            turn.witnesses = partial(_witnesses, campaign, debts)
        most = scenes.scene_audience(campaign, command) if files and not command.secret else None
        events = _decide_play(campaign, command, turn) + closing
        decision = Decision(events, _audience_of(turn, most), command)
        play = _play_of(campaign, events, decision.audience, at, command.scene)
        campaign.history.keep(play, debts, parts)
        turns.follow_play(campaign, command.declaration if closing else None)
        _follow_post(campaign, events)
    else:
        events = _decide_table(campaign, command, turn)
        if files and isinstance(command, AmendStory | Undo):
            # Each has the audience of other entries, who may not know of the scene.
            is_limited = scenes.scene_audience(campaign, command) is not None
            command = structs.replace(command, scene=None) if is_limited else command
        decision = Decision(events, _audience_of(turn), command)
        _follow_table(campaign, events, decision.audience, at, lambda: canonical(command))
    campaign.seq += 1
    return decision


def _numbers_for(campaign: Campaign, post: PostStory) -> Mapping[str, int] | None:
    """Those of the character who speaks; or, for a player who names nobody, of their only one."""
    is_game_master = campaign.table.members[post.actor].role == "gm"
    everyone = campaign.game.characters.values()
    sheets = [each for each in everyone if is_game_master or each.player == post.actor]
    if post.character or post.speaker or is_game_master:
        sheets = [each for each in sheets if each.id == post.character]
    return sheets[0].numbers if len(sheets) == 1 else None


def _turn_for(
    campaign: Campaign,
    command: Command,
    dice: Dice,
    revision: Revision | None,
    custody: Custody = NO_CUSTODY,
    circle: set[str] | None = None,
) -> Turn:
    """`circle` are those who share the secrets that the command rests on."""
    table, shared = campaign.table, None
    undo = campaign.rulebook.corrections_at(revision or campaign.rulebook.revision)
    if not command.secret:
        shared = scenes.scene_audience(campaign, command)
        shared = shared & circle if shared and circle else shared or circle
    return Turn(
        command.actor,
        table.members,
        dice,
        custody,
        {command.actor, *command.recipients()} if command.secret else shared,
        undo,
        campaign.seq + 1,
        scene_audience=shared,
        declared=table.pace.standing() if table.pace.declarations else (),
        kept_from=partial(secrecy.kept_from, campaign) if undo[FILING] else _nothing,
        shared_with=partial(secrecy.shared_with, campaign),
        revision=revision,
        maps=table.maps,
    )


def _nothing(member: str) -> Collection[str]:
    return ()


def _try(
    command: Command, dice: Dice, revision: Revision | None, campaign: Campaign
) -> placement.Outcome:
    """In no scene, so that an audit, which knows only where it was filed, tries just the same."""
    command = structs.replace(command, scene=None)
    copy = campaign.showing(campaign.rulebook.copy(campaign.game))
    debts, turn = list(copy.game.pending), _turn_for(copy, command, dice.afresh(), revision)
    turn.witnesses = partial(_witnesses, copy, debts)
    events = (_decide_table if type(command) in TABLE.rules else _decide_play)(copy, command, turn)
    left = set(map(id, copy.game.pending))
    return placement.Outcome(events, [at for at, debt in enumerate(debts) if id(debt) not in left])


def dice_needed(campaign: Campaign, command: Command) -> str | None:
    """The table dice that a play asks for, such as `1d12, 2d6`, if each shows a middling face."""
    try:
        check_admissible(campaign, command)
        _try(command, TableDice(()), None, campaign)
    except Rejection as rejection:
        return str(rejection.details["needed"]) if "needed" in rejection.details else None
    return None


def evolve(campaign: Campaign, record: Record) -> None:
    """Fold the campaign's next entry. No rule is consulted."""
    body, table = record.body, campaign.table
    if body.events and isinstance(body.events[0], TableEvent):
        _follow_table(campaign, body.events, body.audience, body.at, lambda: body.command)
    else:
        # Most campaigns have neither, and reading the command would slow every replay.
        sent = marks_of(body.command) if table.scenes or table.pace.declarations else None
        scene, declaration = (sent.scene, sent.declaration) if sent else (None, None)
        campaign.history.replay(_play_of(campaign, body.events, body.audience, body.at, scene))
        turns.follow_play(campaign, declaration)
        _follow_post(campaign, body.events)
    campaign.table.log.follow(record.seq, record.outline, record.body)
    campaign.seq = record.seq


def check_admissible(campaign: Campaign, command: Command) -> None:
    """The refusals that come before any rule: who sends the command, when, and how."""
    if not isinstance(command, CreateCampaign):
        authorise(campaign.table.members, campaign.game, command, campaign.table.pace)
    elif campaign.seq:
        raise Rejection("already_exists", "there is already a campaign '{id}'", id=campaign.id)
    if type(command) not in campaign.rulebook.whole.rules and type(command) not in TABLE.rules:
        raise invalid(
            "{type} belongs to another game; this campaign plays {game}",
            type=command.type_name(),
            game=campaign.rulebook.game,
        )
    administration.check_open(campaign, command)
    formats.check_expected(campaign, command)
    formats.check_commitment(campaign, command)
    if command.dice and not campaign.game.house_rules.table_dice:
        raise against_rules("this campaign uses only the server's dice").at("dice")
    _check_secrecy(campaign, command)
    administration.check_correction(campaign, command)
    scenes.scene_audience(campaign, command)


def _check_secrecy(campaign: Campaign, command: Command) -> None:
    if command.secret and not command.can_be_secret:
        raise invalid("{type} is never secret", type=command.type_name()).at("secret")
    for member in dict.fromkeys(command.recipients()):
        if not command.secret:
            raise invalid("'to' says who shares a secret, so it needs \"secret\": true").at("to")
        find_member(campaign.table.members, member)


def _decide_table(campaign: Campaign, command: Command, turn: Turn) -> list[Event]:
    # Nothing rewinds the table, so its events take effect only once the rule has run through.
    events = list(TABLE.rules[type(command)](campaign, command, turn))
    if isinstance(turn.dice, TableDice):
        turn.dice.check_used_up()
    return events


def _follow_table(
    campaign: Campaign,
    events: list[Event],
    audience: list[str] | None,
    at: str,
    command: Callable[[], bytes | Raw],
) -> None:
    for event in events:
        TABLE.apply(campaign, event)
        if isinstance(event, turns.TIMED):
            sent = marks_of(command())
            turns.follow_table(campaign, event, at, sent, audience)


def _follow_post(campaign: Campaign, events: list[Event]) -> None:
    """A post that rolled is a play, but its pictures are the table's, which no undo rewinds."""
    if events and isinstance(events[-1], StoryPosted):
        TABLE.apply(campaign, events[-1])


def _play_of(
    campaign: Campaign, events: list[Event], audience: list[str] | None, at: str, scene: str | None
) -> Play[Event]:
    """What a secret leaves owed is in no scene, unless the scene is all that made it one."""
    seq = campaign.seq + 1
    if audience is None:
        return Play(seq, events, None, at, scene)
    known = campaign.table.scenes.get(scene or "")  # An export may withhold its opening.
    members = known.members if known else None
    is_whole = bool(members and set(members) <= set(audience))
    secret = Secret(seq, tuple(audience), None if members is None else scene, is_whole)
    return Play(seq, events, audience, at, scene if is_whole else None, secret)


def _witnesses(campaign: Campaign, debts: list[Debt], debt: Debt) -> Collection[str]:
    """`debts` are those that were pending before the entry."""
    stamps = zip(debts, campaign.game.debts_began, strict=False)
    began = next((began for each, began in stamps if each is debt), None)
    return automatic.witnesses(campaign, began) if began else ()


def _audience_of(turn: Turn, most: set[str] | None = None) -> list[str] | None:
    """Whomever a rule shares an entry with, it goes no further than `most`, its limited scene."""
    return None if turn.audience is None else sorted(turn.audience & (most or turn.audience))


def _decide_play(campaign: Campaign, command: Command, turn: Turn) -> list[Event]:
    game, apply, dice = campaign.game, campaign.rulebook.whole.apply, turn.dice
    events: list[Event] = []
    try:
        for event in _play_out(campaign, command, turn):
            events.append(event)
            apply(game, event)
        if isinstance(dice, TableDice):
            dice.check_used_up()
    except Exception as error:
        if events:
            campaign.history.forget_present()
        if isinstance(error, Rejection) and isinstance(dice, TableDice) and dice.improvised:
            dice.check_used_up()
        if isinstance(error, Rejection) and dice.source == "server" and dice.faces:
            raise LateRejection(command.type_name()) from error
        raise
    return events


def _play_out(campaign: Campaign, command: Command, turn: Turn) -> Iterator[Event]:
    rulebook, game = campaign.rulebook, campaign.game
    yield from rulebook.whole.rules[type(command)](game, command, turn)
    if type(command) in rulebook.own.rules:
        for sequel in rulebook.own.sequels:
            yield from sequel(game, turn)
