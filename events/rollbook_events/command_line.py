"""Marks for the fields of a command that is typed, on the command line or in Discord."""

from msgspec import Meta

BARE_WORD = Meta(extra={"typed_as": "word"})
"""The field is optional, and may still follow the required ones without its flag."""

FILE_TEXT = Meta(extra={"typed_as": "path"})
"""The field, which must be called `file`, holds the text of the file that its flag names."""

SELDOM = Meta(extra={"seldom": True})
"""Discord's `/roll`, whose 25 options all the games share, leaves the field to `/do`."""
