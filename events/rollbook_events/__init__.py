"""Rollbook's vocabulary: commands, events, replies and the hash-chained log entry."""

from rollbook_events.command import Blind, Command, Who
from rollbook_events.event import Event
from rollbook_events.fields import CharacterId, Id, Language, MemberId, Name, Phrase, refers_to
from rollbook_events.house_rules import HouseRules
from rollbook_events.rejection import Code, Rejection, against_rules, invalid, not_found
from rollbook_events.reply import Reply
from rollbook_events.revisions import added_in
from rollbook_events.table.chapters.edits import SheetEdited
from rollbook_events.table.chapters.rolls import SECRET_ROLL
from rollbook_events.table.events import ClockAdvanced
from rollbook_events.table.maps import OnMap
from rollbook_events.vocabulary import Terms

__all__ = [
    "SECRET_ROLL",
    "Blind",
    "CharacterId",
    "ClockAdvanced",
    "Code",
    "Command",
    "Event",
    "HouseRules",
    "Id",
    "Language",
    "MemberId",
    "Name",
    "OnMap",
    "Phrase",
    "Rejection",
    "Reply",
    "SheetEdited",
    "Terms",
    "Who",
    "added_in",
    "against_rules",
    "invalid",
    "not_found",
    "refers_to",
]
