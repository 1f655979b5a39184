"""What a post records, and a post that rolls dice."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.table.commands import PostAndRoll, PostStory
from rollbook_events.table.events import DiceRolled, StoryPosted
from rollbook_events.vocabulary import unknown
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.formula import read_formula
from rollbook_rules.table.game import AnyGame, Character
from rollbook_rules.table.permissions import find_character
from rollbook_rules.table.turn import Turn

chapter = Chapter[AnyGame]()
chapter.records(StoryPosted)


@chapter.rule
def post_and_roll(game: AnyGame, command: PostAndRoll, turn: Turn) -> Iterator[Event]:
    """The post comes last, since wherever an entry is told its note follows its sentences."""
    post = posted(game, command, turn)
    for formula in [read_formula(each) for each in command.formulas]:
        dice, total = formula.roll(turn.dice)
        yield DiceRolled(turn.actor, formula.text, dice, total, formula.readings, post.character)
    yield post


def posted(game: AnyGame, command: PostStory, turn: Turn) -> StoryPosted:
    if not (command.note or command.pictures or command.page):
        raise invalid("'{field}' is missing", field="note")
    if command.descriptions.keys() - set(command.pictures):
        raise invalid("a description is of a picture that the post lacks").at("descriptions")
    voice = _voice(game, command.character, turn) if command.character else None
    logged = None if turn.corrected("shared.erasable_names") else command.speaker
    return StoryPosted(
        turn.actor,
        speaker=logged or (voice.name if voice else None),
        character=command.character,
        aside=command.aside,
        markdown=command.markdown,
        pictures=tuple(dict.fromkeys(command.pictures)),
    )


def _voice(game: AnyGame, named: str, turn: Turn) -> Character:
    character: Character = find_character(game, named)
    readers = {each.role for id, each in turn.members.items() if id in (turn.audience or ())}
    is_exposed = character.hidden and turn.by_game_master and readers != {"gm"}
    if is_exposed and turn.corrected("shared.hidden_speakers"):
        raise against_rules(
            "{name} is hidden; to speak for them, give a 'speaker' that players may read",
            name=character.name,
        ).at("character")
    if turn.by_game_master or character.player == turn.actor:
        return character
    if character.hidden:
        visible = (id for id, each in game.characters.items() if not each.hidden)
        raise unknown("character", named, visible, "not_found")
    raise Rejection("forbidden", "a player speaks only as their own characters").at("character")
