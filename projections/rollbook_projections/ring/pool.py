"""The cards that ask the other players about a draw on the fellowship pool."""

from collections.abc import Iterator

from rollbook_events.ring.twins import Consent
from rollbook_projections import Pending, Words, buttons
from rollbook_rules.ring.pool import HopeRequest, voters
from rollbook_rules.table.game import AnyGame


def votes(
    game: AnyGame, request: HopeRequest, consent: type[Consent], words: Words
) -> Iterator[Pending]:
    asker = request.character
    for voter in voters(game, request):
        yield Pending(
            kind="consent",
            text=words.say("owes_consent", hero=voter, asker=asker, points=request.points),
            character=voter,
            answers=buttons(
                words, allow=consent(voter, asker), refuse=consent(voter, asker, False)
            ),
        )
