"""A company on the road, for tests of The One Ring's second edition."""

from harness.one_ring_2e import RUNE, Company, hero
from rollbook_events.one_ring_2e.journey import Leg, TakeRole, TravelStage

PASS, FAIL = [RUNE], [1]
"""A roll by a hero with no rank, as all of these are."""
SCOUT, LOOKOUT, HUNTER = [1], [3], [5]
ROLES = {"guide": "ada", "scout": "bo", "lookout": "cy", "hunter": "cy"}


def stage(*legs, season="summer", **fields):
    """A number is so many hexes of open ground. The land is wild, so an event takes one die."""
    route = tuple(Leg(each) if isinstance(each, int) else each for each in legs)
    return TravelStage(route, season, **{"region": "wild"} | fields)


class Travellers(Company):
    """Ada is the guide, Bo the scout, and Cy both look-out and hunter."""

    def __init__(self, *heroes, **settings):
        everyone = {id: hero(id) for id in ("ada", "bo", "cy")} | {h.hero: h for h in heroes}
        super().__init__(*everyone.values(), **settings)
        self.given(*(TakeRole(id, role) for role, id in ROLES.items()))

    def each(self, score):
        return [self.score(score, id) for id in self.game.characters]

    def owed(self, **reader):
        return [card["text"] for card in self.cards("roll", **reader)]

    @property
    def days(self):
        return self.game.day

    @property
    def stage(self):
        journey = self.company()["journey"]
        return journey and journey["stage"]
