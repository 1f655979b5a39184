"""Random moves of Yôkai Sensô, legal or not."""

from harness.yokai_senso import ACTIONS, character
from rollbook_events.table.commands import ChangeHouseRules
from rollbook_events.yokai_senso import burdens, checks, scenes, sheets
from rollbook_events.yokai_senso.vocabulary import ANSWERS, KEEPS
from rollbook_rules import Proposal
from rollbook_rules.yokai_senso import edits

PLAYERS = {"kaede": "ana", "goro": "ben", "aki": "cleo", "oni": None, "kitsune": None}
ATTRIBUTES = ["fue", "agi", "per"]
CAUSES = ["armour", "mud", "fever"]


def propose(table, rng):
    id = rng.choice(list(PLAYERS))
    if id not in table.game.characters:
        return "gm", character(id, *rng.choices(range(6), k=3), player=PLAYERS[id])
    action, attribute = rng.choice(list(ACTIONS)), rng.choice(ATTRIBUTES)

    def some(**fields):
        return {field: value for field, value in fields.items() if rng.random() < 0.15}

    other = rng.choice(list(PLAYERS))
    terms = some(cd=rng.randint(0, 20), opponent=other, facility=5, obstacle=3, requires="nadar")
    ways = some(safe=True, passive=True, helpers=(other,), pool=2, added=(3,), sum="2d6")
    ways |= some(keep=rng.choice(KEEPS.ids))
    secret, blind = some(secret=True), some(blind=True)
    moves = {
        checks.Check(
            id, action, **terms, **ways, **secret, **blind, **some(reaction=True, task=1)
        ): 30,
        checks.Check(id, action, safe=True, cd=4): 3,
        checks.Save(id, attribute, **blind, **some(unrelated=True)): 5,
        checks.Choose(id, rng.choice(ANSWERS.ids)): 5,
        burdens.Hinder(id, attribute, rng.choice(CAUSES), **secret): 1,
        burdens.Unhinder(id, attribute, rng.choice(CAUSES)): 8,
        burdens.DescribeTrouble(id, "Trouble", **secret): 2,
        burdens.ClearTrouble(id, all=True): 5,
        scenes.SetScene(rng.random() < 0.2, rng.random() < 0.3): 2,
        scenes.NextRound(): 2,
        scenes.EndRounds(): 2,
        scenes.GrantActions(id): 2,
        scenes.PassTime(hours=rng.randint(0, 30)): 4,
        scenes.StartActivity(id, action, days=1, **terms, **ways, **secret, **blind): 4,
        scenes.Impose(
            action, **terms, **secret, **blind, **some(characters=(id,), hours=9, danger=True)
        ): 2,
        scenes.CallOff(id): 3,
        sheets.RuleOnEdit(id, rng.random() < 0.5): 1,
        edits.chapter.withdraw_command(id): 30 * len(table.game.owed(Proposal, id)),
        sheets.Adjust(id, rng.choice(["health", "experiencia"]), rng.randint(-5, 5)): 2,
    }
    unhashable = [
        sheets.EditCharacter(id, attributes={attribute: rng.randint(0, 5)}, skills=["Nadar"]),
        sheets.EditCharacter(id, actions={action: rng.choice([None, *[ACTIONS[action]] * 4])}),
        sheets.EditCharacter(id, player=PLAYERS[id], **some(non_player=True)),
        ChangeHouseRules({"bonus_cap": rng.randint(3, 9), "actions_per_round": rng.randint(1, 2)}),
        ChangeHouseRules({"edits_need_consent": rng.random() < 0.5}),
    ]
    [command] = rng.choices([*moves, *unhashable], [*moves.values(), 3, 2, 1, 0.3, 0.3])
    return rng.choice(["gm", "gm", PLAYERS[id] or "gm"]), command
