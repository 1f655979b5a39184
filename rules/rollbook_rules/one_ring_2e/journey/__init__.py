"""Journeys: who does what, the route, the march, and the events on the way."""

from rollbook_rules import Chapter
from rollbook_rules.one_ring_2e.journey import events, march, roles, stages
from rollbook_rules.one_ring_2e.state import Game

chapter = Chapter[Game](roles.chapter, stages.chapter, march.chapter, events.chapter)
