"""The order of turns: initiative, then rounds."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.freeform.rolls import Rolled
from rollbook_events.freeform.turns import (
    MAX_PLACES,
    AddToTurns,
    BeginTurns,
    EndTurn,
    LeaveTurns,
    NextTurn,
    PlaceLeft,
    PlaceTaken,
    RollInitiative,
    StopTurns,
    TurnBegan,
    TurnsBegan,
    TurnsEnded,
)
from rollbook_events.table.events import DiceRolled
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.freeform import lookup
from rollbook_rules.freeform.state import Figure, Game, Order, Place
from rollbook_rules.freeform.throws import Throw, throw_of
from rollbook_rules.table.formula import read_formula
from rollbook_rules.table.notation import mentions_dice, read_number

INITIATIVE = ("initiative", "iniciativa")

chapter = Chapter[Game]()


def order_of(game: Game) -> Order:
    if game.order is None:
        raise against_rules("nobody is taking turns")
    return game.order


def check_is_up(game: Game, figure: Figure) -> None:
    if not order_of(game).is_up(figure.id):
        raise against_rules("it is not the turn of {name}", name=figure.name)


def initiative_id(figure: Figure) -> str | None:
    labels = lookup.labels_of(figure.sheet, figure.sheet.rolls)
    return next(filter(None, (lookup.find(word, labels) for word in INITIATIVE)), None)


def initiative_of(figure: Figure, command: RollInitiative) -> Throw | None:
    if (id := initiative_id(figure)) is None:
        return None
    saved = figure.sheet.rolls[id]
    return throw_of(saved, figure.numbers, id, edge=command.edge, modifier=command.modifier)


@chapter.rule
def begin_turns(game: Game, command: BeginTurns, turn: Turn) -> Iterator[Event]:
    if game.order:
        raise against_rules("turns are being taken already")
    named = [find_character(game, id) for id in dict.fromkeys(command.characters)]
    if any(figure.hidden for figure in named):
        # This entry would name it to everyone, or else make the whole order a secret.
        raise against_rules("a hidden sheet joins afterwards, by its own initiative").at(
            "characters"
        )
    present = [each for each in game.party if _is_told(each, turn)]
    for figure in named:
        if figure not in present:
            raise against_rules(
                "the player of {name} would not know of these turns", name=figure.name
            ).at("characters")
    figures = named or present[:MAX_PLACES]
    rolling = [each.id for each in figures if initiative_of(each, RollInitiative(each.id))]
    yield TurnsBegan(rolling)
    for figure in figures:
        if figure.id not in rolling:
            yield _place_for(order_of(game), figure, 0, turn)


def _is_told(figure: Figure, turn: Turn) -> bool:
    """Whether whoever plays the character sees this entry."""
    player = turn.player_of(figure)
    if player is None or turn.members[player].role == "gm":
        return True
    return turn.audience is None or player in turn.audience


@chapter.effect
def turns_began(game: Game, event: TurnsBegan) -> None:
    game.order = Order(awaited=list(event.awaited))


@chapter.rule
def roll_initiative(game: Game, command: RollInitiative, turn: Turn) -> Iterator[Event]:
    figure = lookup.subject_of(game, command.character, turn, openly=command.openly)
    order, total = order_of(game), command.total
    is_placed = order.place_of(figure.id) is not None
    if (is_placed or total is not None) and not turn.by_game_master:
        raise Rejection("forbidden", "only a game master sets an initiative, or rolls it again")
    if not is_placed and figure.id not in order.awaited:
        _check_room(order)
    if not figure.hidden:
        _check_is_open(turn)
    if total is None and (throw := initiative_of(figure, command)):
        yield (rolled := throw.rolled(figure, turn.dice))
        total = rolled.total
    is_outsider = figure.player is not None and "order" in turn.kept_from(figure.player)
    hidden = is_outsider or _joins_unseen(figure, turn, openly=command.openly)
    yield _place_for(order, figure, total or 0, turn, hidden=hidden)


def place_by_roll(
    game: Game, figure: Figure, rolled: Rolled, turn: Turn, *, openly: bool
) -> Iterator[Event]:
    """A sheet's initiative roll counts if it was owed, or if a hidden sheet has no place yet."""
    order = game.order
    if not (order and rolled.roll and rolled.roll == initiative_id(figure)):
        return
    if not figure.hidden and turn.is_more_secret_than("order"):
        return
    may_join = figure.hidden and not order.place_of(figure.id) and _has_room(order)
    if figure.id in order.awaited or may_join:
        hidden = _joins_unseen(figure, turn, openly=openly)
        yield _place_for(order, figure, rolled.total, turn, hidden=hidden)


def _joins_unseen(figure: Figure, turn: Turn, *, openly: bool) -> bool:
    return figure.hidden and (not openly or turn.is_more_secret_than("order"))


def _check_is_open(turn: Turn) -> None:
    if turn.is_more_secret_than("order"):
        raise against_rules(
            "the order of turns shows each initiative, so send this where the turns began"
        )


