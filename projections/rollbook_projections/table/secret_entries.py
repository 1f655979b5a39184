"""The entries that are behind the game master's screen, or once were."""

from collections.abc import Iterator
from dataclasses import replace

from rollbook_events.marks import marks_of
from rollbook_events.table.events import SceneOpened, is_backstage
from rollbook_projections.table.projection import Entry, Row, projection
from rollbook_projections.table.undo_audience import taken_back_by


class SecretEntry(Row):
    """`sent_secret` is false if only its scene, or what it answers, made it a secret.

    `members` are those of the limited scene that it opens.
    """

    type: str
    actor: str
    sent_secret: bool
    in_scene: str | None
    audience: list[str]
    members: list[str] | None
    takes_back: list[int]


@projection("secret_entries", version=1)
def _secret_entries(entry: Entry, game: object) -> Iterator[SecretEntry]:
    body = entry.record.body
    if body.audience is not None and not is_backstage(entry.events):
        members = next((e.members for e in entry.events if isinstance(e, SceneOpened)), None)
        yield SecretEntry(
            type=entry.type,
            actor=entry.actor,
            sent_secret=bool(marks_of(body.command).secret),
            in_scene=entry.scene,
            audience=body.audience,
            members=members,
            takes_back=taken_back_by(entry.record),
        )


SECRET_ENTRIES = replace(_secret_entries, listed=False)
