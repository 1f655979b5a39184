"""Saving a campaign's sheets to a file, and trying out those that a file would bring."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rollbook.base.time_slices import paced
from rollbook.campaigns.views.view_reader import WordedRejection
from rollbook_events import Code, Language, Rejection, invalid
from rollbook_events.reply import Error
from rollbook_projections import Words
from rollbook_projections.table import sheet_files
from rollbook_projections.table.arrivals import Arrivals, Rehearsal
from rollbook_projections.table.games import Games
from rollbook_projections.table.roster import Reader, Roster
from rollbook_rules.table.campaign import Campaign


class UnfitFile(WordedRejection):
    """The file is no saved sheet, or not of the kind that was asked for."""


def save(
    games: Games,
    campaign: Campaign,
    character: str | None,
    reader: Reader,
    language: Language | None = None,
) -> sheet_files.SavedFile:
    """A character, or with none the bestiary. A `Rejection` comes already worded."""
    system = games.systems[campaign.rulebook.game]
    with _worded(games.words(Roster.of(campaign), language)):
        if character is None:
            return sheet_files.save_bestiary(system, campaign, reader)
        return sheet_files.save_character(system, campaign, character, reader)


async def rehearse(
    games: Games,
    campaign: Campaign,
    data: bytes,
    *,
    actor: str,
    id: str | None = None,
    given: Mapping[str, str] = {},
    language: Language | None = None,
) -> Arrivals:
    """What `data` would bring if `actor` brought it in, or the first `WordedRejection`.

    `given` are fields that replace a character's own. With a new name, it gets an id to match.
    """
    system, words = (
        games.systems[campaign.rulebook.game],
        games.words(Roster.of(campaign), language),
    )
    with _worded(words, unfit=("invalid", "too_large")):
        holds, sheets, not_understood = sheet_files.read_file(
            data, system, list(games.systems.values()), words
        )
        if holds == "bestiary" and (id is not None or given):
            raise invalid("this file holds a bestiary, which takes no id, name or player")
        rehearsal = Rehearsal(games, campaign, holds, actor, language)
    arrivals = []
    async for sheet in paced(sheets):
        with _worded(words, about=str(sheet.get("name"))[:200] if holds == "bestiary" else None):
            arrivals.append(rehearsal.bring(sheet, id, given))
    return Arrivals(holds=holds, sheets=arrivals, not_understood=not_understood)


@contextmanager
def _worded(words: Words, unfit: tuple[Code, ...] = (), about: str | None = None) -> Iterator[None]:
    try:
        yield
    except Rejection as rejection:
        message = ": ".join(filter(None, [about, words.refusal(rejection)]))
        kind = UnfitFile if rejection.code in unfit else WordedRejection
        raise kind(Error(rejection.code, message)) from None
