"""Random commands for the combat of The One Ring's second edition, legal or not."""

from harness.one_ring_2e import EYE, RUNE
from harness.one_ring_2e_combat import BOW, CLUB, orc, warrior
from rollbook.testing import Moves
from rollbook_events.one_ring_2e.adversaries import FoeWeapon
from rollbook_events.one_ring_2e.combat import BeginCombat, EndCombat
from rollbook_events.one_ring_2e.gear import Armour, Shield
from rollbook_events.one_ring_2e.heroes import Adjust, RetireHero
from rollbook_events.one_ring_2e.sheet import Ability, Effect
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.ring.combat import OPENINGS, Band
from rollbook_projections.table.roster import Roster
from rollbook_rules.one_ring_2e.combat import chapter
from rollbook_rules.one_ring_2e.combat.order_of_play import is_waiting, up_next
from rollbook_rules.ring.combat.board import standing_heroes

CLAWS = FoeWeapon("claws", 5, 2, 12, special=("pierce", "seize", "break_shield"))
FURY = Ability(
    "fury",
    "Fury",
    cost=1,
    effects=(
        Effect(applies_to="attack", extra_dice=2),
        Effect(applies_to="damage", extra_dice=1),
        Effect(applies_to="parry", modifier=-2),
    ),
)


def fighter(id, rng):
    return warrior(
        id,
        *rng.choice([("sword",), ("bow", "dagger"), ("spear",), ("great-axe",)]),
        player=rng.choice(["ana", "ben", "cleo", None]),
        skills={skill: rng.randint(0, 5) for skill in SKILLS.ids},
        helm=Armour(),
        shield=rng.choice([None, Shield(kind="buckler")]),
        abilities=(FURY,),
    )


def propose(table, rng):
    game = table.game
    if len(game.company) < 4:
        return "gm", fighter(f"hero-{len(game.characters)}", rng)
    if not game.adversaries or rng.random() < 0.02:
        return "gm", _adversary(rng)
    if not game.combat:
        return "gm", _between_fights(game, rng)
    if rng.random() < 0.45 and (buttons := _buttons(table)):
        return "gm", rng.choice(buttons)
    if game.pending and rng.random() < 0.3:
        return "gm", {"type": "one_ring_2e.settle", "waive": rng.random() < 0.5}
    kind = rng.choice(
        [each for each in chapter.rules if each is not EndCombat or rng.random() < 0.3]
    )
    command = _MOVES.command(kind, game, rng) | (
        {"ability": "fury"} if "Ability" in str(kind) else {}
    )
    if kind.type_name().endswith("attack") and rng.random() < 0.3:
        command["dice"] = [rng.choice([9, 10, EYE, RUNE]), 6, rng.randint(1, 6)]
    owner = game.characters.get(command.get("hero"))
    return (owner.player or "gm") if owner and rng.random() < 0.5 else "gm", command


def _between_fights(game, rng):
    if fallen := [each for each in game.company if not each.able]:
        return rng.choice([RetireHero(fallen[0].id), Adjust(fallen[0].id, "Herbs", endurance=25)])
    bands = (Band(rng.choice(list(game.adversaries)), rng.randint(1, 6)),)
    opening = rng.choice([*OPENINGS.ids, "ambushed", "ambushed"])
    return BeginCombat(bands, opening, volleys=rng.randint(0, 2))


def _buttons(table):
    pending = table.system.pending(table.game, table.games.words(Roster.of(table.campaign)))
    return [answer.command for each in pending for answer in each.answers]


def _adversary(rng):
    return orc(
        rng.choice(["orc", "wolf"]),
        weapons=rng.choice([(CLUB,), (CLUB, BOW), (BOW,), (CLAWS,), (CLAWS,), ()]),
        abilities=(FURY,),
        endurance=rng.choice([8, 30]),
        might=rng.randint(1, 2),
        large=rng.random() < 0.2,
        protection=rng.choice(["ask", "always", "never"]),
    )


def check(table):
    game, combat = table.game, table.game.combat
    if combat is None:
        assert not is_waiting(game)
        return
    for foe in combat.foes.values():
        assert 0 <= foe.endurance <= foe.sheet.endurance
        assert 0 <= foe.hate <= foe.sheet.drive
        assert foe.out or not foe.beaten
        assert all(game.characters[each].stance != "rearward" for each in foe.engaged)
    assert all(len(combat.foes_on(each)) <= 3 for each in combat.fighters)
    if combat.step == "rounds" and combat.standing_foes and standing_heroes(game, combat):
        assert is_waiting(game) or any(up_next(game, combat)), "it is nobody's turn"


class _Moves(Moves):
    def names(self, kind, game):
        return {
            "character": [hero.id for hero in game.company],
            "foe": list(game.combat.foes),
            "adversary": list(game.adversaries),
        }.get(kind)


_MOVES = _Moves(
    ["helm", "shield", "sword", "protection", "claws"],
    often=("heroes", "foes", "carry_on", "foes_only"),
    never=("tn", "support", "magical", "useful_item", "effects", "abilities"),
)
