"""A fight for tests of The One Ring's second edition."""

from harness.one_ring_2e import Company, hero
from rollbook_events.one_ring_2e.adversaries import DefineAdversary, FoeWeapon
from rollbook_events.one_ring_2e.combat import BeginCombat, MoveOn, SetOrders, TakeStance
from rollbook_events.one_ring_2e.gear import Weapon
from rollbook_events.ring.combat import Band

CLUB = FoeWeapon("club", 2, 5, 14)
BOW = FoeWeapon("bow", 2, 3, 14, ranged=True)


def warrior(id="ada", *weapons, **changes):
    """Two dice with any weapon, a sword unless others are named, and 15 to hit before Parry."""
    sheet = {
        "proficiencies": dict.fromkeys(("axes", "bows", "spears", "swords"), 2),
        "weapons": tuple(Weapon(w) if isinstance(w, str) else w for w in weapons or ["sword"]),
    }
    return hero(id, **sheet | changes)


def orc(id="orc", **changes):
    """Level 4, Endurance 30, Hate 2, Parry +1, armour 1d, and a club: 2d, 5 damage, injury 14."""
    sheet = {"attribute_level": 4, "endurance": 30, "hate": 2, "parry": 1, "armour": 1}
    return DefineAdversary(id, id.title(), **sheet | {"weapons": (CLUB,)} | changes)


class Fight(Company):
    """It opens at round 1, unless `opening` holds fields of `BeginCombat`.

    With `asks=False`, the heroes stand firm and roll Protection without Hope.
    """

    def __init__(self, *heroes, foe=None, count=1, stances=None, opening=None, asks=False, **how):
        foe, heroes = foe or orc(), heroes or [warrior()]
        super().__init__(*heroes, foe, **how)
        if not asks:
            self.given(*(SetOrders(each.hero, "pierce", "never", "never") for each in heroes))
        self.when(BeginCombat((Band(foe.adversary, count),), **opening or {"volleys": 0}))
        self.given(*(TakeStance(id, stance) for id, stance in (stances or {}).items()))
        if not opening:
            self.when(MoveOn())

    @property
    def combat(self):
        return self.company()["combat"]

    def foe(self, id="orc"):
        return next(each for each in self.combat["foes"] if each["id"] == id)

    def up(self):
        heroes, foes = self.combat["heroes"], self.combat["foes"]
        return [each.get("hero") or each["id"] for each in (*heroes, *foes) if each["up"]]

    def dice_for(self, command):
        return self.preview(command).facts["success_dice"]

    def tn_for(self, command):
        return self.preview(command).facts["tn"]

    def to_foes(self):
        while any(each["up"] for each in self.combat["heroes"]):
            self.when(MoveOn())

    def next_round(self):
        now = self.combat["round"]
        while self.combat["round"] == now:
            self.when(MoveOn())

    def labels(self, kind, **reader):
        return [each["label"] for card in self.cards(kind, **reader) for each in card["answers"]]

    def badges(self, hero_id="ada"):
        return [each["label"] for each in self[hero_id]["display"]["badges"]]
