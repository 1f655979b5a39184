"""Writing users' text to a terminal, as text."""

import re

import click
from msgspec import json

# Escape sequences could repaint the screen, and direction overrides could reorder a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def say(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def say_json(value: object) -> None:
    """One line of UTF-8, whatever the locale."""
    click.echo(json.encode(value))
