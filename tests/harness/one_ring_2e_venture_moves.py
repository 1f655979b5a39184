"""Random commands for the second edition's journeys, councils, endeavours, Eye and solo play."""

from rollbook.testing import Moves
from rollbook_events.one_ring_2e import councils, eye, journey, solo
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll
from rollbook_events.table.commands import ChangeHouseRules
from rollbook_rules.one_ring_2e.journey.roles import uncovered

SUITED = {
    "council": [councils.Introduce] * 3 + [Roll] * 4 + [CallRoll, councils.EndCouncil],
    "endeavour": [Roll] * 5 + [CallRoll, councils.EndEndeavour],
    "stage": [journey.FaceEvent] * 4
    + [Roll, journey.TakeRole, journey.AbandonStage, councils.BeginCouncil],
    "idle": [journey.TravelStage] * 5
    + [journey.BeginJourney, journey.EndJourney, journey.TakeRole]
    + [councils.BeginCouncil, councils.BeginEndeavour, eye.AdjustEye, eye.Revelation]
    + [solo.AskTellingTable, solo.Milestone],
}
COMMANDS = {kind for kinds in SUITED.values() for kind in kinds} - {Roll, CallRoll}
MOVES = Moves(often=("rolls", "role", "awareness", "skill_points"), never=("path",))


def propose(table, rng):
    """For a table that has heroes. It turns the Eye and solo play on and off."""
    game = table.game
    if rng.random() < 0.03:
        return "gm", ChangeHouseRules({"eye": rng.random() < 0.7, "solo": rng.random() < 0.3})
    if vacant := uncovered(game, game.company):
        return "gm", journey.TakeRole(rng.choice(game.company).id, vacant[0])
    moment = next((each for each in SUITED if getattr(game, each, None)), "idle")
    command = MOVES.command(rng.choice(SUITED[moment]), game, rng)
    if moment == "stage" and rng.random() < 0.2:
        command["secret"] = True
    owner = game.characters.get(command.get("hero"))
    return (owner and rng.random() < 0.6 and owner.player) or "gm", command
