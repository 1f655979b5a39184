"""Which word on the command line sends which command."""

from rollbook.cli.index import COMMANDS
from rollbook.descriptions.verbs import Verb, all_verbs
from rollbook_projections.table.games import Games

ANY_GAME = "any-game"
"""The group of the commands that every game has."""


def groups_of(games: Games) -> dict[str, str | None]:
    """Each game by the word that its commands are listed under, such as `one-ring`."""
    own = {game.replace("_", "-"): game for game in games.systems}
    return {ANY_GAME: None, **own}


def bare_verbs(games: Games) -> list[Verb]:
    """Those that need no group. A game's verb gives way to a word of Rollbook's own."""
    verbs = all_verbs(games)
    taken = {*COMMANDS, *(verb.word for verb in verbs if verb.game is None)}
    return [
        verb._replace(word=verb.command.type_name()) if verb.game and verb.word in taken else verb
        for verb in verbs
    ]


def meanings_of(games: Games, word: str) -> list[Verb]:
    """A word may mean something in several games. A command's full type means only that."""
    return [verb for verb in bare_verbs(games) if word in (verb.word, verb.command.type_name())]
