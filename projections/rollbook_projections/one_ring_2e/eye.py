"""The Eye as a game master meets it: its forms, its card and its cue."""

from collections.abc import Iterator

from rollbook_events.one_ring_2e.eye import AdjustEye, CompanyFound, Revelation
from rollbook_projections import Asking, Field, Form, Pending, Words, buttons, closed_if_refused
from rollbook_projections.one_ring_2e.section import Section
from rollbook_rules.one_ring_2e import eye
from rollbook_rules.one_ring_2e.state import Game


def _adjust_eye(game: Game, asking: Asking) -> Form:
    eye.check_is_watching(game)
    if not asking.sees_hidden:
        return Form()
    return Form(
        fields={"region": Field(value=game.eye.region), "hunt": Field(value=list(game.eye.hunt))}
    )


def _pending(game: Game, words: Words) -> Iterator[Pending]:
    if eye.is_found(game):
        answers = buttons(words, begin_revelation=Revelation())
        yield Pending(kind="revelation", text=words.say("found"), answers=answers, secret=True)


SECTION = Section(
    forms={AdjustEye: _adjust_eye, Revelation: closed_if_refused},
    cues={"revelation": lambda event: isinstance(event, CompanyFound)},
    pending=_pending,
)