def _place_for(
    order: Order, figure: Figure, initiative: int, turn: Turn, *, hidden: bool = False
) -> PlaceTaken:
    held = order.place_of(figure.id)
    number = held.number if held else _new_number(order, turn, hidden)
    return PlaceTaken(number, figure.name, initiative, figure.id, hidden)


def _new_number(order: Order, turn: Turn, hidden: bool) -> int:
    """A hidden place is numbered apart, since a gap among the others would give it away."""
    return -turn.seq if hidden else order.last_number + 1


def _has_room(order: Order) -> bool:
    return len(order.places) + len(order.awaited) < MAX_PLACES


def _check_room(order: Order) -> None:
    if not _has_room(order):
        raise Rejection("too_large", "an order of turns may have {limit} places", limit=MAX_PLACES)


@chapter.rule
def add_to_turns(game: Game, command: AddToTurns, turn: Turn) -> Iterator[Event]:
    order = order_of(game)
    _check_room(order)
    try:
        formula = read_formula(command.initiative) if mentions_dice(command.initiative) else None
        total = 0 if formula else read_number(command.initiative)
    except Rejection as rejection:
        raise rejection.at("initiative") from None
    if formula:
        dice, total = formula.roll(turn.dice)
        yield DiceRolled(turn.actor, formula.text, dice, total, formula.readings)
    # Whoever knows of the order would read a name that came in an entry kept from them.
    hidden = command.secret or turn.is_more_secret_than("order")
    yield PlaceTaken(_new_number(order, turn, hidden), command.name, total, hidden=hidden)


@chapter.effect
def place_taken(game: Game, event: PlaceTaken) -> None:
    """The highest initiative goes first. Of equals, whoever came first does."""
    order = order_of(game)
    place = Place(event.place, event.label, event.initiative, event.character, event.hidden)
    others = [each for each in order.places if each.number != place.number]
    order.places = sorted([*others, place], key=lambda each: -each.initiative)
    order.last_number = max(order.last_number, place.number)
    order.awaited = [id for id in order.awaited if id != event.character]


@chapter.rule
def leave_turns(game: Game, command: LeaveTurns, turn: Turn) -> Iterator[Event]:
    order = order_of(game)
    word = command.place
    place = order.place_of(word)
    if place is None:
        number = int(lookup.read("place", word, {str(p.number): p.name for p in order.places}))
        place = next(each for each in order.places if each.number == number)
    if place.hidden and (place != order.current or word != str(place.number)):
        turn.keep_secret()  # Else the turn passes on in public, and the entry names nobody.
    if order.places == [place] and order.round:
        yield TurnsEnded()
        return
    following = next_up(order) if place == order.current else None
    yield PlaceLeft(place.number, None if place.hidden else place.name)
    if following:
        yield following


@chapter.effect
def place_left(game: Game, event: PlaceLeft) -> None:
    order = order_of(game)
    order.places = [each for each in order.places if each.number != event.place]


@chapter.rule
def next_turn(game: Game, command: NextTurn, turn: Turn) -> Iterator[Event]:
    order = order_of(game)
    if not (order.places or order.awaited):
        raise against_rules("nobody has a place in the order of turns yet")
    if late := [game.characters[id] for id in order.awaited]:
        _check_is_open(turn)
    throws = [initiative_of(each, RollInitiative(each.id)) for each in late]
    for figure, throw in zip(late, throws, strict=True):
        total = 0
        if throw:
            yield (rolled := throw.rolled(figure, turn.dice))
            total = rolled.total
        yield _place_for(order, figure, total, turn)
    yield next_up(order)


@chapter.rule
def end_turn(game: Game, command: EndTurn, turn: Turn) -> Iterator[Event]:
    order = order_of(game)
    place = order.place_of(command.character)
    figure = lookup.subject_of(
        game, command.character, turn, openly=bool(place and not place.hidden)
    )
    check_is_up(game, figure)
    yield next_up(order, unattended=command.automatic in ("deadline", "away"))


def next_up(order: Order, *, unattended: bool = False) -> TurnBegan:
    at = order.places.index(order.current) + 1 if order.current else len(order.places)
    opens_round = at == len(order.places)
    place = order.places[0 if opens_round else at]
    label, character = (None, None) if place.hidden else (place.name, place.character)
    return TurnBegan(
        order.round + opens_round, place.number, label, character, opens_round, unattended
    )


@chapter.effect
def turn_began(game: Game, event: TurnBegan) -> None:
    order = order_of(game)
    order.round, order.up = event.round, event.place
    order.unattended = order.unattended + 1 if event.unattended else 0


@chapter.rule
def stop_turns(game: Game, command: StopTurns, turn: Turn) -> Iterator[Event]:
    order_of(game)
    yield TurnsEnded()


@chapter.effect
def turns_ended(game: Game, event: TurnsEnded) -> None:
    game.order = None
