"""Rollbook from Python, over HTTP or Redis. `docs/authors/python-client.md` is the manual.

These names are the whole public surface. The modules beside this one may change.
"""

from rollbook.audit.report import Report
from rollbook.base.errors import RollbookError, Unavailable
from rollbook.campaigns.journal.contents import Contents
from rollbook.campaigns.journal.page import Page, Wordings
from rollbook.campaigns.log.changes import CampaignChange
from rollbook.campaigns.members.notices import Notices
from rollbook.campaigns.members.tokens import IssuedToken, Me, TokenRecord
from rollbook.campaigns.pictures.uploads import Uploaded
from rollbook.campaigns.story.screen import Screen
from rollbook.campaigns.story.threads import Threads
from rollbook.campaigns.views.campaign_list import CampaignSummary
from rollbook.client.asynchronous import AsyncClient
from rollbook.client.errors import Refused, Unanswered
from rollbook.client.shapes import Character, Chronicle, Company, Entries, Item, Stub, events_of
from rollbook.client.synchronous import Client
from rollbook.descriptions.games import GameDescription, GameSummary
from rollbook.replay.cues import Cue
from rollbook.replay.history import Changes, Why
from rollbook.replay.summary import SessionSummary
from rollbook.upkeep.vault.unpacking import Unpacked
from rollbook_events import Reply
from rollbook_projections import Action, Pending, Preview
from rollbook_projections.table.arrivals import Arrivals
from rollbook_projections.table.forms import Forms

__all__ = [
    "Action",
    "Arrivals",
    "AsyncClient",
    "CampaignChange",
    "CampaignSummary",
    "Changes",
    "Character",
    "Chronicle",
    "Client",
    "Company",
    "Contents",
    "Cue",
    "Entries",
    "Forms",
    "GameDescription",
    "GameSummary",
    "IssuedToken",
    "Item",
    "Me",
    "Notices",
    "Page",
    "Pending",
    "Preview",
    "Refused",
    "Reply",
    "Report",
    "RollbookError",
    "Screen",
    "SessionSummary",
    "Stub",
    "Threads",
    "TokenRecord",
    "Unanswered",
    "Unavailable",
    "Unpacked",
    "Uploaded",
    "Why",
    "Wordings",
    "events_of",
]
