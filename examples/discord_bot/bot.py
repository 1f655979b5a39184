"""A Discord bot for one campaign: /roll, /sheet and /pending. `../README.md` sets it up."""

import os
import re
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
import messages
from discord import Interaction, app_commands
from seat import Seat

from rollbook.client import AsyncClient, Pending, Refused, RollbookError

FORMULA = re.compile(r"\d*d\d", re.IGNORECASE)


class Bot(discord.Client):
    def __init__(self, rollbook: AsyncClient, campaign: str, members: dict[int, str]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.rollbook, self.campaign, self.members = rollbook, campaign, members
        self.tree = app_commands.CommandTree(self)

    async def setup_hook(self) -> None:
        await self.rollbook.company(self.campaign)  # Wrong settings should fail now.
        self.tree.add_command(roll)
        self.tree.add_command(sheet)
        self.tree.add_command(pending)
        await self.tree.sync()

    async def on_interaction(self, interaction: Interaction["Bot"]) -> None:
        pressed = str(dict(interaction.data or {}).get("custom_id", ""))
        if pressed.startswith(messages.BUTTON_PREFIX):
            await answer(interaction, pressed)

    async def close(self) -> None:
        await super().close()
        await self.rollbook.aclose()

    def seat_of(self, user: discord.abc.User) -> Seat:
        if user.id not in self.members:
            raise Refused("forbidden", f"You have no seat here. Your Discord id is {user.id}.")
        return Seat(self.rollbook, self.campaign, self.members[user.id])


@app_commands.command(description="Roll something on a sheet, or any dice")
@app_commands.describe(
    what="A line of the sheet, or dice such as 2d6+1",
    character="By default, your own",
    secret="Only you and the game masters see it",
)
async def roll(
    interaction: Interaction[Bot], what: str, character: str | None = None, secret: bool = False
) -> None:
    async with answering(interaction):
        seat = interaction.client.seat_of(interaction.user)
        rolls = {label.casefold(): each for label, each in (await seat.rolls(character)).items()}
        if what.casefold() in rolls:
            command = rolls[what.casefold()].command
        elif FORMULA.search(what):
            command = {"type": "dice.roll", "formula": what}
        else:
            raise Refused("invalid", f"{what} is neither on the sheet nor dice such as 2d6+1.")
        await play(interaction, seat, command | ({"secret": True} if secret else {}))


@roll.autocomplete("what")
async def suggest(interaction: Interaction[Bot], typed: str) -> list[app_commands.Choice[str]]:
    labels = []
    with suppress(RollbookError):
        seat = interaction.client.seat_of(interaction.user)
        rolls = await seat.rolls(interaction.namespace.character)
        labels = [
            each for each in rolls if typed.casefold() in each.casefold() and len(each) <= 100
        ]
    return [app_commands.Choice(name=each, value=each) for each in labels[: messages.MOST_CHOICES]]


@app_commands.command(description="Show a character's sheet, to you alone")
@app_commands.describe(character="By default, your own")
async def sheet(interaction: Interaction[Bot], character: str | None = None) -> None:
    async with answering(interaction):
        found = await interaction.client.seat_of(interaction.user).character(character)
        await say(interaction, messages.sheet(found) if found else ["Name a character."])


@app_commands.command(description="Show the rolls and choices that wait for you")
async def pending(interaction: Interaction[Bot]) -> None:
    async with answering(interaction):
        seat = interaction.client.seat_of(interaction.user)
        owed = seat.owed(await seat.company())
        await offer(interaction, owed)
        if not owed:
            await say(interaction, ["Nothing is waiting for you."])


async def answer(interaction: Interaction[Bot], pressed: str) -> None:
    async with answering(interaction):
        seat = interaction.client.seat_of(interaction.user)
        company = await seat.company()
        owed = seat.owed(company)
        commands = {messages.button_id(p, each): each.command for p in owed for each in p.answers}
        if pressed not in commands:
            raise Refused("conflict", "That is no longer waiting for you.")
        # With `expect`, the second half of a double click is refused rather than rolled.
        await play(interaction, seat, commands[pressed] | {"expect": company.seq})


async def play(interaction: Interaction[Bot], seat: Seat, command: dict[str, Any]) -> None:
    item = await seat.play(command | {"id": f"discord-{interaction.id}"})
    # Only after the private "thinking" message has been filled can a message be public.
    await interaction.edit_original_response(content=f"Entry {item.seq}.")
    await say(interaction, messages.told(item), ephemeral=item.secret)
    owed = seat.owed(await seat.company())
    await offer(interaction, [each for each in owed if each.player in (seat.member, None)])


async def offer(interaction: Interaction[Bot], owed: list[Pending]) -> None:
    for each in owed:
        *first, last = messages.packed(messages.plain(each.text))
        await say(interaction, first)
        await interaction.followup.send(last, view=messages.buttons(each), ephemeral=True)


async def say(interaction: Interaction[Bot], lines: Iterable[str], ephemeral: bool = True) -> None:
    for content in messages.packed(lines):
        await interaction.followup.send(content, ephemeral=ephemeral, suppress_embeds=True)


@asynccontextmanager
async def answering(interaction: Interaction[Bot]) -> AsyncIterator[None]:
    """Discord allows three seconds for a first answer, so that one only says "thinking"."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    try:
        yield
    except RollbookError as error:
        await say(interaction, messages.plain(str(error)))


def setting(name: str) -> str:
    return os.environ.get(name, "").strip() or sys.exit(f"Set {name}; see examples/README.md.")


def members_in(pairs: str) -> dict[int, str]:
    members = {}
    for pair in filter(str.strip, pairs.split(",")):
        user, _, member = (part.strip() for part in pair.partition("="))
        if not (user.isdecimal() and member):
            sys.exit(f"ROLLBOOK_MEMBERS: '{pair}' is not DISCORD_USER_ID=MEMBER.")
        members[int(user)] = member
    return members


def main() -> None:
    campaign, members = setting("ROLLBOOK_CAMPAIGN"), members_in(setting("ROLLBOOK_MEMBERS"))
    try:
        rollbook = AsyncClient(setting("ROLLBOOK_URL"), token=setting("ROLLBOOK_TOKEN"))
        Bot(rollbook, campaign, members).run(setting("DISCORD_TOKEN"))
    except (RollbookError, discord.LoginFailure) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
