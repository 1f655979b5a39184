"""The combat and the bestiary, as the company view shows them. Every `text` is worded."""

from collections.abc import Iterator

from msgspec import Struct

from rollbook_events.one_ring_2e.adversaries import Adversary
from rollbook_projections import Badge, Words
from rollbook_projections.ring import combat as shared
from rollbook_projections.ring.labels import own_badges
from rollbook_projections.table.display import Tone
from rollbook_rules.one_ring_2e.battlefield import Combat, Foe
from rollbook_rules.one_ring_2e.combat import complications
from rollbook_rules.one_ring_2e.combat.order_of_play import up_next
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.abilities import in_use


class FighterView(shared.FighterView, frozen=True, kw_only=True):
    """A hero in the combat. `engaged` are foes' ids, and `up` says that the hero may act now."""

    seized: bool
    dropped: list[str]


class FoeView(shared.FoeView, frozen=True, kw_only=True):
    """One of the enemy. `endurance`, `hate` and `sheet` are null but for game masters.

    `hate` is its Hate or its Resolve.
    """

    sheet: Adversary | None


class CombatView(shared.CombatView, frozen=True, kw_only=True):
    """`step` is `approach`, `volleys` or `rounds`. The `victor` is `company` or `enemy`."""

    volley: int
    volleys: int
    heroes: list[FighterView]
    foes: list[FoeView]


class AdversaryView(Struct, frozen=True):
    """`sheet` holds the fields that `one_ring_2e.define_adversary` takes."""

    id: str
    name: str
    sheet: Adversary


def adversary_views(game: Game, sees_hidden: bool) -> list[AdversaryView]:
    sheets = game.adversaries.items() if sees_hidden else ()
    return [AdversaryView(id, sheet.name, sheet) for id, sheet in sheets]


def combat_view(game: Game, words: Words, sees_hidden: bool) -> CombatView | None:
    if (combat := game.combat) is None:
        return None
    board = shared.Board(game, up_next(game, combat), words, sees_hidden)
    heroes = [
        FighterView(**board.fighter(id), seized=bool(combat.captor_of(id)), dropped=each.dropped)
        for id, each in combat.fighters.items()
    ]
    foes = [
        FoeView(**board.foe(foe, badges, "resolve" if foe.sheet.resolve else "hate"))
        for foe in combat.foes.values()
        for badges in [_foe_badges(combat, foe, words, sees_hidden)]
    ]
    return CombatView(
        **board.combat(), volley=combat.volley, volleys=combat.volleys, heroes=heroes, foes=foes
    )


def _foe_badges(combat: Combat, foe: Foe, words: Words, sees_hidden: bool) -> list[Badge]:
    """That it has run out of points is for game masters, until its dice show it."""
    states = {
        "wounded": foe.wounds,
        "surprised": combat.enemy_surprised and combat.round <= 1,
        "intimidated": foe.intimidated,
        "thrust": foe.thrust,
        "held_back": foe.held_back,
        "weary": sees_hidden and foe.weary,
    }
    badges = [Badge(id, words.label(id), "warning") for id, holds in states.items() if holds]
    return badges + own_badges(foe.laid_conditions, in_use(foe) if sees_hidden else {})


def hero_badges(game: Game, hero: Hero, words: Words) -> Iterator[Badge]:
    combat = game.combat
    if not (combat and hero.id in combat.fighters and hero.able):
        return
    fighter = combat.fighters[hero.id]
    if fighter.escaped:
        yield Badge("escaped", words.label("escaped"))
        return
    yield Badge(hero.stance, words.label(hero.stance))
    troubles = {
        "surprised": fighter.surprised and combat.step != "approach",
        "knocked_back": fighter.knocked_back,
        "seized": combat.captor_of(hero.id),
    }
    yield from (Badge(id, words.label(id), "warning") for id, holds in troubles.items() if holds)
    gains = {
        "fending": fighter.fending,
        "protected": fighter.protected,
        "aim": fighter.aim,
        "rallied": int(combat.has_rallied(hero.stance)),
        "advantage": complications.advantage(fighter),
    }
    yield from (Badge(id, words.say(f"gain.{id}", n=n), "good") for id, n in gains.items() if n)
    for text, dice in complications.in_force(fighter).items():
        tone: Tone = "good" if dice > 0 else "warning"
        yield Badge(f"circumstance:{text}", f"{text} {words.say('signed_dice', dice=dice)}", tone)
