"""The answer to a command."""

from typing import Any, Literal

from msgspec import Struct

from rollbook_events.rejection import Code


class Error(Struct, frozen=True):
    code: Code
    message: str


class Reply(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An accepted reply has `seq`, `hash`, `duplicate` and `events`; a rejected one has `error`.

    `id` and `campaign` are null only where the command was too broken to give them.
    """

    id: str | None
    campaign: str | None
    status: Literal["accepted", "rejected"]
    seq: int | None = None
    hash: str | None = None
    duplicate: bool | None = None
    events: list[dict[str, Any]] | None = None
    log: str | None = None
    error: Error | None = None

    @property
    def accepted(self) -> bool:
        return self.status == "accepted"


def rejected(command_id: str | None, campaign: str | None, code: Code, message: str) -> Reply:
    return Reply(id=command_id, campaign=campaign, status="rejected", error=Error(code, message))
