"""Random commands of The One Ring, legal or not, leaning to those that suit the moment."""

from harness.one_ring import ARMED, BOW, CLUB, SLING, SWORD, hero, orc
from rollbook.testing import Moves
from rollbook_events.one_ring.combat import (
    Attack,
    BeginCombat,
    FoeAttack,
    Protect,
    TakeStance,
    Warn,
)
from rollbook_events.one_ring.growth import Undertake
from rollbook_events.one_ring.heroes import Carry, RetireHero
from rollbook_events.one_ring.rolls import Roll, Settle
from rollbook_events.one_ring.sheet import Ability, Effect, Grip, Weapon, WeaponSkill
from rollbook_events.one_ring.terms import SKILLS
from rollbook_events.ring.combat import Band
from rollbook_events.ring.dice import RUNE
from rollbook_events.table.commands import ChangeHouseRules
from rollbook_projections.one_ring import GAME
from rollbook_projections.table.roster import Roster
from rollbook_rules import Proposal
from rollbook_rules.one_ring import edits
from rollbook_rules.one_ring.debts import FoeProtection, RollOwed

COMMANDS = {kind.type_name().removeprefix("one_ring."): kind for kind in GAME.rulebook.own.rules}
SUITED = {
    "combat": "attack attack foe_attack foe_attack combat_task take_stance play_round protect warn "
    "move_on choose settle prepare drop_helm give_bonus_die use_ability foe_ability foe_roll",
    "encounter": "introduce introduce roll prepare move_on",
    "journey": "travel_stage resolve_hazard resolve_hazard roll take_role settle choose prepare",
    "fellowship": "undertake undertake advance adjust spend_treasure adventuring_phase",
    "idle": "begin_combat begin_combat begin_encounter travel_stage begin_journey rest draw_hope "
    "consent treat invoke_trait rule_on_trait fellowship_phase end_chapter short_rest adjust",
}
NET = Weapon("net", damage=0, edge=12, injury=0, rank=3, called_shot="entangles")
AXE = Weapon("axe", 5, 12, 18, group="axes", two_handed=Grip(7, 20), called_effect="break_shield")
HOOK = Weapon("hook", 1, 12, 10, rank=5, needs_two_hands=True, called_effect="disarm")
DART = Weapon("dart", 1, 10, 10, rank=4, only_shoots=True, called_effect="poison")
FURY = Ability(
    "fury",
    "Fury",
    cost=1,
    effects=(
        Effect(applies_to="attack", extra_dice=2),
        Effect(applies_to="damage", extra_dice=1),
        Effect(applies_to="parry", modifier=-2),
        Effect(applies_to="fatigue", modifier=9),
    ),
)
WORDS = ["Bold", "Hill", "sword", "bow", "helm", "shield", "armour", "fury"]


def propose(table, rng):
    game = table.game
    if len(game.company) < 4:
        return "gm", _newcomer(f"hero-{len(game.characters)}", rng)
    approaching = game.combat and game.combat.step == "approach"
    if approaching and rng.random() < 0.8:
        return "gm", _in_ambush(game, rng)
    if game.owed(FoeProtection) and rng.random() < 0.7:
        return "gm", Settle(waive=rng.random() < 0.7)
    if rng.random() < 0.1 and (buttons := _buttons(table)):
        return rng.choice(buttons)
    if rng.random() < 0.15 and (rare := _rare_moves(game)):
        return "gm", rng.choice(rare)
    moment = game.venture.kind if game.venture else "fellowship" if game.respite else "idle"
    verb = rng.choice(SUITED[moment].split() if rng.random() < 0.6 else list(COMMANDS))
    if verb == "define_adversary" or not game.adversaries:
        return "gm", _adversary(rng)
    command = _MOVES.command(COMMANDS[verb], game, rng)
    if "trait" in command:
        command["trait"] = "Bold"
    if "ability" in command:
        command["ability"] = "fury"
    if rng.random() < 0.25 and verb in ("attack", "foe_attack", "roll"):
        command["dice"] = [rng.randint(9, 12), *(rng.randint(1, 6) for _ in range(2))]
    owner = game.characters.get(command.get("hero"))
    by_player = (
        owner and owner.player and COMMANDS[verb].who != "game_master" and rng.random() < 0.7
    )
    return owner.player if by_player else "gm", command


