"""Heroes, foes and a table for tests of The One Ring."""

import json

from harness.table import Table
from rollbook_events.one_ring.combat import BeginCombat, DefineAdversary, TakeStance
from rollbook_events.one_ring.heroes import Adjust, CreateHero
from rollbook_events.one_ring.rolls import MoveOn
from rollbook_events.one_ring.sheet import Armour, Helm, Shield, Weapon
from rollbook_events.ring.combat import Band
from rollbook_events.ring.dice import EYE, RUNE
from rollbook_projections.one_ring import GAME

__all__ = ["ARMED", "BOW", "CLUB", "EYE", "RUNE", "SLING", "SWORD", "Company", "hero", "orc"]

PLAYERS = {"ada": "ana", "bo": "ben", "cy": "cleo"}
SWORD = Weapon("sword", damage=5, edge=10, injury=16, rank=2, encumbrance=2)
BOW = Weapon("bow", damage=4, edge=10, injury=14, rank=1, encumbrance=1, ranged=True)
CLUB = Weapon("club", damage=5, edge=10, injury=14, rank=2)
SLING = Weapon("sling", damage=3, edge=12, injury=12, rank=1, ranged=True)
ARMED = {
    "weapons": (SWORD, BOW),
    "armour": Armour(protection=1, encumbrance=4),
    "helm": Helm(bonus=4, encumbrance=6),
    "shield": Shield(parry=2, encumbrance=3),
}


def hero(id="ada", **changes):
    """Body 5, Heart 6, Wits 3, Endurance 20, Hope 10; no skills, no gear, and never asked."""
    sheet = {
        "name": id.title(),
        "player": PLAYERS.get(id),
        "attributes": {"body": 5, "heart": 6, "wits": 3},
        "favoured": {"body": 7, "heart": 8, "wits": 4},
        "endurance": 20,
        "hope": 10,
        "invoke": "never",
        "knockback": "never",
    }
    return CreateHero(id, **sheet | changes)


def orc(id="orc", **changes):
    """Attribute level 4, Endurance 30, Hate 5, Parry 3, shield 1, one die of armour, a club."""
    sheet = {"attribute_level": 4, "endurance": 30, "hate": 5, "parry": 3, "shield": 1, "armour": 1}
    return DefineAdversary(id, id.title(), **sheet | {"weapons": (CLUB,)} | changes)


class Company(Table):
    """`ana` plays `ada`, `ben` plays `bo` and `cleo` plays `cy`."""

    def __init__(self, *heroes, **settings):
        super().__init__(GAME, **settings)
        self.given(*heroes)

    @classmethod
    def carrying_on(cls, log):
        """The table at which a stored log ends. Its seed is not known, so bring table dice."""
        table, last = cls(seated=False), json.loads(log[-1])
        table.log, table._head = list(log), last["hash"]
        table.campaign = table.rulebooks.begin(last["campaign"], log[0])
        table.campaign = table.replayed()
        return table

    def when(self, command, **how):
        return super().when(command, campaign=self.campaign.id if self.log else "test", **how)

    def form(self, kind, by="gm", **values):
        return self.games.form(self.campaign, by, {"type": kind.type_name(), **values})

    def __getitem__(self, hero_id):
        return self.character(hero_id)

    def adjust(self, hero_id="ada", **changes):
        return self.when(Adjust(hero_id, "test", **changes))

    def endurance(self, hero_id="ada"):
        return self[hero_id]["endurance"]["current"]

    def hope(self, hero_id="ada"):
        return self[hero_id]["hope"]["current"]

    def conditions(self, hero_id="ada"):
        return self[hero_id]["conditions"]

    def waiting(self, kind):
        """Whom the table waits for, in one kind of thing. `None` is the game master."""
        return [each["character"] for each in self.company()["pending"] if each["kind"] == kind]

    def foe(self, foe_id="orc"):
        return next(foe for foe in self.company()["combat"]["foes"] if foe["id"] == foe_id)

    def up(self):
        combat = self.company()["combat"]
        return [
            each.get("id") or each["hero"]
            for each in combat["heroes"] + combat["foes"]
            if each["up"]
        ]

    def fight(self, adversary=None, count=1, opening="defending", **stances):
        """Go straight to the first round."""
        adversary = adversary or orc()
        self.given(adversary, BeginCombat((Band(adversary.adversary, count),), opening))
        self.given(*(TakeStance(hero_id, stance) for hero_id, stance in stances.items()), MoveOn())
        return self
