"""The projections that every installation has."""

from rollbook_projections.table.journal import MENTIONS, PAGE_PASSAGES, PAGE_READERS, PAGES
from rollbook_projections.table.map_rows import MAP_ROWS
from rollbook_projections.table.movements import MOVEMENTS
from rollbook_projections.table.passages import PASSAGES
from rollbook_projections.table.rolls import rolls
from rollbook_projections.table.scores import scores
from rollbook_projections.table.secret_entries import SECRET_ENTRIES
from rollbook_projections.table.tallies import TALLIES

BUILT_IN = [rolls, scores, PASSAGES, SECRET_ENTRIES, TALLIES, *MOVEMENTS.values()]
BUILT_IN += [PAGES, PAGE_READERS, PAGE_PASSAGES, MENTIONS, MAP_ROWS]
