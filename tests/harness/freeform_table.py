"""A table of `freeform`, and random moves for it, legal or not."""

from harness.table import Table
from rollbook_events.freeform.characters import CreateCharacter
from rollbook_events.freeform.rolls import Roll, Rolled
from rollbook_events.freeform.templates import LoadTemplate
from rollbook_projections.freeform import GAME
from rollbook_rules import Proposal

PLAYERS = {"mara": "ana", "tobin": "ben", "ogre": None}


def move(verb, **fields):
    return {"type": f"freeform.{verb}", **fields}


def character(id, **stats):
    return CreateCharacter(id, id.title(), PLAYERS[id], "d20", stats=stats)


class FreeformTable(Table):
    """From the d20 template: Ana's `mara` attacks at +5, Ben's `tobin` at +2. `ogre` is hidden."""

    def __init__(self, **how):
        super().__init__(GAME, **how)
        self.given(
            LoadTemplate("d20"),
            character("mara", str=16),
            character("tobin", dex=14),
            character("ogre", str=19),
        )

    def roll(self, *dice, who="mara", by="gm", **fields):
        return self.when(Roll(who, **fields), by=by, dice=dice).one(Rolled)

    def form(self, verb, by="gm", **values):
        return self.games.form(self.campaign, by, move(verb, **values))


def propose(table, rng):
    id = rng.choice(list(PLAYERS))
    if "d20" not in table.game.templates:
        return "gm", LoadTemplate("d20")
    if id not in table.game.characters:
        return "gm", character(id, str=rng.randint(3, 18))

    if table.game.owed(Proposal, id) and rng.random() < 0.2:
        return PLAYERS[id], move("withdraw_edit", character=id)

    def some(**fields):
        return {field: value for field, value in fields.items() if rng.random() < 0.2}

    own, hush = {"character": id}, some(secret=True)
    roll = rng.choice(["attack", "Stealth", "luck", "2d6+@hp"])
    terms = some(edge=rng.choice(["advantage", "disadvantage"]), target=12, blind=True)
    counter = {"counter": rng.choice(["gold", "doom"])}
    outcomes = [{"name": "Yes", "success": True}, {"name": "No", "from": "@hp*5"}]
    luck = {"formula": "1d100", "outcomes": outcomes}
    lucky = {"rolls": {"luck": luck}}
    moves = [
        (12, move("roll", **own, roll=roll, **terms, **hush, **some(modifier=2, openly=True))),
        (2, move("roll", **own, formula="(@hp/4)d6kh", **some(ends_turn=True))),
        (2, move("call_roll", roll=roll, **terms, **hush, **some(characters=[id]))),
        (2, move("settle", waive=rng.random() < 0.5, **some(accept=True))),
        (4, move("adjust", **own, counter="hp", by=rng.randint(-8, 8), **hush)),
        (2, move("edit_sheet", **own, stats={"str": rng.randint(3, 18)})),
        (2, move("edit_sheet", **own, **rng.choice([lucky, lucky, {"rolls": {}, "was": lucky}]))),
        (1, move("edit_sheet", **own, tags=rng.choice([[], ["Elf"]]))),
        (1, move("rule_on_edit", **own, accept=rng.random() < 0.5)),
        (1, move("lay_condition", **own, text="Prone", lift=rng.random() < 0.5)),
        (2, move("begin_turns", **hush)),
        (3, move("initiative", **own, **some(openly=True, total=10))),
        (1, move("add_to_turns", name="Rats", initiative=rng.choice(["5", "1d20"]), **hush)),
        (1, move("leave_turns", place=rng.choice(["rats", id, "1"]))),
        (4, move("next_turn")),
        (3, move("end_turn", **own)),
        (1, move("stop_turns")),
        (1, move("add_counter", **counter, name="Gold", **hush)),
        (1, move("add_clock", **counter, name="Doom", **hush)),
        (2, move("adjust_company", **counter, by=rng.randint(-2, 4))),
        (1, move("remove_counter", **counter)),
        (1, move("write_table", table="omens", name="Omens", entries=["1-3: Rain", "4: Crows"])),
        (2, move("roll_table", table="omens", **some(blind=True))),
        (0.5, move("remove_table", table="omens")),
        (0.5, move("save_template", template="brute", name="Brute", stats={"might": 3})),
        (0.5, move("remove_template", template="brute")),
    ]
    weights, commands = zip(*moves, strict=True)
    return rng.choice(["gm", "gm", PLAYERS[id] or "gm"]), rng.choices(commands, weights)[0]
