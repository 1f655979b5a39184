"""Rollbook's items, sheets and choices as Discord messages. Nothing here knows a game."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from hashlib import sha256

import discord

from rollbook.client import Action, Character, Item, Pending

BUTTON_PREFIX = "rollbook:"
MOST_CHOICES = 25

_MESSAGE_LENGTH = 2000
_PIECE_LENGTH = 900  # Escaping can double it.
_LABEL_LENGTH = 80


def plain(text: str) -> list[str]:
    """Users' text, shown as it was written, in pieces that each fit a message."""
    pieces = textwrap.wrap(text, _PIECE_LENGTH)
    return [discord.utils.escape_markdown(piece, ignore_links=False) for piece in pieces]


def packed(lines: Iterable[str]) -> list[str]:
    messages: list[str] = []
    for line in lines:
        if messages and len(f"{messages[-1]}\n{line}".encode("utf-16-le")) <= 2 * _MESSAGE_LENGTH:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return messages


def told(item: Item) -> Iterator[str]:
    for line in item.lines:
        yield from plain(line.text)


def sheet(character: Character) -> Iterator[str]:
    display = character.display
    yield from (f"## {name}" for name in plain(character.name))
    yield from plain(display.subtitle)
    scores = [f"{s.label} {s.value}" + (f"/{s.max}" if s.max else "") for s in display.scores]
    yield from plain(" · ".join([*scores, *(badge.label for badge in display.badges)]))
    for panel in display.panels:
        yield from (f"**{title}**" for title in plain(panel.title))
        yield from plain(" · ".join(f"{row.label} {row.value}".strip() for row in panel.rows))


def button_id(pending: Pending, answer: Action) -> str:
    """Names an answer by its content, so that buttons go on working after the bot restarts."""
    content = json.dumps([pending.text, answer.label, answer.command], sort_keys=True)
    return BUTTON_PREFIX + sha256(content.encode()).hexdigest()


def buttons(pending: Pending) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for answer in pending.answers[:MOST_CHOICES]:
        label, custom_id = answer.label[:_LABEL_LENGTH], button_id(pending, answer)
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    view.stop()  # The bot hears presses by their ids, so discord.py need not keep the view.
    return view
