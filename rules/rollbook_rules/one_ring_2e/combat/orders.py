"""Standing orders: a player's answers, given once, to what every fight would ask."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring_2e.combat import SetOrders
from rollbook_events.one_ring_2e.combat_events import Orders, OrdersSet
from rollbook_events.one_ring_2e.combat_terms import ICON_ORDERS, KNOCKBACK_ORDERS, ORDERS
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.company import active_hero

chapter = Chapter[Game]()


@chapter.rule
def set_orders(game: Game, command: SetOrders, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    orders = Orders(
        ICON_ORDERS.read(command.icons or hero.orders.icons),
        KNOCKBACK_ORDERS.read(command.knockback or hero.orders.knockback),
        ORDERS.read(command.protection or hero.orders.protection),
    )
    yield OrdersSet(hero.id, orders)


@chapter.effect
def orders_set(game: Game, event: OrdersSet) -> None:
    game.characters[event.hero].orders = event.orders
