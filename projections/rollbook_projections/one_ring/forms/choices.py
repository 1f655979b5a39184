"""What the forms share: the hero in question, and narrowing a field to what the rules allow."""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress

from msgspec import structs

from rollbook_events import Command
from rollbook_projections import Asking, Choice, Field, Form, Words
from rollbook_projections.ring.labels import label
from rollbook_rules.one_ring.state import Game, Hero

FormsByCommand = dict[type[Command], Callable[[Game, Asking], Form]]

UNUSED = Field(unused=True)


def about_a_hero(form: Callable[[Game, Hero, Asking], Form]) -> Callable[[Game, Asking], Form]:
    """A form that has nothing to narrow until its `hero` is chosen."""

    def once_chosen(game: Game, asking: Asking) -> Form:
        hero = game.characters.get(asking.text("hero") or "")
        return form(game, hero, asking) if hero else Form()

    return once_chosen


def terms(words: Words, ids: Iterable[str]) -> list[Choice]:
    return [Choice(id, label(words, id)) for id in ids]


def heroes(among: Iterable[Hero]) -> list[Choice]:
    return [Choice(hero.id, hero.name) for hero in among]


def allowed(
    asking: Asking, choices: list[Choice], command: Callable[[str], Command]
) -> list[Choice]:
    """The choices whose command would be accepted. With none, the first one's refusal is raised.

    A game master is offered what takes an overrule once they ask to, or if nothing else is open.
    """
    commands = [command(choice.value) for choice in choices]
    is_open = list(map(asking.allows, commands))
    may_overrule = asking.by_game_master and commands and hasattr(commands[0], "overrule")
    if may_overrule and (asking.values.get("overrule") or not any(is_open)):
        commands = [structs.replace(each, overrule=True) for each in commands]
        is_open = list(map(asking.allows, commands))
    if commands and not any(is_open):
        asking.check(commands[0])
    return list(compress(choices, is_open))


def unused_unless(needed: Mapping[str, object]) -> dict[str, Field]:
    return {field: UNUSED for field, is_needed in needed.items() if not is_needed}
