"""Asking the other players for points of the fellowship pool."""

from collections.abc import Iterable
from typing import Any

from rollbook_events import against_rules
from rollbook_events.ring import twins
from rollbook_rules import Character, Debt, Turn, find_character
from rollbook_rules.table.game import AnyGame


class HopeRequest(Debt, tag="consent", kw_only=True):
    """`voters` have yet to answer, and `needed` more of them must consent."""

    character: str
    points: int
    voters: list[str]
    needed: int

    @property
    def is_decided(self) -> bool:
        return self.needed == 0 or self.needed > len(self.voters)


def _company(game: AnyGame) -> Iterable[Any]:
    return (hero for hero in game.characters.values() if hero.active)


def check_draw(hero: Any, points: int, pool: int) -> None:
    if points > pool:
        raise against_rules("points left in the fellowship pool: {points}", points=pool)
    if points > hero.sheet.hope - hero.hope:
        raise against_rules("that would take {hero} past their full Hope", hero=hero.name)


def other_players(game: AnyGame, hero: Character, turn: Turn) -> tuple[str, ...]:
    players = {each.player for each in _company(game)} - {hero.player}
    return tuple(
        id for id, seat in turn.members.items() if id in players and seat.role != "spectator"
    )


def voters(game: AnyGame, request: HopeRequest) -> list[str]:
    """The first hero of each player who has yet to answer."""
    heroes = {hero.player: hero.id for hero in reversed([*_company(game)])}
    return [heroes[player] for player in request.voters if player in heroes]


def answered_by(game: AnyGame, command: twins.Consent) -> tuple[HopeRequest, str]:
    """The request, and the player whose answer this is."""
    voter, asker = find_character(game, command.hero), find_character(game, command.companion)
    request = next(iter(game.owed(HopeRequest, asker.id)), None)
    if request is None:
        raise against_rules("{hero} has not asked to draw on the pool", hero=asker.name)
    if voter.player not in request.voters:
        raise against_rules("each of the other heroes' players answers once")
    return request, voter.player


def follow_request(
    game: AnyGame,
    event: twins.HopeRequested | twins.ConsentGiven | twins.HopeDenied | twins.HopeDrawn,
) -> None:
    """The effect of these events on what is pending. A new request replaces the hero's last."""
    requests = game.owed(HopeRequest, event.hero)
    if isinstance(event, twins.ConsentGiven):
        requests[0].voters.remove(event.player)
        requests[0].needed -= event.accept
        return
    game.forget(requests)
    if isinstance(event, twins.HopeRequested):
        game.pending.append(
            HopeRequest(
                character=event.hero,
                points=event.points,
                voters=list(event.voters),
                needed=event.needed,
            )
        )
