"""Heroes and a table for tests of The One Ring's second edition."""

from harness.table import Table
from rollbook_events.one_ring_2e.heroes import Adjust, CreateHero
from rollbook_events.ring.dice import EYE, RUNE
from rollbook_projections.one_ring_2e import GAME

__all__ = ["EYE", "GAME", "RUNE", "Company", "hero", "settle"]

PLAYERS = {"ada": "ana", "bo": "ben", "cy": "cleo"}


def hero(id="ada", **changes):
    """Target numbers of 15, 14 and 17; Endurance 25, Hope 14, Parry 15; no skills and no gear."""
    sheet = {
        "name": id.title(),
        "player": PLAYERS.get(id),
        "attributes": {"strength": 5, "heart": 6, "wits": 3},
        "endurance": 25,
        "hope": 14,
        "parry": 15,
    }
    return CreateHero(id, **sheet | changes)


def settle(**fields):
    return {"type": "one_ring_2e.settle", **fields}


class Company(Table):
    """`ana` plays `ada`, `ben` plays `bo` and `cleo` plays `cy`."""

    def __init__(self, *commands, **settings):
        super().__init__(GAME, **settings)
        self.given(*commands)

    def __getitem__(self, hero_id):
        return self.character(hero_id)

    def form(self, kind, by="gm", **values):
        return self.games.form(self.campaign, by, {"type": kind.type_name(), **values})

    def adjust(self, hero_id="ada", **changes):
        return self.when(Adjust(hero_id, "test", **changes))

    def score(self, name, hero_id="ada"):
        """What the hero has now."""
        value = self[hero_id][name]
        return value["current"] if isinstance(value, dict) else value

    def cards(self, kind, **reader):
        return [each for each in self.company(**reader)["pending"] if each["kind"] == kind]
