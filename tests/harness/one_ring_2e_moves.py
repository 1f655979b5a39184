"""Random commands of The One Ring's second edition, legal or not, that suit the moment."""

from msgspec import structs

from harness import one_ring_2e_combat_moves as combat_moves
from harness import one_ring_2e_venture_moves as venture_moves
from harness.one_ring_2e import GAME
from rollbook.testing import Moves
from rollbook_events.one_ring_2e.combat import EndCombat
from rollbook_events.one_ring_2e.growth import Sing, Undertake
from rollbook_events.one_ring_2e.heroes import Adjust, RetireHero
from rollbook_events.one_ring_2e.rolls import CallRoll, SpendIcon
from rollbook_events.one_ring_2e.sheet import Effect, UsefulItem
from rollbook_events.one_ring_2e.terms import CALLINGS, VENTURES
from rollbook_events.one_ring_2e.treasure import Give
from rollbook_rules import Proposal
from rollbook_rules.one_ring_2e import combat
from rollbook_rules.one_ring_2e.edits import EDITS

OWN = {
    kind.type_name().removeprefix("one_ring_2e."): kind
    for kind in GAME.rulebook.own.rules
    if kind not in combat.chapter.rules and kind not in venture_moves.COMMANDS
}
AT_REST = "undertake undertake advance advance spend_treasure draw_hope adventuring_phase"
IDLE = "roll roll fellowship_phase rest short_rest draw_hope treat change_hero"
WORDS = ["Bold", "sword", "bow", "helm", "shield", "fury", "keen", "hardiness"]
_OFTEN = ("companion", "item", "skill", "focus", "text", "venture", "hope", "year_end", "parry")
_MOVES = Moves(WORDS, _OFTEN)


def propose(table, rng):
    game = table.game
    if len(game.company) < 4:
        return "gm", _newcomer(f"hero-{len(game.characters)}", rng)
    if rng.random() < 0.1 and (rare := _rare_moves(game, rng)):
        return "gm", rng.choice(rare)
    if rng.random() < (0.8 if game.combat else 0.04):
        return combat_moves.propose(table, rng)
    if rng.random() < (0.7 if game.underway else 0 if game.respite else 0.12):
        return venture_moves.propose(table, rng)
    suited = (AT_REST if game.respite else IDLE).split()
    kind = OWN[rng.choice(suited if rng.random() < 0.4 else list(OWN))]
    command = _MOVES.command(kind, game, rng)
    if "ability" in command:
        command["ability"] = "fury"
    if "hero" in command and rng.random() < 0.8:
        command["hero"] = rng.choice(game.company).id
    owner = game.characters.get(command.get("hero"))
    by_player = owner and owner.player and kind.who != "game_master" and rng.random() < 0.7
    return owner.player if by_player else "gm", command


def _rare_moves(game, rng):
    """Moves that need so much to be just so that chance alone would seldom make them."""
    someone = rng.choice(game.company)
    moves = [RetireHero(each.id, back=True) for each in game.characters.values() if each.retired]
    moves = [*moves[:1], Adjust(someone.id, "An omen", shadow=rng.choice([-9, 1, 14]))]
    moves += [SpendIcon(each.id, "silence") for each in game.company if each.icons]
    moves += [EDITS.withdraw_command(each.character) for each in game.owed(Proposal)]
    moves += [EndCombat()] if game.combat else [Give(someone.id, game.company[0].id, treasure=1)]
    moves += [CallRoll(heroes=(someone.id,), test="dread", blind=True)]
    if game.respite:
        venture = rng.choice(VENTURES.ids)
        return [Undertake(someone.id, "write_a_song", text=venture, venture=venture)]
    return [*moves, Sing(someone.id, extra_dice=3)] if game.songs else moves


def _newcomer(id, rng):
    return structs.replace(
        combat_moves.fighter(id, rng),
        calling=rng.choice(CALLINGS.ids),
        traits=("Bold",),
        shadow_path=("Curt", "Cold", "Cruel", "Lost"),
        useful_items=(UsefulItem("A lamp", "scan"),),
        effects=rng.choice([(), (Effect("lore", extra_dice=2, magical=True),)]),
        **dict.fromkeys(("treasure_at_home", "skill_points", "adventure_points"), 30),
        treasure=1,
    )
