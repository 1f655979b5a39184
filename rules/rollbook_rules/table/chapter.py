"""A chapter of a rulebook: rules that decide commands, beside the effects of their events."""

from collections.abc import Callable, Iterable
from inspect import ismethod
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from rollbook_events import Command, Event
from rollbook_rules.table.game import Debt
from rollbook_rules.table.turn import Turn

S = TypeVar("S")
R = TypeVar("R", bound=Callable[[Any, Any, Turn], Iterable[Event]])
F = TypeVar("F", bound=Callable[[Any, Any], None])
A = TypeVar("A", bound=Callable[[Any, Turn], Iterable[Event]])


class Chapter(Generic[S]):
    """Collects functions by the annotation of their second parameter, as `singledispatch` does.

    A rule is a generator. Each event that it yields takes effect before the rule goes on, so the
    next line sees the state as it then stands. A rule never changes the state itself, and raises
    any `Rejection` before it rolls a die.
    """

    def __init__(self, *chapters: "Chapter[S]") -> None:
        self.rules: dict[type[Command], Callable[[S, Any, Turn], Iterable[Event]]] = {}
        self.effects: dict[type[Event], list[Callable[[S, Any], None]]] = {}
        self.sequels: list[Callable[[S, Turn], Iterable[Event]]] = []
        self.keepers: dict[type[Debt], Chapter[S]] = {}
        self.chapters: list[Chapter[S]] = []
        for chapter in chapters:
            self.chapters += [chapter, *chapter.chapters]
            self.keepers |= chapter.keepers
            self.rules |= chapter.rules
            self.sequels += chapter.sequels
            for event, effects in chapter.effects.items():
                self.effects.setdefault(event, []).extend(effects)

    def rule(self, decide: R) -> R:
        """Register `decide(state, command, turn)`, which yields the command's events."""
        for command in _handled_by(decide):
            self.rules[command] = decide
        return decide

    def effect(self, evolve: F) -> F:
        """Register `evolve(state, event)`. An event may have effects in several chapters."""
        for event in _handled_by(evolve):
            self.effects.setdefault(event, []).append(evolve)
        return evolve

    def records(self, *events: type[Event]) -> None:
        """Declare events that are told but change nothing."""
        for event in events:
            self.effects.setdefault(event, [])

    def afterwards(self, sequel: A) -> A:
        """Register `sequel(state, turn)`, run after each of the game's own commands.

        It carries on whatever was waiting, and never rejects.
        """
        self.sequels.append(sequel)
        return sequel

    def keeps(self, debt: type[Debt]) -> None:
        """Declare a kind of debt whose default answers, and cards, are this chapter's to give."""
        self.keepers[debt] = self

    def keeper_of(self, debt: object) -> "Chapter[S] | None":
        return next((each for kind, each in self.keepers.items() if isinstance(debt, kind)), None)

    def defaults(self, game: S, debt: Any) -> Iterable[Command]:
        """The command that settles a debt which this chapter keeps, if its player does not."""
        return ()

    def join(self, rulebook: Any) -> None:
        """Called as the chapter is bound, for one that plays the rules of the others."""

    def apply(self, state: S, event: Event) -> None:
        for effect in self.effects[type(event)]:
            effect(state, event)


def _handled_by(function: Callable[..., object]) -> tuple[Any, ...]:
    annotation = get_type_hints(function)[function.__code__.co_varnames[1 + ismethod(function)]]
    return get_args(annotation) or (annotation,)
