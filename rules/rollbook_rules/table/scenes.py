"""Scenes: the threads of the story. One that is limited to some members is secret to them."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Command, Event, Rejection, against_rules, invalid
from rollbook_events.table.commands import CloseScene, OpenScene
from rollbook_events.table.events import SceneClosed, SceneOpened, TextErased
from rollbook_events.table.turns import Declare
from rollbook_events.vocabulary import unknown
from rollbook_rules.table.campaign import Campaign, Scene, Table
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.permissions import find_member
from rollbook_rules.table.turn import Turn

MAX_SCENES = 2000

chapter = Chapter[Campaign]()


@chapter.rule
def open_scene(campaign: Campaign, command: OpenScene, turn: Turn) -> Iterator[Event]:
    earlier = campaign.table.scenes.get(command.scene)
    if earlier and earlier.open and not _gains_members(earlier, command):
        raise Rejection("already_exists", "the scene '{scene}' is open", scene=command.scene).at(
            "scene"
        )
    if not earlier and len(campaign.table.scenes) >= MAX_SCENES:
        raise Rejection("too_large", "a campaign may have {limit} scenes", limit=MAX_SCENES)
    for member in command.members or ():
        find_member(turn.members, member)
    members = _members_of(command, earlier)
    if members is not None:
        turn.audience = {turn.actor, *members}
    yield SceneOpened(command.scene, _logged(command.title, turn), members)


def _gains_members(scene: Scene, command: OpenScene) -> bool:
    return scene.members is not None and not set(command.members or ()) <= set(scene.members)


def _logged(title: str, turn: Turn) -> str:
    return "" if turn.corrected("shared.erasable_names") else title


def _members_of(command: OpenScene, earlier: Scene | None) -> list[str] | None:
    """A scene that is opened again may gain members. Nobody loses what they have read."""
    if earlier and earlier.members is not None:
        return sorted({*earlier.members, *(command.members or ())})
    if command.members is None:
        return None
    if earlier:
        raise against_rules(
            "everyone has seen the scene '{scene}'; open another for some members",
            scene=command.scene,
        ).at("members")
    return sorted(set(command.members))


@chapter.rule
def close_scene(campaign: Campaign, command: CloseScene, turn: Turn) -> Iterator[Event]:
    scene = _open_scene(campaign.table, command.scene, turn.actor)
    if scene.members is not None:
        turn.audience = {turn.actor, *scene.members}
    yield SceneClosed(command.scene, _logged(scene.title, turn))


def scene_of(command: Command) -> str | None:
    """The scene that a command is sent in. One that opens or closes a scene is sent in none."""
    return None if command.scene and isinstance(command, OpenScene | CloseScene) else command.scene


def admits(campaign: Campaign, command: Command) -> bool:
    """Whether a command may be sent in the scene that it names."""
    try:
        scene_audience(campaign, command)
    except Rejection:
        return False
    return True


def scene_audience(campaign: Campaign, command: Command) -> set[str] | None:
    """Who shares the limited scene that a command names, if any; or a `Rejection`."""
    table, named = campaign.table, scene_of(command)
    if named is None:
        return None
    # What began in a limited scene is played out there, even once the scene is closed.
    is_play = type(command) in campaign.rulebook.whole.rules or isinstance(command, Declare)
    goes_on = is_play and any(each.scene == named for each in campaign.game.secret_parts.values())
    members = _open_scene(table, named, command.actor, or_closed=goes_on).members
    if members is None:
        return None
    if not command.can_be_secret:
        raise invalid("{type} is never secret", type=command.type_name()).at("scene")
    for member in command.recipients():
        if member not in members and table.members[member].role != "gm":
            raise against_rules("{name} is not in this scene", name=table.members[member].name).at(
                "to"
            )
    return {command.actor, *members}


def _open_scene(table: Table, named: str, actor: str, *, or_closed: bool = False) -> Scene:
    """To anyone who is not in a limited scene, there is no such scene."""
    is_game_master = table.members[actor].role == "gm"

    def is_known(scene: Scene) -> bool:
        return is_game_master or scene.members is None or actor in scene.members

    scene = table.scenes.get(named)
    if scene is None or not is_known(scene):
        known = (id for id, each in table.scenes.items() if each.open and is_known(each))
        raise unknown("scene", named, known, "not_found").at("scene")
    if not (scene.open or or_closed):
        raise against_rules("that scene is closed").at("scene")
    return scene


@chapter.effect
def scene_opened(campaign: Campaign, event: SceneOpened) -> None:
    members = None if event.members is None else tuple(event.members)
    scenes, seq = campaign.table.scenes, campaign.seq + 1
    earlier = scenes[event.scene].openings if event.scene in scenes else ()
    scenes[event.scene] = Scene(event.title or event.scene, members, seq, openings=(*earlier, seq))


@chapter.effect
def scene_closed(campaign: Campaign, event: SceneClosed) -> None:
    scenes = campaign.table.scenes
    scenes[event.scene] = structs.replace(scenes[event.scene], open=False)


@chapter.effect
def title_erased(campaign: Campaign, event: TextErased) -> None:
    scenes = campaign.table.scenes
    for id, scene in scenes.items():
        if scene.seq == event.seq:
            scenes[id] = structs.replace(scene, title=id)
