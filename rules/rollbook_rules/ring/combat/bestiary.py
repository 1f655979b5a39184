"""Adversaries: how foes are made from their hidden sheets, and when they fall."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from rollbook_events import Event, Rejection
from rollbook_events.ring.combat import MAX_FOES, AdjustFoe, Band
from rollbook_events.ring.combat_events import FoeChanged, FoeFell, FoesJoined
from rollbook_events.vocabulary import unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.ring.combat.board import current_combat, find_foe, standing_foe
from rollbook_rules.ring.ventures import AnyRing, Combat, E, Foe, RingGame

MAX_ADVERSARIES = 500
_ROOM_FOR_A_NUMBER = 60

chapter = Chapter[AnyRing]()


def check_room(game: AnyRing, adversary: str) -> None:
    if adversary not in game.adversaries and len(game.adversaries) >= MAX_ADVERSARIES:
        raise Rejection(
            "too_large", "a campaign may have {limit} adversaries", limit=MAX_ADVERSARIES
        )


def muster(game: AnyRing, bands: Iterable[Band]) -> list[FoesJoined]:
    """Give each newcomer an id and a name: the sheet's own if it comes alone, else numbered."""
    taken, arrivals = set(game.combat.foes if game.combat else ()), []
    for band in bands:
        if band.adversary not in game.adversaries:
            raise unknown("adversary", band.adversary, game.adversaries, "not_found")
        if len(taken) + band.count > MAX_FOES:
            raise Rejection("too_large", "a combat may have {limit} foes", limit=MAX_FOES)
        name, stem = game.adversaries[band.adversary].name, band.adversary[:_ROOM_FOR_A_NUMBER]
        if band.count == 1 and not taken & {band.adversary, f"{stem}-1"}:
            named = {band.adversary: name}
        else:
            free = (number for number in count(1) if f"{stem}-{number}" not in taken)
            numbers = [next(free) for _ in range(band.count)]
            named = {f"{stem}-{number}": f"{name} {number}" for number in numbers}
        taken |= named.keys()
        arrivals.append(game.own(FoesJoined)(band.adversary, tuple(named), tuple(named.values())))
    return arrivals


def roller(game: RingGame[Any, Any, Any, Combat[Any, E]], word: str, kind: type[E]) -> E:
    """The foe of that id, or else one of that adversary, as it is before any fight."""
    foes = game.combat.foes if game.combat else {}
    if word in foes:
        return foes[word]
    if sheet := game.adversaries.get(word):
        return kind.fresh(word, sheet.name, word, sheet)
    raise unknown("foe", word, [*foes, *game.adversaries], "not_found")


def harm(game: AnyRing, foe: Foe, **change: Any) -> Iterator[Event]:
    """`change` holds fields of `FoeChanged`."""
    yield game.own(FoeChanged)(foe.id, foe.name, **change)
    if foe.beaten:
        yield game.own(FoeFell)(foe.id, foe.name)


@chapter.rule
def adjust_foe(game: AnyRing, command: AdjustFoe, turn: Turn) -> Iterator[Event]:
    foe = standing_foe(game, command.foe)
    yield from harm(
        game, foe, endurance=command.endurance, hate=command.hate, reason=command.reason
    )
    if command.leaves and not foe.out:
        yield game.own(FoeFell)(foe.id, foe.name, left=True)


@chapter.effect
def foes_joined(game: AnyRing, event: FoesJoined) -> None:
    combat, sheet = current_combat(game), game.adversaries[event.adversary]
    combat.foe_volleys_played = False
    for id, name in zip(event.foes, event.names, strict=True):
        combat.foes[id] = combat.foe_kind.fresh(id, name, event.adversary, sheet)


@chapter.effect
def foe_changed(game: AnyRing, event: FoeChanged) -> None:
    foe = find_foe(game, event.foe)
    foe.endurance = min(max(foe.endurance + event.endurance, 0), foe.sheet.endurance)
    foe.hate = min(max(foe.hate + event.hate, 0), foe.sheet.drive)
    foe.wounds += event.wounds


@chapter.effect
def foe_fell(game: AnyRing, event: FoeFell) -> None:
    foe = find_foe(game, event.foe)
    foe.out, foe.engaged = True, []
