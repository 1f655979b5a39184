"""Where an entry belongs: an answer goes where its question was asked, and is as secret.

No rule has to ask for that. The command is tried on the state, and again without its secret parts.
If the events differ they would give a secret away, so the entry is kept to those who share it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple

from msgspec import structs

from rollbook_events import Command, Event, Rejection, against_rules
from rollbook_rules.table import scenes
from rollbook_rules.table.automatic import is_marked, open_scene
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.game import Secret
from rollbook_rules.table.secrecy import kept_from, known_without, unrevealed, witnesses_of


class Filed(NamedTuple):
    """A command with the scene that it belongs to. Only `circle` may see it, if there is one."""

    command: Command
    circle: set[str] | None = None


class Outcome(NamedTuple):
    """What a command would bring. `settled` are the places in `pending` that it would clear."""

    events: list[Event]
    settled: list[int]


Trial = Callable[[Campaign], Outcome]
"""Plays the command on a copy, with the same dice each time; or raises its `Rejection`."""

Otherwise = Callable[[frozenset[str]], Outcome | Exception]
"""The trial without the parts at those paths."""


def file(campaign: Campaign, command: Command, trial: Trial) -> Filed:
    """A `Rejection` tells the actor nothing of a part that is kept from them."""
    secrets = unrevealed(campaign)
    asked = scenes.scene_audience(campaign, command)
    if not (secrets or (asked and _openly_answerable(campaign, command))):
        return Filed(command)
    otherwise = cache(partial(_tried_without, campaign, trial))
    outcome = _outcome_for_actor(campaign, command, trial, otherwise)
    if causes := _causes(secrets, otherwise, outcome):
        filed = _filed_with(campaign, command, causes)
    elif asked and (answered := {*outcome.settled} & {*_openly_answerable(campaign, command)}):
        scene = open_scene(campaign, campaign.game.debts_began[min(answered)].scene)
        filed = Filed(structs.replace(command, scene=scene))
    else:
        return Filed(command)
    is_moved = asked and filed.command.scene != command.scene and not command.secret
    if command.note and is_moved and not (filed.circle and asked and filed.circle <= asked):
        raise against_rules(
            "this answers something that was asked elsewhere, where its note would be read too; "
            "send it without the note, or from there"
        ).at("note")
    return filed


def _openly_answerable(campaign: Campaign, command: Command) -> list[int]:
    """The places in `pending` of the public debts that such a command is the usual answer to."""
    game, subject = campaign.game, command.subject()
    return [
        at
        for at, debt in enumerate(() if command.secret else game.pending)
        if f"pending.{at}" not in game.secret_parts
        for answer in campaign.rulebook.defaults(game, debt)
        if type(answer) is type(command) and answer.subject() == subject
    ]


def _outcome_for_actor(
    campaign: Campaign, command: Command, trial: Trial, otherwise: Otherwise
) -> Outcome:
    """Nobody acts on what they do not know of, except to settle what they owe."""
    unknown = [] if is_marked(command) else kept_from(campaign, command.actor)
    if not unknown:
        return trial(campaign)
    expected = otherwise(frozenset(unknown))
    try:
        outcome = trial(campaign)
    except Rejection:
        if isinstance(expected, Rejection):
            raise expected from None
        raise against_rules("that cannot be done just now; ask a game master") from None
    if isinstance(expected, Rejection):
        debts = (campaign.game.pending[at] for at in outcome.settled)
        if not any(debt.character and debt.character == command.subject() for debt in debts):
            raise expected
    return outcome


def _causes(secrets: dict[str, Secret], otherwise: Otherwise, outcome: Outcome) -> list[Secret]:
    """The secrets without which the command would have gone otherwise."""

    def matters(paths: Collection[str]) -> bool:
        other = otherwise(frozenset(paths))
        return not (isinstance(other, Outcome) and other.events == outcome.events)

    if not (secrets and matters(secrets)):
        return []
    alike: dict[Secret, list[str]] = defaultdict(list)
    for path, secret in secrets.items():
        alike[structs.replace(secret, seq=0)].append(path)
    return [each for each, paths in alike.items() if len(alike) > 1 and matters(paths)] or [*alike]


def _tried_without(campaign: Campaign, trial: Trial, paths: Collection[str]) -> Outcome | Exception:
    """A rule may fail in any way on a state that play could never have led to."""
    try:
        return trial(known_without(campaign, paths))
    except Exception as error:
        return error


def _filed_with(campaign: Campaign, command: Command, causes: list[Secret]) -> Filed:
    table = campaign.table
    circle = set.intersection(*(witnesses_of(table, each) for each in causes))
    circle = {id for id in circle if id in table.members and table.members[id].role != "gm"}
    for scene in filter(None, (each.scene for each in causes)):
        moved = structs.replace(command, scene=scene)
        if scenes.admits(campaign, moved):
            return Filed(moved, circle | {command.actor})
    return Filed(command, circle | {command.actor})
