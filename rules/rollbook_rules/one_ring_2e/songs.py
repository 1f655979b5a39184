"""Songs: once in an adventuring phase, each lets its singers ignore weariness for a venture."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.growth import (
    FellowshipPhaseOpened,
    HeartTaken,
    Sing,
    SongsFaded,
)
from rollbook_events.one_ring_2e.purposes import Singing
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_events.one_ring_2e.terms import VENTURES
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.rolls import Attempt, Result, follows
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.company import able_hero

chapter = Chapter[Game]()


def songs_for(game: Game, hero: Hero) -> list[str]:
    """Those that the hero could sing now. One that others have begun comes first."""
    titles = [
        title
        for title, song in game.songs.items()
        if song.venture in game.underway and not song.spent and hero.id not in song.singers
    ]
    return sorted(titles, key=lambda title: not game.songs[title].singers)


def _song_meant(game: Game, hero: Hero, word: str | None) -> str:
    if word and plain(word) not in map(plain, game.songs):
        raise unknown("song", word, game.songs).at("song")
    for title in songs_for(game, hero):
        if word is None or plain(title) == plain(word):
            return title
    raise against_rules(
        "a song is sung in the venture that it was written for, once in an adventuring phase"
    )


def attempt_of(game: Game, command: Sing) -> Attempt:
    hero = able_hero(game, command.hero)
    title = _song_meant(game, hero, command.song)
    return rolls.attempt(
        game, hero, "song", None, Singing(title, game.songs[title].venture), command
    )


@chapter.rule
def sing(game: Game, command: Sing, turn: Turn) -> Iterator[Event]:
    yield from rolls.make(game, attempt_of(game, command), turn)


@follows.register
def sung(purpose: Singing, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if not result.failed and purpose.venture in game.underway:
        yield HeartTaken(result.hero.id, purpose.venture)


@chapter.afterwards
def fade(game: Game, turn: Turn) -> Iterator[Event]:
    sung = {song.venture for song in game.songs.values() if song.singers and not song.spent}
    for venture in VENTURES.ids if sung else ():
        if venture in sung and venture not in game.underway:
            yield SongsFaded(venture)


@chapter.effect
def song_tried(game: Game, event: Rolled) -> None:
    if isinstance(event.purpose, Singing):
        game.songs[event.purpose.song].singers.append(event.hero)


@chapter.effect
def heart_taken(game: Game, event: HeartTaken) -> None:
    game.characters[event.hero].heartened.append(event.venture)


@chapter.effect
def songs_faded(game: Game, event: SongsFaded) -> None:
    for song in game.songs.values():
        song.spent |= song.venture == event.venture and bool(song.singers)
    for hero in game.characters.values():
        hero.heartened = [each for each in hero.heartened if each != event.venture]


@chapter.effect
def songs_renewed(game: Game, event: FellowshipPhaseOpened) -> None:
    for song in game.songs.values():
        song.singers, song.spent = [], False
