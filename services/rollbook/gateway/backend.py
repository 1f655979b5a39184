"""What the routes of one gateway process share."""

import asyncio

from rollbook.gateway.access import Gate
from rollbook.gateway.dispatch import Dispatch
from rollbook.gateway.hub import Hubs
from rollbook.gateway.rate_limit import RateLimit
from rollbook.gateway.settings import Settings
from rollbook.projector.reading import Reading
from rollbook.sender import Sender
from rollbook.store import Store

# Each takes turns with the feeds and the commands, so more at once would only slow those down.
_LONG_JOBS = 2


class Backend:
    def __init__(self, store: Store, sender: Sender, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.reading = Reading(store, settings.cache)
        self.gate = Gate(store, self.reading, settings.operator_token)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.dispatch = Dispatch(store, sender, settings.timeout)
        self.hubs = Hubs(store)
        self.long_work = asyncio.Semaphore(_LONG_JOBS)
