"""The house rules that every game has."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct


class HouseRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Numbers and switches that a table may replace. Each game adds its own, all with defaults."""

    table_dice: Annotated[
        bool, Meta(description="Whether commands may bring faces rolled at the table.")
    ] = True
    start_date: Annotated[
        date | None, Meta(description="The date in the story on day 0, as YYYY-MM-DD.")
    ] = None
