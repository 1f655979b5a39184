"""Sending a user's command, and what they are told of it."""

from typing import Any

from rollbook.client import Item
from rollbook.discord_bot.blanks import Blank
from rollbook.discord_bot.request import Request
from rollbook.discord_bot.table import ASIDE, Seat
from rollbook.relay import discord_entry, discord_text


def _placed(request: Request, seat: Seat, command: dict[str, Any]) -> dict[str, Any]:
    """A command belongs to the scene in whose thread it is given."""
    scene, implied = request.scene(seat.table), dict[str, Any]()
    if scene == ASIDE:
        implied = {"aside": True} if command["type"] == "story.post" else {}
    elif scene and not command["type"].startswith("scene.") and not command.get("aside"):
        implied = {"scene": scene}
    return implied | command


async def attached(request: Request, seat: Seat, blank: Blank) -> dict[str, Any]:
    """Upload the request's picture, if it has one, and give the field that names it."""
    if not (attachment := request.options.get("picture")):
        return {}
    url, table = request.data["resolved"]["attachments"][attachment]["url"], seat.table
    data = await request.interaction.client.http.get_from_cdn(url)
    kept = await table.rollbook.add_picture(table.campaign, data, member=seat.member)
    return blank.with_picture(kept.id)


async def play(request: Request, seat: Seat, command: dict[str, Any]) -> None:
    table, member = seat.table, seat.member
    command = _placed(request, seat, command) | {"id": request.command_id}
    reply = await table.rollbook.send(table.campaign, command, actor=member, check=True)
    assert reply.seq
    item = await table.rollbook.item(table.campaign, reply.seq, member=member)
    if not isinstance(item, Item):  # With events, it is no part of the story.
        await request.say("discord.entry" if reply.events else "rolled_blind", seq=item.seq)
    elif item.secret or table.stalled_by:
        await request.tell(discord_entry.lines(item, request.words) or [f"`#{item.seq}`"])
    elif request.tables.bound_to(request.channel) is not table:
        await request.say("discord.entry", seq=item.seq)
    else:
        await request.interaction.delete_original_response()  # The feed shows it.


async def tell_odds(request: Request, seat: Seat, command: dict[str, Any]) -> None:
    preview = await seat.table.rollbook.preview(seat.table.campaign, command, actor=seat.member)
    await request.tell(discord_text.line(preview.text))