def _in_ambush(game, rng):
    if debts := game.owed(RollOwed):
        luck = rng.choice([{"extra_dice": 6}, {"modifier": -20}])
        return Roll(debts[0].character, debts[0].roll, **luck)
    return Warn(*(each.id for each in rng.sample(game.company, 2)))


def _rare_moves(game):
    """Moves that need so much to be just so that chance alone would seldom make them."""
    first, second = game.company[:2]
    moves = [RetireHero(each.id, back=True) for each in game.characters.values() if each.retired]
    moves += [Carry(each.id, "sword", leave=True) for each in game.company[-1:]]
    if combat := game.combat:
        moves += [TakeStance(first.id, "defensive"), Protect(first.id, second.id)]
        moves += [FoeAttack(foe.id, second.id, overrule=True) for foe in combat.standing_foes[:1]]
        moves += [Attack(second.id, overrule=True, dice=(RUNE, 1, 1))]
        moves += [Attack(first.id, called_shot=True, extra_dice=9, overrule=True)]
        moves += [ChangeHouseRules({"eye_invites_called_shot": True})]
    moves += [edits.chapter.withdraw_command(each.character) for each in game.owed(Proposal)]
    if game.respite:
        return [Undertake(first.id, "change_trait", trait="Bold", text="Wary")]
    if game.encounter:
        moves.append(Roll(first.id, "lore", modifier=9))
    return moves if game.venture else [*moves, BeginCombat((Band("orc", 2),), "ambushed")]


def _buttons(table):
    pending = table.system.pending(table.game, table.games.words(Roster.of(table.campaign)))
    return [("gm", answer.command) for each in pending for answer in each.answers]


def _newcomer(id, rng):
    return hero(
        id,
        player=rng.choice(["ana", "ben", "cleo", None]),
        culture="Hill",
        traits=("Bold",),
        endurance=rng.randint(12, 30),
        skills={skill: rng.randint(0, 4) for skill in SKILLS.ids},
        effects=rng.choice([(), (Effect("travel", 1, "worse"),)]),
        invoke=rng.choice(["ask", "ask", "always", "never"]),
        knockback=rng.choice(["ask", "always", "never"]),
        **dict.fromkeys(("treasure_at_home", "advancement", "experience"), 30),
        abilities=(FURY,),
        weapon_skills=(WeaponSkill("axes", 3),),
        **rng.choice([ARMED, ARMED, {"weapons": (BOW, NET)}, {"weapons": (SWORD,)}, {}])
        | rng.choice([{}, {}, {"weapons": (AXE, DART)}, {"weapons": (HOOK,)}]),
    )


def _adversary(rng):
    return orc(
        rng.choice(["orc", "wolf"]),
        weapons=rng.choice([(CLUB,), (CLUB, SLING), (SLING, NET), (), (DART, HOOK), (AXE,)]),
        abilities=(FURY,),
        wounds=rng.randint(1, 2),
        tough=rng.random() < 0.3,
    )


class _Moves(Moves):
    def names(self, kind, game):
        return {
            "character": [hero.id for hero in game.company] * 4 + list(game.characters)[-6:],
            "member": ["ana", "ben"],
            "foe": list(game.combat.foes) if game.combat else ["orc"],
            "adversary": list(game.adversaries),
        }.get(kind)


_OFTEN = ("companion", "item", "role", "opening", "skill", "focus", "text", "rolls", "called_shot")
_MOVES = _Moves(WORDS, _OFTEN, never=["path"])
