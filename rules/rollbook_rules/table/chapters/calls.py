"""Rolls that the game master, or a rule, calls for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import structs

from rollbook_events import Command, Event, Rejection, against_rules
from rollbook_events.table.chapters.rolls import SECRET_ROLL, CallAnswered, CallWaived, RollCalled
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.chapters.sheet_merge import as_json
from rollbook_rules.table.game import AnyGame, Debt
from rollbook_rules.table.turn import Turn

MAX_PENDING = 500

Among = Literal["all", "open", "secret"]


class Call(Debt, kw_only=True):
    """A roll that a character owes. If it is `secret`, its player is not told which it is."""

    character: str
    roll: str
    secret: bool = False
    blind: bool = False


G = TypeVar("G", bound=AnyGame)
K = TypeVar("K", bound=Call)


def oldest_call(game: AnyGame, kind: type[K], character: str, roll: str, among: Among) -> K | None:
    """The character's oldest call for that roll. `SECRET_ROLL` is any secret one."""
    for call in game.pending:
        if call.character == character and isinstance(call, kind):
            is_meant = call.roll == roll or (call.secret and roll == SECRET_ROLL)
            if is_meant and among in ("all", "secret" if call.secret else "open"):
                return call
    return None


def check_room_for(game: AnyGame, calls: int) -> None:
    if len(game.pending) + calls > MAX_PENDING:
        raise Rejection("too_large", "the table may owe {limit} rolls", limit=MAX_PENDING)


def terms_of(debt: Debt, base: type[Debt]) -> dict[str, Any]:
    """The fields that a game's debt adds to `base`, as JSON."""
    own = structs.asdict(debt).items()
    return dict(as_json({name: value for name, value in own if name not in base.__struct_fields__}))


class Calls(Chapter[G], Generic[G, K]):
    """Keeps the game's `debt`. `answer(call, roll)` gives the command that makes such a roll.

    The game's own rules use `call` to ask for rolls, and `owed` and `answer` as one is made.
    """

    def __init__(self, debt: type[K], answer: Callable[[K, str], Command]) -> None:
        super().__init__()
        self._debt = debt
        self._answer = answer
        self.keeps(debt)
        self.effect(self._called)
        self.effect(self._ended)

    def call(self, game: G, calls: Sequence[K], turn: Turn) -> Iterator[Event]:
        """Ask for these rolls. Neighbours that differ only in who rolls make one event."""
        check_room_for(game, len(calls))
        if any(game.characters[each.character].hidden for each in calls):
            turn.keep_secret()
        alike: list[tuple[K, list[str]]] = []
        for call in calls:
            if not alike or structs.replace(call, character=alike[-1][0].character) != alike[-1][0]:
                alike.append((call, []))
            alike[-1][1].append(call.character)
        for call, characters in alike:
            terms, secret = terms_of(call, Call), turn.audience is not None
            yield RollCalled(tuple(characters), call.roll, terms, secret, call.blind)

    def owed(self, game: G, character: str, roll: str) -> K | None:
        """The call that such a roll answers. One that was made openly comes before a secret one."""
        call = oldest_call(game, self._debt, character, roll, "open")
        call = call or oldest_call(game, self._debt, character, roll, "secret")
        if call is None and roll == SECRET_ROLL:
            name = game.characters[character].name
            raise against_rules("{name} owes no secret roll", name=name)
        return call

    def answer(self, call: K, turn: Turn) -> Event:
        """Yield this just before the dice are rolled."""
        if call.blind:
            turn.keep_blind()
        elif call.secret:
            turn.keep_as_secret_as(call)
        return CallAnswered(call.character, call.roll, call.secret)

    def cancel(self, call: K, turn: Turn) -> Event:
        """The event by which the roll is no longer owed, with nothing coming of it."""
        if call.secret:
            turn.keep_as_secret_as(call)
        return CallWaived(call.character, call.roll, call.secret)

    def waive(self, game: G, call: K, turn: Turn) -> Iterator[Event]:
        """Let it pass unrolled."""
        yield self.cancel(call, turn)
        yield from self.waived(game, call, turn)

    def waived(self, game: G, call: K, turn: Turn) -> Iterator[Event]:
        """Override: what comes of a roll that passes unrolled."""
        yield from ()

    def is_ready(self, game: G, call: K) -> bool:
        """Override: whether it can be rolled yet."""
        return True

    def defaults(self, game: G, debt: K) -> Iterator[Command]:
        """A call has an answer only when it is the one that the answer would settle."""
        roll = SECRET_ROLL if debt.secret else debt.roll
        if debt is self.owed(game, debt.character, roll) and self.is_ready(game, debt):
            is_private = debt.secret and not game.is_of_a_limited_scene(debt)
            blind = {"blind": True} if debt.blind else {}
            yield structs.replace(self._answer(debt, roll), secret=is_private, **blind)

    def _called(self, game: G, event: RollCalled) -> None:
        fields = event.terms | {"roll": event.roll, "secret": event.secret, "blind": event.blind}
        for character in event.characters:
            game.pending.append(msgspec.convert(fields | {"character": character}, self._debt))

    def _ended(self, game: G, event: CallAnswered | CallWaived) -> None:
        among: Among = "secret" if event.secret else "open"
        if call := oldest_call(game, self._debt, event.character, event.roll, among):
            game.forget([call])
