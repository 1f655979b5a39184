"""Saved files, and bringing them into a campaign that is played in memory."""

import asyncio
import json
from pathlib import Path

from harness.games import GAMES
from rollbook.campaigns.views import sheet_files

FOLDER = Path(__file__).parents[1] / "fixtures" / "sheets"
ONLINE_SHEET = FOLDER / "online-sheet-2.json"


def online_sheet(**changes):
    return json.loads(ONLINE_SHEET.read_text()) | changes


def bring_in(table, file, by="gm", player=None, **how):
    """`file` is bytes, or what they would decode to. Gives the `Arrivals`, once they are played."""
    data = file if isinstance(file, bytes) else json.dumps(file).encode()
    how |= {"given": {"player": player}} if player else {}
    arrivals = asyncio.run(sheet_files.rehearse(GAMES, table.campaign, data, actor=by, **how))
    for sheet in arrivals.sheets:
        if sheet.command:
            table.when(sheet.command, by=by)
    return arrivals
